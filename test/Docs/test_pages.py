import os
import re
import sys
from pathlib import Path

import pytest

import tools

PAGES = [tools.ROOT / "README.md", *sorted((tools.ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_code_blocks_run(page, tmp_path):
    for name in "build", "examples":
        (tmp_path / name).symlink_to(tools.BIN.parent if name == "build" else tools.ROOT / name)
    path = os.pathsep.join([str(tools.BIN), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(tools.ROOT / "examples")}
    runner = Path(__file__).with_name("run_page.py")
    tools.run(sys.executable, runner, page, cwd=tmp_path, env=environment)


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{target}#{anchor}"

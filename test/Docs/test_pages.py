import os
import re
import sys
from pathlib import Path

import pytest

import tools


def each_page(others):
    """Runs a test for each page of `docs`, and for these others."""
    pages = sorted([*others, *(tools.ROOT / "docs").glob("*.md")])
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page([tools.ROOT / "README.md"])
def test_code_blocks_run(page, tmp_path):
    for name in "build", "examples":
        (tmp_path / name).symlink_to(tools.BIN.parent if name == "build" else tools.ROOT / name)
    path = os.pathsep.join([str(tools.BIN), str(Path(sys.executable).parent), os.environ["PATH"]])
    modules = filter(None, [str(tools.ROOT / "examples"), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PATH": path, "PYTHONPATH": os.pathsep.join(modules)}
    environment["PYTEST_PLUGINS"] = "tirx_mlir.pytest_plugin"
    runner = Path(__file__).with_name("run_page.py")
    tools.run(sys.executable, runner, page, cwd=tmp_path, env=environment)


@each_page(tools.ROOT.glob("*.md"))
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{target}#{anchor}"

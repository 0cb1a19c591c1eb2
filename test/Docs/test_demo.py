import doctest
import re
import sys

import tools

DEMO = tools.ROOT / "examples" / "demo.py"

#: Plain `scripts/setup` installs none of these, so importing one must fail here too.
RUN_BARE = """
import runpy, sys
sys.modules.update(dict.fromkeys(["ml_dtypes", "torch", "tvm", "tvm_tirx"]))
runpy.run_path(sys.argv[1], run_name="__main__")
"""

STORY = """
1. ... def reverse(x: T.tensor(128, "float32")) -> None: with T.kernel(): ...
2. ... registers, 512 bytes of shared memory ...
    ld.global... st.shared... bar.sync ... ld.shared... st.global...
3. ... All 128 values equal NumPy's. ... after: [127. 126. ...
4. ... examples/demo.py:...: error: 'tirx_ptx.add' op expects ... T.ptx.add.s32(x[t], x[t], 1) ...
5. ... examples/demo.py:...: error: ... no barrier lies between the two [race] ...
"""


def test_the_story_comes_out():
    result = tools.run(sys.executable, "-c", RUN_BARE, DEMO)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(STORY, result.stdout, flags), result.stdout
    assert len((result.stdout + result.stderr).splitlines()) <= 60


def test_it_points_to_pages_that_exist():
    pages = re.findall(r"docs/[\w-]+\.md", DEMO.read_text())
    assert pages
    assert [page for page in pages if not (tools.ROOT / page).exists()] == []


def test_the_script_tells_it():
    assert "python examples/demo.py" in (tools.ROOT / "scripts" / "demo").read_text()

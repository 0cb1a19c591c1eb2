import re

import pytest

import tools

PAGES = ["conversions.md", "intrinsics.md", "passes.md", "ptx.md", "tile.md", "tirx.md"]
DOCS = tools.ROOT / "docs"
ALL_PAGES = sorted([*tools.ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def mlir_blocks(path):
    return re.findall(r"^```mlir\n(.*?)^```", path.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", PAGES)
def test_reference_is_current(page):
    generated = tools.BIN.parent / "docs" / "reference" / page
    assert (DOCS / "reference" / page).read_text() == generated.read_text(), (
        "run: cmake --build build --target update-reference"
    )


def test_examples_parse():
    pages = [tools.ROOT / "README.md", *DOCS.glob("*.md"), *DOCS.glob("reference/ti*.md")]
    examples = [block for page in pages for block in mlir_blocks(page)]
    assert len(examples) > 25
    tools.run("tirx-opt", "--split-input-file", stdin="// -----\n".join(examples))


def test_ptx_examples_parse():
    blocks = mlir_blocks(DOCS / "reference" / "ptx.md")
    functions = []
    for op in re.findall(r"^[%t].*", "".join(blocks), re.M):
        names, types = re.search(r"\((.*?)\)(?: : \((.*?)\))?", op).groups("")
        pairs = zip(names.split(", "), types.split(", "), strict=True)
        parameters = ", ".join(f"{name}: {type_}" for name, type_ in pairs if name)
        functions.append(f"tirx.func @f{len(functions)}({parameters}) {{\n{op}\ntirx.return\n}}")
    assert len(functions) >= len(blocks) > 100
    printed = tools.run("tirx-opt", "--verify-roundtrip", stdin="\n".join(functions)).stdout
    assert printed.count("tirx_ptx.") == len(functions)


def test_each_pass_that_a_page_names_exists():
    listed = tools.run("mlir-opt-22", "--list-passes").stdout
    upstream = set(re.findall(r"^  --([\w-]+)", listed, re.M))
    back_end = (tools.ROOT / "lib" / "Target" / "NVPTX" / "CodeGenerator.cpp").read_text()
    # Our LLVM passes, our tools and two packages have names like those of our passes.
    others = {*re.findall(r'name == "(tirx-[\w-]+)"', back_end), "tirx-kernels", "tirx-mlir"}
    others |= {"tirx-run", *(path.name for path in (tools.ROOT / "tools").iterdir())}
    # So has each step that can be skipped, and the refusal of another name lists those.
    refusal = tools.compile_text("", "--skip-pass=none", check=False).stderr
    others |= set(re.findall(r"tirx-[\w-]+", refusal))

    named = set()
    for page in ALL_PAGES:
        text = re.sub(r"\]\(.*?\)", "]", page.read_text())
        ours = re.findall(r"(?<![\w-])-{0,2}((?:tirx|convert)(?:-[a-z0-9]+)+)", text)
        theirs = upstream.intersection(re.findall(r"(?<![\w-])--([\w-]+)", text))
        named |= {(page.name, name) for name in {*ours, *theirs} - others}
    assert {("tour.md", "tirx-unroll"), ("tools.md", "cse")} <= named
    # Unlike --list-passes, this has the pipelines too.
    existing = re.findall(r"^ +--([\w-]+)", tools.run("tirx-opt", "--help").stdout, re.M)
    assert sorted((page, name) for page, name in named if name not in existing) == []


def test_quoted_code_is_in_its_file():
    """A block that opens with `from=PATH` quotes that file, and `...` stands for any text."""
    pattern = r"^ *```\w* from=(\S+)\n(.*?)^ *```"
    text = "".join(page.read_text() for page in ALL_PAGES)
    quotes = re.findall(pattern, text, re.M | re.S)
    assert len(quotes) > 5
    for path, code in quotes:
        pieces = (re.escape(piece.strip()) for piece in " ".join(code.split()).split("..."))
        source = " ".join((tools.ROOT / path).read_text().split())
        assert re.search(".*?".join(pieces), source), f"{path} lacks:\n{code}"

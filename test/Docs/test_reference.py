import re

import pytest

import tools

PAGES = ["conversions.md", "intrinsics.md", "passes.md", "ptx.md", "tile.md", "tirx.md"]
DOCS = tools.ROOT / "docs"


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

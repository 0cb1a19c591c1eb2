"""Each folder of `lib` includes and links only what the table in `docs/design.md` allows."""

import re

import pytest

import tools

LIB, INCLUDE = tools.ROOT / "lib", tools.ROOT / "include"
FOLDERS = sorted(path.name for path in LIB.iterdir() if path.is_dir())


def read_table():
    """The rows in their order, as pairs of a folder and the folders that it may use."""
    page = (tools.ROOT / "docs" / "design.md").read_text()
    section = page.split("\n## Layers\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `lib/(\w+)` \|.*\|(.*)\|$", section, re.M)
    return [(folder, set(re.findall(r"`(\w+)`", cell))) for folder, cell in rows]


def owner(path):
    """The folder of `lib` that a source or a header belongs to."""
    top, folder, *rest = path.relative_to(tools.ROOT).parts
    return folder if top == "lib" else "CAPI" if folder == "TIRx-c" else rest[0]


def includes(folder):
    """Gives the owner of each header of ours that the folder includes, with the place."""
    for path in sorted([*LIB.rglob("*"), *INCLUDE.rglob("*")]):
        if path.suffix in (".c", ".cpp", ".def", ".h", ".in", ".td") and owner(path) == folder:
            # TableGen writes it without the #.
            for name in re.findall(r'^[#\s]*include\s*["<](.*?)[">]', path.read_text(), re.M):
                place = f"{path.relative_to(tools.ROOT)} includes {name}"
                if name.startswith(("TIRx/", "TIRx-c/")):
                    yield owner(INCLUDE / name), place
                elif (path.parent / name).is_file():
                    yield owner((path.parent / name).resolve()), place


def cmake_calls(folder, command):
    """Gives the file and the arguments of each call of a command, which is a pattern."""
    for path in sorted((LIB / folder).rglob("CMakeLists.txt")):
        code = re.sub(r"#.*", "", path.read_text())
        for arguments in re.findall(rf"\b{command}\(([^)]*)\)", code):
            yield path.relative_to(tools.ROOT), arguments


def links(folder):
    """Gives the owner of each library of ours that the folder links, with the place."""
    add_library = "(?:tirx_)?add_library"
    owners = {
        arguments.split()[0]: each
        for each in FOLDERS
        for _, arguments in cmake_calls(each, add_library)
    }
    for path, arguments in cmake_calls(folder, f"(?:{add_library}|target_link_libraries)"):
        # These are the library itself, and ours among its LINK_LIBS or plain CMake arguments.
        for name in re.findall(r"\bTIRx\w+(?![\w./])", arguments):
            yield owners[name], f"{path} links {name}"


def test_each_folder_has_one_row():
    assert sorted(folder for folder, _ in read_table()) == FOLDERS
    assert {owner(path) for path in INCLUDE.rglob("*.h")} <= set(FOLDERS)


def test_a_row_names_only_rows_above_it():
    """So the layers have no cycle."""
    above = set()
    for folder, allowed in read_table():
        assert allowed <= above, folder
        above.add(folder)


@pytest.mark.parametrize("find_uses", [includes, links])
@pytest.mark.parametrize("folder", FOLDERS)
def test_uses_only_what_it_may(folder, find_uses):
    uses, allowed = list(find_uses(folder)), dict(read_table())[folder] | {folder}
    assert folder in dict(uses), "the search does not even find the folder's own"
    assert [place for used, place in uses if used not in allowed] == []

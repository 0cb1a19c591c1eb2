"""What a code object does and what it names, found without running it.

`dis` takes longer over a large kernel than a warm start may, so instructions are matched here.
"""

import dis
import hashlib
import marshal
import re
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

#: A global and the attributes that are taken from it: `config.BLOCK` is `("config", "BLOCK")`.
Chain = tuple[str, ...]


def _opcodes(*names: str) -> bytes:
    """Leaves out those that this Python lacks, or has only inside its compiler."""
    return bytes(dis.opmap[name] for name in names if dis.opmap.get(name, 256) < 256)


_CACHE, _EXTENDED_ARG, _IMPORT_NAME = _opcodes("CACHE", "EXTENDED_ARG", "IMPORT_NAME")
#: The lowest bit of their argument is a flag.
_FLAGGED = _opcodes("LOAD_GLOBAL", "LOAD_ATTR" if sys.version_info >= (3, 12) else "")
_GLOBAL_LOADS = _opcodes("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_CHAIN = re.compile(
    b"[%b](?:[%b]*+[%b])*+"
    % (
        re.escape(_GLOBAL_LOADS),
        re.escape(bytes([_CACHE, _EXTENDED_ARG])),
        re.escape(_opcodes("LOAD_ATTR", "LOAD_METHOD")),
    )
)
#: Later formats record which objects are shared or interned, and that differs between processes.
_MARSHAL_FORMAT = 2


class Import(NamedTuple):
    #: A relative name starts with dots.
    module: str
    #: What `from` takes. Otherwise this is empty.
    names: tuple[str, ...]
    #: `import a.b` gives `a`, whereas `import a.b as c` gives `a.b`.
    gives_package: bool


def _decode(instructions: bytes) -> Iterator[tuple[int, int]]:
    high = 0
    for opcode, low in zip(instructions[::2], instructions[1::2], strict=True):
        if opcode == _EXTENDED_ARG:
            high = (high | low) << 8
        elif opcode != _CACHE:
            yield opcode, high | low
            high = 0


def nested(code: CodeType) -> list[CodeType]:
    """`code`, and the functions, classes and comprehensions at any depth inside it."""
    found = [code]
    for each in found:
        found += [constant for constant in each.co_consts if type(constant) is CodeType]
    return found


def chains(code: CodeType) -> list[Chain]:
    """The globals that `code` itself reads."""
    instructions, names = code.co_code, code.co_names
    opcodes = instructions[::2]
    distinct: dict[bytes, None] = {}
    for match in _CHAIN.finditer(opcodes):
        start, end = match.span()
        while opcodes[start - 1] == _EXTENDED_ARG:
            start -= 1
        distinct[instructions[2 * start : 2 * end]] = None
    return [
        tuple([names[index >> (opcode in _FLAGGED)] for opcode, index in _decode(chain)])
        for chain in distinct
    ]


def imports(code: CodeType) -> Iterator[Import]:
    """The import statements of `code` itself."""
    if _IMPORT_NAME not in code.co_code[::2]:
        return
    instructions = list(_decode(code.co_code))

    def operand(position: int) -> Any:
        opcode, argument = instructions[position]
        return code.co_consts[argument] if opcode in dis.hasconst else argument

    for position, (opcode, argument) in enumerate(instructions):
        if opcode == _IMPORT_NAME:
            level, names = operand(position - 2), operand(position - 1) or ()
            descends = dis.opname[instructions[position + 1][0]] == "IMPORT_FROM"
            yield Import("." * level + code.co_names[argument], names, not (names or descends))


def _without_slices(constant: Any) -> Any:
    """From Python 3.14 a slice can be a constant, which `_MARSHAL_FORMAT` cannot hold."""
    if type(constant) is CodeType:
        return constant.replace(co_consts=_without_slices(constant.co_consts))
    if type(constant) is tuple:
        return tuple(map(_without_slices, constant))
    return (StopIteration, repr(constant)) if type(constant) is slice else constant


def digest(code: CodeType) -> str:
    """Covers positions too, since they become the kernel's line information."""
    portable = _without_slices(code) if sys.version_info >= (3, 14) else code
    return hashlib.sha256(marshal.dumps(portable, _MARSHAL_FORMAT)).hexdigest()

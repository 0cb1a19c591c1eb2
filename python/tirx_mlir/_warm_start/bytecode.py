"""What a code object does and what it names, found without running it.

`dis` takes longer over a large kernel than a warm start may, so instructions are matched here.
"""

import dis
import hashlib
import re
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

#: A global and the attributes that are taken from it: `config.BLOCK` is `("config", "BLOCK")`.
Chain = tuple[str, ...]


def _opcodes(*names: str) -> bytes:
    return bytes(dis.opmap[name] for name in names if name in dis.opmap)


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
    distinct = {}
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


def digest(code: CodeType) -> str:
    """Covers positions too, since they become the kernel's line information."""
    hasher = hashlib.sha256()
    for each in nested(code):
        # The order of a set differs from one process to the next.
        constants = [
            sorted(map(repr, constant)) if type(constant) is frozenset else constant
            for constant in each.co_consts
            if type(constant) is not CodeType
        ]
        names = each.co_names, each.co_varnames, each.co_freevars, each.co_cellvars
        place = each.co_filename, each.co_qualname, each.co_firstlineno
        signature = each.co_flags, each.co_argcount, each.co_posonlyargcount, each.co_kwonlyargcount
        hasher.update(repr((constants, names, place, signature, len(each.co_code))).encode())
        hasher.update(each.co_code + each.co_exceptiontable + each.co_linetable)
    return hasher.hexdigest()

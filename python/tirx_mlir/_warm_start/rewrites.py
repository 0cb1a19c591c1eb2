"""Pairs the code that the builder has rewritten with the author's, which is what gets keyed.

Code objects are told apart by identity, as equal ones may come from different files.
"""

import weakref
from types import CodeType

from tirx_mlir._warm_start import bytecode

#: By the id of the author's code. None stands for that code itself.
_rewritten: dict[int, CodeType | None] = {}
#: By the id of rewritten code, the author's code that it may have come from.
_originals: dict[int, list["weakref.ref[CodeType]"]] = {}


def _identify(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def remember(original: CodeType, rewritten: CodeType) -> None:
    """Notes the pair for as long as each is alive."""
    _rewritten[id(original)] = None if rewritten is original else rewritten
    weakref.finalize(original, _rewritten.pop, id(original), None)
    if rewritten is original:
        return
    sources: dict[tuple[str, int], list[weakref.ref[CodeType]]] = {}
    for code in bytecode.nested(original):
        sources.setdefault(_identify(code), []).append(weakref.ref(code))
    for code in bytecode.nested(rewritten):
        found = [weakref.ref(original)] if code is rewritten else sources.get(_identify(code), [])
        _originals[id(code)] = found
        weakref.finalize(code, _originals.pop, id(code), None)


def is_rewritten(code: CodeType) -> bool:
    return id(code) in _originals


def find(code: CodeType) -> CodeType | None:
    """What runs in place of `code`, if that has been decided."""
    if id(code) in _rewritten:
        return _rewritten[id(code)] or code
    return code if is_rewritten(code) else None


def originals_of(code: CodeType) -> list[CodeType]:
    """`code` as its author wrote it. Several lambdas of one line cannot be told apart."""
    alive = [found for each in _originals.get(id(code), ()) if (found := each())]
    return alive or [code]

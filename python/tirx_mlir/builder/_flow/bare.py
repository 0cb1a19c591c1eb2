"""Watches a function that could not be rewritten, as it has no source.

Its variables cannot be carried, and its `return` cannot be caught. Where either would matter, the
bytecode shows it, and the kernel is refused.
"""

import dis
import functools
from collections.abc import Iterator
from types import CodeType, FrameType

from tirx_mlir.builder._flow.policy import PYTHONS_OWN
from tirx_mlir.builder._flow.structure import (
    holds_kernel_value,
    is_same,
    is_stale,
)
from tirx_mlir.builder._trace import fail, line_place, warn

NOT_REWRITTEN = (
    "this function could not be rewritten: its source is missing or has changed, or it was called "
    "by a library, an operator or a property"
)
_ALWAYS_JUMPS = "JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"
_ENDS = "RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE"
#: These are all that stands between a `with` and what follows it.
_TIDYING = "POP_TOP", "POP_EXCEPT", "NOP", "NOT_TAKEN", "EXTENDED_ARG", *_ALWAYS_JUMPS


def _meaning(step: dis.Instruction) -> tuple[str, str]:
    """Python may optimise two copies of the same code differently."""
    return step.opname.replace("_BORROW", "").replace("_CHECK", ""), repr(step.argval)


class _Code:
    def __init__(self, code: CodeType) -> None:
        self.steps = list(dis.get_instructions(code))
        self._positions = {step.offset: index for index, step in enumerate(self.steps)}

    def position(self, offset: int) -> int:
        while offset not in self._positions:
            offset -= 2
        return self._positions[offset]

    def following(self, position: int) -> list[int]:
        step = self.steps[position]
        targets = [self.position(step.argval)] if step.opcode in dis.hasjrel else []
        return targets + [position + 1] * (step.opname not in _ALWAYS_JUMPS + _ENDS)

    def is_read(self, name: str, start: int) -> bool:
        """Whether some way from `start` reads the variable before it binds it."""
        waiting, seen = [start], {start}
        while waiting:
            step = self.steps[position := waiting.pop()]
            # From Python 3.13, one instruction may be two, such as STORE_FAST_LOAD_FAST.
            verbs = [word for word in step.opname.split("_") if word in ("LOAD", "STORE")]
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            pairs = zip(verbs, names, strict=False) if "FAST" in step.opname else ()
            if (verb := next((verb for verb, each in pairs if each == name), None)) == "LOAD":
                return True
            later = [] if verb else [each for each in self.following(position) if each not in seen]
            seen.update(later)
            waiting += later
        return False

    def _work_from(self, position: int) -> Iterator[dis.Instruction]:
        while (step := self.steps[position]).opname not in _ENDS:
            if step.opname not in _TIDYING:
                yield step
            position = self.following(position)[0 if step.opname in _ALWAYS_JUMPS else -1]
        yield step

    def jumps_out_of_with(self, call: int) -> bool:
        """Compares what follows this call of `__exit__` with what follows the statement.

        The latter is also where the code goes on after `__exit__` has suppressed an exception.
        """
        steps = self.steps
        for position, step in enumerate(steps):
            if step.opname == "WITH_EXCEPT_START" and step.positions == steps[call].positions:
                test = next(n for n in range(position, len(steps)) if "JUMP" in steps[n].opname)
                ways = self._work_from(call + 1), self._work_from(self.following(test)[0])
                for one, other in zip(*ways, strict=False):
                    if one is other:
                        return False
                    if _meaning(one) != _meaning(other):
                        return True
        return False


_code_of = functools.lru_cache(maxsize=256)(_Code)


class BareFrame:
    def __init__(self, frame: FrameType) -> None:
        self.file, self.line = frame.f_code.co_filename, frame.f_lineno
        self.locals = {name: value for name, value in frame.f_locals.items() if name[0] != "@"}
        self._frame, self._entry = frame, frame.f_lasti

    def _is_live(self, name: str, *, is_loop: bool) -> bool:
        given = self._frame.f_code
        if name in given.co_cellvars or name in given.co_freevars:
            return True
        code, starts = _code_of(given), [self._frame.f_lasti, *[self._entry] * is_loop]
        return any(code.is_read(name, code.position(start)) for start in starts)

    def check(self, *, is_loop: bool) -> None:
        """At the end of a branch or a loop."""
        place, code = line_place(self.file, self.line), _code_of(self._frame.f_code)
        offset = self._frame.f_lasti
        if offset != self._entry and code.jumps_out_of_with(code.position(offset)):
            hint = "use exit(), break_() or continue_()"
            fail(f"Python leaves this branch or loop early, but {NOT_REWRITTEN}; {hint}", place)
        for name, now in dict(self._frame.f_locals).items():
            old = self.locals.get(name, now)
            if is_same(old, now) or is_stale(old) or not self._is_live(name, is_loop=is_loop):
                continue
            if holds_kernel_value(old):
                hint = "keep it in a local tensor"
                fail(f"'{name}' cannot be carried, as {NOT_REWRITTEN}; {hint}", place)
            warn(f"'{name}' {PYTHONS_OWN}", self.file, self.line)

"""What `simulate(check=True)` finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tirx_mlir import _core


@dataclass(frozen=True)
class Site:
    """A thread at one of the author's lines."""

    __module__ = "tirx_mlir"

    file: str
    line: int
    #: The line itself, or nothing if its file cannot be read.
    text: str
    instruction: str
    block: tuple[int, int, int]
    thread: tuple[int, int, int]
    #: What the thread does there, as in "reads it".
    action: str


@dataclass(frozen=True)
class Finding:
    """One mistake, however many threads make it. `str` gives its report."""

    __module__ = "tirx_mlir"

    #: Its class, which `ignore=` takes.
    kind: str
    message: str
    #: The earlier of two accesses comes first.
    sites: tuple[Site, ...]
    #: The element, if it is about one.
    tensor: str | None
    index: tuple[int, ...] | None
    report: str = field(repr=False)

    def __str__(self) -> str:
        return self.report


class CheckError(_core.Error):
    """The checker has found mistakes. The arrays hold what the run left in them."""

    __module__ = "tirx_mlir"

    def __init__(self, findings: Sequence[Finding]) -> None:
        count = f"{len(findings)} finding{'s' * (len(findings) != 1)}"
        super().__init__("\n".join([f"the checker has {count}", *map(str, findings)]))
        self.findings = list(findings)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.findings,)


def enable(simulation: _core.Simulation, check: object, ignore: Sequence[str]) -> None:
    if not isinstance(check, bool) and not (isinstance(check, str) and check == "strict"):
        raise _core.Error(f'check must be True, False or "strict", but got {check!r}')
    if ignore and not check:
        raise _core.Error("ignore= means nothing without check=")
    if check:
        simulation.enable_checker(check == "strict")
    for entry in ignore:
        file, _, line = entry.rpartition(":")
        if file and line.isdecimal() and int(line) < 2**32:
            simulation.suppress(file, int(line))
        elif not simulation.ignore(entry):
            kinds = ", ".join(_core.finding_kinds().split())
            raise _core.Error(f"cannot ignore {entry!r}: give FILE:LINE, or one of {kinds}")


def raise_any(simulation: _core.Simulation) -> None:
    findings = [
        Finding(
            kind,
            message,
            tuple(Site(*site) for site in sites),
            tensor or None,
            tuple(index) if tensor else None,
            report,
        )
        for kind, message, sites, tensor, index, report in simulation.findings
    ]
    if findings:
        raise CheckError(findings)

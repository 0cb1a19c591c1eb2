"""Deletes one barrier, wait or fence from a kernel's PTX, and says what came of it.

A deletion that is not reported is only called harmless on evidence. Most of that does not rest on
the checker's model: the kernel is given code that traps unless the instruction had nothing to do.
"""

import functools
import re

import tirx_mlir
import tvm_ffi
from tirx_mlir import _core, _simulation

SYNCHRONISATION = re.compile(
    r"\b(bar\.|barrier\.|fence\.|membar\.|mbarrier\.(try|test)_wait|griddepcontrol\.wait"
    r"|cp\.async\.(bulk\.)?wait|(wgmma|tcgen05)\.(wait|fence))[^;]*;"
)
WAIT = re.compile(r"mbarrier\.\w+_wait\.parity\S*\s+([^,]+),\s*\[([^\]]+)\],\s*([^,;]+)[^;]*;")
ACCESS = r"\b(ld|st|atom|red|ldmatrix|stmatrix)\.(?!param|local)[^;]*;"
DEED = rf"{ACCESS}|\b(bar\.|barrier\.|cp\.|tcgen05\.|wgmma\.|mbarrier\.arrive)[^;]*;"

REPORTED, MISSED = "reported", "not reported"
STRICT = "reported only when strict"
UNREACHED = "no thread reaches it"
FIRST_LAP = "it only waits for the phase before the first, or for no group"
NO_TRAFFIC = "its threads have touched no memory for it to order"
NO_RELAXED = "a fence for `init`, where no arrival is relaxed"
NOT_DEPENDENT = "a wait for a grid, in a launch that is not dependent"
LAST = "its threads do nothing after it, and no other CTA is involved"
BACKED = "another instruction orders the same"
IDIOM = "a `tcgen05` fence or `wait::ld` that the idioms do without"

#: What each thread keeps for the traps: a byte for each mbarrier that it has passed, how many
#: groups it has committed, and whether it has done anything since, or before, its last barrier.
STATE = """.local .b8 passed[1024]; .reg .b32 at, mark, commits, since, ever, late; .reg .pred no;
mov.b32 commits, 0; mov.b32 since, 0; mov.b32 ever, 0; mov.b32 late, 0;
 mov.b32 at, passed;
CLEAR: st.local.b8 [at], 0; add.u32 at, at, 1; sub.u32 mark, at, passed;
setp.lt.u32 no, mark, 1024; @no bra CLEAR;""".replace("\n", " ")
IF_PARTIAL = "activemask.b32 mark; setp.ne.b32 no, mark, -1; @no mov.b32 since, 1;"


def locate(wait):
    """Puts in `at` the address of the byte for the mbarrier of a wait."""
    return f"mov.b32 at, {wait[2]}; bfe.u32 at, at, 3, 10; add.u32 at, at, passed;"


def declare_state(ptx):
    return re.sub(r"\.entry[^{]*\{", lambda head: head[0] + STATE, ptx)


def keep_state(ptx):
    """A guard is not copied, so the state errs toward having done something."""
    ptx = WAIT.sub(
        lambda wait: (
            f"{wait[0]} {locate(wait)} @{wait[1]} st.local.b8 [at], 1;mov.b32 ever, 1; {IF_PARTIAL}"
        ),
        ptx,
    )
    ptx = re.sub(ACCESS, r"\g<0> mov.b32 since, 1;", ptx)
    ptx = re.sub(r"\bcp\.async\S*wait[^;]*;", r"\g<0> mov.b32 since, 1;", ptx)
    ptx = re.sub(r"\bcp\.async\S*commit_group;", r"\g<0> add.u32 commits, commits, 1;", ptx)
    ptx = re.sub(r"\bbar(rier)?\.[^;]*;", r"\g<0> mov.b32 ever, 1; mov.b32 since, 0;", ptx)
    return declare_state(ptx)


def trap_unless_idle(text):
    """Code that traps if the instruction has anything to do, and why it is harmless if not."""
    if wait := WAIT.match(text):
        first = f"{locate(wait)} ld.local.u8 mark, [at]; setp.ne.b32 no, mark, 0; @no trap;"
        return f"{first} and.b32 mark, {wait[3]}, 1; setp.eq.b32 no, mark, 0; @no trap;", FIRST_LAP
    if left := re.match(r"cp\.async\S*wait_group\S* (\d+)", text):
        return f"setp.gt.u32 no, commits, {left[1]}; @no trap;", FIRST_LAP
    if text.startswith("bar.warp"):
        return "setp.ne.b32 no, since, 0; @no trap;", NO_TRAFFIC
    if text.startswith("fence.proxy.async"):
        return "or.b32 mark, since, ever; setp.ne.b32 no, mark, 0; @no trap;", NO_TRAFFIC
    return None


class Subject:
    def __init__(self, kernel, make_arguments):
        self.kernel, self.make_arguments = kernel, make_arguments
        # With no lines of the author's, each instruction is a place of its own in a finding.
        self.ptx = re.sub(r"^[ \t]*\.loc\b.*", "", kernel.ptx, flags=re.M)
        self.sites = list(SYNCHRONISATION.finditer(self.ptx))
        self.find_without = functools.cache(self._find_without)
        self.is_reached = functools.cache(lambda number: self.traps(self.edit({number: "trap;"})))

    def simulate(self, ptx, check):
        executable = _core.Executable(self.kernel._compiled.binary, True, "tirx_mlir.Error", ptx)
        address = executable.lookup(self.kernel.name)
        launcher = tvm_ffi.Function.__from_extern_c__(address, keep_alive_object=executable)

        def launch(*arguments):
            """A dependent launch needs a grid before it."""
            for _ in range(1 + ("griddepcontrol.wait" in self.ptx)):
                launcher(*arguments)

        _simulation.run(launch, self.make_arguments(), (), 0, 10**7, check=check)

    def edit(self, texts):
        """Puts each text in the place of the site with its number, and moves no line."""
        ptx = self.ptx
        for number, text in sorted(texts.items(), reverse=True):
            site = self.sites[number]
            ptx = ptx[: site.start()] + text + "\n" * site[0].count("\n") + ptx[site.end() :]
        return ptx

    def _find_without(self, *numbers, check=True):
        waits = {number: WAIT.match(self.sites[number][0]) for number in numbers}
        nothing = {n: f"mov.pred {w[1]}, 1;" if w else "mov.b32 _, 0;" for n, w in waits.items()}
        try:
            self.simulate(self.edit(nothing), check)
        except tirx_mlir.CheckError as error:
            return {(each.kind, site.line) for each in error.findings for site in each.sites}
        return set()

    def traps(self, ptx):
        try:
            self.simulate(ptx, check=False)
        except tirx_mlir.Error as error:
            if "the kernel trapped" not in str(error):
                raise
            return True
        return False

    def is_reported(self, *numbers):
        return bool(self.find_without(*sorted(numbers)) - self.find_without())

    def is_backed(self, number):
        """Whether its deletion shows once a neighbour has gone too, and all that nobody missed."""
        gone = []
        for other in sorted(range(len(self.sites)), key=lambda other: abs(other - number))[1:]:
            if self.sites[other][0].startswith("tcgen05") or not self.is_reached(other):
                continue
            is_near = abs(other - number) <= 8
            if not is_near and self.is_reported(other):
                continue
            before = self.find_without(*sorted([other, *gone]))
            # A run that is cut short leaves out findings, and more so with another order of warps.
            if {kind for kind, _ in before} & {"deadlock", "fault"}:
                continue
            if self.find_without(*sorted([number, other, *gone])) - before - self.find_without():
                return True
            if not before - self.find_without():
                gone.append(other)
        return False

    def is_last(self, number):
        if "mapa" in self.ptx or "multicast" in self.ptx:
            return False
        ptx = declare_state(self.edit({number: f"{self.sites[number][0]} mov.b32 late, 1;"}))
        return not self.traps(re.sub(DEED, r"\g<0> setp.ne.b32 no, late, 0; @no trap;", ptx))

    def judge(self, number):
        text = self.sites[number][0]
        if self.is_reported(number):
            return REPORTED
        if not self.is_reached(number):
            return UNREACHED
        if text.startswith(("tcgen05.fence", "tcgen05.wait::ld", "fence.proxy.async")):
            if self.find_without(number, check="strict") - self.find_without(check="strict"):
                return STRICT
            if text.startswith("tcgen05"):
                return IDIOM
        if text.startswith("griddepcontrol") and "dependent_launch" not in self.kernel.ir():
            return NOT_DEPENDENT
        if text.startswith("fence.mbarrier_init") and "arrive.relaxed" not in self.ptx:
            return NO_RELAXED
        if idle := trap_unless_idle(text):
            watched = keep_state(self.edit({number: f"mov.b32 _, 0; HERE {text}"}))
            if not self.traps(watched.replace("HERE", idle[0])):
                return idle[1]
        if WAIT.match(text) and self.is_last(number):
            return LAST
        return BACKED if self.is_backed(number) else MISSED

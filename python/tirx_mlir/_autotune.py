"""Finds the fastest of the configs of a kernel that give the right values."""

import contextlib
import functools
import inspect
import itertools
import math
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from tirx_mlir import _core, _simulated_gpu, _simulation, _toolkit, _tuning_cache
from tirx_mlir._kernel import Kernel, compile
from tirx_mlir._signature import read_signature
from tirx_mlir._source import Source

if TYPE_CHECKING:
    from tirx_mlir._tuning_arguments import TrialArguments

Config = dict[str, Any]
#: Takes a kernel, its arguments, and a function that restores them. Gives microseconds.
Timer = Callable[[Kernel, Sequence[Any], Callable[[], None]], float]

_CHANGES_NOTHING = "changes no tensor by more than the tolerance, so nothing can be checked"


def _spell(config: Config) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in config.items()) or "no options"


@dataclass(frozen=True)
class Trial:
    """What became of one config. It has either a time, or a step at which it was dropped."""

    __module__ = "tirx_mlir"

    config: Config
    microseconds: float | None = None
    dropped: Literal["build", "compile", "launch", "values"] | None = None
    reason: str | None = None

    def __str__(self) -> str:
        if self.microseconds is not None:
            return f"{_spell(self.config)}: {self.microseconds:.1f} us"
        reason = (self.reason or "").partition("\n")[0]
        return f"{_spell(self.config)}: dropped ({self.dropped}): {reason}"


def _rank(trial: Trial) -> float:
    return trial.microseconds or math.inf


@dataclass(frozen=True)
class Tuning:
    """What `autotune` gives. `str` lists the trials, the fastest first."""

    __module__ = "tirx_mlir"

    kernel: Kernel
    config: Config
    #: In the order of the configs.
    trials: list[Trial] = field(repr=False)
    from_cache: bool

    def __str__(self) -> str:
        return "\n".join(map(str, sorted(self.trials, key=_rank)))


class _Candidate:
    """A config on its way through the search."""

    def __init__(self, make_kernel: Callable[..., object], config: Config) -> None:
        self.config = config
        #: None as long as it is in the running.
        self.trial: Trial | None = None
        self.program: Source | Kernel | None = None
        try:
            built = make_kernel(**config)
            self.program = built if isinstance(built, Kernel) else Source.of(built)
        except Exception as error:
            # An `assert` is the usual way for an author to rule out a config.
            self.trial = Trial(config, None, "build", f"{type(error).__name__}: {error}")

    def compile(self, options: dict[str, Any]) -> Kernel | None:
        if self.trial:
            return None
        try:
            program = self.program
            kernel = program if isinstance(program, Kernel) else compile(program, **options)
            kernel._require_name()
            # If ptxas was deferred, it runs now, beside the others.
            _ = kernel.cubins
            return kernel
        except _core.Error as error:
            self.trial = Trial(self.config, None, "compile", str(error))
            return None


def _list_configs(configs: Any) -> list[Config]:
    if isinstance(configs, Mapping):
        for name, values in configs.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise _core.Error(f"configs[{name!r}] must list the values to try")
        rows = itertools.product(*configs.values())
        configs = [dict(zip(configs, row, strict=True)) for row in rows]
    listed = list(configs) if isinstance(configs, Iterable) else []
    if not listed or not all(isinstance(config, Mapping) for config in listed):
        raise _core.Error("configs is a list of one or more dicts, or a dict of lists")
    return [dict(config) for config in listed]


def _require_gpu(timer: Timer | None) -> Any:
    """Gives PyTorch, which the caller has imported if it has tensors."""
    torch = sys.modules.get("torch")
    if torch is None or not torch.cuda.is_available():
        raise _core.Error("autotune times kernels on PyTorch's CUDA tensors, and there is no GPU")
    if timer is None and _simulated_gpu.is_active():
        raise _core.Error("a simulated GPU cannot time a kernel, so autotune needs a timer= there")
    return torch


def _try(
    config: Config, kernel: Kernel, arguments: "TrialArguments", timer: Timer, standard: str
) -> Trial:
    try:
        if not arguments.has_expectations and not arguments.expect_results_of(kernel):
            return Trial(config, None, "values", f"it {_CHANGES_NOTHING}")
        # One that has set the expectations must meet them too, which with a race it may not.
        if difference := arguments.check(kernel):
            return Trial(config, None, "values", f"against {standard}, {difference}")
    except _core.Error as error:
        return Trial(config, None, "launch", str(error))
    time = timer(kernel, arguments.values, arguments.restore)
    if not isinstance(time, numbers.Real) or not 0 < float(time) < math.inf:
        raise _core.Error(f"a timer gives microseconds, above zero, but this one gave {time!r}")
    return Trial(config, float(time))


def _try_all(
    runnable: Sequence[tuple[_Candidate, Kernel]],
    arguments: "TrialArguments",
    reference: Callable[..., Any] | None,
    timer: Timer,
) -> None:
    cuda, standard = sys.modules["torch"].cuda, "the reference"

    def stop_at_fault(config: Config) -> None:
        try:
            cuda.synchronize()
        except RuntimeError as fault:
            # Nothing can be restored, as the tensors are lost with the context.
            cleanup.pop_all()
            raise _core.Error(
                f"config {_spell(config)} faulted on the GPU, which this process cannot use "
                f"again; simulate it to find out where: {fault}"
            ) from fault

    with contextlib.ExitStack() as cleanup:
        cleanup.callback(cuda.synchronize)
        cleanup.callback(arguments.restore)
        if reference is not None and not arguments.expect_results_of(reference):
            raise _core.Error(f"the reference {_CHANGES_NOTHING}; it must write as the kernel does")
        for candidate, kernel in runnable:
            if is_standard := not arguments.has_expectations:
                standard = f"config {_spell(candidate.config)}"
            try:
                candidate.trial = _try(candidate.config, kernel, arguments, timer, standard)
            finally:
                stop_at_fault(candidate.config)
            if is_standard and candidate.trial.dropped:
                arguments.forget_expectations()


def autotune(
    make_kernel: Callable[..., object],
    configs: Iterable[Mapping[str, Any]] | Mapping[str, Iterable[Any]],
    arguments: Sequence[Any],
    *,
    reference: Callable[..., Any] | None = None,
    rtol: float | None = None,
    atol: float | None = None,
    scratch: Iterable[str] = (),
    timer: Timer | None = None,
    threads: int | None = None,
    **options: Any,
) -> Tuning:
    """Builds `make_kernel(**config)` for each config, and finds the fastest on `arguments`.

    A dict of lists stands for all combinations. A config is dropped if it cannot be built,
    compiled or launched, or if it leaves other values in the tensors than `reference(*arguments)`
    does, or without that, the first config that runs. `scratch` names tensors that may differ.
    The tensors end as they began. `threads` configs are compiled at once, with `options`.

    The result is kept in the cache. `timer(kernel, arguments, restore)` replaces the GPU's events.
    """
    if Source.accepts(make_kernel) or isinstance(make_kernel, Kernel) or not callable(make_kernel):
        raise _core.Error("autotune takes a function that builds a program from a config")
    if not isinstance(arguments, list | tuple):
        raise _core.Error("arguments is a list or a tuple of what the kernel takes")
    for name, bound in ("rtol", rtol), ("atol", atol):
        if bound is not None and not (isinstance(bound, numbers.Real) and 0 <= bound < math.inf):
            raise _core.Error(f"{name} must be a number that is not negative, but got {bound!r}")
    inspect.signature(compile).bind(make_kernel, **options)
    threads = len(os.sched_getaffinity(0)) if threads is None else threads
    _simulation.require_count("threads", threads, 1 << 16)
    scratch = scratch if isinstance(scratch, str) else sorted(scratch)
    listed, torch = _list_configs(configs), _require_gpu(timer)
    from tirx_mlir._gpu_timer import GPUTimer
    from tirx_mlir._tuning_arguments import TrialArguments, find_tensors

    device = next(iter(find_tensors(arguments).values())).device
    with torch.cuda.device(device):
        # TVMScript's parser has global state, so only the compiles run in parallel.
        candidates = [_Candidate(make_kernel, config) for config in listed]
    if options.keys() - {"cache"} and any(isinstance(each.program, Kernel) for each in candidates):
        raise _core.Error("options cannot apply to kernels that the function has compiled itself")
    gpu = torch.cuda.get_device_properties(device)
    options["arch"] = options.get("arch") or _toolkit.name_arch(10 * gpu.major + gpu.minor)
    key = [
        [*map(_tuning_cache.describe_config, listed)],
        [_tuning_cache.describe_program(each.program) for each in candidates],
        [*map(_tuning_cache.describe_argument, arguments)],
        [gpu.name, gpu.multi_processor_count, gpu.total_memory],
        [sorted(options.items()), rtol, atol, scratch],
        [*map(_tuning_cache.describe_function, (reference, timer))],
    ]
    entry = _tuning_cache.Entry(options["arch"], key) if options.get("cache", True) else None
    if entry and (stored := entry.read()):
        trials = [Trial(config, *outcome) for config, outcome in zip(listed, stored, strict=True)]
        winner = candidates[trials.index(min(trials, key=_rank))]
        if kernel := winner.compile(options):
            return Tuning(kernel, winner.config, trials, True)

    with ThreadPoolExecutor(threads) as pool:
        kernels = list(pool.map(functools.partial(_Candidate.compile, options=options), candidates))
    runnable = [(each, kernel) for each, kernel in zip(candidates, kernels, strict=True) if kernel]
    if runnable:
        signature = read_signature(runnable[0][1])
        ignored = signature.require_memory("scratch", scratch)
        with torch.cuda.device(device):
            if torch.cuda.is_current_stream_capturing():
                raise _core.Error("autotune cannot time kernels while a graph is being captured")
            # Work on other streams may still be writing the tensors.
            torch.cuda.synchronize()
            saved = TrialArguments(arguments, signature, ignored, (rtol, atol))
            _try_all(runnable, saved, reference, timer or GPUTimer())

    trials = [each.trial for each in candidates if each.trial]
    timed = [
        (each.trial, kernel) for each, kernel in runnable if each.trial and not each.trial.dropped
    ]
    if not timed:
        reasons = (f"{_spell(each.config)} ({each.dropped}): {each.reason}" for each in trials)
        raise _core.Error("\n".join(["autotune dropped every config", *reasons]))
    if entry:
        entry.write([[each.microseconds, each.dropped, each.reason] for each in trials])
    best, kernel = min(timed, key=lambda pair: _rank(pair[0]))
    return Tuning(kernel, best.config, trials, False)

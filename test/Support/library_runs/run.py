"""How a library kernel is launched on inputs from its own builder."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field

import stand_in
import torch

#: For results in f32 that have been rounded to bf16 on their way. Which multiplications a compiler
#: fuses with an addition then changes them by a step of bf16.
THROUGH_BF16 = 2**12


class Finished(BaseException):
    """Ends a run early. No handler of the library's is to take this for a failure."""


def through_benchmark(module, config):
    """A benchmark builds its inputs as the test does, but needs no reference."""
    stand_in.triton()
    import tvm.tirx.bench

    def run_once(functions, *_arguments, **_keywords):
        next(iter(functions.values()))()
        raise Finished

    tvm.tirx.bench.bench = run_once
    module.prepare_bench(**config).run_gpu()


def through_test(module, config):
    module.run_test(**config)


def up_to_the_reference(module, config):
    """For a test that launches the kernel before it imports the library to compare with."""
    with contextlib.suppress(ModuleNotFoundError):
        module.run_test(**config)


def weigh(value):
    """A rough measure of the size of a config."""
    if isinstance(value, dict):
        return math.prod(weigh(each) for key, each in value.items() if "seed" not in key)
    if isinstance(value, list | tuple):
        return max(sum(map(weigh, value)), 1)
    return max(abs(value), 1) if isinstance(value, int) else 1


@dataclass(frozen=True)
class Run:
    #: What differs from the library's config, which is the smallest unless `label` names one.
    changes: dict = field(default_factory=dict)
    label: str | None = None
    #: Is given the kernel's module and the config, in a process of its own.
    launch: Callable = through_benchmark
    sms: int = 4
    #: Whether atomics decide where results go, so that only their multiset is fixed.
    unordered: bool = False
    #: How many steps of their type floats may be apart.
    steps: float = 1
    #: What is in its tensors of bytes.
    bytes_hold: torch.dtype = torch.uint8

    def get_config(self, module):
        labelled = [each for each in module.CONFIGS if self.label in (None, each.get("label"))]
        config = min(labelled, key=weigh) | self.changes
        return {key: value for key, value in config.items() if key != "label"}

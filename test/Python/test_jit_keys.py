"""The parts of a key that depend on the version of Python."""

import argparse
import dataclasses
import dis
import os
import sys
from pathlib import Path

import pytest
from tirx_mlir._warm_start import bytecode

import tools

EVERYDAY_VALUES = """
import abc, argparse, collections, dataclasses, decimal, enum, fractions, functools, logging
import operator, pathlib, re, sys, threading, types, typing
from tirx_mlir import builder as T
from tirx_mlir._warm_start.reach import Reach

V = typing.TypeVar("V")
class Base(abc.ABC, typing.Generic[V]):
    size: int = 1
    @abc.abstractmethod
    def run(self, x: list[int] | None) -> "Base[V]": ...
    @classmethod
    def make(cls): return cls()
@dataclasses.dataclass
class Derived(Base[int]):
    names: set[str] = dataclasses.field(default_factory=lambda: {"a", "b", "c"})
    def run(self, x: typing.Literal["a", "b"]): return super().run(x[1:2])
    @functools.cached_property
    def total(self): return 1
class Pair(typing.NamedTuple):
    a: int
class Fields(typing.TypedDict):
    a: int
class Runs(typing.Protocol):
    def run(self): ...
class Flags(enum.IntFlag):
    A = 1
    B = 2
with open(sys.executable) as closed:
    pass
values = [
    Derived(), Pair(1), Fields, Runs, Flags.A, closed, sys.stderr, threading.Lock(),
    logging.getLogger("a"), re.compile("a"), argparse.Namespace(a=1), types.SimpleNamespace(a=1),
    collections.defaultdict(list), collections.deque([1]), decimal.Decimal(1), operator.add,
    fractions.Fraction(1, 2), operator.itemgetter(1), pathlib.Path("a"), T, T.tensor(1, "int32"),
    T.ptx.shfl_sync.bfly.b32, T.math.exp, T.tile.copy,
]
print(Reach().key({"values": values}))
for _ in range(100):
    Derived.make().run([1]), Derived().total, Flags.A | Flags.B, Pair(1).a, isinstance(1, Base)
print(Reach().key({"values": values}))
"""


def test_everyday_values_keep_their_key_through_use_and_across_processes():
    runs = [
        tools.run(sys.executable, "-c", EVERYDAY_VALUES, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    ]
    keys = [key for run in runs for key in run.stdout.split()]
    assert keys == [keys[0]] * 4


def chains_by_dis(code):
    chains, is_open = [], False
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
            chains.append((instruction.argval,))
            is_open = True
        elif is_open and instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            chains[-1] += (instruction.argval,)
        elif instruction.opname != "EXTENDED_ARG":
            is_open = False
    return set(chains)


@pytest.mark.parametrize("module", [argparse, dataclasses, os])
def test_the_globals_are_those_that_dis_finds(module):
    for code in bytecode.nested(compile(Path(module.__file__).read_text(), "<module>", "exec")):
        assert set(bytecode.chains(code)) == chains_by_dis(code), code


def test_import_statements():
    code = compile("import a.b, c.d as e\nfrom ..f import g, h\nfrom . import *", "<text>", "exec")
    assert list(bytecode.imports(code)) == [
        ("a.b", (), True),
        ("c.d", (), False),
        ("..f", ("g", "h"), False),
        (".", ("*",), False),
    ]

"""`jit` within one process. A function under test prints "built" whenever it runs."""

import cProfile
import dataclasses
import enum
import functools
import gc
import io
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

jit = functools.partial(tirx_mlir.jit, arch="sm_90")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def start(capsys):
    """Calls a jitted function. Gives what its kernel writes, and whether the function ran."""

    def call(build, *arguments, **keywords):
        capsys.readouterr()
        kernel = build(*arguments, **keywords)
        return written_by(kernel), "built" in capsys.readouterr().out

    return call


def written_by(kernel):
    out = np.zeros(1, np.int32)
    kernel.simulate(out)
    return int(out[0])


def writes(number):
    print("built")

    @T.function
    def write(out: T.tensor(1, "int32")):
        with T.kernel():
            T.cta_id(1)
            out[T.thread_id(1)] = number

    return write


def define(text, **variables):
    """The globals of code that has no file, as in a notebook."""
    variables |= {"writes": writes, "os": os}
    exec(text, variables)
    return variables


def test_a_hit_does_not_run_the_function(start):
    build = jit(writes)
    assert [start(build, n) for n in (1, 2, 1, 2)] == [(1, True), (2, True), (1, False), (2, False)]
    assert start(jit(writes), 1) == (1, False)


def test_a_decorator_with_the_options_of_compile(start):
    @tirx_mlir.jit(arch="sm_80", line_info=False)
    def make(number):
        """What it does."""
        return writes(number)

    kernel = make(number=3)
    assert (make.__doc__, kernel.arch, written_by(kernel)) == ("What it does.", "sm_80", 3)
    assert ".loc " not in kernel.ptx
    assert start(jit(make.__wrapped__), number=3) == (3, True)
    with pytest.raises(TypeError, match="colour"):
        jit(writes, colour="red")(1)


def test_without_the_cache_nothing_is_keyed_or_stored(start, cache):
    build = jit(lambda numbers: writes(next(numbers)), cache=False)
    numbers = (n for n in (1, 2))
    assert [start(build, numbers), start(build, numbers)] == [(1, True), (2, True)]
    assert not cache.exists()


class Kind(enum.Enum):
    A = 1
    B = 2


@dataclasses.dataclass(frozen=True, slots=True)
class Config:
    block: int
    kind: Kind = Kind.A


class Forgetful:
    def __init__(self, block):
        self.block = block

    def __getstate__(self):
        return {}


def alike():
    loop = [1]
    loop.append(loop)
    return [
        *(1, 1.0, True, "1", b"1", 1 + 0j, np.int32(1), np.int64(1), 0.0, -0.0, None, 10**5000),
        *((1,), [1], {1}, frozenset([1]), {1: 1}, {1: True}, {True: 1}, ((1,), 1), (1, (1,)), loop),
        *({"a": 1, "b": 2}, {"b": 2, "a": 1}, range(1), slice(1), Path("1"), Kind.A, Kind.B),
        *(Config(1), Config(2), Config(1, Kind.B), Forgetful(1), Forgetful(2), int, float, Config),
        *(np.zeros(2), np.ones(2), np.zeros((2, 1)), np.dtype("f2"), T.float16, T.float32),
        *(min, max, lambda: 1, lambda: 2, functools.partial(min, 1), functools.partial(min, 2)),
        *({1: 1}.get, {1: 2}.get, tirx_mlir.parse(""), tirx_mlir.Swizzle(3, 3, 3)),
    ]


def test_values_that_look_alike_have_their_own_keys(capsys):
    build = jit(lambda value: writes(1))
    for expected in "built\n", "":
        for number, value in enumerate(alike()):
            build(value)
            assert capsys.readouterr().out == expected, number


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("N = 1\nmake = lambda: writes(N)", "N = 2"),
        ("N = {'n': [1]}\nmake = lambda: writes(N['n'][0])", "N['n'][0] = 2"),
        ("N = 1\nmake = lambda: writes(globals()['N'])", "N = 2"),
        ("make = lambda: writes(max(1, 0))", "max = lambda *_: 2"),
        ("def make(n=1): return writes(n)", "make.__defaults__ = (2,)"),
        ("def make(*, n=1): return writes(n)", "make.__kwdefaults__['n'] = 2"),
        ("make = (lambda n: lambda: writes(n))(1)", "make.__closure__[0].cell_contents = 2"),
        ("def f(): return 1\nmake = lambda: writes(f())", "def f(): return 2"),
        ("def f(): pass\nf.n = 1\nmake = lambda: writes(f.n)", "f.n = 2"),
        (
            "import functools\nf = functools.cache(min)\nf.n = 1\nmake = lambda: writes(f.n)",
            "f.n = 2",
        ),
        (
            "import typing\nN = 1\ndef f(x: 'typing.Literal[N]'): pass\n"
            "make = lambda: writes(*typing.get_type_hints(f)['x'].__args__)",
            "N = 2",
        ),
        ("class A: n = 1\nclass B(A): pass\nmake = lambda: writes(B().n)", "A.n = 2"),
        ("class A:\n n = property(lambda _: N)\nN = 1\nmake = lambda: writes(A().n)", "N = 2"),
        ("A = B = object()\nmake = lambda: writes(1 if A is B else 2)", "B = object()"),
        ("c = type(os)('c')\nc.N = 1\nmake = lambda: writes(c.N)", "c.N = 2"),
        ("c = type(os)('c')\nc.N = 1\nmake = lambda: writes(getattr(c, 'N'))", "c.N = 2"),
        (
            "from dataclasses import make_dataclass as m\n"
            "C = m('C', [('n', int, 1)])\nmake = lambda: writes(C().n)",
            "C = m('C', [('n', int, 2)])",
        ),
        (
            "import contextlib\n@contextlib.contextmanager\ndef f(): yield N\nN = 1\n"
            "def make():\n with f() as n: return writes(n)",
            "N = 2",
        ),
        (
            "import functools\nf = functools.singledispatch(lambda _: 1)\n"
            "make = lambda: writes(f(0))",
            "f.register(int, lambda _: 2)",
        ),
        (
            "import contextvars\nv = contextvars.ContextVar('v', default=1)\n"
            "make = lambda: writes(v.get())",
            "v.set(2)",
        ),
        ("import threading\nt = threading.local()\nt.n = 1\nmake = lambda: writes(t.n)", "t.n = 2"),
        (
            "from tirx_mlir import builder as T\nN = 1\n@T.function\n"
            "def f(out: T.tensor(1, 'int32')):\n with T.kernel():\n"
            "  T.cta_id(1); print('built'); out[T.thread_id(1)] = N\nmake = lambda: f",
            "N = 2",
        ),
        (
            "".join(f"n{i} = {i == 299:d}\n" for i in range(300))
            + f"make = lambda: writes({' + '.join(f'n{i}' for i in range(300))})",
            "n299 = 2",
        ),
    ],
    ids=lambda text: text[-20:],
)
def test_a_changed_value_is_seen(text, change, start):
    variables = define(text)
    build = jit(variables["make"])
    assert [start(build), start(build)] == [(1, True), (1, False)]
    exec(change, variables)
    assert [start(build), start(build)] == [(2, True), (2, False)]


def test_a_value_that_is_not_read_does_not_count(start):
    variables = define("c = type(os)('c')\nc.N = 1\nmake = lambda: writes(c.N)")
    start(jit(variables["make"]))
    exec("N = c.M = (n for n in ())", variables)
    assert start(jit(variables["make"])) == (1, False)


def test_a_value_is_keyed_as_it_was_before_the_build(start):
    build = jit(define("N = 0\ndef make():\n global N\n N += 1\n return writes(N)")["make"])
    assert [start(build), start(build)] == [(1, True), (2, True)]


class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        os.getenv("JIT_N")


def test_the_finaliser_of_old_garbage_does_not_count(start, monkeypatch):
    build = jit(lambda: writes(0 * gc.collect()))
    gc.disable()
    try:
        Garbage()
        assert start(build) == (0, True)
    finally:
        gc.enable()
    monkeypatch.setenv("JIT_N", "2")
    assert start(build) == (0, False)


def test_the_command_line(start, monkeypatch):
    build = jit(lambda: writes(len(sys.argv)))
    for count in 1, 2:
        monkeypatch.setattr(sys, "argv", ["a"] * count)
        assert start(build) == (count, True)


def test_what_cannot_be_keyed_is_an_error():
    numbers = (n for n in ())
    with pytest.raises(tirx_mlir.Error, match=r"argument 'number', which .* builtins\.generator"):
        jit(writes)(number=[numbers])
    with pytest.raises(tirx_mlir.Error, match=r"cannot key the function .*lambda"):
        jit(lambda: writes(next(numbers)))()
    with pytest.raises(tirx_mlir.Error, match="cannot key the global 'G'"):
        jit(define("make = lambda: writes(next(G))", G=numbers)["make"])()


def test_an_assert_does_not_bring_the_state_of_pytest_into_the_key(start, monkeypatch):
    def checks(value):
        assert value > 0
        return writes(value)

    assert start(jit(checks), 1) == (1, True)
    # pytest sets this hook anew for each test, and a rewritten `assert` calls it.
    monkeypatch.setattr("_pytest.assertion.util._reprcompare", None)
    assert start(jit(checks), 1) == (1, False)


def test_what_is_no_function_or_no_program_is_an_error():
    with pytest.raises(tirx_mlir.Error, match=r"use tirx_mlir\.compile"):
        jit(writes(1))
    with pytest.raises(tirx_mlir.Error, match="gave None"):
        jit(lambda: None)()
    with pytest.raises(tirx_mlir.Error, match="gave a set"):
        jit(lambda: [writes(1), {1}])()


def test_several_programs_keep_their_places(capsys):
    build = jit(lambda: {"pair": (writes(1), [writes(2)]), 3: "text"})
    for expected in "built\nbuilt\n", "":
        result = build()
        first, (second,) = result.pop("pair")
        assert (written_by(first), written_by(second), result) == (1, 2, {3: "text"})
        assert capsys.readouterr().out == expected


@pytest.mark.parametrize(
    "read",
    [
        lambda: os.getenv("JIT_N", "1"),
        lambda: os.environ["JIT_N"] if "JIT_N" in os.environ else 1,  # noqa: SIM401
        lambda: os.environb.get(b"JIT_N", b"1"),
        lambda: dict(os.environ).get("JIT_N", 1),
        functools.partial(os.environ.get, "JIT_N", 1),
    ],
)
def test_the_environment(read, start, monkeypatch):
    build = jit(lambda: writes(int(read())))
    assert [start(build), start(build)] == [(1, True), (1, False)]
    monkeypatch.setenv("JIT_N", "2")
    assert [start(build), start(build)] == [(2, True), (2, False)]
    monkeypatch.delenv("JIT_N")
    assert start(build) == (1, False)


def test_a_variable_does_not_reach_the_disk(cache, monkeypatch):
    monkeypatch.setenv("JIT_TOKEN", "a secret")
    jit(lambda: writes(len(os.environ["JIT_TOKEN"])))()
    stored = b"".join(path.read_bytes() for path in cache.iterdir())
    assert b"JIT_TOKEN" in stored
    assert b"a secret" not in stored


def test_a_data_file(start, tmp_path):
    def make(path):
        try:
            return writes(int(path.read_text()))
        except FileNotFoundError:
            return writes(0)

    build, path = jit(make), tmp_path / "tuned"
    assert [start(build, path), start(build, path)] == [(0, True), (0, False)]
    for number in 1, 2:
        path.write_text(str(number))
        assert [start(build, path), start(build, path)] == [(number, True), (number, False)]


def test_a_memoised_helper_runs_again(start, monkeypatch):
    @functools.cache
    def number():
        return int(os.getenv("JIT_N", "1"))

    number()
    build = jit(lambda: writes(number()))
    assert [start(build), start(build)] == [(1, True), (1, False)]
    monkeypatch.setenv("JIT_N", "2")
    assert start(build) == (2, True)


def test_an_inner_hit_does_not_hide_what_it_depends_on(start, monkeypatch):
    inner = jit(lambda: writes(int(os.getenv("JIT_N", "1"))))
    outer = jit(lambda: writes(10 * written_by(inner())))
    inner()
    assert [start(outer), start(outer)] == [(10, True), (10, False)]
    monkeypatch.setenv("JIT_N", "2")
    assert start(outer) == (20, True)


def test_a_worker_thread(start, monkeypatch):
    variables = define("N = 1\nwork = lambda: N + int(os.getenv('JIT_N', '0'))")
    work = variables["work"]

    @jit
    def build():
        with ThreadPoolExecutor(1) as pool:
            return writes(pool.submit(work).result())

    assert [start(build), start(build)] == [(1, True), (1, False)]
    variables["N"] = 2
    assert start(build) == (2, True)
    monkeypatch.setenv("JIT_N", "1")
    assert start(build) == (3, True)


def scales(flags=None, then=None):
    if flags:
        os.environ["TVM_CUDA_NVRTC_EXTRA_OPTS"] = flags
        assert dict(os.environ)["TVM_CUDA_NVRTC_EXTRA_OPTS"] == flags
    if then:
        then()
    print("built")

    @T.function
    def scale(x: T.tensor(1, "float32")):
        with T.kernel():
            T.cta_id(1)
            x[T.thread_id(1)] *= 3.0

    return scale


def flushes(kernel):
    return "mul.rn.ftz.f32" in kernel.ptx


def test_a_setting_applies_to_its_own_kernel_on_a_hit_too(capsys):
    build = jit(scales)
    miss, hit = build("--ftz=true"), build("--ftz=true")
    assert capsys.readouterr().out == "built\n"
    assert flushes(miss)
    assert (hit.ptx, hit.cubin) == (miss.ptx, miss.cubin)
    assert "TVM_CUDA_NVRTC_EXTRA_OPTS" not in os.environ
    assert not flushes(build())
    assert flushes(jit(scales, cache=False)("--ftz=true"))


def test_options_come_before_settings_and_those_before_the_environment(monkeypatch):
    monkeypatch.setenv("TVM_CUDA_NVRTC_EXTRA_OPTS", "--ftz=true")
    assert flushes(jit(scales)())
    assert not flushes(jit(scales)("--ftz=false"))
    assert flushes(jit(scales, ftz=True)("--ftz=false"))
    with pytest.raises(tirx_mlir.Error, match="no-such-option"):
        jit(scales, ptxas_options=["-O2"])("--ptxas-options=--no-such-option")


def test_builds_that_overlap_keep_their_settings_apart(monkeypatch):
    # The state of a library is not keyed, so the barrier stays out of the key there.
    monkeypatch.setattr(threading, "meeting", threading.Barrier(2, timeout=60), raising=False)
    build = jit(functools.partial(scales, then=lambda: threading.meeting.wait()))
    with ThreadPoolExecutor(2) as pool:
        assert list(map(flushes, pool.map(build, ["--ftz=true", None]))) == [True, False]
    assert list(map(flushes, map(build, ["--ftz=true", None]))) == [True, False]


def test_a_setting_from_another_thread_is_not_stored(cache, monkeypatch):
    def set_elsewhere():
        with ThreadPoolExecutor(1) as pool:
            pool.submit(os.environ.update, TVM_CUDA_NVRTC_EXTRA_OPTS="--ftz=true").result()

    monkeypatch.setenv("TVM_CUDA_NVRTC_EXTRA_OPTS", "")
    with pytest.warns(tirx_mlir.CompileWarning, match="another thread changed TVM_CUDA_NVRTC"):
        assert flushes(jit(scales)(then=set_elsewhere))
    assert not list(cache.glob("*-jit*"))


def test_the_process_is_left_as_it_was_even_after_an_error():
    def state():
        return open, io.open, type(os.environ), dict(os.environ), sys.getprofile(), sys.gettrace()

    before = state()
    with pytest.raises(ZeroDivisionError):
        jit(scales)("--ftz=true", then=lambda: 1 / 0)
    assert state() == before


@pytest.mark.parametrize("hook", ["profile", "trace"])
def test_a_tracer_or_a_profiler_goes_on(hook, start):
    get, install = getattr(sys, f"get{hook}"), getattr(sys, f"set{hook}")
    called, previous = set(), get()

    def notice(frame, event, argument):
        called.add(frame.f_code)

    install(notice)
    try:
        result = start(jit(writes), 1)
        assert get() is notice
    finally:
        install(previous)
    assert writes.__code__ in called
    assert [result, start(jit(writes), 1)] == [(1, True), (1, False)]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="cProfile uses sys.monitoring there")
def test_under_a_native_profiler_nothing_is_stored(start):
    with cProfile.Profile() as profile:
        with pytest.warns(tirx_mlir.CompileWarning, match="a profiler is running") as caught:
            assert start(jit(writes), 1) == (1, True)
        assert sys.getprofile() is profile
    assert caught[0].filename == __file__
    assert start(jit(writes), 1) == (1, True)


def test_a_build_that_takes_the_hook_away_is_not_stored(start):
    build = jit(lambda: sys.setprofile(None) or writes(1))
    with pytest.warns(tirx_mlir.CompileWarning, match="a profiler took over"):
        assert [start(build), start(build)] == [(1, True), (1, True)]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-9], lambda b: b"", lambda b: b[:99] + bytes([b[99] ^ 1]) + b[100:], None],
)
def test_a_damaged_entry_is_built_again(damage, start, cache):
    build = jit(writes)
    build(1)
    index, program = cache.glob("llvmcache-jit*")
    for path in index, program:
        path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
        assert [start(build, 1), start(build, 1)] == [(1, True), (1, False)]


def test_an_unusable_directory_only_costs_time(start, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", "/dev/null/cache")
    assert [start(jit(writes), 1), start(jit(writes), 1)] == [(1, True), (1, True)]


def test_the_size_is_bounded_even_if_the_compiler_adds_nothing(start, cache, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_MIB", "1")
    build = jit(lambda unused: writes(1))
    build(0)
    for name in "llvmcache-old", "notes.txt":
        (cache / name).write_bytes(bytes(1 << 20))
        os.utime(cache / name, (0, 0))
    assert build(1).from_cache
    assert [path.name for path in cache.iterdir() if path.stat().st_size >> 20] == ["notes.txt"]
    assert start(build, 0) == (1, False)

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import tirx_mlir
from recording import python

import tools

TEXT = (tools.ROOT / "examples" / "leaky_relu.mlir").read_text()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def build(text=TEXT, arch="sm_90", **options):
    return tirx_mlir.compile(tirx_mlir.parse(text), arch=arch, **options)


def entries(cache):
    return list(cache.glob("llvmcache-*"))


def test_a_hit_is_the_same_kernel(cache):
    first, second = build(), build()
    assert (first.from_cache, second.from_cache, build(cache=False).from_cache) == (
        False,
        True,
        False,
    )
    assert (first.ptx, first.cubin, first.resources) == (second.ptx, second.cubin, second.resources)


def test_the_key(cache, tmp_path, monkeypatch):
    build()
    changes = [{"text": TEXT.replace("gt.", "ge.")}, {"text": "\n" + TEXT}, {"arch": "sm_90a"}]
    changes += [
        {"fast_math": True},
        {"ftz": True},
        {"ptxas_options": ["-O1"]},
        {"line_info": False},
    ]
    assert not any(build(**change).from_cache for change in changes)

    ptxas = tirx_mlir._core.Options("", None, None, True, False, [], None, 0).find_in_toolkit(
        "bin/ptxas"
    )
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "ptxas").symlink_to(ptxas)
    monkeypatch.setenv("CUDA_HOME", str(tmp_path))
    assert not build().from_cache


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-9], lambda b: b"", lambda b: b[:900] + b"?" + b[901:]]
)
def test_a_damaged_entry_is_compiled_again(cache, damage):
    cubin = build().cubin
    (entry,) = entries(cache)
    entry.write_bytes(damage(entry.read_bytes()))
    again = build()
    assert (again.from_cache, again.cubin, build().from_cache) == (False, cubin, True)


def test_the_size_is_bounded(cache, monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_MIB", "1")
    build()
    # What a killed writer leaves, and a file that is not ours.
    for name in ("llvmcache-0.partial", "notes.txt"):
        (cache / name).write_bytes(bytes(1 << 20))
        os.utime(cache / name, (0, 0))
    build(arch="sm_80")
    assert len(entries(cache)) == 2
    assert (cache / "notes.txt").exists()


def test_an_unusable_directory_only_costs_time(monkeypatch):
    monkeypatch.setenv("TIRX_MLIR_CACHE_DIR", "/dev/null/cache")
    assert not build().from_cache


def test_many_processes(cache):
    code = f"""
import hashlib, tirx_mlir
for arch in ["sm_80", "sm_86", "sm_89"] * 2:
    kernel = tirx_mlir.compile(tirx_mlir.parse({TEXT!r}), arch=arch)
    print(hashlib.md5(kernel.ptx.encode()).hexdigest())"""
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: python(code, with_driver=False), range(3)))) == 1
    assert len(entries(cache)) == 3

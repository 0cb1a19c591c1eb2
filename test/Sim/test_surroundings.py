"""The simulator refuses what a GPU would, lays memory out as ptxas does, and loses no write."""

import random
import re
import threading

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T


def touching(
    *, grid=lambda n: (1,), threads=32, cluster=None, sizes=(("shared", 4, 64),), arch="sm_90a"
):
    @T.function
    def touch(y: T.tensor(1, "uint8"), n: T.int64):
        with T.kernel():
            T.cta_id(*grid(n))
            if cluster:
                T.cta_id_in_cluster(cluster[0], preferred=cluster[1:])
            t = T.thread_id(threads)
            for scope, size, alignment in sizes:
                cells = T.alloc(size, "uint8", scope, align=alignment)
                cells[(t + n) % 4] = 1
                T.cuda.cta_sync()
                y[0] = cells[y[0] % 4]

    return tirx_mlir.compile(touch, arch=arch, cache=False)


@pytest.mark.parametrize(
    ("options", "right", "wrong", "message"),
    [
        ({"grid": lambda n: (1, n)}, 2, 65536, "65535"),
        ({"grid": lambda n: (n,)}, 2, 2**32 + 1, "2147483647"),
        ({"grid": lambda n: (n,)}, 0, -3, "has -3 along x"),
        ({"grid": lambda n: (n,), "cluster": [2]}, 4, 3, "whole clusters of 2"),
        ({"grid": lambda n: (n,), "cluster": [32]}, 0, 32, "cluster has 32 along x"),
        ({"grid": lambda n: (n,), "cluster": [2, 4]}, 8, 6, "preferred .* divide the grid's 6"),
        ({"grid": lambda n: (n,), "cluster": [2, 3]}, 0, 6, "multiple of the cluster's 2"),
    ],
)
def test_the_shape_of_a_launch(options, right, wrong, message):
    kernel, y = touching(**options), np.zeros(1, np.uint8)
    kernel.simulate(y, right, check=False)
    assert y[0] == (right != 0)
    with pytest.raises(tirx_mlir.Error, match=message):
        kernel.simulate(y, wrong)


@pytest.mark.parametrize(
    ("arch", "kibibytes"),
    [
        ("sm_75", 64),
        ("sm_80", 163),
        ("sm_86", 99),
        ("sm_90a", 227),
        ("sm_100a", 227),
        ("sm_120a", 99),
    ],
)
def test_shared_memory_is_that_of_the_arch_with_its_padding(arch, kibibytes, recwarn):
    def with_pool(size):
        return touching(sizes=[("shared", 128, 64), ("shared.dyn", size, 1024)], arch=arch)

    y, limit = np.zeros(1, np.uint8), kibibytes << 10
    with_pool(limit - 1024).simulate(y, 0, check=False)
    assert not recwarn
    message = f"and 1024 of static shared memory, where sm_.* allows {limit} in all"
    with pytest.warns(tirx_mlir.CompileWarning, match=message):
        kernel = with_pool(limit - 1023)
    with pytest.raises(tirx_mlir.Error, match=message):
        kernel.simulate(y, 0)


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ([("shared", 2**30, 64)], "227 KiB of shared memory"),
        ([("local", 2**30, 64)], "512 KiB of local memory"),
        ([("local", 300_000, 64)] * 2, "limit of 512 KiB"),
    ],
)
def test_a_huge_allocation_names_the_limit(sizes, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        touching(sizes=sizes)


def test_the_registers_of_a_block_must_fit():
    @T.function
    def hold(x: T.tensor((1024, 96), "float32"), threads: T.int32):
        with T.kernel(max_registers=128):
            t = T.thread_id(threads)
            held = [T.float32(x[t, i]) + 1 for i in range(96)]
            T.cuda.cta_sync()
            for i, value in enumerate(held):
                x[t, i] = value

    kernel, x = tirx_mlir.compile(hold, arch="sm_90a"), np.zeros((1024, 96), "f")
    kernel.simulate(x, 512)
    assert x.sum() == 512 * 96
    with pytest.raises(tirx_mlir.Error, match=r"1024 threads with \d+ registers each do not fit"):
        kernel.simulate(x, 1024)


@pytest.mark.parametrize("seed", range(4))
def test_shared_variables_lie_where_ptxas_puts_them(seed):
    rng = random.Random(seed)
    shapes = [(rng.randint(1, 700), 1 << rng.randrange(12), "shared") for _ in range(5)]
    shapes.append((16, rng.choice([4, 256]), "shared.dyn"))
    order = rng.sample(range(len(shapes)), len(shapes))

    @T.function
    def locate(at: T.tensor(len(shapes), "int32"), value: T.int32):
        with T.kernel():
            T.thread_id(1)
            arrays = [T.alloc(size, "uint8", scope, align=align) for size, align, scope in shapes]
            for n in order:
                at[n] = T.cuda.cvta_generic_to_shared(arrays[n].data)
                T.ptx.st.volatile.shared.u8(arrays[n].data, value)

    # Here the machine code has each offset as it is.
    kernel, at = tirx_mlir.compile(locate, arch="sm_80"), np.zeros(len(shapes), np.int32)
    kernel.simulate(at, 0)
    offsets = re.findall(r"STS\.U8 \[(\w+)\]", kernel.sass.replace("RZ", "0"))
    assert (at[order] - 1024).tolist() == [int(offset, 0) for offset in offsets]


def test_views_with_no_common_base():
    @T.function
    def double(y: T.tensor(8, "float32"), x: T.tensor(16, "float32")):
        with T.kernel():
            t = T.thread_id(8)
            y[t] = 2 * x[t + 8]
            y[t] = x[t] + 1

    kernel, memory = tirx_mlir.compile(double, arch="sm_90a"), bytearray(512)
    for skip in (0, 16):
        x, y = (np.frombuffer(memoryview(memory)[skip:], "f", count) for count in (16, 8))
        x[:] = range(16)
        x.flags.writeable = False
        kernel.simulate(y, x)
        np.testing.assert_array_equal(y, range(17, 33, 2))


def test_threads_share_an_array():
    @T.function
    def fill(y: T.tensor("n", "int32"), count: T.tensor(1, "int32"), start: T.int32):
        with T.kernel():
            y[start + T.cta_id(2000) * 32 + T.thread_id(32)] = 1
            T.cuda.atomic_add(count.data, 1)

    kernel, y = tirx_mlir.compile(fill, arch="sm_90a"), np.zeros(4 * 64000, np.int32)
    count = np.zeros(1, np.int32)
    threads = [
        threading.Thread(target=kernel.simulate, args=(y, count, n * 64000)) for n in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert y.sum() == count[0] == y.size

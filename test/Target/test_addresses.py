"""An address is the one that was written, however its arithmetic wraps."""

import itertools
import random
import re

import kernels
import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

OPERATORS = {
    "addi": np.add,
    "subi": np.subtract,
    "muli": np.multiply,
    "andi": np.bitwise_and,
    "ori": np.bitwise_or,
    "xori": np.bitwise_xor,
    "shli": np.left_shift,
    "shrui": np.right_shift,
}
CONSTANTS = [1, 3, 7, 8, 56, 64, 255, 256, 1024, 4096, 2**31 - 1, 2**31, 2**32 - 4, 2**32 - 1]
EDGES = [0, 1, 5, 63, 64, 511, 2**31 - 2, 2**31 - 1, 2**31, 2**31 + 3, 2**32 - 5, 2**32 - 1]
INPUTS = np.array(list(itertools.product(EDGES, repeat=2)), np.uint32).T.copy()


def expression(rng, lines, depth):
    """Appends its ops to `lines`, and gives its name and its value in each thread."""
    if depth == 0:
        which = rng.randrange(2)
        return f"%in{which}", INPUTS[which]
    operator = rng.choice([*OPERATORS, "addi", "addi", "xori"])
    left, a = expression(rng, lines, depth - 1)
    if operator.startswith("sh") or rng.random() < 0.6:
        b = np.uint32(rng.randrange(1, 9) if operator.startswith("sh") else rng.choice(CONSTANTS))
        right = f"%c{b.view(np.int32)}"
    else:
        right, b = expression(rng, lines, rng.randrange(depth))
    lines.append(f"%v{len(lines)} = arith.{operator} {left}, {right} : i32")
    return f"%v{len(lines) - 1}", OPERATORS[operator](a, b)


@pytest.mark.parametrize("seed", range(8))
def test_an_address_is_what_was_written(seed):
    rng, threads = random.Random(seed), INPUTS.shape[1]
    lines = [
        "%in0 = tirx.load %a[%t] : !tirx.ptr<i32>",
        "%in1 = tirx.load %e[%t] : !tirx.ptr<i32>",
        "%start = tirx.reinterpret %table : !tirx.ptr<i8> to i64",
    ]
    expected = []
    for n in range(40):
        name, value = expression(rng, lines, 5)
        signed = rng.random() < 0.5
        expected.append((value.view(np.int32) if signed else value).astype(np.int64))
        # The caller's copy of the value cancels it, so only the right address is in bounds.
        lines.append(f"""%wide{n} = arith.ext{"s" if signed else "u"}i {name} : i32 to i64
            %at{n} = arith.addi %t, %c{n * threads} : i32
            %known{n} = tirx.load %values[%at{n}] : !tirx.ptr<i64>
            %base{n} = arith.subi %start, %known{n} : i64
            %address{n} = arith.addi %base{n}, %wide{n} : i64
            %got{n} = tirx_ptx.ld global.u8(%address{n}) : (i64) -> i32
            tirx.store %got{n}, %out[%at{n}] : !tirx.ptr<i32>""")
    parameters = "%a: !tirx.ptr<i32>, %e: !tirx.ptr<i32>, %table: !tirx.ptr<i8>"
    parameters += ", %values: !tirx.ptr<i64>, %out: !tirx.ptr<i32>"
    kernel = kernels.build(parameters, "\n".join(lines), threads=threads)
    out = np.zeros((len(expected), threads), np.int32)
    kernel.simulate(*INPUTS.view(np.int32), np.full(1, 77, np.int8), np.array(expected), out)
    assert (out == 77).all()


def run(function, *arguments, **options):
    kernel = tirx_mlir.compile(function, arch="sm_90a", cache=False, **options)
    kernel.simulate(*arguments)
    return kernel


@pytest.mark.parametrize("skipped", [[], ["tirx-address-offsets"]])
@pytest.mark.parametrize("is_loaded", [False, True])
@pytest.mark.parametrize("scope", ["shared", "shared.dyn", "local"])
def test_a_descending_index_through_a_generic_pointer(scope, is_loaded, skipped):
    @T.function
    def mark(keys: T.tensor(32, "int32"), y: T.tensor(32, "int32")):
        with T.kernel():
            t, cells = T.thread_id(32), T.alloc(1024, "int32", scope)
            index = 1000 + (keys[t] if is_loaded else -16 * t)
            cells[index] = 0
            T.ptx.st.b32(T.address_of(cells[index]), t)
            y[t] = cells[index]

    y = np.zeros(32, np.int32)
    run(mark, -np.arange(400, 432, dtype=np.int32), y, skip_passes=skipped)
    np.testing.assert_array_equal(y, range(32))


def test_a_choice_between_shared_and_global_memory():
    """LLVM adds the common 1000 after the choice."""
    body = """%s = tirx.alloc_tensor : !tirx.tensor<1024xi32, shared>
        %k = tirx.load %keys[%t] : !tirx.ptr<i32>
        %i = arith.addi %k, %c1000 overflow<nsw> : i32
        %minus = arith.subi %n, %t overflow<nsw> : i32
        %j = arith.addi %minus, %c1000 overflow<nsw> : i32
        %own = tirx.address_of %s[%i] : !tirx.tensor<1024xi32, shared>
        %near = tirx.reinterpret %own : !tirx.ptr<i32, shared> to !tirx.ptr<i32>
        %far = tirx.address_of %y[%j] : !tirx.ptr<i32>
        %low = arith.cmpi slt, %t, %c16 : i32
        %p = arith.select %low, %near, %far : !tirx.ptr<i32>
        tirx.store volatile %t, %p[%c0] : !tirx.ptr<i32>
        %x = tirx.load volatile %p[%c0] : !tirx.ptr<i32>
        tirx.store %x, %keys[%t] : !tirx.ptr<i32>"""
    keys, y = -np.arange(400, 432, dtype=np.int32), np.zeros(32, np.int32)
    kernel = kernels.build("%keys: !tirx.ptr<i32>, %y: !tirx.ptr<i32>, %n: i32", body)
    kernel.simulate(keys, y, -969)
    np.testing.assert_array_equal(keys, range(32))
    np.testing.assert_array_equal(y[:16], range(31, 15, -1))


@pytest.mark.parametrize("descends", [True, False])
def test_another_ctas_memory_is_reached_from_no_negative_base(descends):
    @T.function
    def fetch(x: T.tensor((2, 1024), "int32")):
        with T.kernel():
            row, t = T.cta_id(2), T.thread_id(1024)
            T.cta_id_in_cluster(2)
            own, index = T.alloc(2048, "int32", "shared"), 1500 - t if descends else 500 + t
            own[index] = x[row, t]
            T.cuda.cluster_sync()
            here = T.cuda.cvta_generic_to_shared(own.data)
            there = T.ptx.mapa.shared__cluster.u32(T.uint32, here, 0)
            x[row, t] = T.ptx.ld.shared__cluster.b32(T.int32, there + 4 * index)
            T.cuda.cluster_sync()

    x = np.arange(2048, dtype=np.int32).reshape(2, 1024)
    kernel = run(fetch, x)
    np.testing.assert_array_equal(x, [range(1024)] * 2)
    # The simulator cannot see what ptxas adds after widening the address.
    (address,) = re.findall(r"LD\.E R\d+, .*\[(R.*)\]", kernel.sass)
    assert ("+" in address) != descends


WAYS = {
    "rows": lambda x, row, width: x[row, 5],
    "sizes": lambda x, row, width: T.view(x, (x.shape[0], width), "int8")[row, 5],
    "strides": lambda x, row, width: T.view(x, (row + 1, 8), "int8", strides=(width, 1))[row, 5],
    "offset": lambda x, row, width: T.view(x, 2**16, "int8", offset=(row - 1) * width)[width + 5],
}


@pytest.mark.parametrize("way", WAYS)
def test_an_offset_past_32_bits(way):
    @T.function
    def pick(x: T.tensor(("n", 256), "int8"), y: T.tensor(1, "int8"), row: T.int32, width: T.int32):
        with T.kernel():
            y[T.thread_id(1)] = WAYS[way](x, row, width)

    # Its pages are not touched, so take no memory.
    x, y = np.zeros((2**23 + 1, 256), np.int8), np.zeros(1, np.int8)
    x[-1, 5] = 77
    run(pick, x, y, 2**23, 256)
    assert y[0] == 77


@pytest.mark.parametrize("has_strides", [False, True])
def test_a_tile_past_32_bits(has_strides):
    @T.function
    def pick(
        x: T.tensor(("n", 256), "int8"), y: T.tensor((1, 32), "int8"), row: T.int32, width: T.int32
    ):
        with T.kernel():
            T.thread_id(32)
            source = T.view(x, (row + 1, 256), "int8", strides=(width, 1)) if has_strides else x
            tile = T.alloc((1, 32), "int8", "shared")
            T.tile.copy(tile, source[row : row + 1, 0:32], scope="warp")
            T.cuda.cta_sync()
            T.tile.copy(y, tile, scope="warp")

    x, y = np.zeros((2**23 + 1, 256), np.int8), np.zeros((1, 32), np.int8)
    x[-1, :32] = range(32)
    run(pick, x, y, 2**23, 256)
    np.testing.assert_array_equal(y[0], range(32))

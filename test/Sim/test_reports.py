"""Each fault is reported on its own line, and the kernel without it runs."""

import signal
import time

import hand_written
import kernels
import numpy as np
import pytest
import tirx_mlir

PARAMETERS = "%p: !tirx.ptr<i32>, %n: i32"
SHARED = """%s = tirx.alloc_tensor : !tirx.tensor<32xi32, shared>
    %data = tirx.data %s : !tirx.tensor<32xi32, shared>"""
MBARRIER = """%storage = tirx.alloc_tensor : !tirx.tensor<1xi64, shared>
    %pointer = tirx.data %storage : !tirx.tensor<1xi64, shared>
    %m = tirx.call intrinsic "cuda.cvta_generic_to_shared"(%pointer)
        : (!tirx.ptr<i64, shared>) -> i32
    %first = arith.cmpi eq, %t, %c0 : i32"""
SYNC = 'tirx.call intrinsic "cuda.cta_sync"() : () -> ()'
WAIT = 'tirx.call intrinsic "cuda.mbarrier_wait"(%m, %c0) : (i32, i32) -> ()'
LOW = "%low = arith.cmpi slt, %t, %n : i32"

# The body, a value of %n that is right, one that is wrong, and the report.
FAULTS = {
    "global bounds": (
        """%i = arith.addi %t, %n : i32
        tirx.store %t, %p[%i] : !tirx.ptr<i32> // here""",
        *(0, 1),
        r"4 bytes at element \[64\] of argument 1, where the shape is \[64\].* thread \(63, 0, 0\)",
    ),
    "shared bounds": (
        f"""{SHARED}
        tirx.store volatile %t, %data[%n] : !tirx.ptr<i32, shared> // here""",
        *(31, 32),
        "out of bounds: 4 bytes at offset 128 of shared memory",
    ),
    "local bounds": (
        """%a = tirx.alloc_tensor : !tirx.tensor<4xi32, local>
        tirx.store volatile %t, %a[%n] : !tirx.tensor<4xi32, local> // here""",
        *(3, -1),
        "out of bounds: 4 bytes at offset .* of local memory",
    ),
    "tensor memory bounds": (
        f"""{SHARED}
        tirx_ptx.tcgen05.alloc "cta_group::1.sync.aligned.shared::cta.b32"(%data, %c32)
            : (!tirx.ptr<i32, shared>, i32) -> ()
        %x = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%n) : (i32) -> i32 // here
        tirx_ptx.tcgen05.wait "wait::ld.sync.aligned"()
        {SYNC}
        %own = arith.andi %t, %c32 : i32
        tirx_ptx.tcgen05.dealloc "cta_group::1.sync.aligned.b32"(%own, %c32) : (i32, i32) -> ()
        tirx.store %x, %p[%t] : !tirx.ptr<i32>""",
        *(31, 64),
        "columns 64 to 64 of tensor memory are not allocated",
    ),
    "alignment": (
        """%at = tirx.address_of %p[%n] : !tirx.ptr<i32>
        tirx_ptx.st global.v2.b32(%at, %t, %t) : (!tirx.ptr<i32>, i32, i32) -> () // here""",
        *(2, 1),
        r"misaligned: element \[1\] of argument 1 is not at a multiple of 8 bytes",
    ),
    "missing arrival": (
        f"""{MBARRIER}
        tirx_ptx.mbarrier.init shared.b64(%m, %n) if %first : (i32, i32) -> ()
        {SYNC}
        tirx_ptx.mbarrier.arrive shared.b64(%m) : (i32) -> ()
        {WAIT} // here""",
        *(64, 65),
        "deadlock(.|\n)*warp 0 waits for arrivals at an mbarrier(.|\n)*warp 1 waits for arrivals",
    ),
    "missing bytes": (
        f"""{SHARED} {MBARRIER}
        tirx_ptx.mbarrier.init shared.b64(%m, %c1) if %first : (i32, i32) -> ()
        {SYNC}
        tirx_ptx.mbarrier.arrive expect_tx.shared.b64(%m, %n) if %first : (i32, i32) -> ()
        tirx_ptx.cp.async.bulk "shared::cta.global.mbarrier::complete_tx::bytes"(
            %data, %p, %c128, %m) if %first
            : (!tirx.ptr<i32, shared>, !tirx.ptr<i32>, i32, i32) -> ()
        {WAIT} // here""",
        *(128, 256),
        "deadlock(.|\n)*waits for bytes that an mbarrier expects",
    ),
    "named barrier": (
        "tirx_ptx.bar sync(%c1, %n) : (i32, i32) -> () // here",
        *(64, 96),
        "deadlock(.|\n)*warp 1 waits for other warps at a barrier",
    ),
    "barrier in part of a warp": (
        f"""{LOW}
        scf.if %low {{
          {SYNC} // here
        }}
        tirx_ptx.bar.warp.sync(%c-1) : (i32) -> ()""",
        *(64, 48),
        "only some threads of a warp reach(.|\n)*the lanes 0x0000ffff of warp 1",
    ),
    "shuffle in part of a warp": (
        f"""{LOW}
        scf.if %low {{
          %x = tirx_ptx.shfl.sync idx.b32(%t, %c20, %c31, %c-1) // here
              : (i32, i32, i32, i32) -> i32
          tirx.store %x, %p[%t] : !tirx.ptr<i32>
        }}""",
        *(32, 16),
        "only the lanes 0x0000ffff reach a shuffle that reads lane 20",
    ),
    "ldmatrix in part of a warp": (
        f"""{SHARED} {LOW}
        scf.if %low {{
          %x = tirx_ptx.ldmatrix sync.aligned.m8n8.x1.shared.b16(%data) // here
              : (!tirx.ptr<i32, shared>) -> i32
          tirx.store %x, %p[%t] : !tirx.ptr<i32>
        }}""",
        *(32, 31),
        "only the lanes 0x7fffffff reach an instruction that needs the whole warp",
    ),
    "setmaxnreg in part of a warpgroup": (
        f"""{LOW}
        scf.if %low {{
          tirx_ptx.setmaxnreg dec.sync.aligned.u32(%c24) : (i32) -> () // here
        }}
        {SYNC}""",
        *(64, 32),
        "deadlock(.|\n)*waits for the rest of its warpgroup",
    ),
    "assertion": (
        f"""{LOW}
        tirx.assert %low, "too far" // here""",
        *(64, 63),
        r"assertion failed: too far.* block \(0, 0, 0\), thread \(63, 0, 0\)",
    ),
    "trap": (
        f"""{LOW}
        tirx.call intrinsic "cuda.trap_when_assert_failed"(%low) : (i1) -> () // here""",
        *(64, 63),
        "the kernel trapped",
    ),
    "step limit": (
        """scf.for %i = %c0 to %n step %c1 : i32 { tirx.store volatile %i, %p[%t] : !tirx.ptr<i32> } // here""",  # noqa: E501
        *(10, 100_000),
        "a loop seems endless: this warp has passed the limit of 50000 steps",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_both_ways(fault):
    body, right, wrong, report = FAULTS[fault]
    text = kernels.source(PARAMETERS, body, threads=64, entry="attributes {min_blocks_per_sm = 1}")
    kernel = kernels.compile_text(text)
    kernel.simulate(np.zeros(64, np.int32), right, step_limit=50_000, check=False)
    with pytest.raises(tirx_mlir.Error, match=report) as caught:
        kernel.simulate(np.zeros(64, np.int32), wrong, step_limit=50_000, check=False)
    line = text[: text.index("// here")].count("\n") + 1
    assert f"\nk.mlir:{line}: error: " in str(caught.value)


def test_a_read_only_array_is_not_written():
    array = np.zeros(32, np.int32)
    array.flags.writeable = False
    kernel = kernels.build(PARAMETERS, "tirx.store %n, %p[%t] : !tirx.ptr<i32>")
    with pytest.raises(tirx_mlir.Error, match=r"\[0\] of argument 1, which is read-only"):
        kernel.simulate(array, 1)
    assert not array.any()


COPIES = {
    "cp.async": (
        """%to = tirx.address_of %data[%t] : !tirx.ptr<i32, shared>
        %from = tirx.address_of %p[%t] : !tirx.ptr<i32>
        tirx_ptx.cp.async ca.shared.global(%to, %from, %c4)
            : (!tirx.ptr<i32, shared>, !tirx.ptr<i32>, i32) -> ()
        tirx_ptx.cp.async.commit_group()""",
        "tirx_ptx.cp.async.wait_group(%c0) : (i32) -> ()",
    ),
    "bulk": (
        f"""{MBARRIER}
        scf.if %first {{
          tirx_ptx.mbarrier.init shared.b64(%m, %c1) : (i32, i32) -> ()
          tirx_ptx.mbarrier.arrive expect_tx.shared.b64(%m, %c128) : (i32, i32) -> ()
          tirx_ptx.cp.async.bulk "shared::cta.global.mbarrier::complete_tx::bytes"(
              %data, %p, %c128, %m) : (!tirx.ptr<i32, shared>, !tirx.ptr<i32>, i32, i32) -> ()
        }}""",
        WAIT,
    ),
}


@pytest.mark.parametrize("waits", [True, False])
@pytest.mark.parametrize("copy", COPIES)
def test_a_missing_wait_gives_garbage(copy, waits):
    start, wait = COPIES[copy]
    body = f"""{SHARED} {start} {SYNC} {wait if waits else ""}
        %x = tirx.load %data[%t] : !tirx.ptr<i32, shared>
        tirx.store %x, %out[%t] : !tirx.ptr<i32>"""
    kernel = kernels.build("%p: !tirx.ptr<i32>, %out: !tirx.ptr<i32>", body)

    def is_right(seed):
        given, out = np.arange(32, dtype=np.int32), np.zeros(32, np.int32)
        kernel.simulate(given, out, seed=seed, check=False)
        return (out == given).all()

    # Seed 0 has the copy land as late as it may, and seed 2 at once.
    assert [is_right(0), is_right(2)] == [waits, True]


def test_the_seed_decides_the_order():
    body = """%ticket = tirx_ptx.atom global.add.u32(%counter, %c1) : (!tirx.ptr<i32>, i32) -> i32
        tirx.store %ticket, %p[%t] : !tirx.ptr<i32>"""
    kernel = kernels.build("%p: !tirx.ptr<i32>, %counter: !tirx.ptr<i32>", body, threads=256)

    def order(seed):
        tickets = np.zeros(256, np.int32)
        kernel.simulate(tickets, np.zeros(1, np.int32), seed=seed)
        assert sorted(tickets) == list(range(256))
        return tickets.tolist()

    assert order(1) == order(1) != order(2)


def test_a_missing_instruction_is_named_once_a_thread_reaches_it():
    words = np.zeros(32, np.uint32)
    body = "setp.eq.u32 p, t, {}; @p fabric.submit;"
    hand_written.run(body.format(32), words, words)
    with pytest.raises(RuntimeError, match="does not have this instruction, at 'fabric"):
        hand_written.run(body.format(31), words, words)


def test_a_long_run_shows_progress_and_can_be_interrupted(monkeypatch, capsys):
    kernel = kernels.build(PARAMETERS, FAULTS["step limit"][0], blocks=1000)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.monotonic()
    signal.alarm(3)
    try:
        with pytest.raises(KeyboardInterrupt):
            kernel.simulate(np.zeros(32, np.int32), 2**31 - 1, step_limit=2**60)
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert time.monotonic() - start < 60
    assert "simulating: 0 of 1000 blocks" in capsys.readouterr().err

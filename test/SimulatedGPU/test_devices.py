"""Several devices reach each other's memory, one at a time or all through `multimem`."""

from contextlib import nullcontext

import device_kernels as kernels
import numpy as np
import pytest
import tirx_mlir
import torch
from device_kernels import Row, at, build
from tirx_mlir import builder as T

pytestmark = pytest.mark.library_run

RANKS = 4


@pytest.fixture(autouse=True)
def gpu():
    with tirx_mlir.simulated_gpu("sm_90a", check=True, devices=RANKS, seed=1) as gpu:
        yield gpu


def zeros(device, *shape):
    return torch.zeros(*shape, 32, dtype=torch.int32, device=f"cuda:{device}")


def send(release, acquire):
    """The receiver starts first, so this only ends if both grids run at once."""
    x, mailbox, y = zeros(0) + 7, zeros(1, 2), zeros(1)
    build(kernels.make_receive, acquire)(mailbox, y)
    build(kernels.make_signal, release)(x, mailbox.data_ptr())
    return y.tolist()


def test_a_message_to_a_peer():
    assert send("release.sys", "acquire.sys") == [7] * 32


@pytest.mark.parametrize(
    "forms",
    [("release.gpu", "acquire.sys"), ("release.sys", "acquire.gpu"), ("volatile", "volatile")],
)
def test_less_than_a_release_and_an_acquire_at_sys_is_a_race(forms):
    with pytest.raises(tirx_mlir.CheckError, match=r"device 0 writes .*`\.sys` \[race\]"):
        send(*forms)


@T.function
def wait(mailbox: T.tensor((2, 32), "int32")):
    with T.kernel():
        flag = T.address_of(mailbox[0, T.thread_id(32)])
        with T.while_(lambda: T.ptx.ld["acquire.sys.global.b32"](T.int32, flag) == 0):
            pass


@pytest.mark.parametrize("release", ["release.sys", "relaxed.sys"])
def test_a_message_orders_the_grids_before_and_after(release):
    x, data, mailbox, y = zeros(0), zeros(0), zeros(1, 2), zeros(1)
    expectation = pytest.raises(tirx_mlir.CheckError) if "relaxed" in release else nullcontext()
    with expectation:
        build(wait)(mailbox)
        build(kernels.load_from)(data.data_ptr(), y)
        build(kernels.increment)(x, data)
        build(kernels.make_signal, release)(x, mailbox.data_ptr())
        assert y.tolist() == [1] * 32


def test_a_kernel_runs_on_one_device():
    with pytest.raises(
        tirx_mlir.Error, match="must be on one device, but are on cuda:0 and cuda:2"
    ):
        build(kernels.increment)(zeros(0), zeros(2))


def make_all_reduce(release):
    @T.function
    def all_reduce(x: Row, mailbox: T.tensor((2, 32), "int32"), everyone: T.int64, y: Row):
        """Each rank publishes `x` in its second row, and counts itself in all first rows."""
        with T.kernel():
            t = T.thread_id(32)
            mailbox[1, t] = x[t]
            T.ptx.multimem_red[f"{release}.global.add.u32"](at(everyone + t * 4), 1)
            count = T.address_of(mailbox[0, t])
            with T.while_(lambda: T.ptx.ld["acquire.sys.global.b32"](T.int32, count) < RANKS):
                pass
            y[t] = T.ptx.multimem_ld_reduce["global.add.s32"](T.int32, at(everyone + 128 + t * 4))

    return all_reduce


def reduce_among_ranks(gpu, release):
    values = np.random.default_rng(0).integers(-1000, 1000, (RANKS, 32), np.int32)
    mailboxes, sums = ([zeros(rank, *shape) for rank in range(RANKS)] for shape in ([2], []))
    rows = [torch.from_numpy(values[rank]).cuda(rank) for rank in range(RANKS)]
    everyone = gpu.multicast(mailboxes)
    for x, mailbox, y in zip(rows, mailboxes, sums, strict=True):
        build(make_all_reduce, release)(x, mailbox, everyone, y)
    for y in sums:
        np.testing.assert_array_equal(y.cpu().numpy(), values.sum(axis=0))


def test_an_all_reduce(gpu):
    reduce_among_ranks(gpu, "release.sys")


def test_an_all_reduce_that_does_not_publish(gpu):
    with pytest.raises(tirx_mlir.CheckError, match=r"\[race\]"):
        reduce_among_ranks(gpu, "relaxed.sys")


def test_each_kind_of_address_has_its_own_instructions(gpu):
    mailboxes = [zeros(rank, 2) for rank in range(RANKS)]
    with pytest.raises(tirx_mlir.Error, match="only `multimem` can use a multicast address"):
        build(kernels.load_from)(gpu.multicast(mailboxes), zeros(0))
    with pytest.raises(tirx_mlir.Error, match="is not a multicast address"):
        build(make_all_reduce, "release.sys")(
            zeros(0), mailboxes[0], mailboxes[0].data_ptr(), zeros(0)
        )


def test_the_members_are_alike_and_apart(gpu):
    with pytest.raises(tirx_mlir.Error, match="contiguous tensors of one size"):
        gpu.multicast([zeros(0), zeros(1, 2)])
    with pytest.raises(tirx_mlir.Error, match="on a device of its own"):
        gpu.multicast([zeros(0), zeros(0)])

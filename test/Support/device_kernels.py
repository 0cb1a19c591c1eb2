"""Small kernels for the tests of `simulated_gpu`. Each takes tensors of 32 integers."""

import functools

import tirx_mlir
from tirx_mlir import builder as T

Row = T.tensor(32, "int32")


@T.function
def increment(x: Row, y: Row):
    with T.kernel():
        t = T.thread_id(32)
        y[t] = x[t] + 1


@T.function
def load_from(address: T.int64, y: Row):
    with T.kernel():
        t = T.thread_id(32)
        y[t] = T.ptx.ld["global.b32"](T.int32, at(address + t * 4))


@T.function
def gather(table: T.tensor(32, "int64"), y: Row):
    with T.kernel():
        t = T.thread_id(32)
        y[t] = T.ptx.ld["global.b32"](T.int32, at(table[t]))


def at(address):
    return T.reinterpret(address, T.pointer("int32"))


def make_signal(form):
    @T.function
    def signal(x: Row, mailbox: T.int64):
        """Writes `x` to the second row at `mailbox`, and then sets flags in the first."""
        with T.kernel():
            t = T.thread_id(32)
            T.ptx.st["global.b32"](at(mailbox + 128 + t * 4), x[t])
            T.ptx.st[f"{form}.global.b32"](at(mailbox + t * 4), 1)

    return signal


def make_receive(form):
    @T.function
    def receive(mailbox: T.tensor((2, 32), "int32"), y: Row):
        with T.kernel():
            t = T.thread_id(32)
            flag = T.address_of(mailbox[0, t])
            with T.while_(lambda: T.ptx.ld[f"{form}.global.b32"](T.int32, flag) == 0):
                pass
            y[t] = mailbox[1, t]

    return receive


@functools.cache
def build(function, *options, arch="sm_90a"):
    """With `options`, `function` is one that makes the kernel."""
    return tirx_mlir.compile(function(*options) if options else function, arch=arch)

"""The story that scripts/demo tells: a kernel, its code, a run, a mistake and a race."""

import inspect
import os
import re
import textwrap
from pathlib import Path

import numpy as np
import tirx_mlir
from tirx_mlir import builder as T

ROOT = Path(__file__).absolute().parents[1]
ARCH = "sm_90a"


@T.function
def reverse(x: T.tensor(128, "float32")) -> None:  # type: ignore[valid-type]
    with T.kernel():
        t = T.thread_id(128)
        tile = T.alloc(128, "float32", "shared")
        tile[t] = x[t]
        T.cuda.cta_sync()
        x[t] = tile[127 - t]


@T.function
def adds_floats_as_integers(x: T.tensor(128, "float32")) -> None:  # type: ignore[valid-type]
    with T.kernel():
        t = T.thread_id(128)
        T.ptx.add.s32(x[t], x[t], 1)


@T.function
def reverse_without_barrier(x: T.tensor(128, "float32")) -> None:  # type: ignore[valid-type]
    with T.kernel():
        t = T.thread_id(128)
        tile = T.alloc(128, "float32", "shared")
        tile[t] = x[t]
        x[t] = tile[127 - t]


def tell(sentence: str, shown: str) -> None:
    """Prints a sentence and, indented below it, what the sentence is about."""
    shown = shown.replace(f"{ROOT}{os.sep}", "")
    print(f"\n{sentence}\n\n{textwrap.indent(shown.rstrip(), '    ')}")


def show_source() -> None:
    source = inspect.getsource(inspect.unwrap(reverse))
    tell(
        "1. This kernel, from examples/demo.py, reverses 128 numbers through shared memory.",
        re.sub(r" +# type: .*", "", source),
    )


def show_code(kernel: tirx_mlir.Kernel) -> None:
    lines = re.findall(r"^\s*((?:(?:ld|st)\.(?:global|shared)|bar\.)\S*)\s+(.*)", kernel.ptx, re.M)
    used = kernel.resources
    tell(
        f"2. Compiled for Hopper ({kernel.arch}), it takes {used.registers} registers,"
        f" {used.static_shared} bytes of shared memory\n"
        f"   and {used.stack} bytes of stack. These lines of its PTX move the data.",
        "\n".join(f"{opcode:<14} {operands}" for opcode, operands in lines),
    )


def show_run(kernel: tirx_mlir.Kernel) -> None:
    before = np.arange(128, dtype=np.float32)
    after = before.copy()
    kernel.simulate(after, check=True)
    np.testing.assert_array_equal(after, np.flip(before))
    with np.printoptions(threshold=6):
        tell(
            f"3. The simulator runs that PTX on the CPU. All {after.size} values equal NumPy's.",
            f"before: {before}\nafter:  {after}",
        )


def show_mistake() -> None:
    try:
        tirx_mlir.compile(adds_floats_as_integers, arch=ARCH)
    except tirx_mlir.Error as error:
        tell("4. Give an integer instruction a float, and the error names your line.", str(error))
    else:
        raise SystemExit("the compiler did not report the mistake")


def show_race() -> None:
    kernel = tirx_mlir.compile(reverse_without_barrier, arch=ARCH)
    try:
        kernel.simulate(np.arange(128, dtype=np.float32), check=True)
    except tirx_mlir.CheckError as error:
        tell(
            "5. Leave out the barrier, and the checker finds the race in a simulated run.",
            str(error.findings[0]),
        )
    else:
        raise SystemExit("the checker did not report the race")


def main() -> None:
    show_source()
    kernel = tirx_mlir.compile(reverse, arch=ARCH)
    show_code(kernel)
    show_run(kernel)
    show_mistake()
    show_race()
    tell(
        "None of this used a GPU. To go on, edit examples/demo.py and run it again, or read:",
        "docs/builder.md  to write a kernel of your own\n"
        "docs/python.md   to compile TVMScript, and to launch on a GPU\n"
        "docs/checker.md  to find races, and missing waits and fences\n"
        "docs/tour.md     to follow one kernel through every pass",
    )


if __name__ == "__main__":
    main()

"""Times the compiler, without ptxas, on programs that grow tenfold."""

import functools
import subprocess
import time
from collections.abc import Callable

from measured_build import COMPILER

POINTER = "!tirx.ptr<f32>"
ROUNDS = 9


def kernel(body: str, name: str = "k") -> str:
    return f"""tirx.func @{name}(%p: {POINTER}, %n: i32) {{
      tirx.device_entry {{
        %t = tirx.scope_id thread in cta [128]
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %c8 = arith.constant 8 : i32
        %r = tirx.alloc_tensor : !tirx.tensor<8xf32, local>
        %zero = arith.constant 0.0 : f32
        scf.for %each = %c0 to %c8 step %c1 : i32 {{
          tirx.store %zero, %r[%each] : !tirx.tensor<8xf32, local>
        }}
        {body}
      }}
      tirx.return
    }}\n"""


def step(tag: str, index: str, *, plain: bool = False, guarded: bool = False) -> str:
    """Adds an element into one of eight registers, and writes that back."""
    load, store = (
        f"tirx.load %p[%i{tag}] : {POINTER}",
        f"tirx.store %z{tag}, %p[%i{tag}] : {POINTER}",
    )
    if not plain:
        load = f"tirx_ptx.ld global.f32(%a{tag}) : ({POINTER}) -> f32"
        store = f"tirx_ptx.st global.f32(%a{tag}, %z{tag}) : ({POINTER}, f32) -> ()"
    text = f"""%j{tag} = arith.remui {index}, %c8 : i32
        %i{tag} = arith.addi {index}, %t overflow<nsw> : i32
        %a{tag} = tirx.address_of %p[%i{tag}] : {POINTER}
        %x{tag} = {load}
        %y{tag} = tirx.load %r[%j{tag}] : !tirx.tensor<8xf32, local>
        %z{tag} = arith.addf %x{tag}, %y{tag} : f32
        tirx.store %z{tag}, %r[%j{tag}] : !tirx.tensor<8xf32, local>
        {store}\n"""
    condition = f"%g{tag} = arith.cmpi slt, {index}, %n : i32"
    return f"{condition} scf.if %g{tag} {{ {text} }}\n" if guarded else text


def numbered_step(number: int, **kind: bool) -> str:
    constant = f"%k{number} = arith.constant {number} : i32 "
    return constant + step(str(number), f"%k{number}", **kind)


def statements(count: int, **kind: bool) -> str:
    return kernel("".join(numbered_step(number, **kind) for number in range(count)))


def trips(count: int, **kind: bool) -> str:
    loop = f"scf.for %k = %c0 to %end step %c1 : i32 {{ {step('', '%k', **kind)} }} {{tirx.unroll}}"
    return kernel(f"%end = arith.constant {count} : i32 {loop}")


def functions(count: int) -> str:
    return "".join(kernel(numbered_step(number), f"k{number}") for number in range(count))


def nested_branches(depth: int) -> str:
    opening = "{step} %g{n} = arith.cmpi slt, %k{n}, %n : i32 scf.if %g{n} {{\n"
    body = "".join(opening.format(step=numbered_step(n), n=n) for n in range(depth))
    return kernel(body + "}" * depth)


def nested_loops(depth: int) -> str:
    opening = "{step} scf.for %v{n} = %c0 to %n step %c1 : i32 {{\n"
    body = "".join(opening.format(step=numbered_step(n), n=n) for n in range(depth))
    return kernel(body + "}" * depth)


#: Each with its smaller size.
PROGRAMS: dict[str, tuple[Callable[[int], str], int]] = {
    f"{shape.__name__.capitalize()}, {name}": (functools.partial(shape, **kind), 500)
    for shape in (statements, trips)
    for name, kind in {
        "PTX": {},
        "plain accesses": {"plain": True},
        "PTX, each in a branch": {"guarded": True},
    }.items()
} | {
    "Functions": (functions, 100),
    "Nested branches": (nested_branches, 35),
    "Nested loops": (nested_loops, 35),
}


def measure(text: str) -> tuple[float, float]:
    """The seconds and the MiB of one run."""
    command = ["time", "-f%M", str(COMPILER), "-", "--arch=sm_100a", "--emit=ptx"]
    start = time.perf_counter()
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, int(result.stderr.split()[-1]) / 1024


def main() -> None:
    print("| Program | Size | Seconds | Ratio | MiB | Ratio |\n|---|---|---|---|---|---|")
    for name, (write, small) in PROGRAMS.items():
        texts = write(small), write(10 * small)
        # A machine's speed drifts, so the sizes take turns, and the median ratio counts.
        rounds = [[measure(text) for text in texts] for _ in range(ROUNDS)]
        rounds.sort(key=lambda pair: pair[1][0] / pair[0][0])
        (a, low), (b, high) = rounds[ROUNDS // 2]
        print(f"| {name} | {small} to {10 * small} | {a:.2f} to {b:.2f} | {b / a:.1f} |", end=" ")
        print(f"{low:.0f} to {high:.0f} | {high / low:.1f} |", flush=True)


if __name__ == "__main__":
    main()

"""Times the compiler, without ptxas, on kernels that grow tenfold."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

COMPILER = Path(__file__).resolve().parents[1] / "build" / "bin" / "tirx-compile"
POINTER = "!tirx.ptr<f32>"


def kernel(body: str) -> str:
    return f"""tirx.func @k(%p: {POINTER}, %n: i32) {{
      tirx.device_entry {{
        %t = tirx.scope_id thread in cta [128]
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %c8 = arith.constant 8 : i32
        %r = tirx.alloc_tensor : !tirx.tensor<8xf32, local>
        {body}
      }}
      tirx.return
    }}"""


def step(tag: str, index: str, *, plain: bool, guarded: bool) -> str:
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


def statements(count: int, **kind: bool) -> str:
    return "".join(
        f"%k{n} = arith.constant {n} : i32 {step(str(n), f'%k{n}', **kind)}" for n in range(count)
    )


def trips(count: int, **kind: bool) -> str:
    loop = f"scf.for %k = %c0 to %end step %c1 : i32 {{ {step('', '%k', **kind)} }} {{tirx.unroll}}"
    return f"%end = arith.constant {count} : i32 {loop}"


def measure(text: str) -> tuple[float, float]:
    """The best seconds of three runs, and the MiB."""
    command = ["time", "-f%M", str(COMPILER), "-", "--arch=sm_100a", "--emit=ptx"]
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times), int(result.stderr) / 1024


def main(small: int = 500) -> None:
    print(f"From {small} steps to {10 * small}.\n")
    print("| Steps | Seconds | Ratio | MiB | Ratio |\n|---|---|---|---|---|")
    shapes: list[Callable[..., str]] = [statements, trips]
    for shape in shapes:
        for plain, guarded in [(False, False), (True, False), (False, True)]:
            kind = {"plain": plain, "guarded": guarded}
            (a, low), (b, high) = (measure(kernel(shape(n, **kind))) for n in (small, 10 * small))
            name = f"{shape.__name__}, {'plain accesses' if plain else 'PTX'}"
            name += ", each in a branch" * guarded
            print(f"| {name} | {a:.2f} to {b:.2f} | {b / a:.1f} |", end=" ")
            print(f"{low:.0f} to {high:.0f} | {high / low:.1f} |", flush=True)


if __name__ == "__main__":
    main()

"""Small kernels in MLIR text."""

import re

import tirx_mlir


def source(parameters, body, *, threads=32, blocks=1, cluster=None, entry="", name="k"):
    """`body` may use %t, %b, %rank and any `%c<number>`, which is that i32."""
    constants = " ".join(
        f"%c{number} = arith.constant {number} : i32"
        for number in sorted(set(re.findall(r"%c(-?\d+)\b", body)))
    )
    ids = f"%b = tirx.scope_id cta in kernel [{blocks}]"
    ids += f" %t = tirx.scope_id thread in cta [{threads}]"
    ids += f" %rank = tirx.scope_id cta in cluster [{cluster}]" if cluster else ""
    head = f"tirx.func @{name}({parameters}) {{ tirx.device_entry {entry} {{ {ids} {constants}"
    return f"{head}\n{body}\n}} tirx.return }}\n"


def compile_text(text, arch="sm_100a", **options):
    return tirx_mlir.compile(tirx_mlir.parse(text, "k.mlir"), arch=arch, cache=False, **options)


def build(parameters, body, *, arch="sm_100a", **shape):
    return compile_text(source(parameters, body, **shape), arch)

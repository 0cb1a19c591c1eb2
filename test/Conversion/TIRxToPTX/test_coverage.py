"""Every intrinsic, and every cast, assembles."""

import itertools
import re

import pytest
import tvm
import tvm_ir
from tvm import tirx

import tools

REFERENCE = (tools.BIN.parent / "docs" / "reference" / "intrinsics.md").read_text()
FLOATS = ["f16", "bf16", "f32", "f64", "vector<2xf16>", "vector<4xf32>"]
FIXED = {"pointer": "!tirx.ptr", "pointer or i32": "!tirx.ptr", "i32 or i64": "i32"}
GENERIC = {"F": FLOATS, "I": ["i8", "i32", "i64"], "T": ["i32", "f32"]}

# The strings and constant operands that some intrinsics need, and their other types.
STRINGS = {
    "cuda.warp_reduce": ["max"],
    "cuda.cta_reduce": ["sum"],
    "cuda.mov_sreg": ["lanemask_lt"],
    "cuda.printf": ["%%\\n"],
    "cuda.tcgen05_encode_instr_descriptor": ["float32", "float16", "float16"],
    "cuda.tcgen05_encode_instr_descriptor_block_scaled": ["float32"]
    + ["float8_e5m2"] * 2
    + ["float8_e8m0fnu"] * 2,
}
CONSTANTS = {
    "cuda.warp_reduce": [None, 8],
    "cuda.cta_reduce": [None, 4],
    "cuda.tcgen05_encode_instr_descriptor": [None, 128, 64, 16, 0, 0, 1, 0, 0, 0, 0],
    "cuda.tcgen05_encode_instr_descriptor_block_scaled": [
        None,
        0,
        0,
        128,
        64,
        32,
        0,
        0,
        1,
        0,
        0,
        0,
    ],
}
TYPES = {
    "nextafter": ["f32", "f64"],
    "cuda.__shfl_sync": ["i1", "i8", "f16", "f64", "vector<3xf16>", "vector<4xf32>", "f4E2M1FN"],
    "cuda.atomic_add": ["i32", "i64", "f16", "vector<2xbf16>", "f32", "f64", "vector<4xf32>"],
    "cuda.atomic_cas": ["i16", "i32", "i64"],
    "cuda.ldg": ["i8", "bf16", "f64", "vector<2xf32>", "vector<4xi32>"],
}


def signatures():
    row = r"^\| `([\w.]+)` \| `(?:\[.*?\])?\((.*?)\)(?: -> (.*?))?`"
    for name, operands, result in re.findall(row, REFERENCE, re.M):
        types = [type_ for type_ in operands.split(", ") if type_ not in ("", "...")]
        generic = next((type_ for type_ in [*types, result] if type_ in GENERIC), None)
        for chosen in TYPES.get(name, GENERIC.get(generic, [""])):
            mask = re.sub(r"b?f\d+", "i1", chosen)
            meaning = FIXED | {generic: chosen, "i1 for each lane": mask}
            yield name, [meaning.get(type_, type_) for type_ in types], meaning.get(result, result)


def kernel(number, name, types, result):
    constants = dict(enumerate(CONSTANTS.get(name, [])))
    parameters, body = [f"%out: !tirx.ptr<{result or 'i32'}>"], []
    for i, type_ in enumerate(types):
        if constants.get(i) is None:
            parameters.append(f"%x{i}: {type_}")
        else:
            body.append(f"%x{i} = arith.constant {constants[i]} : {type_}")
    strings = str(STRINGS.get(name, "")).replace("'", '"')
    operands = ", ".join(f"%x{i}" for i in range(len(types)))
    call = f'tirx.call intrinsic "{name}" {strings}({operands}) : ({", ".join(types)})'
    if result:
        body.append(f"%y = {call} -> {result} tirx.store %y, %out[%t] : !tirx.ptr<{result}>")
    else:
        body.append(f"{call} -> ()")
    return (
        f"tirx.func @k{number}({', '.join(parameters)}) {{ tirx.device_entry {{ "
        f"%t = tirx.scope_id thread in cta [128] {' '.join(body)} }} tirx.return }}"
    )


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("arch", ["sm_90a", "sm_100a"])
def test_every_intrinsic(arch, fast):
    calls = list(signatures())
    assert len({name for name, _, _ in calls}) == REFERENCE.count("\n| `") > 100
    source = "\n".join(kernel(number, *call) for number, call in enumerate(calls))
    result = tools.assemble(source, f"--fast-math={fast}", f"--ftz={fast}", arch=arch)
    assert result.stderr.count(" registers, ") == len(calls)


def test_every_helper_of_tvm_is_known():
    expanded_by_tvm = {"tirx.cuda.sm100_2sm_leader_smem_addr"}
    names = {name for name in tvm.ir.Op.list_op_names() if name.startswith("tirx.cuda.")}
    assert len(names) > 60
    for name in sorted(names - expanded_by_tvm):
        call = tirx.Evaluate(tirx.call_intrin("int32", name))
        source = tvm_ir.to_json(tvm_ir.kernel([], [call]))
        assert (
            "unknown intrinsic" not in tools.compile_text(source, emit="mlir", check=False).stderr
        )


DTYPES = ["bool", "int4", "uint4", "int8", "uint8", "int16", "uint32", "int64", "int128"]
DTYPES += ["float16", "bfloat16", "float32", "float64", "float8_e4m3fn", "float8_e5m2"]
DTYPES += ["float8_e8m0fnu", "float8_e3m4", "float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn"]


@pytest.mark.parametrize("lanes", [1, 4])
@pytest.mark.parametrize("arch", ["sm_80", "sm_86", "sm_89", "sm_90", "sm_103a", "sm_120a"])
def test_every_cast(arch, lanes):
    buffers = {dtype: tirx.decl_buffer((1024,), dtype, dtype) for dtype in DTYPES}
    suffix = f"x{lanes}" if lanes > 1 else ""

    def at(position):
        return [tirx.Ramp(4 * position, 1, lanes) if lanes > 1 else position]

    statements = [
        tirx.BufferStore(
            buffers[to], tirx.Cast(to + suffix, tirx.BufferLoad(buffers[source], at(0))), at(1 + n)
        )
        for (n, source), to in itertools.product(enumerate(DTYPES), DTYPES)
    ]
    function = tvm_ir.kernel(list(buffers.values()), statements)
    assert tools.assemble(tvm_ir.to_json(function), arch=arch).cubin


@pytest.mark.parametrize("lanes", [1, 2])
@pytest.mark.parametrize("arch", ["sm_80", "sm_100a"])
def test_every_operator(arch, lanes):
    buffers, statements = [], []
    for dtype in DTYPES[1:]:
        buffers.append(tirx.decl_buffer((64,), dtype + (f"x{lanes}" if lanes > 1 else "")))
        a, b = buffers[-1][0], buffers[-1][1]
        operators = [tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.Min, tirx.Max]
        operators += [tirx.FloorDiv, tirx.FloorMod] if "int" in dtype else []
        values = [operator(a, b) for operator in operators]
        values += [tirx.Select(test(a, b), a, a + b) for test in (tirx.LE, tirx.NE)]
        statements += [tirx.BufferStore(buffers[-1], v, [2 + n]) for n, v in enumerate(values)]
    assert tools.assemble(tvm_ir.to_json(tvm_ir.kernel(buffers, statements)), arch=arch).cubin

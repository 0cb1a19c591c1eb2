# RUN: %import %inputs/dictionaries.json | FileCheck %s

import tvm
from tvm.script import ir as I
from tvm.script import tirx as T


def tag(call, **attrs):
    return tvm.ir.Call(call.op, call.args, attrs=attrs, ret_ty=call.ty)


@I.ir_module
class Module:
    # CHECK-LABEL: @values(
    @T.prim_func
    def values(x: T.float32):
        # CHECK-NEXT: {count = 3 : i64, flag = true, name = "n", ratio = 5.000000e-01 : f64}
        T.evaluate(tag(T.exp(x), name="n", flag=True, count=3, ratio=0.5))
        # CHECK-NEXT: {half = 2.000000e+00 : f16, short = -4 : i16}
        T.evaluate(tag(T.exp(x), short=T.int16(-4), half=T.float16(2)))
        # CHECK-NEXT: {dtype = ui8, nothing}
        T.evaluate(tag(T.exp(x), dtype=tvm.DataType("uint8"), nothing=None))
        # CHECK-NEXT: {nested = [1, {inner = ["a"]}]}
        T.evaluate(tag(T.exp(x), nested=[1, {"inner": ["a"]}]))

    # Each kind of call becomes an op that can hold its dictionary.
    # CHECK-LABEL: @holders(
    @T.prim_func
    def holders(A: T.Buffer((4,), "float32"), x: T.float32, i: T.int32, p: T.bool):
        T.device_entry()
        # CHECK:      tirx.call intrinsic "sqrt"(%x) attrs {id = "math"}
        T.evaluate(tag(T.sqrt(x), id="math"))
        # CHECK-NEXT: tirx.call extern "report"(%x) attrs {id = "extern"}
        T.evaluate(tag(T.call_extern("void", "report", x), id="extern"))
        # CHECK-NEXT: tirx.address_of %A[%i] attrs {id = "address"}
        T.evaluate(tag(T.address_of(A[i]), id="address"))
        # CHECK-NEXT: tirx.reinterpret %p attrs {id = "hint"}
        T.evaluate(tag(T.assume(p), id="hint"))
        # CHECK-NEXT: %[[UNDEF:.*]] = tirx.undef
        # CHECK-NEXT: tirx.reinterpret %[[UNDEF]] attrs {id = "undef"}
        T.evaluate(tag(T.undef(), id="undef"))
        # CHECK-NEXT: tirx_ptx.ex2 approx.f32(%x) attrs {id = "ptx"}
        T.evaluate(tag(T.ptx.ex2.approx.f32(A[i], x), id="ptx"))
        # CHECK:      tirx.exit {{.*}}{id = "exit"}
        T.evaluate(tag(T.thread_return(), id="exit"))

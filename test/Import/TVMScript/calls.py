# RUN: %import %inputs/calls.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # CHECK-LABEL: @choices(
    @T.prim_func
    def choices(A: T.Buffer((4,), "int32"), B: T.Buffer((4,), "int32"), p: T.bool, i: T.int32):
        # CHECK-NEXT: %number = tirx.if_then_else %p
        # CHECK-NEXT:   %[[A:.*]] = tirx.load %A[%i]
        # CHECK-NEXT:   tirx.yield %[[A]]
        # CHECK-NEXT: } else {
        # CHECK-NEXT:   tirx.yield %i
        number: T.let = T.if_then_else(p, A[i], i)
        # CHECK:      %pointer = tirx.if_then_else %p
        # CHECK-NEXT:   tirx.data %A
        # CHECK:      } else {
        # CHECK-NEXT:   tirx.data %B
        pointer: T.let = T.call_intrin(A.data.ty, "prim.if_then_else", p, A.data, B.data)

    # CHECK-LABEL: @addresses(
    @T.prim_func
    def addresses(A: T.Buffer((4, 4), "float32"), p: T.handle, i: T.int32, j: T.int32):
        # CHECK-NEXT: %element = tirx.address_of %A[%i, %j]
        element: T.let = T.address_of(A[i, j])
        # CHECK-NEXT: %bits = tirx.reinterpret %element : !tirx.ptr<f32> to i64
        bits: T.let = T.reinterpret("uint64", element)
        # CHECK-NEXT: %[[BYTES:.*]] = tirx.reinterpret %element : !tirx.ptr<f32> to !tirx.ptr<i8>
        # CHECK-NEXT: %[[MOVED:.*]] = tirx.address_of %[[BYTES]][%i]
        # CHECK-NEXT: %halves = tirx.reinterpret %[[MOVED]] : !tirx.ptr<i8> to !tirx.ptr<f16>
        halves: T.let = T.ptr_byte_offset(element, i, "float16")
        # CHECK-NEXT: %[[BYTES:.*]] = tirx.reinterpret %p : !tirx.ptr to !tirx.ptr<i8>
        # CHECK-NEXT: tirx.address_of %[[BYTES]][%j]
        further: T.let = T.handle_add_byte_offset(p, j)
        # This one counts elements.
        # CHECK:      %[[DOUBLES:.*]] = tirx.reinterpret %p : !tirx.ptr to !tirx.ptr<f64>
        # CHECK-NEXT: %access = tirx.address_of %[[DOUBLES]][%i]
        access: T.let = T.tvm_access_ptr("float64", p, i, j, 1)

    # A hint is the value that it is about.
    # CHECK-LABEL: @hints(
    @T.prim_func
    def hints(A: T.Buffer((4,), "int32"), i: T.int32, p: T.bool):
        # CHECK-NEXT: scf.if %p
        if T.filter(i, p):
            # CHECK-NEXT: tirx.store %i, %A[%i]
            A[i] = T.selector(i, p)
        # CHECK:      %anything = tirx.undef : i32
        anything: T.let = T.undef()

    # CHECK-LABEL: @external(
    @T.prim_func
    def external(x: T.float32):
        # CHECK-NEXT: %root = tirx.call extern pure "cbrtf"(%x) : (f32) -> f32
        root: T.let = T.call_pure_extern("float32", "cbrtf", x)
        # CHECK-NEXT: tirx.call extern "report"(%root, %x) : (f32, f32) -> ()
        T.call_extern("void", "report", root, x)

    # No C++ is compiled, but the helpers that TVM's own dispatch calls are known by name.
    # CHECK-LABEL: @helpers(
    @T.prim_func
    def helpers(source: T.handle("float32"), target: T.handle("float16"), i: T.int32):
        # CHECK-NEXT: tirx.address_of %source[%i]
        moved: T.let = T.cuda.func_call(
            "tvm_builtin_pointer_offset", source, i, source_code="", return_type=source.ty
        )
        # CHECK:      %[[FROM:.*]] = tirx.reinterpret %source {{.*}} to !tirx.ptr<vector<2xf32>>
        # CHECK-NEXT: %[[WIDE:.*]] = tirx.load %[[FROM]][%c0_i32]
        # CHECK-DAG:  %[[NARROW:.*]] = arith.truncf %[[WIDE]] : vector<2xf32> to vector<2xf16>
        # CHECK-DAG:  %[[TO:.*]] = tirx.reinterpret %target
        # CHECK:      tirx.store %[[NARROW]], %[[TO]][%c0_i32]
        T.cuda.func_call("tvm_builtin_cast_float32x2_float16x2", target, source, source_code="")

//===- ValueOps.td - Arithmetic that arith lacks --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_VALUEOPS_TD
#define TIRX_DIALECT_TIRX_IR_VALUEOPS_TD

include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TIRx_ReinterpretOp
    : TIRx_Op<"reinterpret", [Pure, TIRx_AnnotatedOpInterface]> {
  let summary = "Read the same bits as another type";
  let description = [{
    Lane 0 of a vector is in the lowest bits.

    - (C1) Two numeric types have the same number of bits, or are stored in
      the same number of bytes.
    - (C2) A pointer or tensor map converts to another, or to and from `i64`.
      A `tmem` pointer converts to another, or to and from `i32`.

    ```mlir
    %bits = arith.constant 0x3C003C00 : i32
    %ones = tirx.reinterpret %bits : i32 to vector<2xf16>
    ```
  }];
  defvar operand = AnyTypeOf<[TIRx_Value, TIRx_PointerType, TIRx_TensorMapType]>;
  let arguments = (ins operand:$source, OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs operand:$result);
  let builders = [
    OpBuilder<(ins "Type":$type, "Value":$source), [{
      build($_builder, $_state, type, source, DictionaryAttr());
    }]>
  ];
  let assemblyFormat = [{
    $source (`attrs` $attrs^)? attr-dict `:` type($source) `to` type($result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def TIRx_UndefOp : TIRx_Op<"undef", [Pure]> {
  let summary = "An arbitrary value";
  let description = [{
    What reading uninitialised memory gives. Unlike `ub.poison`, it does not
    spread: packing it beside a defined value leaves that value defined.

    ```mlir
    %any = tirx.undef : f32
    ```
  }];
  let results = (outs TIRx_Value:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def TIRx_FloorModOp : TIRx_Op<"floor_mod", [
    NoMemoryEffect, SameOperandsAndResultType,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>]
    # ElementwiseMappable.traits> {
  let summary = "Signed remainder with the sign of the divisor";
  let description = [{
    The remainder that goes with `arith.floordivsi`: -7 mod 2 is 1, and
    7 mod -2 is -1. Undefined for a divisor of zero, and for the most negative
    dividend with a divisor of -1.

    ```mlir
    %a = arith.constant -7 : i32
    %b = arith.constant 2 : i32
    %r = tirx.floor_mod %a, %b : i32
    ```
  }];
  let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs);
  let results = (outs SignlessIntegerLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = 1;
}

def TIRx_NarrowFloatLike : Type<
  CPred<"::mlir::tirx::isValueType($_self) && "
        "::mlir::tirx::isNarrowFloat(::mlir::getElementTypeOrSelf($_self))">,
  "fp8, fp6, fp4 or vector of these">;
def TIRx_FloatLike : ConfinedType<TIRx_Value, [FloatLike.predicate],
                                  "float or vector of floats">;

def TIRx_NarrowCastOp : TIRx_Op<"narrow_cast",
    [Pure] # ElementwiseMappable.traits> {
  let summary = "Convert to or from fp8, fp6 or fp4";
  let description = [{
    Widening is exact. Narrowing follows CUDA: it rounds to nearest, ties to
    even, and saturates to the largest finite value, infinities included. A NaN
    stays one, or becomes the largest positive value in a format without NaN.
    `f8E8M0FNU` takes the magnitude and rounds it up.

    - (C1) At least one side is fp8, fp6 or fp4.

    ```mlir
    %x = arith.constant 1000.0 : f32
    %y = tirx.narrow_cast %x : f32 to f8E4M3FN  // 448
    ```
  }];
  let arguments = (ins TIRx_FloatLike:$source);
  let results = (outs TIRx_FloatLike:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def TIRx_NarrowBinaryOp : TIRx_Op<"narrow_binary",
    [Pure, SameOperandsAndResultType] # ElementwiseMappable.traits> {
  let summary = "Arithmetic on fp8, fp6 or fp4";
  let description = [{
    Computes `add`, `sub`, `mul`, `div`, `min` or `max` in f32, and narrows
    the result as `tirx.narrow_cast` does. So in `f8E4M3FN`, 448 + 448 is 448,
    where `arith.addf` gives NaN.

    ```mlir
    %x = arith.constant 448.0 : f8E4M3FN
    %y = tirx.narrow_binary add %x, %x : f8E4M3FN
    ```
  }];
  let arguments = (ins TIRx_BinaryKindAttr:$kind, TIRx_NarrowFloatLike:$lhs,
                       TIRx_NarrowFloatLike:$rhs);
  let results = (outs TIRx_NarrowFloatLike:$result);
  let assemblyFormat = [{
    custom<Keyword>($kind) $lhs `,` $rhs attr-dict `:` type($result)
  }];
}

#endif // TIRX_DIALECT_TIRX_IR_VALUEOPS_TD

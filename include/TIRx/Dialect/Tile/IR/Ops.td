//===- Ops.td - Ops of the tirx_tile dialect ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_OPS_TD
#define TIRX_DIALECT_TILE_IR_OPS_TD

include "TIRx/Dialect/Tile/IR/Base.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

def Tile_CopyOp : Tile_Op<"copy", "Copy a tile", "TT"> {
  let description = [{
    Copies the second tile to the first, in row-major order. It does not
    synchronise.

    ```mlir
    !rows = !tirx.tensor<64x32xf16>
    !tile = !tirx.tensor<64x32xf16, shared>
    tirx.func @stage(%a: !rows) {
      tirx.device_entry {
        %t = tirx.scope_id thread in cta [128]
        %s = tirx.alloc_tensor : !tile
        tirx_tile.copy cta %s, %a : !tile, !rows
      }
      tirx.return
    }
    ```
  }];
}

def Tile_CopyAsyncOp : Tile_Op<"copy_async", "Start to copy a tile", "TT"> {
  let description = [{
    Issues `cp.async`, TMA, a copy to another CTA, or one to or from tensor
    memory. To commit and to wait is the caller's job.

    ```mlir
    !rows = !tirx.tensor<64x64xf16>
    !tile = !tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>>
    tirx.func @fetch(%a: !rows) {
      tirx.device_entry {
        %t = tirx.scope_id thread in cta [1]
        %s = tirx.alloc_tensor : !tile
        %full = tirx.alloc_tensor : !tirx.tensor<1xi64, shared>
        %bar = tirx.data %full : !tirx.tensor<1xi64, shared>
        tirx_tile.copy_async thread %s, %a via "tma_auto"
            with (cache_hint = "evict_first", mbar = %bar : !tirx.ptr<i64, shared>)
            : !tile, !rows
      }
      tirx.return
    }
    ```
  }];
}

def Tile_PermuteLayoutOp : Tile_Op<"permute_layout", "Copy a tile, perhaps over itself", "TT"> {
  let description = [{
    As `tirx_tile.copy`, but reads all elements before it writes any, so the two
    tiles may be different layouts of the same memory. It ends with a barrier.
  }];
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

defvar Transposes = (ins UnitAttr:$transpose_a, UnitAttr:$transpose_b);

def Tile_GemmOp : Tile_Op<"gemm", "Multiply matrices in registers", "TTTT TTTTSS", Transposes> {
  let description = [{
    With the arguments D, A, B, C, alpha and beta, computes
    `D = alpha * A * B + beta * C`. Both factors are 1 if left out, and C is not
    read if beta is the constant 0. A is M by K, and B is K by N, unless
    transposed. Dimensions of extent 1 do not count.
  }];
}

def Tile_GemmAsyncOp : Tile_Op<"gemm_async", "Start to multiply matrices", "TTTS TTTTTS",
                               Transposes> {
  let description = [{
    With the arguments C, A, B and an `i1`, adds the product of A and B to C if
    that is true, and otherwise writes it there. The scale factors of A and of B
    may come before the `i1`. A is M by K, and **B is N by K**, unless
    transposed. To commit and to wait is the caller's job.
  }];
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

class Tile_ElementwiseOp<string mnemonic, string text, string signatures, dag attributes = (ins),
                         list<Trait> traits = []>
    : Tile_Op<mnemonic, text, signatures, attributes, traits> {
  let description = [{
    Sources are broadcast to the destination's shape as in NumPy. The op computes
    in the widest type among them, and converts the result.
  }];
}

class Tile_ScaledOp<string mnemonic, string text>
    : Tile_ElementwiseOp<mnemonic, text # " of `x`, or of `x * scale + bias`", "TE TEE TEEE">;

def Tile_FillOp : Tile_ElementwiseOp<"fill", "Set every element to a scalar", "TS">;
def Tile_CastOp : Tile_ElementwiseOp<"cast", "Convert every element", "TT">;
def Tile_ReciprocalOp : Tile_ElementwiseOp<"reciprocal", "`1 / x`", "TE">;
def Tile_SiluOp : Tile_ElementwiseOp<"silu", "`x / (1 + exp(-x))`", "TE">;
def Tile_SqrtOp : Tile_ScaledOp<"sqrt", "The square root">;
def Tile_ExpOp : Tile_ScaledOp<"exp", "e to the power">;
def Tile_Exp2Op : Tile_ScaledOp<"exp2", "2 to the power">;
def Tile_Log2Op : Tile_ScaledOp<"log2", "The binary logarithm">;
def Tile_AddOp : Tile_ElementwiseOp<"add", "`x + y`", "TEE">;
def Tile_SubOp : Tile_ElementwiseOp<"sub", "`x - y`", "TEE">;
def Tile_MulOp : Tile_ElementwiseOp<"mul", "`x * y`", "TEE">;
def Tile_FDivOp : Tile_ElementwiseOp<"fdiv", "`x / y`, of floats", "TEE">;
def Tile_MaximumOp : Tile_ElementwiseOp<"maximum", "The greater of `x` and `y`", "TEE">;
def Tile_MinimumOp : Tile_ElementwiseOp<"minimum", "The lesser of `x` and `y`", "TEE">;
def Tile_FmaOp : Tile_ElementwiseOp<"fma", "`x * y + z`", "TEEE">;

class Tile_NameAttr<list<string> names> : StringBasedAttr<
    Or<!foreach(name, names,
        CPred<"$_self == ::mlir::StringAttr::get($_self.getContext(), \"" # name # "\")">)>,
    "one of " # !interleave(names, ", ")>;
def Tile_UnaryName : Tile_NameAttr<["sqrt", "exp", "exp2", "log2", "reciprocal", "silu"]>;
def Tile_BinaryName : Tile_NameAttr<["add", "sub", "mul", "fdiv", "maximum", "minimum"]>;
def Tile_ReductionName : Tile_NameAttr<["sum", "max", "min"]>;

def Tile_BinaryChainOp : Tile_ElementwiseOp<"binary_chain",
    "`second(first(x, y), z)`, or with `reverse`, `second(z, first(x, y))`", "TEEE",
    (ins Tile_BinaryName:$first, Tile_BinaryName:$second, UnitAttr:$reverse)>;

def Tile_SelectOp : Tile_ElementwiseOp<"select", "`x` where a condition holds, else `y`", "TEE"> {
  let description = [{
    The region gets an element's `i32` indices within the destination tile, and
    yields the condition. The sources are broadcast as in NumPy.

    ```mlir
    !scores = !tirx.tensor<8x8xf32, local>
    %s = tirx.alloc_tensor : !scores
    %masked = arith.constant 0xFF800000 : f32
    tirx_tile.select thread %s, %s, %masked : !scores, !scores, f32 {
    ^bb0(%row: i32, %column: i32):
      %seen = arith.cmpi sle, %column, %row : i32
      tirx_tile.yield %seen
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$condition);
  let assemblyFormat = commonFormat # "$condition";
}

def Tile_YieldOp : Op<Tile_Dialect, "yield", [Pure, Terminator, HasParent<"SelectOp">]> {
  let summary = "Give the condition of a `tirx_tile.select`";
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

defvar Axes = (ins DefaultValuedAttr<DenseI64ArrayAttr, "{-1}">:$axes);

class Tile_ReductionOp<string mnemonic, string text, dag attributes = (ins)>
    : Tile_Op<mnemonic, text, "TT", !con(Axes, (ins UnitAttr:$accumulate), attributes)> {
  let description = [{
    Reduces the second tile over `axes`, by default the last, into the first.
    With `accumulate`, what the destination holds takes part.
  }];
}

def Tile_SumOp : Tile_ReductionOp<"sum", "Add up elements">;
def Tile_MaxOp : Tile_ReductionOp<"max", "Find the greatest element">;
def Tile_MinOp : Tile_ReductionOp<"min", "Find the least element">;
def Tile_ReduceNegateOp : Tile_ReductionOp<"reduce_negate", "Reduce, and negate the result",
                                           (ins Tile_ReductionName:$reduction)>;

class Tile_FusedOp<string mnemonic, string text, string signatures, Attr names>
    : Tile_Op<mnemonic, text, signatures,
              !con(Axes, (ins names:$function, Tile_ReductionName:$reduction))> {
  let description = [{
    Writes `function` of the sources to the first tile, and its `reduction` over
    `axes` to the second.
  }];
}

def Tile_UnaryReduceOp : Tile_FusedOp<"unary_reduce", "Apply a unary op, and reduce",
                                      "TTE TTEE TTEEE", Tile_UnaryName>;
def Tile_BinaryReduceOp : Tile_FusedOp<"binary_reduce", "Apply a binary op, and reduce", "TTEE",
                                       Tile_BinaryName>;

#endif // TIRX_DIALECT_TILE_IR_OPS_TD

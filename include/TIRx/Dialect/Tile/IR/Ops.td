//===- Ops.td - Ops of the tirx_tile dialect ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_OPS_TD
#define TIRX_DIALECT_TILE_IR_OPS_TD

include "TIRx/Dialect/Tile/IR/Options.td"

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

defvar Transfer = (ins Tile_Out:$destination, Tile_In:$source);

def Tile_CopyOp : Tile_Op<"copy", "Copy a tile", Transfer, knownOptions = Tile_CopyOptions> {
  let meaning = [{
    Copies the source to the destination, in row-major order. It does not
    synchronise. With `masked`, a region may hang over any edge of a tensor in
    global memory: what lies outside is read as `fill`, and is not written.

    - (C5) The tiles have as many elements, or the source broadcasts to the
      destination as in NumPy.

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

def Tile_CopyAsyncOp : Tile_Op<"copy_async", "Start to copy a tile", Transfer,
                               knownOptions = Tile_AsyncCopyOptions> {
  let meaning = [{
    Issues `cp.async`, TMA, a copy to another CTA, or one to or from tensor
    memory. To commit and to wait is the caller's job.

    - (C5) The tiles have as many elements, or as many bits. With `gather4`, the
      source counts four times.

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

def Tile_PermuteLayoutOp : Tile_Op<"permute_layout", "Copy a tile, perhaps over itself", Transfer> {
  let meaning = [{
    As `tirx_tile.copy`, but reads all elements before it writes any, so the two
    tiles may be different layouts of the same memory. It ends with a barrier.

    - (C5) The tiles have as many elements.
  }];
  let synchronises = true;
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

defvar Transposes = (ins UnitAttr:$transpose_a, UnitAttr:$transpose_b);

def Tile_GemmOp : Tile_Op<"gemm", "Multiply matrices in registers",
    (ins Tile_Out:$d, Tile_In:$a, Tile_In:$b, Tile_In:$c,
         Tile_Optional<Tile_Scalar>:$alpha, Tile_Optional<Tile_Scalar>:$beta), Transposes> {
  let meaning = [{
    Computes `D = alpha * A * B + beta * C`. The two factors are given together,
    or are both 1. C is not read if beta is the constant 0.

    - (C5) Each tile has two dimensions, not counting any more of extent 1.
    - (C6) C and D are M by N. A is M by K, and B is K by N, unless transposed.
  }];
  let bothOrNeither = true;
}

def Tile_GemmAsyncOp : Tile_Op<"gemm_async", "Start to multiply matrices",
    (ins Tile_InOut:$c, Tile_In:$a, Tile_In:$b, Tile_Optional<Tile_In>:$scaleA,
         Tile_Optional<Tile_In>:$scaleB, Tile_Flag:$accumulate),
    Transposes, Tile_AsyncGemmOptions> {
  let meaning = [{
    Adds the product of A and B to C if `accumulate` is true, and otherwise
    writes it there. The scale factors of A and of B are given together, or not
    at all. To commit and to wait is the caller's job.

    - (C5) Each tile has two dimensions, not counting any more of extent 1. In
      tensor memory, C may be two halves of N, and A two copies, along a first
      dimension of extent 2.
    - (C6) C is M by N. A is M by K, and **B is N by K**, unless transposed. Each
      CTA of a `cta_group` has an equal part of the N of B.
  }];
  let bothOrNeither = true;
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

defvar Broadcasts = [{
    - (C5) Each source broadcasts to the destination's shape as in NumPy, once any
      leading dimensions of extent 1 are dropped.
}];

class Tile_ElementwiseOp<string mnemonic, string text, dag sources, dag attributes = (ins),
                         list<Tile_Option> options = [], list<Trait> traits = []>
    : Tile_Op<mnemonic, text, !con((ins Tile_Out:$destination), sources), attributes, options,
              traits> {
  let meaning = !strconcat([{
    The op computes in the widest type among its sources, and converts the
    result. If it writes to shared or global memory, it ends with a barrier.
}], Broadcasts);
  let synchronises = true;
}

defvar X = (ins Tile_InOrScalar:$x);
defvar XY = !con(X, (ins Tile_InOrScalar:$y));
defvar XYZ = !con(XY, (ins Tile_InOrScalar:$z));
defvar ScaledX = !con(X, (ins Tile_Optional<Tile_InOrScalar>:$scale,
                              Tile_Optional<Tile_InOrScalar>:$bias));

class Tile_ScaledOp<string mnemonic, string text>
    : Tile_ElementwiseOp<mnemonic, text # " of `x`, or of `x * scale + bias`", ScaledX>;

class Tile_RoundedOp<string mnemonic, string text, dag sources = XY>
    : Tile_ElementwiseOp<mnemonic, text, sources, options = [Tile_RoundingMode]>;

def Tile_FillOp : Tile_ElementwiseOp<"fill", "Set every element to a scalar",
                                     (ins Tile_Scalar:$value)>;
def Tile_CastOp : Tile_ElementwiseOp<"cast", "Convert every element", (ins Tile_In:$source)>;
def Tile_ReciprocalOp : Tile_ElementwiseOp<"reciprocal", "`1 / x`", X>;
def Tile_SiluOp : Tile_ElementwiseOp<"silu", "`x / (1 + exp(-x))`", X>;
def Tile_SqrtOp : Tile_ScaledOp<"sqrt", "The square root">;
def Tile_ExpOp : Tile_ScaledOp<"exp", "e to the power">;
def Tile_Exp2Op : Tile_ScaledOp<"exp2", "2 to the power">;
def Tile_Log2Op : Tile_ScaledOp<"log2", "The binary logarithm">;
def Tile_AddOp : Tile_RoundedOp<"add", "`x + y`">;
def Tile_SubOp : Tile_RoundedOp<"sub", "`x - y`">;
def Tile_MulOp : Tile_RoundedOp<"mul", "`x * y`">;
def Tile_FDivOp : Tile_ElementwiseOp<"fdiv", "`x / y`, of floats", XY>;
def Tile_MaximumOp : Tile_ElementwiseOp<"maximum", "The greater of `x` and `y`", XY>;
def Tile_MinimumOp : Tile_ElementwiseOp<"minimum", "The lesser of `x` and `y`", XY>;
def Tile_FmaOp : Tile_RoundedOp<"fma", "`x * y + z`", XYZ>;

class Tile_NameAttr<list<string> names> : StringBasedAttr<
    Or<!foreach(name, names,
        CPred<"$_self == ::mlir::StringAttr::get($_self.getContext(), \"" # name # "\")">)>,
    "one of " # !interleave(names, ", ")>;
def Tile_UnaryName : Tile_NameAttr<["sqrt", "exp", "exp2", "log2", "reciprocal", "silu"]>;
def Tile_BinaryName : Tile_NameAttr<["add", "sub", "mul", "fdiv", "maximum", "minimum"]>;
def Tile_ReductionName : Tile_NameAttr<["sum", "max", "min"]>;

def Tile_BinaryChainOp : Tile_ElementwiseOp<"binary_chain",
    "`second(first(x, y), z)`, or with `reverse`, `second(z, first(x, y))`", XYZ,
    (ins Tile_BinaryName:$first, Tile_BinaryName:$second, UnitAttr:$reverse)>;

def Tile_SelectOp : Tile_ElementwiseOp<"select", "`x` where a condition holds, else `y`", XY,
                                       traits = [RecursiveMemoryEffects]> {
  let meaning = !strconcat([{
    The region gets an element's `i32` indices within the destination tile, and
    yields the condition.
}], Broadcasts, [{    - (C6) The region takes an `i32` for each dimension, and ends in
      `tirx_tile.yield`.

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
  }]);
  let regions = (region SizedRegion<1>:$condition);
  let assemblyFormat = commonFormat # "$condition";
}

def Tile_MapOp : Tile_ElementwiseOp<"map", "Compute every element by a region",
    (ins Tile_Variadic<Tile_In>:$sources), traits = [RecursiveMemoryEffects]> {
  let meaning = !strconcat([{
    The region gets an element of each source, and then its `i32` indices within
    the destination tile. It yields the destination's element. It runs in no
    particular order, and once in each thread that has a copy of the element. If
    the op writes to shared or global memory, it ends with a barrier.
}], Broadcasts, [{    - (C6) The region takes those values, and ends in a `tirx_tile.yield` of
      the destination's element type. It holds no tile op.

    ```mlir
    !scores = !tirx.tensor<16x8xf32, local, layout = mma_d>
    %s = tirx.alloc_tensor : !scores
    // Subtracts each element's distance from the diagonal.
    tirx_tile.map warp %s, %s : !scores, !scores {
    ^bb0(%score: f32, %row: i32, %column: i32):
      %steps = arith.subi %row, %column : i32
      %distance = arith.sitofp %steps : i32 to f32
      %biased = arith.subf %score, %distance : f32
      tirx_tile.yield %biased : f32
    }
    ```
  }]);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = commonFormat # "$body";
}

def Tile_YieldOp : Op<Tile_Dialect, "yield",
                      [Pure, Terminator, ParentOneOf<["SelectOp", "MapOp"]>]> {
  let summary = "Give the condition of a `select`, or the element of a `map`";
  let description = "The type is written unless it is `i1`.";
  let arguments = (ins TIRx_Value:$value);
  let assemblyFormat = "$value attr-dict `` custom<YieldedType>(type($value))";
  let extraClassDeclaration = [{
    /// The value, in a `tirx_tile.select`.
    TypedValue<IntegerType> getCondition() {
      return cast<TypedValue<IntegerType>>(getValue());
    }
  }];
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

defvar Axes = (ins DefaultValuedAttr<DenseI64ArrayAttr, "{-1}">:$axes);

defvar Reduces = [{
    - (C5) Each axis is one of the tile that is reduced. A negative one counts
      from the last.
    - (C6) The result has an element for each that the axes leave. In `local`
      tiles with layouts, threads may keep their parts apart, so there its size
      need only divide that of the tile that is reduced.
}];

class Tile_ReductionOp<string mnemonic, string text, dag attributes = (ins)>
    : Tile_Op<mnemonic, text, Transfer, !con(Axes, (ins UnitAttr:$accumulate), attributes),
              [Tile_ThreadReduce]> {
  let meaning = !strconcat([{
    Reduces the source over `axes`, by default the last, into the destination.
    With `accumulate`, the destination is read too, and what it holds takes part.
    If it writes to shared or global memory, the op ends with a barrier.
}], Reduces);
  let synchronises = true;
}

def Tile_SumOp : Tile_ReductionOp<"sum", "Add up elements">;
def Tile_MaxOp : Tile_ReductionOp<"max", "Find the greatest element">;
def Tile_MinOp : Tile_ReductionOp<"min", "Find the least element">;
def Tile_ReduceNegateOp : Tile_ReductionOp<"reduce_negate", "Reduce, and negate the result",
                                           (ins Tile_ReductionName:$reduction)>;

class Tile_FusedOp<string mnemonic, string text, dag sources, Attr names, string more = "">
    : Tile_Op<mnemonic, text, !con((ins Tile_Out:$destination, Tile_Out:$reduced), sources),
              !con(Axes, (ins names:$function, Tile_ReductionName:$reduction)),
              [Tile_ThreadReduce]> {
  let meaning = !strconcat([{
    Writes `function` of the sources to `destination`, and the `reduction` of that
    over `axes` to `reduced`.
}], Reduces,
    "    - (C7) Each source broadcasts to `destination` as in NumPy.\n", more);
  let synchronises = true;
}

def Tile_UnaryReduceOp : Tile_FusedOp<"unary_reduce", "Apply a unary op, and reduce", ScaledX,
    Tile_UnaryName, "    - (C8) `reciprocal` and `silu` take no scale and no bias.\n">;
def Tile_BinaryReduceOp : Tile_FusedOp<"binary_reduce", "Apply a binary op, and reduce", XY,
                                       Tile_BinaryName>;

#endif // TIRX_DIALECT_TILE_IR_OPS_TD

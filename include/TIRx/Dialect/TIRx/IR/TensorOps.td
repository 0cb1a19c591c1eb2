//===- TensorOps.td - Binding and accessing tensors -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_TENSOROPS_TD
#define TIRX_DIALECT_TIRX_IR_TENSOROPS_TD

include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def TIRx_AllocTensorOp : TIRx_Op<"alloc_tensor"> {
  let summary = "Allocate a tensor";
  let description = [{
    Binds a tensor to new, uninitialised memory: an array for each thread in
    `local`, one for each CTA in `shared`, and a part of the launch's dynamic
    shared memory in `shared.dyn`. It holds the product of its shape in elements, or
    with strides `strides[0] * shape[0]`, or if its layout spreads it over
    threads, as many as that spans in memory. A mutable scalar is a `local`
    tensor of one element.

    In `global`, it is a temporary through which a function's kernels pass data
    to each other. It lasts until the function returns, or until the op runs
    again.

    - (C1) The scope is `local`, `shared` or `shared.dyn`, or outside device
      code, `global` with no layout.
    - (C2) The size is constant and positive. In `shared.dyn` and `global` it may
      be zero or symbolic.
    - (C3) There is one operand for each `?` in the type.

    ```mlir
    %acc = tirx.alloc_tensor : !tirx.tensor<8xf32, local>
    %n = arith.constant 1024 : i32
    %pool = tirx.alloc_tensor symbols [%n] : !tirx.tensor<?xui8, shared.dyn>
    ```
  }];
  let arguments = (ins Variadic<TIRx_Index>:$symbols);
  let results = (outs Res<TIRx_TensorType, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`symbols` custom<Indices>($symbols, type($symbols))^)? attr-dict `:`
    qualified(type($result))
  }];
  let hasVerifier = 1;
}

def TIRx_DeclTensorOp : TIRx_Op<"decl_tensor", [AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<ViewLikeOpInterface, ["getViewDest"]>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Bind a tensor to existing memory";
  let description = [{
    Binds a tensor to the memory at `data`, whatever that pointer's element
    type, so tensors alias freely. Without `data` it allocates, and its
    canonical form is `tirx.alloc_tensor`.

    A tensor in tensor memory is declared over a `tirx.reinterpret` of its
    address, and never allocates: `tcgen05.alloc` reserves the columns.

    - (C1) The tensor has the scope of `data`.
    - (C2) A `tmem` tensor has `data`, which is a `tirx.reinterpret` of an
      integer, and has no offset.
    - (C3) There is one operand for each `?` in the type.
    - (C4) Without `data`, the constraints of `tirx.alloc_tensor` hold.

    ```mlir
    %pool = tirx.alloc_tensor : !tirx.tensor<4096xui8, shared.dyn>
    %base = tirx.data %pool : !tirx.tensor<4096xui8, shared.dyn>
    %tile = tirx.decl_tensor %base : !tirx.ptr<ui8, shared.dyn>
        -> !tirx.tensor<16x16xf32, shared.dyn, offset = 256>

    %column = arith.constant 128 : i32
    %address = tirx.reinterpret %column : i32 to !tirx.ptr<f32, tmem>
    %acc = tirx.decl_tensor %address : !tirx.ptr<f32, tmem>
        -> !tirx.tensor<128x64xf32, tmem, layout = <(128, 64) : (1@TLane, 1@TCol)>>
    ```
  }];
  let arguments = (ins Optional<TIRx_PointerType>:$data,
                       Variadic<TIRx_Index>:$symbols);
  let results = (outs TIRx_TensorType:$result);
  let assemblyFormat = [{
    ($data^)? (`symbols` custom<Indices>($symbols, type($symbols))^)? attr-dict
    `:` custom<DeclTypes>(type($data), type($result))
  }];
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def TIRx_DataOp : TIRx_Op<"data", [Pure, TIRx_AnnotatedOpInterface,
    DeclareOpInterfaceMethods<ViewLikeOpInterface>,
    TypesMatchWith<"the result is the tensor's pointer", "tensor", "result",
      "::llvm::cast<::mlir::tirx::TensorType>($_self).getPointerType()">]> {
  let summary = "Get a tensor's data pointer";
  let description = [{
    The pointer that the tensor is bound to, before its offset is added.

    ```mlir
    %t = tirx.alloc_tensor : !tirx.tensor<4xf32, local>
    %p = tirx.data %t : !tirx.tensor<4xf32, local>
    ```
  }];
  let arguments = (ins TIRx_TensorType:$tensor,
                       OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs TIRx_PointerType:$result);
  let builders = [
    OpBuilder<(ins "Value":$tensor), [{
      build($_builder, $_state, tensor, DictionaryAttr());
    }]>
  ];
  let assemblyFormat = [{
    $tensor (`attrs` $attrs^)? attr-dict `:` qualified(type($tensor))
  }];
  let hasFolder = 1;
}

def TIRx_SymbolOp : TIRx_Op<"symbol", [Pure]> {
  let summary = "Get a symbolic size, stride or offset of a tensor";
  let description = [{
    The value of the `?` at `position` in the tensor's type, counting from
    zero through the shape, the strides, the offset and the layout.

    - (C1) The type has that many `?` entries.

    ```mlir
    tirx.func @sizes(%a: !tirx.tensor<?x64x?xf32>) {
      %depth = tirx.symbol %a[1] : !tirx.tensor<?x64x?xf32> -> i32
      tirx.return
    }
    ```
  }];
  let arguments = (ins TIRx_TensorType:$tensor, I32Attr:$position);
  let results = (outs TIRx_Index:$result);
  let assemblyFormat = [{
    $tensor `[` $position `]` attr-dict `:` qualified(type($tensor)) `->`
    type($result)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

class TIRx_AccessOp<string mnemonic, list<Trait> traits = []>
    : TIRx_Op<mnemonic, traits> {
  dag accessAttrs = (ins
    UnitAttr:$is_volatile,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPowerOf2]>>:$alignment);
  let hasVerifier = 1;
}

def TIRx_LoadOp : TIRx_AccessOp<"load",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Read an element";
  let description = [{
    Reads the element of a tensor at `indices`. A pointer counts as a tensor
    of rank one. Indices are signed, and `i32` unless a type is written.
    Reading out of bounds is undefined.

    A result with more lanes than the element reads that many consecutive
    elements along the last dimension. `alignment` promises that the address
    is a multiple of that many bytes.

    - (C1) There is one index for each dimension.
    - (C2) The value is the signless element type, or a whole number of them.
    - (C3) The memory is not tensor memory, and its layout has only the memory
      axis.

    ```mlir
    tirx.func @read(%a: !tirx.tensor<8x64xui32>, %i: i32, %j: i64) {
      %one = tirx.load %a[%i, %j : i64] : !tirx.tensor<8x64xui32>
      %four = tirx.load %a[%i, %i] : !tirx.tensor<8x64xui32>, vector<4xi32>
      tirx.return
    }
    ```
  }];
  let arguments = !con((ins TIRx_Memory:$memory, Variadic<TIRx_Index>:$indices),
                       accessAttrs);
  let results = (outs TIRx_Value:$result);
  let builders = [OpBuilder<(ins "Value":$memory, "ValueRange":$indices)>];
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? $memory ``
    custom<Indices>($indices, type($indices)) attr-dict `:`
    custom<AccessTypes>(type($memory), type($result))
  }];
}

def TIRx_StoreOp : TIRx_AccessOp<"store",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Write an element";
  let description = [{
    Writes `value` at `indices`, under the rules of `tirx.load`.

    ```mlir
    tirx.func @write(%p: !tirx.ptr<f32>, %i: i32, %v: vector<2xf32>) {
      tirx.store %v, %p[%i] {alignment = 8} : !tirx.ptr<f32>, vector<2xf32>
      tirx.return
    }
    ```
  }];
  let arguments = !con((ins TIRx_Value:$value, TIRx_Memory:$memory,
                            Variadic<TIRx_Index>:$indices), accessAttrs);
  let builders = [
    OpBuilder<(ins "Value":$value, "Value":$memory, "ValueRange":$indices), [{
      build($_builder, $_state, value, memory, indices, UnitAttr(),
            IntegerAttr());
    }]>
  ];
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? $value `,` $memory ``
    custom<Indices>($indices, type($indices)) attr-dict `:`
    custom<AccessTypes>(type($memory), type($value))
  }];
}

def TIRx_AddressOfOp : TIRx_Op<"address_of", [Pure, TIRx_AnnotatedOpInterface,
    DeclareOpInterfaceMethods<ViewLikeOpInterface>,
    TypesMatchWith<"the result points at an element", "memory", "result",
                   "::mlir::tirx::getPointerType($_self)">]> {
  let summary = "Get the address of an element";
  let description = [{
    A pointer to the element at `indices`, with the element type and scope of
    `memory`. For an element narrower than a byte it points at the byte that
    holds it. Constraints (C1) and (C3) of `tirx.load` apply.

    ```mlir
    %bars = tirx.alloc_tensor : !tirx.tensor<4xui64, shared>
    %c2 = arith.constant 2 : i32
    %bar = tirx.address_of %bars[%c2] : !tirx.tensor<4xui64, shared>
    ```
  }];
  let arguments = (ins TIRx_Memory:$memory, Variadic<TIRx_Index>:$indices,
                       OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs TIRx_PointerType:$result);
  let builders = [
    OpBuilder<(ins "Value":$memory, "ValueRange":$indices), [{
      build($_builder, $_state, memory, indices, DictionaryAttr());
    }]>
  ];
  let assemblyFormat = [{
    $memory `` custom<Indices>($indices, type($indices)) (`attrs` $attrs^)?
    attr-dict `:` type($memory)
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def TIRx_OffsetOfOp : TIRx_Op<"offset_of", [Pure]> {
  let summary = "Get the offset of an element";
  let description = [{
    How many elements after the tensor's data the one at `indices` lies, by its
    strides or layout and its offset. Constraints (C1) and (C3) of `tirx.load`
    apply.

    ```mlir
    %tile = tirx.alloc_tensor : !tirx.tensor<4x8xf32, shared, layout = <(4, 8) : (1, 4)>>
    %c2 = arith.constant 2 : i32
    // 2 * 1 + 2 * 4
    %ten = tirx.offset_of %tile[%c2, %c2]
        : !tirx.tensor<4x8xf32, shared, layout = <(4, 8) : (1, 4)>> -> i32
    ```
  }];
  let arguments = (ins TIRx_TensorType:$tensor, Variadic<TIRx_Index>:$indices);
  let results = (outs TIRx_Index:$result);
  let assemblyFormat = [{
    $tensor `` custom<Indices>($indices, type($indices)) attr-dict `:`
    qualified(type($tensor)) `->` type($result)
  }];
  let hasVerifier = 1;
}

def TIRx_RegionOp : TIRx_Op<"region", [Pure, SameVariadicOperandSize,
    DeclareOpInterfaceMethods<ViewLikeOpInterface>,
    TypesMatchWith<"the result is a region of the tensor", "tensor", "result",
      "::mlir::tirx::RegionType::get($_ctxt, "
      "::llvm::cast<::mlir::tirx::TensorType>($_self))">]> {
  let summary = "Name a box of elements";
  let description = [{
    The elements whose index in each dimension lies in
    `[min, min + extent)`, written `%min for %extent`.

    - (C1) There is one range for each dimension.

    ```mlir
    tirx.func @rows(%a: !tirx.tensor<128x64xf16>, %row: i32) {
      %c0 = arith.constant 0 : i32
      %c16 = arith.constant 16 : i32
      %r = tirx.region %a[%row for %c16, %c0 for %c16] : !tirx.tensor<128x64xf16>
      tirx.return
    }
    ```
  }];
  let arguments = (ins TIRx_TensorType:$tensor, Variadic<TIRx_Index>:$mins,
                       Variadic<TIRx_Index>:$extents);
  let results = (outs TIRx_RegionType:$result);
  let assemblyFormat = [{
    $tensor `` custom<Ranges>($mins, type($mins), $extents, type($extents))
    attr-dict `:` qualified(type($tensor))
  }];
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_TIRX_IR_TENSOROPS_TD

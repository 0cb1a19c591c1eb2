//===- Types.td - Types of the tirx dialect -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_TYPES_TD
#define TIRX_DIALECT_TIRX_IR_TYPES_TD

include "TIRx/Dialect/TIRx/IR/Attributes.td"

class TIRx_Type<string name, string typeMnemonic>
    : TypeDef<TIRx_Dialect, name> {
  let mnemonic = typeMnemonic;
}

def TIRx_PointerType : TIRx_Type<"Pointer", "ptr"> {
  let summary = "pointer";
  let description = [{
    A generic 64-bit address, with an optional element type. The scope, which
    is `global` unless written, says where the author believes it points; code
    generation does not rely on it. The exception is `tmem`: such a pointer
    is a 32-bit tensor-memory address, `row << 16 | column`.

    ```mlir
    !untyped = !tirx.ptr
    !words = !tirx.ptr<ui32, shared>
    !bytes = !tirx.ptr<none, shared.dyn>
    ```
  }];
  let parameters = (ins "Type":$elementType, "StorageScope":$scope);
  let builders = [
    TypeBuilderWithInferredContext<(ins "Type":$elementType,
        CArg<"StorageScope", "StorageScope::Global">:$scope), [{
      return $_get(elementType.getContext(), elementType, scope);
    }]>,
    TypeBuilder<(ins), [{
      return $_get($_ctxt, NoneType::get($_ctxt), StorageScope::Global);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    bool isTyped() const { return !::llvm::isa<NoneType>(getElementType()); }
  }];
}

def TIRx_TensorType : TIRx_Type<"Tensor", "tensor"> {
  let summary = "tensor";
  let description = [{
    A view of memory with a shape. An element is `offset` elements plus its
    index past the tensor's data pointer. The index comes from the `layout`,
    else from the `strides`, else it is row-major. Each `?` is supplied by the
    op that binds the tensor, or for a function argument by the caller.
    `align` is that of the data pointer in bytes, 64 unless written.

    The element type is one of these, or a vector of one:

    | Type | TIRx dtype | Stored in |
    |---|---|---|
    | `i1` | `bool` | a byte |
    | `i8` to `i128`, `ui8` to `ui128` | `int8` to `int128`, `uint8` to `uint128` | its width |
    | `si1`, `ui1`, `i4`, `ui4` | `int1`, `uint1`, `int4`, `uint4` | its width, packed from the low bits of a byte |
    | `f16`, `bf16`, `f32`, `f64`, every `f8…` | `float16` and so on | its width |
    | `f6E2M3FN`, `f6E3M2FN` | `float6_e2m3fn`, `float6_e3m2fn` | a byte |
    | `f4E2M1FN` | `float4_e2m1fn` | half a byte, the low one first |

    A name may stand for the layout that the hardware needs in a tensor of this
    shape and element type. It is printed as that layout. The names are
    `swizzled`, `mma_a`, `mma_b`, `mma_d`, `wgmma_a`, `wgmma_d`, `tcgen05_a`,
    `tcgen05_d` and `row_per_thread`.

    ```mlir
    !sums = !tirx.tensor<64x128xf32, local, layout = wgmma_d>
    !rows = !tirx.tensor<?x128xf16>
    !scalar = !tirx.tensor<1xui32, local>
    !window = !tirx.tensor<8x8xf32, shared, strides = [?, 1], offset = 16, align = 16>
    !tile = !tirx.tensor<8x32xf32, shared.dyn,
                         layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"int64_t">:$shape,
    "Type":$elementType,
    "StorageScope":$scope,
    ArrayRefParameter<"int64_t">:$strides,
    "int64_t":$offset,
    "uint64_t":$alignment,
    "LayoutAttr":$layout
  );
  let builders = [
    TypeBuilderWithInferredContext<(ins "ArrayRef<int64_t>":$shape,
        "Type":$elementType, "StorageScope":$scope,
        CArg<"uint64_t", "kDefaultAlignment">:$alignment), [{
      return $_get(elementType.getContext(), shape, elementType, scope,
                   ArrayRef<int64_t>(), 0, alignment, LayoutAttr());
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    size_t getRank() const { return getShape().size(); }

    /// The type of this tensor's data pointer.
    PointerType getPointerType() const;

    /// The number of `?` entries in the shape, strides, offset and layout.
    /// Their values are supplied in that order.
    unsigned getNumSymbols() const;

    /// The number of elements that an allocation of this type holds, if that
    /// is a constant which fits the result.
    std::optional<int64_t> getNumAllocatedElements() const;
  }];
}

def TIRx_RegionType : TIRx_Type<"Region", "region"> {
  let summary = "region of a tensor";
  let description = [{
    A box of elements within a tensor, made by `tirx.region`.

    ```mlir
    !box = !tirx.region<!tirx.tensor<64x64xf16, shared>>
    ```
  }];
  let parameters = (ins "TensorType":$tensorType);
  let assemblyFormat = "`<` qualified($tensorType) `>`";
}

def TIRx_TensorMapType : TIRx_Type<"TensorMap", "tensor_map"> {
  let summary = "tensor map";
  let description = [{
    A reference to the 128-byte descriptor that TMA instructions read. A kernel
    receives the bytes by value, as a grid constant. `tirx.reinterpret` gives
    their address.
  }];
}

def TIRx_LabelType : TIRx_Type<"Label", "label"> {
  let summary = "label";
  let description = [{
    Names the end of a `tirx.block`, for `tirx.leave`.
  }];
}

def TIRx_Value : Type<CPred<"::mlir::tirx::isValueType($_self)">,
                      "signless integer, float or vector of these">;
def TIRx_Index : AnyTypeOf<[I32, I64, Index], "i32, i64 or index">;
def TIRx_TypedPointer : ConfinedType<TIRx_PointerType,
  [CPred<"::llvm::cast<::mlir::tirx::PointerType>($_self).isTyped()">],
  "pointer with an element type">;
def TIRx_Memory : AnyTypeOf<[TIRx_TensorType, TIRx_TypedPointer]>;

#endif // TIRX_DIALECT_TIRX_IR_TYPES_TD

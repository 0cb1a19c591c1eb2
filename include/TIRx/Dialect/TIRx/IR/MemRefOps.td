//===- MemRefOps.td - Between memrefs and tensors ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_MEMREFOPS_TD
#define TIRX_DIALECT_TIRX_IR_MEMREFOPS_TD

include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def TIRx_FromMemRefOp : TIRx_Op<"from_memref", [Pure, ViewLikeOpInterface]> {
  let summary = "View a memref as a tensor";
  let description = [{
    A tensor over the same elements. The memref is strided, and its memory
    space is none or one of `#gpu.address_space`. Only the tensor's type says
    what its data is aligned to, and that is 64 bytes unless written.

    `--tirx-apply-layouts` leaves the form that gives a pointer, which is the
    memref's aligned pointer before its offset is added.

    - (C1) Both have the same elements, but for their sign, and those are whole
      bytes.
    - (C2) The scope is `shared` for `workgroup`, `local` for `private`, and
      `global` for `global`. With no memory space it is any but `tmem`.
    - (C3) A tensor has the memref's shape, strides and offset, and no layout.

    ```mlir
    tirx.func @view(%m: memref<?x8xf32, strided<[16, 1], offset: ?>>) {
      %t = tirx.from_memref %m : memref<?x8xf32, strided<[16, 1], offset: ?>>
          to !tirx.tensor<?x8xf32, strides = [16, 1], offset = ?, align = 4>
      tirx.return
    }
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs TIRx_Memory:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let extraClassDeclaration = "Value getViewSource() { return getSource(); }";
  let hasVerifier = 1;
}

def TIRx_ToMemRefOp : TIRx_Op<"to_memref", [Pure, ViewLikeOpInterface]> {
  let summary = "View a tensor as a memref";
  let description = [{
    The reverse of `tirx.from_memref`, under the same constraints. The memref
    must not be freed.

    - (C4) A pointer comes with `symbols`, one for each `?` in the memref's
      shape, and unless its layout is the identity, in its strides and offset.

    ```mlir
    %t = tirx.alloc_tensor : !tirx.tensor<4x8xf32, shared>
    %m = tirx.to_memref %t : !tirx.tensor<4x8xf32, shared>
        to memref<4x8xf32, #gpu.address_space<workgroup>>
    ```
  }];
  let arguments = (ins TIRx_Memory:$source, Variadic<I64>:$symbols);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $source (`symbols` `[` $symbols^ `]`)? attr-dict `:` type($source) `to`
    type($result)
  }];
  let extraClassDeclaration = "Value getViewSource() { return getSource(); }";
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // TIRX_DIALECT_TIRX_IR_MEMREFOPS_TD

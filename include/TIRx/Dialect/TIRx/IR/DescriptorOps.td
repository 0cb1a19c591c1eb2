//===- DescriptorOps.td - What the tensor cores are told ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_DESCRIPTOROPS_TD
#define TIRX_DIALECT_TIRX_IR_DESCRIPTOROPS_TD

include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TIRx_SharedAddressOp
    : TIRx_DeviceOp<"shared_address", (ins TIRx_PointerType:$pointer), [Pure]> {
  let summary = "The address of a pointer in the shared window";
  let description = [{
    Shared memory has addresses of 32 bits, which instructions and descriptors
    take in place of a pointer.

    ```mlir
    %s = tirx.alloc_tensor : !tirx.tensor<4xf32, shared>
    %p = tirx.data %s : !tirx.tensor<4xf32, shared>
    %address = tirx.shared_address %p : !tirx.ptr<f32, shared>
    ```
  }];
  let results = (outs I32:$result);
  let assemblyFormat = "$pointer" # dictionaries # " `:` qualified(type($pointer))";
}

def TIRx_MatrixDescriptorOp : TIRx_DeviceOp<"matrix_descriptor",
    (ins TIRx_TensorCoreKindAttr:$kind, TIRx_PointerType:$matrix, I32:$leading, I32:$stride,
         I32:$swizzle), [Pure]> {
  let summary = "Describe a matrix in shared memory to a tensor core";
  let description = [{
    Gives the 64 bits that `wgmma` or `tcgen05` takes for an operand. `leading`
    and `stride` are the PTX ISA's two offsets, in units of 16 bytes. `swizzle`
    is 0 for none, and 1, 2 or 3 for 32, 64 or 128 bytes. `tcgen05` also has 4,
    for 128 bytes in atoms of 32. Any other constant is an error when the op is
    lowered.

    ```mlir
    %s = tirx.alloc_tensor : !tirx.tensor<64x64xf16, shared, align = 1024>
    %p = tirx.data %s : !tirx.tensor<64x64xf16, shared, align = 1024>
    %c1 = arith.constant 1 : i32
    %c3 = arith.constant 3 : i32
    %c64 = arith.constant 64 : i32
    %a = tirx.matrix_descriptor wgmma %p leading %c1 stride %c64 swizzle %c3
        : !tirx.ptr<f16, shared>
    ```
  }];
  let results = (outs I64:$result);
  let assemblyFormat = [{
    custom<Keyword>($kind) $matrix `leading` $leading `stride` $stride `swizzle` $swizzle
  }] # dictionaries # " `:` qualified(type($matrix))";
}

def TIRx_InstructionDescriptorOp : TIRx_DeviceOp<"instruction_descriptor",
    (ins I64Attr:$m, I64Attr:$n, I64Attr:$k,
         TypeAttr:$a_type, TypeAttr:$b_type, TypeAttr:$d_type,
         OptionalAttr<TypeAttr>:$scale_type,
         DefaultValuedAttr<I64Attr, "1">:$cta_group,
         UnitAttr:$transpose_a, UnitAttr:$transpose_b, UnitAttr:$negate_a, UnitAttr:$negate_b,
         UnitAttr:$saturate, UnitAttr:$sparse), [Pure]> {
  let summary = "Describe a product to `tcgen05.mma`";
  let description = [{
    Gives the constant of 32 bits that says the shape and the types of one
    instruction. With `scale_type` it is the descriptor of a block-scaled
    product, in which both scale-factor ids are 0.

    - (C1) The types of A and B belong to one `.kind` of the instruction.
    - (C2) The CTA group is 1 or 2.
    - (C3) No fp6 or fp4 is transposed.
    - (C4) That kind can give the type of D, with those scale factors if any.
    - (C5) Only floats are negated, and only integers saturate.
    - (C6) The ISA has the shape for those types and that CTA group.

    ```mlir
    %i = tirx.instruction_descriptor [128, 256, 16] {transpose_b} : bf16, bf16 -> f32
    ```
  }];
  let results = (outs I32:$result);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "const InstructionDescriptor &":$fields)>];
  let assemblyFormat = "`[` $m `,` $n `,` $k `]`" # dictionaries #
                       " `:` $a_type `,` $b_type `->` $d_type (`scaled` $scale_type^)?";
  let extraClassDeclaration = "InstructionDescriptor getFields();";
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_TIRX_IR_DESCRIPTOROPS_TD

//===- Passes.td - Conversions of this project ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_CONVERSION_PASSES_TD
#define TIRX_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar ChipOption = Option<"chip", "chip", "std::string", "",
                           "The GPU to compile for, such as sm_100a">;

class FloatModeOption<string name, string flag, string text>
    : Option<name, flag, "::mlir::tirx::Setting", "::mlir::tirx::Setting::Auto",
             text, "::mlir::tirx::getSettingValues()">;

defvar FtzOption = FloatModeOption<"ftz", "ftz", "Flush f32 subnormals to zero">;

def ConvertTileToTIRxPass : Pass<"convert-tile-to-tirx"> {
  let summary = "Lower tile ops to PTX instructions and loops";
  let description = [{
    Tries the variants of each `tirx_tile` op by falling priority, and takes the
    first that fits. If none does, the error gives the reason of each. It runs
    after `--tirx-infer-launch`, and needs `chip` only if there are tile ops.
  }];
  let options = [
    ChipOption,
    Option<"explain", "explain", "bool", "false",
           "Name each variant that is chosen in a remark">,
    FtzOption
  ];
  let dependentDialects = [
    "arith::ArithDialect", "scf::SCFDialect", "tirx::ptx::PTXDialect",
    "vector::VectorDialect"
  ];
}

def ConvertTIRxToPTXPass : Pass<"convert-tirx-to-ptx"> {
  let summary = "Expand intrinsics into PTX instructions and upstream ops";
  let description = [{
    Replaces every `tirx.call intrinsic`, and each `tirx.narrow_cast` that
    `chip` has an instruction for. The ops that a call becomes carry its
    dictionary.
  }];
  let options = [ChipOption, FtzOption];
  let dependentDialects = [
    "arith::ArithDialect", "gpu::GPUDialect", "LLVM::LLVMDialect",
    "math::MathDialect", "NVVM::NVVMDialect", "scf::SCFDialect",
    "tirx::ptx::PTXDialect", "vector::VectorDialect"
  ];
}

def ConvertTIRxToCFPass : Pass<"convert-tirx-to-cf"> {
  let summary = "Turn structured control flow and early exits into branches";
  let description = [{
    Lowers `scf`, `tirx.if_then_else`, `tirx.block` and `tirx.leave` to `cf`
    together, as an early exit can only become a branch once the loops around
    it are branches too. `tirx.unroll_hint` becomes a loop annotation. A
    signed `scf.for` whose step is negative, which upstream leaves undefined,
    counts down.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "cf::ControlFlowDialect", "LLVM::LLVMDialect",
    "scf::SCFDialect"
  ];
}

def ConvertTIRxToNVVMPass : Pass<"convert-tirx-to-nvvm", "ModuleOp"> {
  let summary = "Lower the device code to the NVVM and LLVM dialects";
  let description = [{
    Converts all that is in each `gpu.module`, and gives that an
    `#nvvm.target`. Host code is not touched. An instruction that `chip` or
    `isa-version` lacks is an error at its location.

    `fast-math` fuses multiplications with additions, and approximates f32
    division, square root and transcendentals. `ftz` flushes f32 subnormals to
    zero. Neither touches a `tirx_ptx` instruction. By default they follow the
    module's `tirx.fast_math` and `tirx.ftz`.
  }];
  let options = [
    ChipOption,
    Option<"isaVersion", "isa-version", "unsigned",
           "::mlir::tirx::ptx::kNewestISAVersion",
           "The PTX ISA version to write, as in 86 for 8.6">,
    FloatModeOption<"fastMath", "fast-math", "Fuse and approximate float arithmetic">,
    FtzOption
  ];
  let dependentDialects = [
    "arith::ArithDialect", "cf::ControlFlowDialect", "LLVM::LLVMDialect",
    "math::MathDialect", "NVVM::NVVMDialect", "tirx::TIRxDialect",
    "vector::VectorDialect"
  ];
}

def ConvertTIRxToLauncherPass : Pass<"convert-tirx-to-launcher", "ModuleOp"> {
  let summary = "Give the host functions the ABI of TVM-FFI";
  let description = [{
    Each public function that launches a kernel becomes `__tvm_ffi_<name>`, with
    the functions that it calls inlined. It has the runtime check and unpack its
    arguments, encode its tensor maps and launch its kernels. Other host
    functions are dropped.

    The alignment that it asks of a tensor is what the kernels' accesses rely
    on, so run it after `--tirx-promote-registers`, which lays addresses bare,
    and before `--convert-tirx-to-nvvm`.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "LLVM::LLVMDialect", "math::MathDialect",
    "scf::SCFDialect", "tirx::ptx::PTXDialect"
  ];
}

def ConvertHostToLLVMPass : Pass<"convert-tirx-host-to-llvm", "ModuleOp"> {
  let summary = "Lower the launchers to the LLVM dialect";
  let description = [{
    Converts what `--convert-tirx-to-launcher` made, once its control flow is
    branches.
  }];
  let dependentDialects = ["cf::ControlFlowDialect", "LLVM::LLVMDialect"];
}

def AttachLineInfoPass : Pass<"tirx-attach-line-info", "gpu::GPUModuleOp"> {
  let summary = "Make locations reach the PTX as `.loc` directives";
  let description = [{
    Gives each `llvm.func` a debug scope, and each op in it the innermost file,
    line and column of its location. Only directives are asked for: a line
    table would make ptxas compile for a debugger.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
}

#endif // TIRX_CONVERSION_PASSES_TD

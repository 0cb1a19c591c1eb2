//===- Base.td - The tirx_tile dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_BASE_TD
#define TIRX_DIALECT_TILE_IR_BASE_TD

include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/IR/OpBase.td"

def Tile_Dialect : Dialect {
  let name = "tirx_tile";
  let cppNamespace = "::mlir::tirx::tile";
  let summary = "Operations on whole tiles";
  let description = [{
    Copies, products, reductions and elementwise arithmetic on *tiles*: tensors,
    or `tirx.region`s of them. `--convert-tile-to-tirx` picks the instructions
    from their layouts and scopes, and from the GPU.

    Every op is written the same way:

    ```text
    tirx_tile.name scope %destination, %source... via "variant"
        with (option = 1, another = %value : i32) {attributes} : types
    ```

    The `scope` is the group of threads that does the work together: `thread`,
    `warp`, `warpgroup` or `cta`. `via` forces a variant, and `with` gives it
    options, of which each is a constant or a value. Both may be left out.
    An option that takes a list repeats its name.
  }];
  let dependentDialects = ["::mlir::tirx::TIRxDialect"];
}

def Tile_OpInterface : OpInterface<"TileOpInterface"> {
  let cppNamespace = Tile_Dialect.cppNamespace;
  let description = "What every tile op has.";
  let methods = [
    InterfaceMethod<"The threads that work together.", "::mlir::tirx::ExecScope", "getScope">,
    InterfaceMethod<"Tiles and scalars, destinations first.", "::mlir::OperandRange",
                    "getArguments">,
    InterfaceMethod<"The variant that is forced, or null.", "::mlir::StringAttr",
                    "getVariantAttr">,
    InterfaceMethod<"The options that are constants, or null.", "::mlir::DictionaryAttr",
                    "getOptionsAttr">,
    InterfaceMethod<"The options that are values.", "::mlir::OperandRange", "getOptionValues">,
    InterfaceMethod<"The name of each of those, or null.", "::mlir::ArrayAttr",
                    "getOptionNamesAttr">
  ];
}

def Tile_Argument : AnyTypeOf<[TIRx_TensorType, TIRx_RegionType, TIRx_Value],
                              "tensor, region or scalar">;

/// `signatures` lists the ways to call the op, with a letter for each argument:
/// T for a tile, S for a scalar, and E for either.
class Tile_Op<string mnemonic, string text, string signatures, dag attributes = (ins),
              list<Trait> traits = []>
    : Op<Tile_Dialect, mnemonic, traits # [Tile_OpInterface, AttrSizedOperandSegments]> {
  let summary = text;
  let arguments = !con((ins
    TIRx_ExecScopeAttr:$scope,
    Variadic<Tile_Argument>:$arguments,
    OptionalAttr<StrAttr>:$variant,
    OptionalAttr<DictionaryAttr>:$options,
    OptionalAttr<StrArrayAttr>:$option_names,
    Variadic<AnyType>:$option_values), attributes);
  string commonFormat = [{
    custom<Scope>($scope) $arguments (`via` $variant^)? ``
    custom<Options>($options, $option_names, $option_values, type($option_values))
    attr-dict `:` type($arguments)
  }];
  let assemblyFormat = commonFormat;
  let extraClassDeclaration =
      "static constexpr ::llvm::StringLiteral kSignatures = \"" # signatures # "\";";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() {
      return ::llvm::success(::llvm::succeeded(verifyArguments(*this, kSignatures)) &&
                             ::llvm::succeeded(verifyMeaning(*this)));
    }
  }];
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_TILE_IR_BASE_TD

//===- Base.td - The tirx_tile dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TILE_IR_BASE_TD
#define TIRX_DIALECT_TILE_IR_BASE_TD

include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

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

    The verifier refuses what no lowering could make sense of. These constraints
    hold for every op, and each op lists its own after them. A size that is not
    constant is taken to fit.

    - (C1) The arguments are those that the op lists, in that order.
    - (C2) The scope is at most one CTA.
    - (C3) Each option that is a value has a name.
    - (C4) An option that the op lists has the type that is listed.

    Which scopes, element types and layouts work is up to each variant, and so
    are options that the op does not list: another compiler may add variants.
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
                    "getOptionNamesAttr">,
    StaticInterfaceMethod<"The arguments and options that the op's record lists.",
                          "const ::mlir::tirx::tile::Signature &", "getSignature">
  ];
}

def Tile_Argument : AnyTypeOf<[TIRx_TensorType, TIRx_RegionType, TIRx_Value],
                              "tensor, region or scalar">;

//===----------------------------------------------------------------------===//
// Arguments and options
//===----------------------------------------------------------------------===//

/// The fields are those of ArgumentSpec in Signature.h.
class Tile_ArgumentSpec<string argumentKind, string text, bit reads = true, bit writes = false> {
  string kind = argumentKind;
  string summary = text;
  bit isRead = reads;
  bit isWritten = writes;
  bit isOptional = false;
  bit isVariadic = false;
}
def Tile_In : Tile_ArgumentSpec<"Tile", "a tile that is read">;
def Tile_Out : Tile_ArgumentSpec<"Tile", "a tile that is written", false, true>;
def Tile_InOut : Tile_ArgumentSpec<"Tile", "a tile that is read and written", true, true>;
def Tile_Scalar : Tile_ArgumentSpec<"Scalar", "a scalar">;
def Tile_Flag : Tile_ArgumentSpec<"Flag", "an `i1`">;
def Tile_InOrScalar : Tile_ArgumentSpec<"TileOrScalar", "a tile that is read, or a scalar">;

/// An op with too few arguments for all its optional ones has the first.
class Tile_Optional<Tile_ArgumentSpec spec>
    : Tile_ArgumentSpec<spec.kind, spec.summary # "; optional", spec.isRead, spec.isWritten> {
  let isOptional = true;
}

/// Any number of them. Only an op's last argument can be that.
class Tile_Variadic<Tile_ArgumentSpec spec>
    : Tile_ArgumentSpec<spec.kind, spec.summary # "; any number", spec.isRead, spec.isWritten> {
  let isOptional = true;
  let isVariadic = true;
}

/// An enumerator of OptionSpec::Type in Signature.h.
class Tile_OptionType<string enumerator, string text> {
  string name = enumerator;
  string summary = text;
}
def Tile_String : Tile_OptionType<"String", "string">;
def Tile_Integer : Tile_OptionType<"Integer", "integer">;
def Tile_Number : Tile_OptionType<"Number", "integer or float">;
def Tile_StringOrInteger : Tile_OptionType<"StringOrInteger", "string or integer">;
def Tile_Address : Tile_OptionType<"Address", "pointer, tensor or address">;
def Tile_IntegerList : Tile_OptionType<"IntegerList", "list of integer values">;
def Tile_ValueList : Tile_OptionType<"ValueList", "list of values">;

/// If there are `strings` or `numbers`, our variants take no others.
class Tile_Option<string optionName, Tile_OptionType optionType, string text,
                  list<string> strings = [], list<int> numbers = []> {
  string name = optionName;
  Tile_OptionType type = optionType;
  string summary = text;
  list<string> quoted = !foreach(string_, strings, "\"" # string_ # "\"");
  list<string> choices = quoted # !foreach(number, numbers, !cast<string>(number));
  string initializer = "{\"" # name # "\", OptionSpec::Type::" # type.name # ", {" #
      !interleave(quoted, ", ") # "}, {" # !interleave(numbers, ", ") # "}}";
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

/// One named argument, with the C++ and the reference that follow from it.
class Tile_NamedArgument<dag all, int position> {
  Tile_ArgumentSpec spec = !getdagarg<Tile_ArgumentSpec>(all, position);
  string name = !getdagname(all, position);
  string type = !if(spec.isVariadic, "ValueRange", "Value");
  string accessor = type # " get" # !toupper(!substr(name, 0, 1)) # !substr(name, 1) #
      !if(spec.isVariadic, "() { return getArguments().drop_front(",
          "() { return getSignature().getArgument(getArguments(), ") # position # "); }";
  string initializer = "{\"" # name # "\", ArgumentSpec::Kind::" # spec.kind # ", " #
      !interleave([spec.isRead, spec.isWritten, spec.isOptional, spec.isVariadic], ", ") # "}";
  string row = "| `" # name # "` | " # spec.summary # " |\n";
}

/// One of the op's own attributes, as a parameter of its builder.
class Tile_NamedAttribute<dag all, int position> {
  Attr attr = !getdagarg<Attr>(all, position);
  string name = !getdagname(all, position);
  string setter = "$_state.getOrAddProperties<Properties>()." # name # " = " #
      !subst("$0", name, attr.constBuilderCall) # ";";
}

/// Stored IR has all arguments in one variadic operand, so `namedArguments` are
/// not operands to ODS. Each still gets an accessor, a parameter of the builder,
/// a check of its type and its memory effects. An op may have up to two
/// optional ones: with `bothOrNeither`, not just the first.
class Tile_Op<string mnemonic, string text, dag namedArguments, dag attributes = (ins),
              list<Tile_Option> knownOptions = [], list<Trait> traits = []>
    : Op<Tile_Dialect, mnemonic, traits # [
        Tile_OpInterface, AttrSizedOperandSegments,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  bit bothOrNeither = false;
  /// Whether it ends with a barrier of its scope, if it writes to memory.
  bit synchronises = false;
  /// The description, less what is generated below.
  string meaning = "";
  /// For the generator of Python's wrappers.
  dag listedArguments = namedArguments;
  list<Tile_Option> listedOptions = knownOptions;

  defvar args = !foreach(i, !range(!size(namedArguments)), Tile_NamedArgument<namedArguments, i>);
  defvar own = !foreach(i, !range(!size(attributes)), Tile_NamedAttribute<attributes, i>);
  defvar names = !foreach(arg, args, arg.name);

  let summary = text;
  let description = meaning # "\n" #
      "    | Argument | Type |\n    |---|---|\n" #
      !interleave(!foreach(arg, args, "    " # arg.row), "") #
      !if(!empty(knownOptions), "",
          "\n    | Option | Type | Values | Meaning |\n    |---|---|---|---|\n") #
      !interleave(!foreach(option, knownOptions,
          "    | `" # option.name # "` | " # option.type.summary # " | " #
          !interleave(!foreach(choice, option.choices, "`" # choice # "`"), ", ") # " | " #
          option.summary # " |\n"), "");

  let arguments = !con((ins
    TIRx_ExecScopeAttr:$scope,
    Variadic<Tile_Argument>:$arguments,
    OptionalAttr<StrAttr>:$variant,
    OptionalAttr<DictionaryAttr>:$options,
    OptionalAttr<StrArrayAttr>:$option_names,
    Variadic<AnyType>:$option_values), attributes);

  // An optional argument that is left out is a null Value.
  let builders = [
    OpBuilder<!con((ins "ExecScope":$scope),
                   !dag(ins, !foreach(arg, args, arg.type), names),
                   !dag(ins, !foreach(a, own, a.attr.returnType), !foreach(a, own, a.name)),
                   (ins CArg<"const Options &", "{}">:$options)),
              !interleave(!foreach(a, own, a.setter), "\n") #
              "detail::buildTileOp($_builder, $_state, scope, detail::join(" #
              !interleave(names, ", ") # "), options);">
  ];

  string commonFormat = [{
    custom<Scope>($scope) $arguments (`via` $variant^)? ``
    custom<Options>($options, $option_names, $option_values, type($option_values))
    attr-dict `:` type($arguments)
  }];
  let assemblyFormat = commonFormat;

  let extraClassDeclaration = !interleave(!foreach(arg, args, arg.accessor), "\n") # [{
    static const Signature &getSignature();
  }];
  let extraClassDefinition = [{
    const Signature &$cppClass::getSignature() {
      static const Signature signature{
          {}] # !interleave(!foreach(arg, args, arg.initializer), ", ") # "}, {" #
          !interleave(!foreach(option, knownOptions, option.initializer), ", ") # "}, " #
          !interleave([bothOrNeither, synchronises], ", ") # [{};
      return signature;
    }
    void $cppClass::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
      detail::getTileEffects(*this, effects);
    }
    LogicalResult $cppClass::verify() { return detail::verifyTileOp(*this); }
  }];
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_TILE_IR_BASE_TD

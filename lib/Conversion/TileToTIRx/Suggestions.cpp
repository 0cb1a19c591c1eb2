//===- Suggestions.cpp - The layouts that would fit -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/Lowering.h"

#include "TIRx/Dialect/TIRx/IR/NamedLayouts.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tirx::tile {

/// The layout that `name` stands for in a tensor of this type, or null.
static LayoutAttr resolve(NamedLayout name, TensorType type) {
  return getNamedLayout(name, type.getShape(), type.getElementType());
}

static bool hasLayout(TensorType type, LayoutAttr layout) {
  LayoutAttr own = type.getLayout();
  return own && hasStaticIters(own) && canonicalizeLayout(own) == layout;
}

void Lowering::suggest(Value argument, NamedLayout name) {
  TensorType type = getTensorType(argument);
  LayoutAttr layout = resolve(name, type);
  if (!layout || hasLayout(type, layout))
    return;
  StringRef role;
  for (auto [spec, value] :
       llvm::zip(op.getSignature().getPresent(op.getArguments().size()),
                 op.getArguments()))
    if (value == argument)
      role = spec->name;
  // A swizzle moves chunks of 16 bytes.
  int64_t step = name == NamedLayout::Swizzled
                     ? 128 / getStorageBits(type.getElementType())
                     : 1;
  std::string text = llvm::formatv(
      "\n'{0}' would fit with the layout '{1}', which is {2}, and begins:\n{3}",
      role, stringifyEnum(name), layout,
      drawLayout(layout, type.getShape().end()[-2], type.getShape().back(),
                 step));
  if (!StringRef(suggestions).contains(text))
    suggestions += text;
}

void Lowering::suggestLike(Value argument, Value other) {
  TensorType type = getTensorType(other);
  // Where an operand's layout is also a result's, the result's name is usual.
  for (NamedLayout name :
       {NamedLayout::WGMMAD, NamedLayout::MMAD, NamedLayout::RowPerThread,
        NamedLayout::WGMMAA, NamedLayout::MMAA, NamedLayout::MMAB})
    if (hasLayout(type, resolve(name, type)))
      return suggest(argument, name);
}

} // namespace mlir::tirx::tile

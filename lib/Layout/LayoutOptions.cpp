// Keeps the layout options on a module.

#include "ShaderDialect/Layout/LayoutOptions.h"

#include "ShaderDialect/Dialect/Decorations.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

static constexpr StringLiteral attributeName = "slangir.layout";
static constexpr StringLiteral targetNames[] = {"spirv", "hlsl", "glsl"};
static constexpr StringLiteral packingNames[] = {"gl", "scalar", "dx", "c"};

static Attribute toAttribute(const RegisterShift &shift, Builder &builder) {
  NamedAttrList entries;
  entries.set("class", builder.getStringAttr(Twine(shift.registerClass)));
  entries.set("amount", builder.getI64IntegerAttr(shift.amount));
  if (shift.space)
    entries.set("space", builder.getI64IntegerAttr(*shift.space));
  return builder.getDictionaryAttr(entries);
}

void LayoutOptions::attachTo(ModuleOp module) const {
  Builder builder(module);
  NamedAttrList entries;
  entries.set("target",
              builder.getStringAttr(targetNames[llvm::to_underlying(target)]));
  if (packing != Packing::GL)
    entries.set("packing", builder.getStringAttr(
                               packingNames[llvm::to_underlying(packing)]));
  if (rowMajor)
    entries.set("row_major", builder.getUnitAttr());
  if (blockSpaces)
    entries.set("block_spaces", builder.getUnitAttr());
  if (!shifts.empty())
    entries.set("shifts", builder.getArrayAttr(llvm::map_to_vector(
                              shifts, [&](const RegisterShift &shift) {
                                return toAttribute(shift, builder);
                              })));
  if (std430Bytes)
    entries.set("std430_bytes", builder.getUnitAttr());
  if (shaderModel)
    entries.set("shader_model", builder.getI64IntegerAttr(shaderModel));
  module->setAttr(attributeName, builder.getDictionaryAttr(entries));
}

/// The enumerator called `name`; the first one if there is none.
template <typename Enum>
static Enum parseName(ArrayRef<StringLiteral> names, StringRef name) {
  return static_cast<Enum>((llvm::find(names, name) - names.begin()) %
                           names.size());
}

LayoutOptions LayoutOptions::of(ModuleOp module) {
  auto entries = module->getAttrOfType<DictionaryAttr>(attributeName);
  if (!entries)
    return {};
  LayoutOptions options{
      parseName<Target>(targetNames, getStringDecoration(entries, "target")),
      parseName<Packing>(packingNames, getStringDecoration(entries, "packing")),
      entries.contains("row_major"), entries.contains("block_spaces")};
  options.std430Bytes = entries.contains("std430_bytes");
  options.shaderModel =
      getIntegerDecoration(entries, "shader_model").value_or(0);
  if (auto shifts = entries.getAs<ArrayAttr>("shifts"))
    for (Attribute entry : shifts) {
      auto shift = dyn_cast<DictionaryAttr>(entry);
      StringRef name = getStringDecoration(shift, "class");
      if (!name.empty())
        options.shifts.push_back(
            {name.front(),
             static_cast<unsigned>(
                 getIntegerDecoration(shift, "amount").value_or(0)),
             getIntegerDecoration(shift, "space")});
    }
  return options;
}

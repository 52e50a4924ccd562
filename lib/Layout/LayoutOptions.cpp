// Keeps the layout options on a module.

#include "ShaderDialect/Layout/LayoutOptions.h"

#include "ShaderDialect/Dialect/Target.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace shader;

static constexpr StringLiteral attributeName = "slangir.layout";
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
  if (bindlessSpace)
    entries.set("bindless_space", builder.getI64IntegerAttr(bindlessSpace));
  if (globalsBinding) {
    entries.set("globals_binding",
                builder.getI64IntegerAttr(globalsBinding->index));
    entries.set("globals_set", builder.getI64IntegerAttr(globalsBinding->set));
  }
  if (!infersImageFormats)
    entries.set("unknown_formats", builder.getUnitAttr());
  module->setAttr(attributeName, builder.getDictionaryAttr(entries));
}

static StringRef getString(DictionaryAttr entries, StringRef key) {
  auto value = entries ? entries.getAs<StringAttr>(key) : nullptr;
  return value ? value.getValue() : StringRef();
}

static std::optional<int64_t> getInteger(DictionaryAttr entries,
                                         StringRef key) {
  auto value = entries.getAs<IntegerAttr>(key);
  return value ? value.getValue().trySExtValue() : std::nullopt;
}

LayoutOptions LayoutOptions::of(ModuleOp module) {
  LayoutOptions options{&slangir::getTargetInfo(module),
                        slangir::getShaderModel(module)};
  auto entries = module->getAttrOfType<DictionaryAttr>(attributeName);
  if (!entries)
    return options;
  const StringLiteral *packing =
      llvm::find(packingNames, getString(entries, "packing"));
  if (packing != std::end(packingNames))
    options.packing = static_cast<Packing>(packing - packingNames);
  options.rowMajor = entries.contains("row_major");
  options.blockSpaces = entries.contains("block_spaces");
  options.std430Bytes = entries.contains("std430_bytes");
  options.bindlessSpace = getInteger(entries, "bindless_space").value_or(0);
  if (std::optional<int64_t> index = getInteger(entries, "globals_binding"))
    options.globalsBinding = {
        static_cast<unsigned>(*index),
        static_cast<unsigned>(getInteger(entries, "globals_set").value_or(0))};
  options.infersImageFormats = !entries.contains("unknown_formats");
  if (auto shifts = entries.getAs<ArrayAttr>("shifts"))
    for (Attribute entry : shifts) {
      auto shift = dyn_cast<DictionaryAttr>(entry);
      StringRef name = getString(shift, "class");
      if (!name.empty())
        options.shifts.push_back(
            {name.front(),
             static_cast<unsigned>(getInteger(shift, "amount").value_or(0)),
             getInteger(shift, "space")});
    }
  return options;
}

// The symbols of the generic module, and the values of their parameters.

#include "Templates.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

Templates::Templates(ModuleOp module) {
  for (Operation &op : *module.getBody()) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      continue;
    Template entry{&op, &op, {}};
    if (auto generic = dyn_cast<GenericOp>(op))
      entry = {&op, generic.getDefinition(),
               generic.getParameters().getValue()};
    all.push_back(entry);
    byName[name] = entry;
    if (auto table = entry.as<WitnessTableOp>())
      tables[table.getInterface().getSymbol()].push_back(entry);
  }
}

ArrayRef<Template> Templates::getTables(InstanceAttr interface) const {
  auto found = tables.find(interface.getSymbol());
  return found == tables.end() ? ArrayRef<Template>() : found->second;
}

InstanceAttr specialize::getInstance(Operation *symbol,
                                     ArrayRef<Attribute> arguments) {
  MLIRContext *context = symbol->getContext();
  return InstanceAttr::get(context, SymbolRefAttr::get(symbol),
                           ArrayAttr::get(context, arguments));
}

InstanceAttr specialize::appendArguments(InstanceAttr instance,
                                         ArrayRef<Attribute> more) {
  if (more.empty())
    return instance;
  auto arguments = llvm::to_vector(instance.getArguments());
  llvm::append_range(arguments, more);
  MLIRContext *context = instance.getContext();
  return InstanceAttr::get(context, instance.getSymbol(),
                           ArrayAttr::get(context, arguments));
}

Attribute specialize::getPack(MLIRContext *context,
                              ArrayRef<Attribute> elements) {
  if (elements.empty() || !llvm::all_of(elements, llvm::IsaPred<TypeAttr>))
    return ArrayAttr::get(context, elements);
  auto types = llvm::map_to_vector(elements, [](Attribute element) {
    return cast<TypeAttr>(element).getValue();
  });
  return TypeAttr::get(PackType::get(context, types));
}

std::optional<SmallVector<Attribute>>
specialize::getPackElements(Attribute pack) {
  if (auto values = dyn_cast<ArrayAttr>(pack))
    return SmallVector<Attribute>(values.getValue());
  auto type = dyn_cast<TypeAttr>(pack);
  if (!type || !isa<PackType>(type.getValue()))
    return std::nullopt;
  return llvm::map_to_vector(
      cast<PackType>(type.getValue()).getTypes(),
      [](Type element) -> Attribute { return TypeAttr::get(element); });
}

StringAttr specialize::getParameterName(Attribute parameter) {
  if (auto param = dyn_cast<ParamAttr>(parameter))
    return param.getName();
  auto type = dyn_cast<TypeAttr>(parameter);
  auto param = type ? dyn_cast<ParamType>(type.getValue()) : nullptr;
  return param ? param.getName() : nullptr;
}

Bindings::Bindings(ArrayRef<Attribute> parameters, ArrayAttr arguments) {
  for (auto [parameter, argument] : llvm::zip(parameters, arguments))
    bind(getParameterName(parameter), argument);
}

Bindings Bindings::fork() const {
  Bindings copy;
  copy.values = values;
  return copy;
}

Attribute Bindings::lookup(StringAttr name) const {
  for (auto [bound, value] : llvm::reverse(values))
    if (bound == name)
      return value;
  return {};
}

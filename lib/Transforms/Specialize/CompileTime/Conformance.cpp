// Goes from a concrete type to its witness table, and back.

#include "Evaluator.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

namespace {
/// Binds the parameters in a pattern to the matching parts of a concrete term.
/// Computed parts are assumed to match; the caller checks them by evaluating.
struct Matcher {
  void match(Type pattern, Type type) {
    if (auto param = dyn_cast<ParamType>(pattern))
      return bindings.bind(param.getName(), TypeAttr::get(type));
    // The fields follow from the name and the arguments.
    auto generic = dyn_cast<StructType>(pattern);
    auto record = dyn_cast<StructType>(type);
    if (!generic || !record)
      return matchParts(pattern, type);
    isPossible &= generic.getName() == record.getName();
    match(generic.getArguments(), record.getArguments());
  }

  void match(Attribute pattern, Attribute value) {
    if (auto param = dyn_cast<ParamAttr>(pattern))
      return bindings.bind(param.getName(), value);
    if (!isa<PolynomialAttr, ApplyAttr, LookupAttr>(pattern))
      matchParts(pattern, value);
  }

  template <typename Term>
  void matchParts(Term pattern, Term term) {
    SmallVector<Attribute> values[2];
    SmallVector<Type> types[2];
    for (auto [side, whole] : llvm::enumerate(std::array{pattern, term}))
      whole.walkImmediateSubElements(
          [&](Attribute part) { values[side].push_back(part); },
          [&](Type part) { types[side].push_back(part); });
    isPossible &= pattern.getTypeID() == term.getTypeID();
    for (auto [left, right] : llvm::zip(values[0], values[1]))
      if (isPossible)
        match(left, right);
    for (auto [left, right] : llvm::zip(types[0], types[1]))
      if (isPossible && !isa<AssociatedType, ComputedType>(left))
        match(left, right);
  }

  Bindings bindings;
  bool isPossible = true;
};
} // namespace

Type Evaluator::getConformingType(Attribute witness) {
  auto instance = dyn_cast<InstanceAttr>(witness);
  Template source = instance ? templates.lookup(instance) : Template();
  auto table = source.as<WitnessTableOp>();
  if (!table)
    return {};
  Bindings bindings(source.parameters, instance.getArguments());
  return evaluate(table.getType(), bindings);
}

InstanceAttr Evaluator::findConformance(Type type, InstanceAttr interface) {
  for (const Template &candidate : templates.getTables(interface)) {
    auto table = candidate.as<WitnessTableOp>();
    Matcher matcher;
    matcher.match(table.getType(), type);
    matcher.match(table.getInterface(), interface);
    // A constraint that the type does not mention leaves its witness unbound.
    auto arguments =
        llvm::map_to_vector(candidate.parameters, [&](Attribute parameter) {
          return matcher.bindings.lookup(getParameterName(parameter));
        });
    if (matcher.isPossible && !llvm::is_contained(arguments, Attribute()) &&
        evaluate(table.getType(), matcher.bindings) == type &&
        evaluate(table.getInterface(), matcher.bindings) == interface)
      return getInstance(candidate.symbol, arguments);
  }
  return {};
}

// The types that each existential may hold.

#include "Cases.h"

#include "Specializer.h"

#include "ShaderDialect/Support/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;
namespace limits = shader::limits;

Attribute Case::toAttribute() const {
  return ArrayAttr::get(type.getContext(), {TypeAttr::get(type), witnesses});
}

std::optional<Case> Case::fromAttribute(Attribute attribute) {
  auto parts = dyn_cast_if_present<ArrayAttr>(attribute);
  if (!parts || parts.size() != 2 || !isa<TypeAttr>(parts[0]) ||
      !isa<ArrayAttr>(parts[1]))
    return std::nullopt;
  return Case{cast<TypeAttr>(parts[0]).getValue(), cast<ArrayAttr>(parts[1])};
}

bool Cases::isDifferentiable(ExistentialType type) const {
  return llvm::any_of(type.getInterfaces(), [&](InstanceAttr instance) {
    auto interface = templates.lookup(instance).as<InterfaceOp>();
    return interface && interface.getDifferentiable();
  });
}

Cases::Set &Cases::getSet(ExistentialType type) {
  auto [entry, isNew] = sets.try_emplace(type);
  if (!isNew)
    return *entry->second;
  Set &set = *(entry->second = std::make_unique<Set>());
  if (!type.getInterfaces().empty())
    addDynamicCases(type);
  return set;
}

void Cases::addDynamicCases(ExistentialType type) {
  Evaluator &evaluator = specializer.getEvaluator();
  for (const Template &candidate :
       templates.getTables(type.getInterfaces().front())) {
    auto table = dyn_cast<WitnessTableOp>(candidate.symbol);
    if (!table || !table.getDynamic())
      continue;
    Bindings none;
    Type held = evaluator.evaluate(table.getType(), none);
    if (!held || evaluator.evaluate(table.getInterface(), none) !=
                     type.getInterfaces().front())
      continue;
    SmallVector<Attribute> witnesses{getInstance(table)};
    for (InstanceAttr interface : type.getInterfaces().drop_front())
      witnesses.push_back(evaluator.findConformance(held, interface));
    if (!llvm::is_contained(witnesses, Attribute()))
      (void)getTag(type, {held, ArrayAttr::get(type.getContext(), witnesses)});
  }
}

FailureOr<unsigned> Cases::getTag(ExistentialType type, Case held) {
  Set &set = getSet(type);
  auto [entry, isNew] = set.tags.try_emplace(held.type, set.cases.size() + 1);
  if (!isNew)
    return entry->second;
  set.cases.push_back(held);
  if (set.cases.size() > limits::existentialCases)
    return specializer.emitFatalError()
           << "'" << getDisplayName(type) << "' may hold more than "
           << limits::existentialCases << " types";
  return entry->second;
}

SmallVector<Case> Cases::getForDispatch(ExistentialType type) {
  Set &set = getSet(type);
  Site site = specializer.getSite();
  set.dispatches.insert({site.instance, {site.loc, set.cases.size()}});
  return set.cases;
}

bool Cases::invalidateStaleDispatches() {
  bool foundAny = false;
  for (auto &[type, set] : sets) {
    std::optional<Site> stale;
    set->dispatches.remove_if([&](std::pair<Instance *, Dispatch> &entry) {
      auto [instance, dispatch] = entry;
      if (dispatch.cases == set->cases.size())
        return false;
      specializer.invalidate(*instance);
      stale = {instance, dispatch.loc};
      return true;
    });
    if (!stale)
      continue;
    foundAny = true;
    if (++set->staleRounds > limits::existentialRounds) {
      llvm::SaveAndRestore there(specializer.getSite(), *stale);
      specializer.emitFatalError()
          << "each type that '" << getDisplayName(type)
          << "' may hold leads to another, without end";
    }
  }
  return foundAny;
}

void Cases::reportEmptyDispatches() {
  for (auto &[type, set] : sets) {
    if (!set->cases.empty() || set->dispatches.empty())
      continue;
    auto [instance, dispatch] = set->dispatches.front();
    llvm::SaveAndRestore there(specializer.getSite(), {instance, dispatch.loc});
    std::string name = getDisplayName(type);
    specializer.emitError()
        << "no type is known that this '" << name
        << "' may hold; name each with '-conformance TYPE:" << name << "=ID'";
  }
}

void Cases::emit(OpBuilder &builder) {
  PackLowering &packs = specializer.getPacks();
  // Lowering a case may reveal further existentials.
  for (size_t index = 0; index < packs.getExistentials().size(); ++index) {
    ExistentialType type = packs.getExistentials()[index];
    for (Case held : getSet(type).cases) {
      auto witness = held.witnesses.empty()
                         ? nullptr
                         : dyn_cast<InstanceAttr>(held.witnesses[0]);
      auto table =
          witness ? templates.lookup(witness).as<WitnessTableOp>() : nullptr;
      ExistentialCaseOp::create(
          builder, table ? table.getLoc() : builder.getUnknownLoc(), type,
          packs.lower(held.type), table && table.getDynamic(),
          table ? table.getIdAttr() : nullptr);
    }
  }
}

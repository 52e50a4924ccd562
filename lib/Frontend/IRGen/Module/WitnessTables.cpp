// Emits interfaces and witness tables. A table has an entry only for the
// requirements that some function looks up, so that conforming to a large
// interface, as `float` does, costs nothing.

#include "ModuleEmitter.h"

using namespace shader::frontend;

static bool isOrInheritsDifferentiable(Context &checker, Decl *interface) {
  auto *decl = cast<AggregateDecl>(interface);
  return decl->builtin == Builtin::IDifferentiable ||
         (!decl->bases.empty() &&
          inheritsFrom(decl,
                       getBuiltinDecl(checker, Builtin::IDifferentiable)));
}

bool ModuleEmitter::isDifferentiableInterface(Type *existential) {
  return llvm::any_of(getInterfaces(existential), [&](DeclType *interface) {
    return getInterface(cast<InterfaceDecl>(interface->decl))
        .op.getDifferentiable();
  });
}

ModuleEmitter::Interface &ModuleEmitter::getInterface(InterfaceDecl *decl) {
  if (auto *known = interfaces.find(decl); known != interfaces.end())
    return *known->second;
  Interface &interface = *(interfaces[decl] = std::make_unique<Interface>());
  ensureSignature(checker, decl);
  mlir::IntegerAttr size;
  if (Attribute *attribute = decl->findAttribute("anyValueSize");
      attribute && !attribute->values.empty())
    size = builder.getI64IntegerAttr(
        getConstant(attribute->values[0]).value_or(0));
  bool isDifferentiable = isOrInheritsDifferentiable(checker, decl);

  auto front = mlir::OpBuilder::atBlockBegin(module->getBody());
  interface.op = ir::InterfaceOp::create(
      front, getLoc(decl->loc), claimName(takenSymbols, getQualifiedName(decl)),
      builder.getArrayAttr({}), size,
      isDifferentiable ? builder.getUnitAttr() : nullptr);
  return interface;
}

ir::InstanceAttr ModuleEmitter::lowerInterface(DeclType *interface) {
  auto symbol = mlir::FlatSymbolRefAttr::get(
      getInterface(cast<InterfaceDecl>(interface->decl)).op.getSymNameAttr());
  auto arguments = llvm::map_to_vector(
      interface->operands, [&](Val *argument) { return lower(argument); });
  return ir::InstanceAttr::get(context, symbol,
                               builder.getArrayAttr(arguments));
}

static std::string spellKey(Decl *requirement) {
  if (auto *constraint = dyn_cast<ConstraintDecl>(requirement)) {
    Val *subject = constraint->subject;
    std::string prefix = isa_and_present<AssociatedType>(subject)
                             ? subject->decl->name.str() + "."
                             : "";
    return prefix + constraint->bound->decl->name.str();
  }
  if (isa<AccessorDecl>(requirement))
    return spellKey(requirement->parent) + "." + requirement->name.str();
  return requirement->name.str();
}

mlir::StringAttr ModuleEmitter::useRequirement(Decl *requirement) {
  Decl *owner = requirement->parent;
  while (!isa<InterfaceDecl>(owner))
    owner = owner->parent;
  Interface &interface = getInterface(cast<InterfaceDecl>(owner));
  if (mlir::StringAttr known = interface.keys.lookup(requirement))
    return known;
  mlir::StringAttr key = claimName(interface.takenKeys, spellKey(requirement));
  interface.keys[requirement] = key;
  unfilledTables.insert_range(interface.tables);
  return key;
}

mlir::Attribute ModuleEmitter::lowerFunction(DeclRef ref) {
  if (!ref.decl->isRequirement())
    return getInstance(ref);
  return ir::LookupAttr::get(context,
                             lower(getRequirementWitness(checker, ref)),
                             useRequirement(ref.decl), getOwnArguments(ref));
}

void ModuleEmitter::emitTable(const Definition &definition) {
  auto *decl = cast<ConstraintDecl>(definition.decl);
  DeclRef substitution = definition.getSubstitution();
  auto type = cast<mlir::TypeAttr>(lower(
      resolve(cast<AggregateDecl>(decl->parent)->selfType, substitution)));
  ir::InstanceAttr instance =
      lowerInterface(cast<DeclType>(resolve(decl->bound, substitution)));

  mlir::Location loc = getLoc(decl->parent->loc);
  mlir::StringAttr symbol = prepareFor(definition, loc);
  auto op = ir::WitnessTableOp::create(builder, loc, symbol, type, instance,
                                       builder.getDictionaryAttr({}),
                                       /*dynamic=*/nullptr, /*id=*/nullptr,
                                       /*fieldwise=*/nullptr);
  Table &table = tables.emplace_back(Table{definition, op});
  getInterface(cast<InterfaceDecl>(decl->bound->decl)).tables.push_back(&table);
  unfilledTables.insert(&table);
}

mlir::Attribute ModuleEmitter::getEntry(const Table &table, Decl *requirement) {
  auto *decl = cast<ConstraintDecl>(table.definition.decl);
  DeclRef substitution = table.definition.getSubstitution();
  if (!isa<FunctionDecl, VarDecl>(requirement)) {
    Val *value = getWitnessValue(checker, decl, requirement);
    return value ? lower(resolve(value, substitution)) : builder.getUnitAttr();
  }
  DeclRef member = getWitnessMember(checker, decl, requirement);
  if (!member)
    return builder.getUnitAttr();
  member = resolve(member, substitution);
  ensureSignature(checker, member.decl);
  if (auto *constant = dyn_cast<VarDecl>(requirement))
    return isIntegral(constant->type) ? buildNamedInteger(member)
                                      : getInstance(member, Form::Initializer);
  bool needsUnit = isVoid(cast<FunctionDecl>(member.decl)->resultType) &&
                   !isVoid(cast<FunctionDecl>(requirement)->resultType);
  return getLeadingInstance(member,
                            needsUnit ? Form::ReturnsUnit : Form::Plain);
}

/// Whether the user has written neither `dzero` nor `dadd`.
bool ModuleEmitter::isFieldwise(ConstraintDecl *table) {
  auto *owner = cast<AggregateDecl>(table->parent);
  // Of the library's types, only this one may hold what autodiff cannot add.
  if (owner->getModule()->isCore)
    return owner->name != "__CoopShare";
  auto isSynthesized = [](Decl *member) {
    return member && member->has(Modifier::Synthesized);
  };
  return llvm::all_of(std::array{"dzero", "dadd"}, [&](StringRef name) {
    Decl *requirement =
        cast<AggregateDecl>(table->bound->decl)->lookup(name).front();
    return isSynthesized(getWitnessMember(checker, table, requirement).decl) &&
           llvm::all_of(owner->lookup(name), isSynthesized);
  });
}

/// Adds what autodiff reads without any lookup in the IR: the way from a
/// derived interface to IDifferentiable, and there the differential, its
/// arithmetic and the witnesses of the parts.
void ModuleEmitter::addDifferentialEntries(Table &table) {
  auto *decl = cast<ConstraintDecl>(table.definition.decl);
  auto *interface = cast<InterfaceDecl>(decl->bound->decl);
  if (interface->builtin != Builtin::IDifferentiable &&
      interface->builtin != Builtin::IDifferentiablePtrType) {
    for (ConstraintDecl *base : interface->bases)
      if (!interface->getModule()->isCore &&
          isa_and_present<ParamType>(base->subject) &&
          base->constraintKind == ConstraintKind::Conformance &&
          isOrInheritsDifferentiable(checker, base->bound->decl))
        useRequirement(base);
    return;
  }
  useRequirement(interface->lookup("Differential").front());
  for (ConstraintDecl *constraint : interface->bases)
    if (constraint->constraintKind == ConstraintKind::Conformance)
      useRequirement(constraint);
  if (interface->builtin != Builtin::IDifferentiable)
    return;

  table.op.setFieldwise(isFieldwise(decl));
  if (!table.op.getFieldwise())
    for (StringRef name : {"dzero", "dadd"})
      table.entries.set(name, getEntry(table, interface->lookup(name).front()));
  addPartEntries(table);
}

/// The witnesses of the fields or elements that are no plain numbers.
void ModuleEmitter::addPartEntries(Table &table) {
  auto addPart = [&](StringRef name, Val *part) {
    Type *type =
        stripModifiers(resolve(part, table.definition.getSubstitution()));
    if (!getScalarKind(getComponentType(type)))
      if (Witness *witness =
              findWitness(checker, type, Builtin::IDifferentiable))
        table.entries.set(("field." + name).str(), lower(witness));
  };
  Type *self = cast<AggregateDecl>(table.definition.decl->parent)->selfType;
  if (isa<ArrayType, TupleType>(self))
    addPart("elements", self->operands[0]);
  else if (auto *record = dyn_cast_if_present<StructDecl>(self->decl))
    for (VarDecl *field : getStoredFields(record))
      if (!getDerivativeMember(field).empty())
        addPart(field->name,
                resolve(field->type, cast<DeclType>(self)->getRef()));
}

/// Returns whether any table changed.
bool ModuleEmitter::fillTables() {
  for (; annotatesTypes && differentialTablesDone != tables.size();
       ++differentialTablesDone)
    addDifferentialEntries(tables[differentialTablesDone]);
  auto unfilled = unfilledTables.takeVector();
  for (Table *table : unfilled) {
    currentLoc = table->definition.decl->loc;
    Interface &interface = getInterface(cast<InterfaceDecl>(
        cast<ConstraintDecl>(table->definition.decl)->bound->decl));
    for (; table->requirementsDone != interface.keys.size();
         ++table->requirementsDone) {
      auto [requirement, key] =
          interface.keys
              .begin()[static_cast<ptrdiff_t>(table->requirementsDone)];
      table->entries.set(key, getEntry(*table, requirement));
    }
  }
  return !unfilled.empty();
}

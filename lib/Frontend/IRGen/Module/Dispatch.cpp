// Decides which types an interface value may hold when it reaches the shader as
// data: those that `-conformance` names, or else those that are exported.

#include "ModuleEmitter.h"

#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

using namespace shader::frontend;

void ModuleEmitter::markDynamic(Witness *witness, std::optional<int64_t> id) {
  auto instance = dyn_cast<ir::InstanceAttr>(lower(witness));
  if (!instance)
    return;
  if (!instance.getArguments().empty()) {
    // The flag is on a table, so the instance needs one of its own.
    auto *declared = cast<DeclaredWitness>(witness);
    Val *args = ast.get<Pack>(nullptr, declared->getParts());
    dynamicIDs.try_emplace(getSymbol(declared->decl, Form::Instantiated, args),
                           id);
    return;
  }
  dynamicIDs.try_emplace(instance.getSymbol().getAttr(), id);
}

void ModuleEmitter::addConformance(const ConformanceRequest &request) {
  Type *type = program.resolveTypeName(program.parseName(request.type));
  Type *interface =
      program.resolveTypeName(program.parseName(request.interface));
  if (type->hasError || interface->hasError)
    return;
  bool isInterface = isa<DeclType>(interface) && isExistential(interface);
  Witness *witness = isInterface
                         ? findWitness(checker, type, cast<DeclType>(interface))
                         : nullptr;
  if (!isa_and_present<DeclaredWitness>(witness))
    return diags.report({}, diag::requestDoesNotConform, request.type,
                        request.interface);
  requestedInterfaces.insert(interface);
  markDynamic(witness, request.id);
}

void ModuleEmitter::noteExternalType(Val *type) {
  if (!isa<DeclType, ConjunctionType, ModifiedType, Pack>(type) ||
      getScalarKind(type) || externalTypes.contains(type))
    return;
  // Through a pointer, a generic struct may lead to ever larger instances.
  StructDecl *record = getStructDecl(type);
  bool isNested = record && externalStructsInProgress.contains(record);
  if (!isNested)
    externalTypes.insert(type);
  for (Val *operand : type->operands)
    noteExternalType(operand);
  if (!record || isNested || diags.hasErrors())
    return;
  externalStructsInProgress.insert(record);
  for (VarDecl *field : getStoredFields(record))
    noteExternalType(resolve(field->type, cast<DeclType>(type)->getRef()));
  externalStructsInProgress.erase(record);
}

void ModuleEmitter::addDynamicConformances() {
  for (; externalTypesDone != externalTypes.size(); ++externalTypesDone) {
    auto *interface = dyn_cast<DeclType>(externalTypes[externalTypesDone]);
    if (!interface || !isExistential(interface) ||
        requestedInterfaces.contains(interface))
      continue;
    for (ConstraintDecl *table :
         SmallVector<ConstraintDecl *>(getUserConformances(checker))) {
      Type *type = cast<AggregateDecl>(table->parent)->selfType;
      if (table->bound != interface || type->isDependent || !type->decl ||
          !type->decl->has(Modifier::Export))
        continue;
      markDynamic(findWitness(checker, type, interface), std::nullopt);
      noteExternalType(type);
    }
  }
}

mlir::Attribute ModuleEmitter::buildDynamicWitness(Witness *witness) {
  if (getBuiltin(witness->getInterface()) == Builtin::IDifferentiable)
    return apply("differentiable", lower(witness->getSubject()));
  reportUnsupported(
      "an interface as the argument of a constrained generic parameter");
  return builder.getUnitAttr();
}

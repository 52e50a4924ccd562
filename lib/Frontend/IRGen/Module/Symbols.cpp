// Gives definitions their symbols, and generics their parameters and arguments.
//
// A slot is one parameter of a `slangir.generic`: a generic parameter, the
// witness of a constraint, or the size of a parameter declared as `T[]`. The
// slots run level by level from the outermost declaration inwards, so that a
// member's own come last.

#include "ModuleEmitter.h"

#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

/// The declaration whose generic parameters `decl` takes as its own.
static Decl *getGenericOwner(Decl *decl) {
  return isa<ConstraintDecl, AccessorDecl>(decl) ? decl->parent : decl;
}

static unsigned getDepth(const Decl *decl) {
  return decl ? getDepth(decl->parent) + 1 : 0;
}

mlir::StringAttr ModuleEmitter::claimName(llvm::StringMap<unsigned> &taken,
                                          std::string name) {
  while (unsigned earlier = taken[name]++)
    name += "_" + std::to_string(earlier);
  return builder.getStringAttr(name);
}

/// Overloads are told apart by their parameters' types.
static std::string mangle(Decl *decl, Form form) {
  if (auto *table = dyn_cast<ConstraintDecl>(decl))
    return getQualifiedName(table->parent) + "." +
           table->bound->decl->name.str();
  std::string name = getQualifiedName(decl);
  auto *callable = dyn_cast<CallableDecl>(getGenericOwner(decl));
  auto *container =
      callable ? dyn_cast_if_present<ContainerDecl>(callable->parent) : nullptr;
  if (container && container->lookup(callable->name).size() > 1) {
    auto spell = [](ParamDecl *param) { return param->type->str(); };
    name +=
        "(" + llvm::join(llvm::map_range(callable->params, spell), ", ") + ")";
  }
  if (form == Form::Initializer &&
      getStorage(cast<VarDecl>(decl)) != Storage::Constant)
    return name + ".init";
  if (form == Form::Differentiable)
    return name + ".differentiable";
  return form == Form::Guard ? name + ".ready" : name;
}

mlir::StringAttr ModuleEmitter::getSymbol(Decl *decl, Form form,
                                          Val *chosenArgs) {
  mlir::StringAttr &symbol =
      symbols[{decl, static_cast<unsigned>(form), chosenArgs}];
  if (!symbol) {
    symbol = claimName(takenSymbols, mangle(decl, form));
    scheduled.push_back({decl, form, chosenArgs, symbol});
  }
  return symbol;
}

mlir::StringAttr ModuleEmitter::getParamName(Decl *param) {
  if (mlir::StringAttr known = names.lookup(param))
    return known;
  std::string name;
  if (auto *constraint = dyn_cast<ConstraintDecl>(param)) {
    Val *subject = constraint->subject;
    name = isa<ParamType>(subject) ? getParamName(subject->decl).str()
                                   : subject->str();
    name += "." + constraint->bound->str();
  } else if (isa<ParamDecl>(param)) {
    name = (param->name + ".count").str();
  } else {
    // An inner parameter may hide an outer one.
    unsigned index = cast<GenericParamDecl>(param)->index;
    name = param->name;
    if (index != 0 && param->parent &&
        llvm::any_of(getAllParams(checker, param->parent).take_front(index),
                     [&](Decl *outer) { return outer->name == param->name; }))
      name += "." + std::to_string(index);
  }
  return names[param] = builder.getStringAttr(name);
}

ArrayRef<Decl *> ModuleEmitter::getSlots(Decl *decl) {
  if (auto known = slots.find(decl); known != slots.end())
    return known->second;
  SmallVector<Decl *> all(getAllParams(checker, decl));
  llvm::append_range(all, getAllConformanceConstraints(checker, decl));
  SmallVector<Decl *> ordered;
  for (unsigned depth = 0; ordered.size() != all.size(); ++depth)
    llvm::copy_if(all, std::back_inserter(ordered),
                  [&](Decl *slot) { return getDepth(slot->parent) == depth; });
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    llvm::copy_if(function->params, std::back_inserter(ordered), isUnsized);
  return slots[decl] = ast.save(ordered);
}

size_t ModuleEmitter::countLeadingSlots(Decl *decl) {
  return llvm::count_if(getSlots(decl),
                        [&](Decl *slot) { return slot->parent != decl; });
}

/// The checker keeps `N` and `uint(N)` one value, so that they size one type.
/// A parameter's uses take it to be in range, so this converts it after all.
static Val *convertArgument(ASTContext &ast, GenericParamDecl *param,
                            Val *argument) {
  auto *value = dyn_cast<IntVal>(argument);
  if (!param || !value || !value->isDependent)
    return argument;
  std::optional<ScalarKind> kind = getScalarKind(param->type);
  auto hasOtherType = [&](Val *part) {
    auto *source = dyn_cast<ParamInt>(part);
    return source && getScalarKind(source->getParam()->type) != kind;
  };
  bool mayWrap = (kind == ScalarKind::UInt32 && !isa<ParamInt>(value)) ||
                 ((kind == ScalarKind::UInt32 || kind == ScalarKind::Int32) &&
                  mentions(value, hasOtherType));
  return mayWrap ? ast.getCast(value, *kind) : value;
}

mlir::ArrayAttr ModuleEmitter::lowerSlots(DeclRef ref, size_t first,
                                          size_t end) {
  SmallVector<mlir::Attribute> arguments;
  SmallVector<Witness *> witnesses;
  size_t witnessIndex = 0;
  for (auto [index, slot] :
       llvm::enumerate(getSlots(ref.decl).take_front(end))) {
    auto *param = dyn_cast<GenericParamDecl>(slot);
    witnessIndex += param ? 0 : 1;
    if (index < first)
      continue;
    if (isa<ParamDecl>(slot)) {
      arguments.push_back(getInteger(ArrayType::unsized));
      continue;
    }
    if (!param && witnesses.empty())
      witnesses = getWitnessArgs(checker, ref);
    Val *argument =
        param ? ref.args[param->index] : witnesses[witnessIndex - 1];

    bool isEmptyPack = isa<Pack>(argument) && argument->operands.empty();
    arguments.push_back(isEmptyPack && param->isValue
                            ? builder.getArrayAttr({})
                            : lower(convertArgument(ast, param, argument)));
  }
  return builder.getArrayAttr(arguments);
}

/// The parameters among `slots` that stand for the layout of a buffer.
static llvm::SmallPtrSet<Decl *, 2> findLayoutParams(ArrayRef<Decl *> slots) {
  llvm::SmallPtrSet<Decl *, 2> params;
  for (Decl *slot : slots)
    if (auto *constraint = dyn_cast<ConstraintDecl>(slot);
        constraint && isa<ParamType>(constraint->subject) &&
        getBuiltin(constraint->bound) == Builtin::IBufferDataLayout)
      params.insert(constraint->subject->decl);
  return params;
}

Val *ModuleEmitter::chooseArgs(DeclRef ref) {
  if (ref.args.empty())
    return nullptr;
  llvm::SmallPtrSet<Decl *, 2> params = findLayoutParams(getSlots(ref.decl));
  if (params.empty())
    return nullptr;
  SmallVector<Val *> args(getIdentityRef(checker, ref.decl).args);
  for (auto [chosen, given] : llvm::zip(args, ref.args))
    if (params.contains(chosen->decl) && !given->isDependent)
      chosen = given;
  return ast.get<Pack>(nullptr, args);
}

ir::InstanceAttr ModuleEmitter::getInstance(DeclRef ref, Form form) {
  Decl *decl = getDefiningDecl(ref.decl);
  DeclRef owner = ref.with(getGenericOwner(ref.decl));
  Val *chosenArgs = chooseArgs(owner.with(getGenericOwner(decl)));
  return ir::InstanceAttr::get(
      context, mlir::FlatSymbolRefAttr::get(getSymbol(decl, form, chosenArgs)),
      lowerSlots(owner, 0, getSlots(owner.decl).size()));
}

ir::InstanceAttr ModuleEmitter::getLeadingInstance(DeclRef ref, Form form) {
  Decl *owner = getGenericOwner(ref.decl);
  Decl *decl = getDefiningDecl(ref.decl);
  SmallVector<Val *> args(getIdentityRef(checker, owner).args);
  llvm::copy(ref.args, args.begin());
  mlir::StringAttr symbol = getSymbol(decl, form, chooseArgs({owner, args}));
  return ir::InstanceAttr::get(
      context, mlir::FlatSymbolRefAttr::get(symbol),
      lowerSlots({owner, ast.save(args)}, 0, countLeadingSlots(owner)));
}

/// Whether the signature of `ref` depends on a layout of its own that is not
/// the default. A witness table has no entry for that.
bool ModuleEmitter::choosesOwnLayout(DeclRef ref) {
  auto *callable = dyn_cast<CallableDecl>(ref.decl);
  llvm::SmallPtrSet<Decl *, 2> params = findLayoutParams(
      getSlots(ref.decl).drop_front(countLeadingSlots(ref.decl)));
  if (!callable || params.empty())
    return false;
  auto isChosen = [&](Val *part) {
    if (!isa<ParamType>(part) || !params.contains(part->decl))
      return false;
    Val *layout = resolve(part, ref);
    return isa<DeclType>(layout) && layout->decl->name != "DefaultDataLayout";
  };
  return mentions(callable->resultType, isChosen) ||
         llvm::any_of(callable->params, [&](ParamDecl *param) {
           return mentions(param->type, isChosen);
         });
}

mlir::ArrayAttr ModuleEmitter::getOwnArguments(DeclRef ref) {
  Decl *owner = getGenericOwner(ref.decl);
  if (choosesOwnLayout(ref.with(owner)))
    reportUnsupported("a requirement that is generic over a buffer's layout");
  return lowerSlots(ref.with(owner), countLeadingSlots(owner),
                    getSlots(owner).size());
}

mlir::StringAttr ModuleEmitter::prepareFor(const Definition &definition,
                                           mlir::Location loc) {
  SmallVector<mlir::Attribute> parameters;
  for (Decl *slot : getSlots(getGenericOwner(definition.decl))) {
    auto *param = dyn_cast<GenericParamDecl>(slot);
    if (param && !param->isValue)
      parameters.push_back(
          mlir::TypeAttr::get(ir::ParamType::get(context, getParamName(slot))));
    else
      parameters.push_back(ir::ParamAttr::get(context, getParamName(slot)));
  }
  builder.setInsertionPointToEnd(module->getBody());
  if (parameters.empty() || definition.form == Form::Instantiated ||
      definition.form == Form::EntryPoint)
    return definition.symbol;
  auto generic = ir::GenericOp::create(builder, loc, definition.symbol,
                                       builder.getArrayAttr(parameters));
  builder.createBlock(&generic.getRegion());
  return {};
}

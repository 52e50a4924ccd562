// Emits the uses of properties and subscripts as calls of their accessors.

#include "FunctionEmitter.h"

using namespace shader::frontend;

mlir::Value FunctionEmitter::callAccessor(DeclRef accessor, const Place &self,
                                          Values arguments) {
  auto *decl = cast<AccessorDecl>(accessor.decl);
  ensureSignature(checker, decl);
  Writebacks writebacks;
  if (decl->isInstanceMember()) {
    mlir::Type type =
        module.lowerType(module.resolve(getThisType(checker, decl), accessor));
    arguments.insert(arguments.begin(),
                     pass(self, decl->getThisDirection(), type, writebacks));
  }
  Value result = emitCall(accessor, std::move(arguments));
  writeBack(writebacks);
  return result;
}

/// A function cannot return a reference. An accessor that returns one only at
/// its end is emitted in place, and any other returns a pointer.
Place FunctionEmitter::emitRefAccessor(DeclRef accessor, const Place &self,
                                       const Values &arguments) {
  auto *decl = cast<AccessorDecl>(accessor.decl);
  ensureDefinition(checker, decl);
  if (!getIntrinsicName(decl).empty()) {
    Values operands = {load(self)};
    operands.append(arguments);
    return emitIntrinsic(accessor, operands, /*givesPlace=*/true);
  }
  ArrayRef<Stmt *> statements =
      decl->body ? ArrayRef(decl->body->statements) : ArrayRef<Stmt *>();
  bool isSimple =
      !statements.empty() && isa<ReturnStmt>(statements.back()) &&
      llvm::all_of(statements.drop_back(), llvm::IsaPred<ExprStmt, DeclStmt>);
  if (!isSimple || decl->isRequirement() || !mayInline()) {
    Value result = callAccessor(accessor, self, arguments);
    return Value(
        create<ir::DerefOp>(ir::RefType::get(module.lowerType(
                                module.resolve(decl->resultType, accessor))),
                            result, Value()));
  }

  llvm::SaveAndRestore inside(inliningDepth, inliningDepth + 1);
  llvm::SaveAndRestore underAccessor(
      substitution, accessor.args.empty() ? DeclRef() : accessor);
  llvm::SaveAndRestore withSelf(thisPlace, self);
  // The function being emitted may be a sibling, which has the same parameters.
  Values outer = llvm::map_to_vector(
      decl->params, [&](ParamDecl *param) { return locals.lookup(param); });
  for (auto [param, argument] : llvm::zip_equal(decl->params, arguments))
    store(argument, locals[param] = createVar(argument.getType(), param->name));
  for (Stmt *statement : statements.drop_back())
    emitStmt(statement);
  Place place =
      emitPlace(cast<ReturnStmt>(statements.back())->value, Use::Modify);
  for (auto [param, value] : llvm::zip_equal(decl->params, outer))
    locals[param] = value;
  return place;
}

/// The accessor that gives the place of `storage` for `use`; null if `get` and
/// `set` are to be called.
static AccessorDecl *chooseReferrer(StorageDecl *storage, Use use) {
  AccessorDecl *getter = storage->findAccessor(AccessorKind::Get);
  AccessorDecl *referrer = storage->findAccessor(AccessorKind::Ref);
  for (AccessorDecl *accessor : {getter, referrer})
    if (accessor && getIntrinsicName(accessor) == "buffer_ref")
      return accessor;
  bool hasAccessors =
      (use == Use::Write || getter) &&
      (use == Use::Read || storage->findAccessor(AccessorKind::Set));
  bool prefersPlace = use == Use::Modify && !storage->isRequirement();
  return !hasAccessors || prefersPlace ? referrer : nullptr;
}

static bool mutatesThis(AccessorDecl *accessor) {
  return accessor && isByReference(accessor->getThisDirection());
}

Place FunctionEmitter::emitStoragePlace(StorageExpr *expr, Use use) {
  auto *storage = cast<StorageDecl>(expr->ref.decl);
  AccessorDecl *getter = storage->findAccessor(AccessorKind::Get);
  AccessorDecl *setter = storage->findAccessor(AccessorKind::Set);
  AccessorDecl *referrer = chooseReferrer(storage, use);
  bool changesSelf =
      referrer
          ? getIntrinsicName(referrer).empty() && mutatesThis(referrer)
          : mutatesThis(getter) || (use != Use::Read && mutatesThis(setter));
  auto self = std::make_shared<Place>();
  if (expr->self)
    *self = changesSelf ? emitPlace(expr->self, Use::Modify)
                        : emitValue(expr->self);
  Values arguments;
  for (auto [index, argument] : llvm::enumerate(expr->args))
    arguments.push_back(argument ? emitValue(argument)
                                 : emitDefaultArgument(expr->ref, index));

  DeclRef ref = resolve(expr->ref);
  if (referrer)
    return emitRefAccessor(ref.with(referrer), *self, arguments);
  auto read = [=, this] {
    return getter ? callAccessor(ref.with(getter), *self, arguments)
                  : reportUnsupported("reading something that has no 'get'",
                                      lowerType(expr->type));
  };
  if (use == Use::Read)
    return read();
  auto write = [=, this](Value value) {
    Values all = arguments;
    all.push_back(value);
    if (setter)
      callAccessor(ref.with(setter), *self, all);
  };
  return {read, write};
}

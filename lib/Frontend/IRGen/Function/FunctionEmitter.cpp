// Binds a function's parameters, picks its body, and finishes it.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Modules/Program.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace shader::frontend;

FunctionEmitter::FunctionEmitter(ModuleEmitter &module, ir::FuncOp op,
                                 const Definition &definition)
    : module(module), checker(module.checker), op(op), builder(module.context),
      substitution(definition.getSubstitution()),
      cachedLoc(builder.getUnknownLoc()) {
  ir::Differentiability level = op.getDifferentiability();
  isDifferentiable = level == ir::Differentiability::Forward ||
                     level == ir::Differentiability::Both;
  needsAnnotations = level != ir::Differentiability::None;
}

FunctionEmitter::LocationScope::LocationScope(FunctionEmitter &emitter,
                                              SourceLoc loc)
    : saved(emitter.module.currentLoc) {
  if (loc &&
      !emitter.module.program.getSourceContext().sources.getFile(loc).isBuiltin)
    emitter.module.currentLoc = loc;
}

mlir::Location FunctionEmitter::getLoc() {
  if (std::exchange(cachedSourceLoc, module.currentLoc) != module.currentLoc)
    cachedLoc = module.getLoc(module.currentLoc);
  return cachedLoc;
}

mlir::Location FunctionEmitter::getNamedLoc(StringRef name) {
  mlir::Location loc = getLoc();
  if (name.empty() || isa<mlir::UnknownLoc>(loc))
    return loc;
  return mlir::NameLoc::get(builder.getStringAttr(name), loc);
}

mlir::Value FunctionEmitter::createVar(mlir::Type type, StringRef name) {
  return ir::VarOp::create(builder, getNamedLoc(name), ir::RefType::get(type));
}

mlir::Value FunctionEmitter::createVar(mlir::Type type, VarDeclBase *variable) {
  auto var = createVar(type, variable->name).getDefiningOp<ir::VarOp>();
  var.setNoDiff(variable->has(Modifier::NoDiff));
  if (variable->has(Modifier::Precise))
    var->setDiscardableAttr(ir::preciseAttrName, builder.getUnitAttr());
  return var;
}

mlir::Value FunctionEmitter::reportUnsupported(const llvm::Twine &what,
                                               mlir::Type type) {
  module.reportUnsupported(what);
  return createZero(type);
}

bool FunctionEmitter::mayInline() {
  if (module.diags.hasErrors())
    return false;
  if (inliningDepth < limits::nesting &&
      ++inlinedExprs < limits::repeatedExpressions)
    return true;
  module.diags.report(module.currentLoc, diag::expandsTooFar,
                      limits::repeatedExpressions);
  return false;
}

static bool isPair(const ParamDecl *param) {
  Builtin builtin = getBuiltin(param->type);
  return builtin == Builtin::DifferentialPair ||
         builtin == Builtin::DifferentialPtrPair;
}

void FunctionEmitter::bindParams(FunctionDecl *decl) {
  mlir::Block *entry = builder.createBlock(&op.getBody());
  ArrayRef<mlir::Type> types = op.getArgumentTypes();
  // A custom derivative need not be marked in any way.
  needsAnnotations |= llvm::any_of(decl->params, isPair);
  if (decl->isInstanceMember()) {
    thisPlace = entry->addArgument(types.consume_front(), getNamedLoc("this"));
    annotate(getThisType(checker, decl));
  }
  for (auto [param, type] : llvm::zip_equal(decl->params, types)) {
    LocationScope at(*this, param->loc);
    locals[param] = entry->addArgument(type, getNamedLoc(param->name));
    annotate(param->type);
  }
  annotate(decl->resultType);
}

/// Replaces the copy of a parameter that is only ever read as a whole.
static void removeIdleCopy(ir::StoreOp copy) {
  mlir::Value variable = copy.getRef();
  if (!llvm::all_of(variable.getUsers(), [&](mlir::Operation *user) {
        return user == copy || isa<ir::LoadOp>(user);
      }))
    return;
  mlir::Value argument = copy.getValue();
  copy.erase();
  for (mlir::Operation *load :
       llvm::make_early_inc_range(variable.getUsers())) {
    load->replaceAllUsesWith(mlir::ValueRange(argument));
    load->erase();
  }
  variable.getDefiningOp()->erase();
}

void FunctionEmitter::emitDefaultBody(FunctionDecl *decl) {
  if (!decl->body) {
    bool givesPlace = isRefAccessor(decl);
    Value result = emitIntrinsic(resolve(getIdentityRef(checker, decl)),
                                 Values(op.getArguments()), givesPlace);
    if (givesPlace)
      result = create<ir::AddressOfOp>(op.getResultTypes().front(), result);
    return emitReturn(result);
  }

  SmallVector<ir::StoreOp> copies;
  for (ParamDecl *param : decl->params) {
    LocationScope at(*this, param->loc);
    Value argument = locals[param];
    if (!isa<ir::RefType, mlir::FunctionType>(argument.getType()) &&
        !param->has(Modifier::Const)) {
      locals[param] = createVar(argument.getType(), param);
      copies.push_back(create<ir::StoreOp>(argument, locals[param]));
    }
    bindOpenedType(param);
  }
  if (isa<ConstructorDecl>(decl))
    thisPlace = createVar(lowerType(decl->resultType), "this");

  emitScoped(decl->body);
  LocationScope atEnd(*this, decl->body->endLoc);
  if (!isTerminated() &&
      (isVoid(decl->resultType) || isa<ConstructorDecl>(decl)))
    emitReturn({});
  else if (!isTerminated())
    ir::UnreachableOp::create(builder, op.getLoc(), /*missing_return=*/true);
  llvm::for_each(copies, removeIdleCopy);
}

void FunctionEmitter::finish() {
  for (auto [jump, target] : jumpTargets) {
    unsigned depth = 0;
    for (mlir::Operation *outer = jump->getParentOp(); outer != target;
         outer = outer->getParentOp())
      depth += isa<ir::LoopOp>(outer) ? 1 : 0;
    if (depth != 0)
      cast<ir::LoopExitOpInterface>(jump).setDepth(depth);
  }
  module.openedNames.clear();
}

void FunctionEmitter::emitBody(FunctionDecl *decl, ArrayRef<Expr *> prologue) {
  bool hasTargetCode = decl->hasTargetCode();
  if (!decl->body && !hasTargetCode && getIntrinsicName(decl).empty())
    return;
  function = decl;
  bindParams(decl);
  for (Expr *expr : prologue)
    emitExpr(expr);
  for (Attribute *attribute : decl->modifiers.attributes)
    if (attribute->name == "__glsl_extension")
      emitExtension(getWord(attribute));
  if (hasTargetCode)
    emitTargetIntrinsics(decl);
  else
    emitDefaultBody(decl);
  finish();
}

void FunctionEmitter::emitInitializer(VarDecl *variable) {
  builder.createBlock(&op.getBody());
  create<ir::ReturnOp>(emitValue(variable->init));
  finish();
}

// Interns compile-time values.

#include "ShaderDialect/Frontend/AST/ASTContext.h"

#include "llvm/Support/MathExtras.h"

using namespace shader::frontend;

static void profile(llvm::FoldingSetNodeID &id, ValKind kind, Decl *decl,
                    int64_t number, ArrayRef<Val *> operands) {
  id.AddInteger(static_cast<unsigned>(kind));
  id.AddPointer(decl);
  id.AddInteger(number);
  for (Val *operand : operands)
    id.AddPointer(operand);
}

void Val::Profile(llvm::FoldingSetNodeID &id) const {
  profile(id, kind, decl, number, operands);
}

ASTContext::~ASTContext() {
  for (const Destructor &destructor : destructors)
    destructor.run(destructor.node);
}

Val *ASTContext::intern(ValKind kind, Decl *decl, int64_t number,
                        ArrayRef<Val *> operands) {
  llvm::FoldingSetNodeID id;
  profile(id, kind, decl, number, operands);
  void *position = nullptr;
  if (Val *existing = vals.FindNodeOrInsertPos(id, position))
    return existing;

  Val *val = create<Val>();
  val->kind = kind;
  val->serial = vals.size();
  val->decl = decl;
  val->number = number;
  val->operands = operands.copy(allocator);
  val->isDependent = isa<ParamType, ParamInt>(val);
  val->hasError = isa<ErrorType, ErrorInt>(val);
  val->hasOpenedType = isa<OpenedType>(val);
  val->partCount = 1;
  for (Val *operand : operands) {
    val->partCount = llvm::SaturatingAdd(val->partCount, operand->partCount);
    val->isDependent |= operand->isDependent;
    val->hasError |= operand->hasError;
    val->hasOpenedType |= operand->hasOpenedType;
  }
  vals.InsertNode(val, position);
  return val;
}

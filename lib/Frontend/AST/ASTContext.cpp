// Interns compile-time values.

#include "ShaderDialect/Frontend/AST/ASTContext.h"

#include "llvm/Support/MathExtras.h"

#include <bit>

using namespace shader::frontend;

unsigned ASTContext::SameParts::getHashValue(const Val *val) {
  // Fibonacci hashing: each part stirs the high bits.
  auto hash = static_cast<uint64_t>(val->kind);
  auto add = [&](uint64_t part) { hash = (hash ^ part) * 0x9E3779B97F4A7C15; };
  add(reinterpret_cast<uintptr_t>(val->decl));
  add(val->number);
  for (Val *operand : val->operands)
    add(reinterpret_cast<uintptr_t>(operand));
  return std::rotl(hash, 32) * 0x9E3779B97F4A7C15 >> 32;
}

bool ASTContext::SameParts::isEqual(const Val *lhs, const Val *rhs) {
  if (lhs == rhs || rhs == getEmptyKey() || rhs == getTombstoneKey())
    return lhs == rhs;
  return lhs->kind == rhs->kind && lhs->decl == rhs->decl &&
         lhs->number == rhs->number && lhs->operands == rhs->operands;
}

ASTContext::~ASTContext() {
  for (const Destructor &destructor : destructors)
    destructor.run(destructor.node);
}

Val *ASTContext::intern(ValKind kind, Decl *decl, int64_t number,
                        ArrayRef<Val *> operands) {
  Val wanted{
      .kind = kind, .decl = decl, .number = number, .operands = operands};
  if (auto known = vals.find(&wanted); known != vals.end())
    return *known;

  Val *val = create<Val>(wanted);
  val->serial = vals.size();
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
  vals.insert(val);
  return val;
}

// Measures the types that are packed without padding, so that their `sizeof`
// is a number to the checker. Any other stays symbolic until the layout library
// computes it for the specialized shader.

#include "Caches.h"
#include "Types/Types.h"

#include "llvm/Support/SaveAndRestore.h"

namespace shader::frontend {

namespace {
struct Extent {
  int64_t size = 0;
  int64_t alignment = 1;
};
} // namespace

/// `budget` bounds the fields visited, as a type may be vast or endless.
static std::optional<Extent> measure(Context &ctx, Type *type,
                                     unsigned &budget) {
  if (budget == 0)
    return std::nullopt;
  --budget;
  std::optional<ScalarKind> kind = getUnderlyingKind(ctx, type);
  if (kind && *kind != ScalarKind::Bool)
    return Extent{getBitWidth(*kind) / 8, getBitWidth(*kind) / 8};
  if (isa<VectorType, MatrixType, ArrayType>(type)) {
    std::optional<int64_t> count = isa<ArrayType>(type)
                                       ? getConstant(type->operands[1])
                                       : countComponents(type);
    std::optional<Extent> extent =
        measure(ctx, stripModifiers(type->operands[0]), budget);
    if (!extent || !(count > 0) ||
        llvm::MulOverflow(extent->size, *count, extent->size))
      return std::nullopt;
    return extent->size <= INT32_MAX ? extent : std::nullopt;
  }
  StructDecl *decl = getUserStruct(type);
  if (!decl || !decl->hasBody || type->isDependent)
    return std::nullopt;
  Extent whole;
  for (Decl *member : decl->members)
    if (isa<VarDecl>(member) &&
        member->signatureState == CheckState::InProgress)
      return std::nullopt;
  for (VarDecl *field : getFields(ctx, decl)) {
    std::optional<Extent> part =
        measure(ctx, getValueType(ctx, {field, type->operands}), budget);
    if (!part || whole.size % part->alignment != 0)
      return std::nullopt;
    whole = {whole.size + part->size,
             std::max(whole.alignment, part->alignment)};
  }
  return whole.size > 0 && whole.size % whole.alignment == 0
             ? std::optional(whole)
             : std::nullopt;
}

IntVal *tryMeasure(Context &ctx, Query query, Type *type) {
  // A field's type may measure in turn, even the struct that it is in.
  unsigned fresh = 512;
  unsigned *&shared = ctx.caches->measureBudget;
  llvm::SaveAndRestore outermost(shared, shared ? shared : &fresh);
  std::optional<Extent> extent;
  if (isVoid(type))
    extent = Extent();
  else if (getBuiltin(type) == Builtin::NullPtrType)
    extent = Extent{sizeof(uint64_t), alignof(uint64_t)};
  else
    extent = measure(ctx, type, *shared);
  return extent ? ctx.ast.getInt(query == Query::SizeOf ? extent->size
                                                        : extent->alignment)
                : nullptr;
}

} // namespace shader::frontend

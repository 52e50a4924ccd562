// Searches through what a type stores in place, and bounds how much that is, so
// that no later stage overflows on a type's size or gets lost in its fields.

#include "Caches.h"
#include "Types/Types.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"
#include "ShaderDialect/Support/Limits.h"

using namespace shader;
using namespace shader::frontend;

/// A fault of a user's struct is taken to be one of all its instances.
static const void *getFaultKey(Type *type) {
  StructDecl *decl = getUserStruct(type);
  return decl ? static_cast<const void *>(decl) : type;
}

/// Whether `type` has been reported as too large or endless.
static bool isTooLarge(Context &ctx, Type *type) {
  const auto &reported = ctx.caches->tooLargeTypes;
  return !reported.empty() && reported.contains(getFaultKey(type));
}

/// The types of the elements or the fields that a `type` holds in place.
static SmallVector<Type *> getStoredTypes(Context &ctx, Type *type) {
  if (isTooLarge(ctx, type))
    return {};
  if (auto *array = dyn_cast<ArrayType>(type))
    return {array->getElement()};
  SmallVector<Type *> types;
  if (auto *tuple = dyn_cast<TupleType>(type)) {
    if (isa<Pack>(tuple->getElements()))
      for (Val *element : tuple->getElements()->operands)
        types.push_back(stripModifiers(element));
  } else if (StructDecl *decl = getStructDecl(type)) {
    DeclRef ref = cast<DeclType>(type)->getRef();
    for (VarDecl *field : getFields(ctx, decl))
      types.push_back(getValueType(ctx, ref.with(field)));
  }
  return types;
}

Type *
shader::frontend::findStoredType(Context &ctx, Type *type,
                                 llvm::function_ref<bool(Type *)> matches) {
  // A struct that holds ever larger instances of itself has no end.
  SmallVector<std::pair<Type *, unsigned>> pending = {{type, 0}};
  llvm::SmallDenseSet<Type *, 8> seen = {type};
  while (!pending.empty()) {
    auto [next, depth] = pending.pop_back_val();
    if (matches(next))
      return next;
    if (depth > limits::nesting || seen.size() > limits::typeParts)
      return nullptr;
    for (Type *part : getStoredTypes(ctx, next))
      if (seen.insert(part).second)
        pending.emplace_back(part, depth + 1);
  }
  return nullptr;
}

bool shader::frontend::isUnsized(Context &ctx, Type *type) {
  for (unsigned depth = 0; depth < limits::nesting; ++depth) {
    if (auto *array = dyn_cast<ArrayType>(type))
      return array->isUnsized();
    SmallVector<Type *> parts = getStoredTypes(ctx, type);
    if (parts.empty())
      break;
    type = parts.back();
  }
  return false;
}

namespace {
class FootprintChecker {
public:
  FootprintChecker(Context &ctx, SourceLoc loc) : ctx(ctx), loc(loc) {}
  /// Nothing if `type` passes a limit, which has then been reported.
  std::optional<Footprint> measure(Type *type);

private:
  std::optional<Footprint> measureParts(Type *type);
  bool isWithinLimits(const Footprint &footprint);
  void reportTooDeep();

  Context &ctx;
  SourceLoc loc;
  /// The types that are being measured, outermost first.
  SmallVector<Type *> path;
};
} // namespace

/// Blames a struct that holds ever larger instances of itself, if there is one.
void FootprintChecker::reportTooDeep() {
  llvm::SmallPtrSet<Decl *, 8> seen;
  for (Type *type : path)
    if (StructDecl *decl = getUserStruct(type);
        decl && !seen.insert(decl).second)
      return ctx.report(decl->loc, diag::recursiveStruct, decl->name);
  ctx.report(loc, diag::fieldsTooDeep, path.front(), limits::nesting);
}

bool FootprintChecker::isWithinLimits(const Footprint &footprint) {
  if (footprint.elements > limits::arrayElements)
    ctx.report(loc, diag::tooManyElements, path.front(), limits::arrayElements);
  else if (footprint.fields > limits::typeParts)
    ctx.report(loc, diag::tooManyFields, path.front(), limits::typeParts);
  else if (footprint.depth > limits::nesting)
    reportTooDeep();
  else
    return true;
  return false;
}

std::optional<Footprint> FootprintChecker::measureParts(Type *type) {
  auto *array = dyn_cast<ArrayType>(type);
  // A size that is not known yet is left to the specializer.
  int64_t count = std::clamp<int64_t>(
      array ? getConstant(array->getCount()).value_or(1) : 1, 1,
      limits::arrayElements + 1);
  Footprint whole;
  for (Type *stored : getStoredTypes(ctx, type)) {
    std::optional<Footprint> part = measure(stored);
    if (!part)
      return std::nullopt;
    whole.elements += count * std::max<int64_t>(part->elements, 1);
    whole.fields += part->fields + (array ? 0 : 1);
    whole.depth = std::max(whole.depth, part->depth + 1);
    if (!isWithinLimits(whole))
      return std::nullopt;
  }
  return whole;
}

std::optional<Footprint> FootprintChecker::measure(Type *type) {
  if (getScalarKind(type) || isa<VectorType, MatrixType>(type))
    return Footprint();
  if (isTooLarge(ctx, type))
    return std::nullopt;
  if (auto known = ctx.caches->footprints.find(type);
      known != ctx.caches->footprints.end())
    return known->second;
  // Only a struct can lead back to itself; an array of it may be met twice.
  if (StructDecl *decl = getUserStruct(type);
      decl && llvm::is_contained(path, type)) {
    ctx.report(decl->loc, diag::recursiveStruct, decl->name);
    return std::nullopt;
  }
  if (path.size() > limits::nesting) {
    reportTooDeep();
    return std::nullopt;
  }
  path.push_back(type);
  std::optional<Footprint> footprint = measureParts(type);
  path.pop_back();
  if (footprint)
    ctx.caches->footprints[type] = *footprint;
  else
    ctx.caches->tooLargeTypes.insert(getFaultKey(type));
  return footprint;
}

bool shader::frontend::validateSize(Context &ctx, SourceLoc loc, Type *type) {
  // A fault is only found once, even if the caller is just trying something.
  DiagnosticEngine::MuteScope unmute(ctx.diags, /*mute=*/false);
  return FootprintChecker(ctx, loc).measure(type).has_value();
}

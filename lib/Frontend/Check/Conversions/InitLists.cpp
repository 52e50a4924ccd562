// Converts `{...}` to a type. A list calls a constructor if one fits. Otherwise
// it fills the parts in order, as in C: inner braces may be left out, and parts
// that are left over get their default values.

#include "Caches.h"
#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"

#include "Lookup/Lookup.h"
#include "Types/Types.h"
#include "Validation/Validation.h"

namespace shader::frontend {

/// Whether a list may fill the fields of `type` directly.
static bool isCStyleStruct(Context &ctx, Type *type) {
  StructDecl *decl = getUserStruct(type);
  // Filling the fields of a base would bypass its constructors.
  if (Type *base = getBaseStruct(ctx, type);
      base && (!isCStyleStruct(ctx, base) ||
               !getWrittenConstructors(ctx, base).empty()))
    return false;
  return decl &&
         llvm::all_of(getFields(ctx, decl),
                      [&](VarDecl *field) { return isVisible(ctx, field); }) &&
         llvm::all_of(getWrittenConstructors(ctx, type), [](Decl *constructor) {
           return cast<CallableDecl>(constructor)->params.empty();
         });
}

static bool isZeroByDefault(Context &ctx, Type *type) {
  while (auto *array = dyn_cast<ArrayType>(type))
    type = array->getElement();
  if (auto *tuple = dyn_cast<TupleType>(type);
      tuple && isFixedPack(tuple->getElements()))
    return llvm::all_of(tuple->getElements()->operands, [&](Val *element) {
      return isZeroByDefault(ctx, stripModifiers(element));
    });
  StructDecl *decl = getUserStruct(type);
  if (!decl)
    return isa<DeclType>(type) || isScalar(ctx, type) ||
           lookupMember(ctx, type, ConstructorDecl::declName).empty();
  if (!validateSize(ctx, decl->loc, type))
    return true;
  if (auto known = ctx.caches->zeroIsDefault.find(type);
      known != ctx.caches->zeroIsDefault.end())
    return known->second;
  bool isZero =
      getWrittenConstructors(ctx, type).empty() &&
      llvm::all_of(getFields(ctx, decl), [&](VarDecl *field) {
        return !field->init &&
               isZeroByDefault(ctx, getValueType(ctx, {field, type->operands}));
      });
  return ctx.caches->zeroIsDefault[type] = isZero;
}

Expr *makeFieldDefault(Context &ctx, SourceLoc loc, Type *type,
                       VarDecl *field) {
  DeclRef ref{field, type->operands};
  if (!field->init)
    return makeDefaultValue(ctx, loc, getValueType(ctx, ref));
  ensureDefinition(ctx, field);
  auto *value = ctx.create<InitialValueExpr>(loc, getValueType(ctx, ref));
  value->ref = ref;
  return value;
}

/// Whether the current function is the one that `call` calls.
static bool isRecursive(Context &ctx, Expr *call) {
  auto *invoke = dyn_cast<InvokeExpr>(call);
  return invoke && ctx.env.function &&
         cast<DeclRefExpr>(invoke->callee)->ref.decl == ctx.env.function->decl;
}

Expr *makeDefaultValue(Context &ctx, SourceLoc loc, Type *type) {
  type = stripModifiers(type);
  DepthGuard depth(ctx);
  if (type->hasError || depth.isTooDeep(loc))
    return ctx.getErrorExpr(loc);
  if (isZeroByDefault(ctx, type))
    return ctx.create<DefaultExpr>(loc, type);
  if (auto *array = dyn_cast<ArrayType>(type))
    return makeConvert(ctx, Conversion::Splat,
                       makeDefaultValue(ctx, loc, array->getElement()), type);
  if (auto *tuple = dyn_cast<TupleType>(type)) {
    ExprList elements;
    for (Val *element : tuple->getElements()->operands)
      elements.push_back(makeDefaultValue(ctx, loc, cast<Type>(element)));
    return makeConstruct(ctx, loc, type, elements);
  }
  if (Expr *call = tryConstructor(ctx, loc, type, {});
      call && !isRecursive(ctx, call))
    return call;
  StructDecl *decl = getUserStruct(type);
  if (!decl)
    return ctx.create<DefaultExpr>(loc, type);

  ExprList fields;
  for (VarDecl *field : getFields(ctx, decl))
    fields.push_back(makeFieldDefault(ctx, loc, type, field));

  return makeConstruct(ctx, loc, type, fields);
}

static Type *findNeedyField(Context &ctx, SourceLoc loc, VarDecl *field);

/// The struct, `type` or one inside it, whose constructors `{}` would bypass,
/// as only they may; else null.
static Type *findNeedyStruct(Context &ctx, SourceLoc loc, Type *type) {
  FunctionState *function = ctx.env.function;
  if (!getUserStruct(type) || isZeroByDefault(ctx, type) ||
      (function && isa<ConstructorDecl>(function->decl) &&
       function->decl->resultType == type))
    return nullptr;
  if (!getWrittenConstructors(ctx, type).empty()) {
    DiagnosticEngine::MuteScope mute(ctx.diags);
    return tryConstructor(ctx, loc, type, {}) ? nullptr : type;
  }
  for (VarDecl *field : getFields(ctx, getStructDecl(type)))
    if (Type *needy = findNeedyField(ctx, loc, field))
      return needy;
  return nullptr;
}

/// A field of a generic type is not held to its argument's constructors.
static Type *findNeedyField(Context &ctx, SourceLoc loc, VarDecl *field) {
  FunctionState *function = ctx.env.function;
  if (field->init || (function && function->decl->has(Modifier::Synthesized)))
    return nullptr;
  Type *type = field->type;
  while (auto *array = dyn_cast<ArrayType>(type))
    type = array->getElement();
  return findNeedyStruct(ctx, loc, type);
}

namespace {
/// Hands out the items of one list.
class ListReader {
public:
  ListReader(Context &ctx, InitListExpr *list)
      : ctx(ctx), loc(list->loc), items(list->args) {}

  bool isEmpty() const { return items.empty(); }
  /// Reads a value from one item if that can be, and else from its parts.
  Expr *read(Type *type);
  Expr *readParts(Type *type);
  /// Reads up to `count` values; fewer if the items run out.
  ExprList readMany(Type *type, int64_t count);
  /// `value`, unless items are left over.
  Expr *finish(Expr *value);

private:
  bool hasParts(Type *type);
  bool checkFillable(Type *type);
  Expr *readField(Type *type, VarDecl *field);
  Expr *readVector(VectorType *type);
  Expr *readSequence(Type *type, Type *element, Val *size);

  Context &ctx;
  SourceLoc loc;
  ArrayRef<Expr *> items;
};
} // namespace

bool ListReader::hasParts(Type *type) {
  return isa<VectorType, MatrixType, ArrayType, TupleType>(type) ||
         isCStyleStruct(ctx, type);
}

Expr *ListReader::read(Type *type) {
  if (items.empty())
    return makeDefaultValue(ctx, loc, type);
  Expr *item = items.front();
  if (isValue(item) && hasParts(type) &&
      (isScalar(ctx, item->type) || !tryConvert(ctx, item, type)))
    return readParts(type);
  items = items.drop_front();
  return convert(ctx, item, type);
}

ExprList ListReader::readMany(Type *type, int64_t count) {
  ExprList values;
  for (size_t left = 0;
       std::ssize(values) < count && !items.empty() && left != items.size();) {
    left = items.size();
    values.push_back(read(type));
  }
  return values;
}

Expr *ListReader::readField(Type *type, VarDecl *field) {
  if (!items.empty())
    return read(getValueType(ctx, {field, type->operands}));
  if (Type *needy = findNeedyField(ctx, loc, field))
    return ctx.fail(loc, diag::noDefaultConstructor, needy);
  return makeFieldDefault(ctx, loc, type, field);
}

Expr *ListReader::readVector(VectorType *type) {
  int64_t missing = *getConstant(type->getCount());
  ExprList parts;
  while (missing > 0) {
    Type *next = items.empty() ? nullptr : items.front()->type;
    std::optional<int64_t> run = isa_and_present<VectorType>(next) &&
                                         !isa<VectorType>(type->getElement())
                                     ? countComponents(next)
                                     : std::nullopt;
    bool isRun = run && *run <= missing && *run > 0;
    parts.push_back(read(isRun
                             ? withComponentType(ctx, next, type->getElement())
                             : type->getElement()));
    missing -= isRun ? *run : 1;
  }
  return makeConstruct(ctx, loc, type, parts);
}

Expr *ListReader::readSequence(Type *type, Type *element, Val *size) {
  int64_t count = *getConstant(size);
  ExprList values = readMany(element, count);
  int64_t missing = count - std::ssize(values);
  Expr *filler = missing > 0 ? makeDefaultValue(ctx, loc, element) : nullptr;
  // `float a[65536] = {1}` should not cost 65,536 of anything.
  constexpr int64_t fewElements = 64;
  if (count <= fewElements || missing <= 3 * std::ssize(values))
    values.resize(count, std::exchange(filler, nullptr));
  auto *whole = cast<ConstructExpr>(makeConstruct(ctx, loc, type, values));
  whole->filler = filler;
  return whole;
}

/// Reports `type` unless its parts can be counted.
bool ListReader::checkFillable(Type *type) {
  bool isSized = isa<ArrayType>(type)   ? getConstant(type->operands[1]) >= 0
                 : isa<TupleType>(type) ? isFixedPack(type->operands[0])
                                        : countComponents(type).has_value();
  auto isValidExtent = [](Val *extent) {
    return extent->number >= 1 && extent->number <= SwizzleExpr::maxComponents;
  };
  if (!isSized)
    ctx.report(loc, diag::listForUnknownSize, type);
  else if (isa<VectorType, MatrixType>(type) &&
           !llvm::all_of(type->operands.drop_front(), isValidExtent))
    ctx.report(loc, diag::invalidExtent, type);
  else
    return true;
  return false;
}

Expr *ListReader::readParts(Type *type) {
  DepthGuard depth(ctx);
  if (depth.isTooDeep(loc) || !checkFillable(type)) {
    items = {};
    return ctx.getErrorExpr(loc);
  }
  if (auto *vector = dyn_cast<VectorType>(type))
    return readVector(vector);
  if (auto *matrix = dyn_cast<MatrixType>(type))
    return readSequence(
        type, getVectorType(ctx, matrix->getElement(), matrix->getColumns()),
        matrix->getRows());
  if (auto *array = dyn_cast<ArrayType>(type))
    return readSequence(type, array->getElement(), array->getCount());
  ExprList values;
  if (auto *tuple = dyn_cast<TupleType>(type))
    for (Val *element : tuple->getElements()->operands)
      values.push_back(read(stripModifiers(element)));
  else
    for (VarDecl *field : getFields(ctx, getStructDecl(type)))
      values.push_back(readField(type, field));
  return makeConstruct(ctx, loc, type, values);
}

Expr *ListReader::finish(Expr *value) {
  if (items.empty() || isError(value))
    return value;
  return ctx.fail(items.front()->loc, diag::tooManyInitializers, value->type);
}

Expr *convertToArrayOf(Context &ctx, InitListExpr *list, Type *element) {
  ListReader reader(ctx, list);
  ExprList values =
      reader.readMany(stripModifiers(element), std::ssize(list->args));
  return reader.finish(makeConstruct(
      ctx, list->loc,
      getArrayType(ctx, element, ctx.ast.getInt(std::ssize(values))), values));
}

Expr *convertInitList(Context &ctx, InitListExpr *list, Type *type) {
  if (list->args.empty() && isResource(type))
    return ctx.fail(list->loc, diag::listForResource, type);
  if (Type *needy =
          list->args.empty() ? findNeedyStruct(ctx, list->loc, type) : nullptr)
    return ctx.fail(list->loc, diag::noDefaultConstructor, needy);
  if (list->args.empty() && isExistential(type) &&
      getCurrentModule(ctx)->languageVersion >= 2026)
    return ctx.fail(list->loc, diag::interfaceWithoutValue, type);
  if (list->args.empty())
    return makeDefaultValue(ctx, list->loc, type);
  Expr *only = list->args.size() == 1 ? list->args.front() : nullptr;
  if (only && (isa<DeclType>(type) ? !getUserStruct(type) : only->type == type))
    if (isValue(only) && tryConvert(ctx, only, type))
      return convert(ctx, only, type);
  if (auto *optional = dyn_cast<OptionalType>(type))
    return convert(ctx, convertInitList(ctx, list, optional->getElement()),
                   type);
  if (auto *array = dyn_cast<ArrayType>(type); array && array->isUnsized())
    return convert(ctx, convertToArrayOf(ctx, list, array->getElement()), type);

  if (Expr *halves = tryComposeHalves(ctx, list->loc, type, list->args))
    return halves;
  if (Expr *rows = llvm::all_of(list->args, isValue)
                       ? tryComposeRows(ctx, list->loc, type, list->args)
                       : nullptr)
    return rows;

  bool isCStyle = isCStyleStruct(ctx, type);
  if (isCStyle || isa<VectorType, MatrixType, ArrayType, TupleType>(type)) {
    if (Expr *call = isCStyle ? tryConstructor(ctx, list->loc, type, list->args)
                              : nullptr)
      return call;
    if (only && only->type == type)
      return only;
    ListReader reader(ctx, list);
    return reader.finish(reader.readParts(type));
  }
  if (isScalar(ctx, type) || getEnumDecl(type) || isExistential(type))
    return only ? convert(ctx, only, type)
                : ctx.fail(list->args[1]->loc, diag::tooManyInitializers, type);
  return checkConstruction(ctx, {.loc = list->loc, .args = list->args}, type);
}

} // namespace shader::frontend

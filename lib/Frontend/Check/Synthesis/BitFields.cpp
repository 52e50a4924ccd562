// Rewrites bit fields as properties of hidden words.
//
// Neighbouring bit fields share a word, from its lowest bit up, for as long as
// they fit in the widest of their types. A field of width zero ends the word.

#include "Synthesis/Synthesis.h"

#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

namespace {
struct Word {
  VarDecl *storage = nullptr;
  unsigned size = 0;
  unsigned used = 0;
};
} // namespace

static bool isBitField(Decl *decl) {
  auto *field = dyn_cast<VarDecl>(decl);
  return field && field->bitWidth && field->isInstanceMember() && !field->init;
}

/// The number of bits in the type of `field`; zero after an error.
static unsigned checkBitField(Context &ctx, VarDecl *field) {
  ensureSignature(ctx, field);
  std::optional<ScalarKind> kind = getScalarKind(field->type);
  if (!kind || !isInteger(*kind)) {
    if (!field->type->hasError)
      ctx.report(field->loc, diag::bitFieldType, field->type);
    return 0;
  }
  unsigned size = getBitWidth(*kind);
  if (field->bitWidth <= size)
    return size;
  ctx.report(field->loc, diag::bitFieldTooWide, field->type, size,
             field->bitWidth.value_or(0));
  return 0;
}

static Type *getWordType(Context &ctx, unsigned size) {
  for (ScalarKind kind :
       {ScalarKind::UInt8, ScalarKind::UInt16, ScalarKind::UInt32})
    if (getBitWidth(kind) == size)
      return getScalarType(ctx, kind);
  return getScalarType(ctx, ScalarKind::UInt64);
}

static AccessorDecl *addAccessor(Context &ctx, PropertyDecl *property,
                                 AccessorKind kind, Stmt *statement) {
  auto *accessor = ctx.create<AccessorDecl>(property->loc);
  accessor->name = kind == AccessorKind::Get ? "get" : "set";
  accessor->accessorKind = kind;
  accessor->parent = property;
  accessor->body = makeBlock(ctx, property->loc, {statement});
  property->accessors.push_back(accessor);
  return accessor;
}

static PropertyDecl *makeProperty(Context &ctx, VarDecl *field,
                                  const Word &word) {
  SourceLoc loc = field->loc;
  auto *property = ctx.create<PropertyDecl>(loc);
  property->name = field->name;
  property->parent = field->parent;
  property->modifiers = field->modifiers;
  property->resultExpr = makeTypeExpr(ctx, loc, field->type);
  if (!word.storage) {
    addAccessor(
        ctx, property, AccessorKind::Get,
        makeReturn(ctx, loc, ctx.create<DefaultExpr>(loc, field->type)));
    addAccessor(ctx, property, AccessorKind::Set, makeBlock(ctx, loc, {}));
    return property;
  }

  auto makeStorage = [&] { return makeName(ctx, loc, word.storage->name); };
  auto makeAccess = [&](StringRef function, ArrayRef<Expr *> extra) {
    Type *uint = getScalarType(ctx, ScalarKind::UInt32);
    auto *callee = ctx.create<GenericAppExpr>(loc);
    callee->base = makeName(ctx, loc, function);
    callee->args = {makeTypeExpr(ctx, loc, field->type)};
    ExprList args = {makeStorage(), makeInteger(ctx, loc, uint, word.used),
                     makeInteger(ctx, loc, uint, field->bitWidth.value_or(0))};
    llvm::append_range(args, extra);
    return makeCall(ctx, callee, args);
  };
  Expr *updated = makeAccess("__setBitField", {makeName(ctx, loc, "newValue")});
  addAccessor(ctx, property, AccessorKind::Get,
              makeReturn(ctx, loc, makeAccess("__getBitField", {})));
  addAccessor(ctx, property, AccessorKind::Set,
              makeExprStmt(ctx, makeAssign(ctx, makeStorage(), updated)));
  return property;
}

/// The word starts at zero, since a setter reads the bits around its own.
static VarDecl *declareWord(Context &ctx, VarDecl *field, size_t number) {
  StringRef name = ctx.ast.save("_bits" + std::to_string(number));
  auto *storage = createMember<VarDecl>(ctx, name, field->parent);
  storage->parent = field->parent;
  storage->init = ctx.create<InitListExpr>(field->loc);
  return storage;
}

void shader::frontend::lowerBitFields(Context &ctx, StructDecl *decl) {
  if (llvm::none_of(decl->members, isBitField))
    return;
  SmallVector<Decl *> members;
  Word word;
  for (Decl *member : decl->members) {
    if (!isBitField(member)) {
      if (isa<VarDecl>(member) && member->isInstanceMember())
        word = {};
      members.push_back(member);
      continue;
    }
    auto *field = cast<VarDecl>(member);
    unsigned size = checkBitField(ctx, field);
    unsigned width = size ? field->bitWidth.value_or(0) : 0;
    if (width == 0 || word.used + width > std::max(word.size, size))
      word = {};
    if (width != 0 && !word.storage)
      members.push_back(word.storage = declareWord(ctx, field, members.size()));
    members.push_back(makeProperty(ctx, field, word));
    if (width == 0)
      continue;
    word.used += width;
    word.size = std::max(word.size, size);
    word.storage->typeExpr =
        makeTypeExpr(ctx, field->loc, getWordType(ctx, word.size));
  }
  decl->setMembers(members);
}

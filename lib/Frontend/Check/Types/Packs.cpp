// Builds packs and the operations on them, in canonical form.

#include "Types/Types.h"

namespace shader::frontend {

ValList getElements(Val *val) {
  return isa<Pack>(val) ? ValList(val->operands) : ValList{val};
}

bool isFixedPack(const Val *val) {
  return isa<Pack>(val) && llvm::none_of(val->operands, isPack);
}

Val *getPack(Context &ctx, ArrayRef<Val *> elements) {
  ValList flat;
  for (Val *element : elements)
    flat.append(getElements(element));
  if (flat.size() == 1 && isPack(flat.front()))
    return flat.front();
  return ctx.ast.get<Pack>(nullptr, flat);
}

Val *getEach(Context &ctx, Val *pack) {
  if (auto *expansion = dyn_cast<Expansion>(pack))
    return expansion->getPattern();
  return ctx.ast.intern(holdsIntegers(pack) ? ValKind::EachInt
                                            : ValKind::EachType,
                        nullptr, 0, {pack});
}

ValList getLengthPacks(Val *pack) {
  auto *expansion = dyn_cast<Expansion>(pack);
  return expansion ? ValList(expansion->getPacks()) : ValList{pack};
}

/// The expansion of `pattern` over the operands at `index` of the Packs.
static Val *expandAt(Context &ctx, Val *pattern, ArrayRef<Val *> packs,
                     size_t index) {
  ValList innerPacks;
  for (Val *pack : packs)
    if (isPack(pack->operands[index]))
      innerPacks.push_back(pack->operands[index]);
  Val *element = rewrite(ctx, pattern, [&](Val *part) -> Val * {
    if (!isa<EachType, EachInt>(part) ||
        !llvm::is_contained(packs, part->operands[0]))
      return nullptr;
    Val *operand = part->operands[0]->operands[index];
    return isPack(operand) ? getEach(ctx, operand) : operand;
  });
  return innerPacks.empty() ? element : getExpansion(ctx, element, innerPacks);
}

Val *getExpansion(Context &ctx, Val *pattern, ArrayRef<Val *> packs) {
  ValList operands{pattern};
  for (Val *pack : packs)
    for (Val *source : getLengthPacks(pack))
      if (!llvm::is_contained(llvm::drop_begin(operands), source))
        operands.push_back(source);
  ArrayRef<Val *> sources = ArrayRef(operands).drop_front();
  size_t count = sources.front()->operands.size();
  if (llvm::all_of(sources, [&](Val *pack) {
        return isa<Pack>(pack) && pack->operands.size() == count;
      })) {
    ValList elements;
    for (size_t index = 0; index < count; ++index)
      elements.push_back(expandAt(ctx, pattern, sources, index));
    return getPack(ctx, elements);
  }
  if (sources.size() == 1 && pattern == getEach(ctx, sources.front()))
    return sources.front();
  return ctx.ast.get<Expansion>(nullptr, operands);
}

static IntVal *getCount(Context &ctx, Val *pack) {
  if (!isPack(pack))
    return ctx.ast.getInt(1);
  if (auto *expansion = dyn_cast<Expansion>(pack))
    return getCount(ctx, expansion->getPacks().front());
  if (!isa<Pack>(pack))
    return ctx.ast.get<QueryInt>(nullptr, {pack},
                                 static_cast<int64_t>(Query::CountOf));
  IntVal *count = ctx.ast.getInt(0);
  for (Val *operand : pack->operands)
    count = ctx.ast.getOperation(Operator::Add, count, getCount(ctx, operand));
  return count;
}

/// The answer to `query` that the known elements of `pack` give, or null.
static Val *selectFromPack(Context &ctx, Query query, Val *pack) {
  ArrayRef<Val *> elements = pack->operands;
  bool isTrim = query == Query::TrimFirst || query == Query::TrimLast;
  if (elements.empty())
    return isTrim ? pack : nullptr;
  bool isFirst = query == Query::First || query == Query::TrimFirst;
  Val *end = isFirst ? elements.front() : elements.back();
  if (isPack(end))
    return nullptr;
  return isTrim ? getPack(ctx, isFirst ? elements.drop_front()
                                       : elements.drop_back())
                : end;
}

Val *getQuery(Context &ctx, Query query, Val *operand) {
  if (query == Query::CountOf)
    return getCount(ctx, operand);
  bool isMeasure = query == Query::SizeOf || query == Query::AlignOf;
  if (Val *known = isMeasure ? tryMeasure(ctx, query, stripModifiers(operand))
                   : isa<Pack>(operand) ? selectFromPack(ctx, query, operand)
                                        : nullptr)
    return known;
  ValKind kind = isMeasure || holdsIntegers(operand) ? ValKind::QueryInt
                                                     : ValKind::PackElementType;
  if (query == Query::TrimFirst || query == Query::TrimLast)
    kind = ValKind::PackSlice;
  return ctx.ast.intern(kind, nullptr, static_cast<int64_t>(query), {operand});
}

} // namespace shader::frontend

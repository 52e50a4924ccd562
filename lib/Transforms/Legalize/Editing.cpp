// Edits to a module that several of the legalization passes make.

#include "Editing.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

void slangir::eraseFromSignature(
    FuncOp function, function_ref<bool(const SourceParameter &)> shouldErase) {
  BitVector arguments(function.getNumArguments());
  BitVector results(function.getNumResults());
  SmallVector<Attribute> kept;
  for (const SourceParameter &parameter : getSignature(function)) {
    if (!shouldErase(parameter)) {
      if (parameter.attribute)
        kept.push_back(parameter.attribute);
      continue;
    }
    if (BlockArgument argument = parameter.argument) {
      arguments.set(argument.getArgNumber());
      argument.dropAllUses();
    }
    if (parameter.result)
      results.set(*parameter.result);
  }
  if (results.any())
    function.walk([&](ReturnOp exit) { exit->eraseOperands(results); });
  (void)function.eraseArguments(arguments);
  (void)function.eraseResults(results);
  if (function.getParameters())
    function.setParametersAttr(ArrayAttr::get(function.getContext(), kept));
}

GlobalOp slangir::addGlobal(SymbolTable &symbols, Operation *position,
                            Location loc, const Twine &name, AddressSpace space,
                            Type type, const Decorations &decorations) {
  OpBuilder builder(loc.getContext());
  StringAttr nameAttr = builder.getStringAttr(name);
  auto global = GlobalOp::create(
      builder, loc, nameAttr, nameAttr, space, type, InstanceAttr(),
      Attribute(), DecorationsAttr::get(loc.getContext(), decorations));
  symbols.insert(global, position->getIterator());
  return global;
}

Value slangir::loadBuiltin(ImplicitLocOpBuilder &b, SymbolTable &symbols,
                           FuncOp entryPoint, StringRef builtin, Type type) {
  GlobalOp found;
  for (GlobalOp global : entryPoint->getBlock()->getOps<GlobalOp>())
    if (global.getDecorations().getVarying().getBuiltin() == builtin &&
        (!found || !SymbolTable::symbolKnownUseEmpty(global.getSymNameAttr(),
                                                     &entryPoint.getBody())))
      found = global;
  if (!found)
    found =
        addGlobal(symbols, entryPoint, b.getLoc(), "gl_" + builtin,
                  AddressSpace::Input, type, {.varying = {.builtin = builtin}});
  return LoadOp::create(b, GlobalRefOp::create(b, found));
}

LoopOp slangir::countUp(ImplicitLocOpBuilder &b, Value first, Value end,
                        Value step, function_ref<void(Value)> visit) {
  auto loop = LoopOp::create(b, TypeRange(), first);
  b.setInsertionPointToEnd(loop.getBody());
  Value index = loop.getBody()->getArgument(0);
  createLoopTest(b, b.getLoc(),
                 CompareOp::create(b, Predicate::Less, index, end), {});
  visit(index);
  ContinueOp::create(b, Value(AddOp::create(b, index, step)));
  b.setInsertionPointAfter(loop);
  return loop;
}

Value slangir::convert(OpBuilder &builder, Location loc, Value value,
                       Type type) {
  if (value.getType() == type)
    return value;
  if (isa<PointerType>(type) || isa<PointerType>(value.getType()))
    return BitcastOp::create(builder, loc, type, value);
  return builder.createOrFold<CastOp>(loc, type, value);
}

Value slangir::resize(OpBuilder &builder, Location loc, Value value,
                      Type type) {
  auto from = dyn_cast<VecType>(value.getType());
  auto to = dyn_cast<VecType>(type);
  if (from && !to) {
    value = extractPath(builder, loc, value, PathStep(int64_t{0}));
  } else if (from && from.getSize() > to.getSize()) {
    value = SwizzleOp::create(builder, loc, value,
                              llvm::to_vector(llvm::seq(to.getSize())));
  } else if (to && (!from || from.getSize() < to.getSize())) {
    Type scalar = getScalarType(value.getType());
    SmallVector<Value, 4> parts(to.getSize(), createZero(builder, loc, scalar));
    parts.front() = value;
    for (int64_t index : llvm::seq(from ? from.getSize() : 0))
      parts[index] = extractPath(builder, loc, value, PathStep(index));
    value =
        ConstructOp::create(builder, loc, withScalarType(to, scalar), parts);
  }
  return convert(builder, loc, value, type);
}

Value slangir::isNonzero(ImplicitLocOpBuilder &b, Value number) {
  return CompareOp::create(b, Predicate::NotEqual, number,
                           createZero(b, b.getLoc(), number.getType()));
}

Value slangir::accessPath(OpBuilder &builder, Location loc, Value ref,
                          PathRef path) {
  return path.empty() ? ref : AccessOp::create(builder, loc, ref, path);
}

Value slangir::extractPath(OpBuilder &builder, Location loc, Value value,
                           PathRef path) {
  return path.empty() ? value : ExtractOp::create(builder, loc, value, path);
}

Value slangir::toValue(OpBuilder &builder, Location loc, PathStep step,
                       Type type) {
  return step.isDynamic() ? convert(builder, loc, step.value, type)
                          : createInteger(builder, loc, type, step.index);
}

// Gives a semantic to each HLSL input and output that lacks one, as Direct3D
// knows them by nothing else.
//
// A field's semantic is part of its struct's type, and one struct may stand at
// several locations. So the signature gets structs of its own, and the body
// converts to and from them.

#include "Semantics.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct Varying {
  Type type;
  DictionaryAttr decorations;
};
} // namespace

/// Whether a part of `layout` that takes a location gets no semantic from a
/// field.
static bool lacksSemantic(const TypeLayout &layout) {
  if (layout.element)
    return lacksSemantic(*layout.element);
  if (!isa<StructType>(layout.type))
    return !layout.usage.empty();
  return llvm::any_of(layout.fields, [](const VariableLayout &field) {
    return !field.semantic && lacksSemantic(*field.type);
  });
}

static bool lacksSemantic(const VariableLayout &variable) {
  return variable.type && !variable.semantic && lacksSemantic(*variable.type);
}

/// `variable`, whose location counts from `start`, with every semantic.
static Varying complete(const VariableLayout &variable, StringRef stem,
                        int64_t start = 0) {
  Type type = variable.type->type;
  if (!lacksSemantic(variable))
    return {type, variable.decorations};
  Builder builder(type.getContext());
  start += variable.slots.front().index;
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return {type, withDecoration(variable.decorations,
                                 builder.getStringAttr(decoration::semantic),
                                 builder.getStringAttr(stem + Twine(start)))};
  SmallVector<FieldAttr> fields;
  for (const VariableLayout &field : variable.type->fields) {
    Varying part = complete(field, stem, start);
    fields.push_back(FieldAttr::get(type.getContext(), field.name, part.type,
                                    part.decorations));
  }
  return {StructType::get(type.getContext(), record.getName(),
                          record.getArguments(), fields,
                          record.getDecorations()),
          variable.decorations};
}

/// Between two types that differ only in the decorations of fields.
static Value rebuildAs(OpBuilder &builder, Location loc, Value value,
                       Type type) {
  if (value.getType() == type)
    return value;
  SmallVector<Value> fields;
  for (int64_t index : llvm::seq(*getElementCount(type)))
    fields.push_back(rebuildAs(
        builder, loc, extractPath(builder, loc, value, PathStep(index)),
        getElementTypeAt(type, index)));
  return ConstructOp::create(builder, loc, type, fields);
}

static void retypeArgument(BlockArgument argument, Type type) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(argument.getUses()));
  Type original = argument.getType();
  argument.setType(type);
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  Value rebuilt = rebuildAs(builder, argument.getLoc(), argument, original);
  for (OpOperand *use : uses)
    use->set(rebuilt);
}

static void retypeResults(FuncOp function, TypeRange types) {
  function.walk([&](ReturnOp exit) {
    OpBuilder builder(exit);
    for (auto [operand, type] : llvm::zip_equal(exit->getOpOperands(), types))
      operand.set(rebuildAs(builder, exit.getLoc(), operand.get(), type));
  });
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), types));
}

void slangir::addMissingSemantics(const EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  StringRef inputStem = "LOCATION";
  StringRef outputStem =
      function.getStage() == Stage::Fragment ? "SV_Target" : inputStem;
  SmallVector<Type> results(function.getResultTypes());
  SmallVector<Attribute> parameters;
  for (auto [source, varying] :
       llvm::zip(getSignature(function), entryPoint.varyings)) {
    if (!lacksSemantic(varying.input) && !lacksSemantic(varying.output)) {
      parameters.push_back(source.attribute);
      continue;
    }
    // An `inout` parameter has two locations, so it becomes two parameters.
    auto add = [&](const VariableLayout &variable, StringRef stem,
                   Direction direction) {
      Varying whole = complete(variable, stem);
      parameters.push_back(
          ParameterAttr::get(function.getContext(), variable.name, direction,
                             source.attribute.getNoDiff(), whole.decorations));
      return whole.type;
    };
    if (source.argument)
      retypeArgument(source.argument,
                     add(varying.input, inputStem, Direction::In));
    if (source.result)
      results[*source.result] = add(varying.output, outputStem, Direction::Out);
  }
  if (!parameters.empty())
    function.setParametersAttr(
        ArrayAttr::get(function.getContext(), parameters));
  if (lacksSemantic(entryPoint.result)) {
    Varying whole = complete(entryPoint.result, outputStem);
    results.front() = whole.type;
    function.setResultDecorationsAttr(whole.decorations);
  }
  retypeResults(function, results);
}

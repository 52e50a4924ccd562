// Declares the globals of a stage's inputs and outputs, and reads and writes
// them.

#include "StageInterface.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;
using Shape = SystemValue::Shape;

static bool isBoolean(Type type) { return type.isSignlessInteger(1); }

/// Whether one global can hold the type, perhaps as another scalar.
static bool fitsOneGlobal(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return !isa<ArrayType, StructType>(array.getElementType()) &&
           !isBoolean(array.getElementType()) && array.getSize() != 0;
  return !isa<StructType>(type);
}

void StageInterface::flatten(Leaf leaf, const VariableLayout &variable) {
  leaf.layout = variable.type;
  leaf.semanticIndex = variable.semanticIndex;
  if (const Slot *slot = variable.find(kind))
    leaf.location += slot->index;
  VaryingAttr written = variable.decorations.getVarying();
  leaf.varying.interpolation |= written.getInterpolation();
  if (written.getIndex())
    leaf.varying.index = written.getIndex();
  flatten(std::move(leaf));
}

void StageInterface::flatten(Leaf leaf) {
  const TypeLayout &layout = *leaf.layout;
  if (layout.systemValue || fitsOneGlobal(layout.type)) {
    leaves.push_back(std::move(leaf));
    return;
  }
  for (int64_t index : llvm::seq(*getElementCount(layout.type))) {
    Leaf part = leaf;
    part.path.push_back(index);
    if (layout.element) {
      part.name += "." + std::to_string(index);
      part.layout = layout.element;
      part.location += index * layout.element->count(kind);
      flatten(std::move(part));
    } else {
      part.name += "." + layout.fields[index].name.str();
      flatten(std::move(part), layout.fields[index]);
    }
  }
}

void StageInterface::add(unsigned parameter, const VariableLayout &variable,
                         StringRef name) {
  if (variable.type)
    flatten({parameter, {}, nullptr, name.str()}, variable);
}

static int64_t countScalars(Type type) {
  return getElementCount(type).value_or(1);
}

GlobalOp StageInterface::getBuiltin(const SystemValue &value,
                                    const Leaf &leaf) {
  StringRef builtin = value.builtin;
  StringRef name = value.glslName;
  if (builtin == "BaryCoordKHR" &&
      bitEnumContainsAny(leaf.varying.interpolation,
                         Interpolation::NoPerspective)) {
    builtin = "BaryCoordNoPerspKHR";
    name = "gl_BaryCoordNoPerspEXT";
  }
  GlobalOp &global = builtins[builtin];
  if (global)
    return global;

  Type type = value.getType(builder.getContext());
  if (value.shape != Shape::Plain)
    type = ArrayType::get(type, value.shape == Shape::Wrapped ? 1 : 0);
  if (builtin == "FragDepth") {
    EntryPointAttr::Values modes = function.getEntryPoint().getValues();
    modes.depthReplacing =
        value.semantic.ends_with("GreaterEqual") ? DepthReplacing::Greater
        : value.semantic.ends_with("LessEqual")  ? DepthReplacing::Less
                                                 : DepthReplacing::Any;
    function.setEntryPointAttr(
        EntryPointAttr::get(builder.getContext(), modes));
  }
  return global = addGlobal(symbols, function, loc, name, getSpace(), type,
                            {.varying = {.builtin = builtin,
                                         .extension = value.glslExtension}});
}

GlobalOp StageInterface::createVarying(const Leaf &leaf) {
  Decorations decorations{.varying = leaf.varying};
  decorations.varying.location =
      IntegerExprAttr::get(builder.getContext(), leaf.location);
  const StageInfo &stage = getStageInfo(*function.getStage());
  if (!(kind == SlotKind::Output ? stage.interpolatesOutputs
                                 : stage.shadesPixels))
    decorations.varying.interpolation = Interpolation::None;
  Type type = leaf.layout->type;
  return addGlobal(symbols, function, signature[leaf.parameter].location,
                   leaf.name, getSpace(),
                   isBoolean(type) ? getUnsignedType(type.getContext()) : type,
                   decorations);
}

void StageInterface::createGlobals() {
  SmallVector<Leaf *> joined;
  for (Leaf &leaf : leaves) {
    const SystemValue *value = leaf.layout->systemValue;
    leaf.global = value ? getBuiltin(*value, leaf) : createVarying(leaf);
    if (value && value->shape == Shape::Joined)
      joined.push_back(&leaf);
  }
  llvm::sort(joined, [](const Leaf *lhs, const Leaf *rhs) {
    return std::pair(lhs->semanticIndex, lhs) <
           std::pair(rhs->semanticIndex, rhs);
  });
  for (Leaf *leaf : joined) {
    auto array = cast<ArrayType>(leaf->global.getType());
    leaf->first = array.getSize();
    leaf->global.setType(
        ArrayType::get(array.getElementType(),
                       leaf->first + countScalars(leaf->layout->type)));
  }
}

Value StageInterface::getRef(GlobalOp global, std::optional<int64_t> element) {
  Value ref = GlobalRefOp::create(builder, loc, global);
  return element ? accessPath(builder, loc, ref, PathStep(*element)) : ref;
}

static bool isPerVertex(GlobalOp global) {
  return global.getDecorations().getVarying().getPerVertex();
}

void StageInterface::makePerVertex(GlobalOp global) {
  if (isPerVertex(global))
    return;
  global.editDecorations([](Decorations &decorations) {
    decorations.varying.interpolation = Interpolation::None;
    decorations.varying.perVertex = true;
  });
  global.setType(ArrayType::get(global.getType(), 3));
}

Value StageInterface::read(const Leaf &leaf) {
  Type type = leaf.layout->type;
  const SystemValue *system = leaf.layout->systemValue;
  auto load = [&](GlobalOp global, std::optional<int64_t> element = {}) {
    return LoadOp::create(builder, loc, getRef(global, element)).getResult();
  };
  // A flat value is that of the first vertex.
  if (isPerVertex(leaf.global))
    return convert(builder, loc, load(leaf.global, 0), type);
  if (!system)
    return convert(builder, loc, load(leaf.global), type);
  if (system->shape != Shape::Plain && !isAggregate(type))
    return convert(builder, loc, load(leaf.global, leaf.first), type);
  if (system->shape != Shape::Plain) {
    SmallVector<Value> parts;
    for (int64_t index : llvm::seq(countScalars(type)))
      parts.push_back(convert(builder, loc,
                              load(leaf.global, leaf.first + index),
                              getElementTypeAt(type, 0)));
    return ConstructOp::create(builder, loc, type, parts);
  }
  Value value = load(leaf.global);
  if (const SystemValue *base = lookupSystemValue(
          system->relativeTo, system->stage, /*isOutput=*/false);
      base &&
      getTargetInfo(function->getParentOfType<ModuleOp>()).hasDrawParameters)
    value = SubOp::create(builder, loc, value, load(getBuiltin(*base, leaf)));
  return resize(builder, loc, value, type);
}

void StageInterface::readInputs() {
  builder.setInsertionPointToStart(&function.getBody().front());
  loc = function.getLoc();
  llvm::MapVector<unsigned, Value> values;
  for (const Leaf &leaf : leaves) {
    const SourceParameter &parameter = signature[leaf.parameter];
    Value part = read(leaf);
    Value &whole = values[leaf.parameter];
    if (!whole && !leaf.path.empty())
      whole = createUndef(builder, loc, parameter.type);
    whole = leaf.path.empty()
                ? part
                : InsertOp::create(builder, loc, part, whole, leaf.path);
  }
  for (auto [index, value] : values)
    signature[index].argument.replaceAllUsesWith(value);
}

void StageInterface::write(const Leaf &leaf, Value value) {
  const SystemValue *system = leaf.layout->systemValue;
  auto store = [&](Value part, std::optional<int64_t> element) {
    Value ref = getRef(leaf.global, element);
    Type type = cast<RefType>(ref.getType()).getValueType();
    StoreOp::create(builder, loc,
                    system ? resize(builder, loc, part, type)
                           : convert(builder, loc, part, type),
                    ref);
  };
  if (!system || system->shape == Shape::Plain)
    return store(value, std::nullopt);
  if (!isAggregate(value.getType()))
    return store(value, leaf.first);
  for (int64_t index : llvm::seq(countScalars(value.getType())))
    store(extractPath(builder, loc, value, PathStep(index)),
          leaf.first + index);
}

void StageInterface::writeOutputs(ReturnOp exit) {
  builder.setInsertionPoint(exit);
  loc = exit.getLoc();
  for (const Leaf &leaf : leaves) {
    Value whole = exit.getOperand(*signature[leaf.parameter].result);
    write(leaf, extractPath(builder, loc, whole, leaf.path));
  }
}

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
  bool holdsSystemValue = layout.element && layout.element->systemValue;
  if (layout.systemValue || (fitsOneGlobal(layout.type) && !holdsSystemValue)) {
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
  if (!variable.type)
    return;
  Leaf leaf{parameter, {}, nullptr, name.str()};
  VaryingRole &role = leaf.varying.role = getRole(variable.decorations);
  const RoleInfo &info = getRoleInfo(role);
  if (info.form != RoleInfo::Form::Implied)
    accessedInParts.push_back(parameter);
  if (role == VaryingRole::ControlPoint)
    leaf.count = *getPrimitiveModes(function).getVertices().getKnown();
  if (!info.isArray())
    return flatten(std::move(leaf), variable);
  if (role == VaryingRole::OutputPatch && kind == SlotKind::Output)
    role = VaryingRole::ControlPoint;
  leaf.count = *getElementCount(variable.type->type);
  VariableLayout element = variable;
  element.type = variable.type->element;
  flatten(std::move(leaf), element);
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
  GlobalOp &global = known.builtins[builtin];
  if (global)
    return global;

  Type type = value.getType(builder.getContext());
  if (value.shape != Shape::Plain)
    type = ArrayType::get(type,
                          value.shape == Shape::Joined ? 0 : value.components);
  // Of a domain shader's system values, only the factors belong to the patch.
  VaryingRole role = leaf.varying.role;
  if (role == VaryingRole::PatchConstant && value.shape != Shape::Leading)
    role = VaryingRole::None;
  if (builtin == "FragDepth") {
    EntryPointAttr::Values modes = function.getEntryPoint().getValues();
    modes.depthReplacing =
        value.semantic.ends_with("GreaterEqual") ? DepthReplacing::Greater
        : value.semantic.ends_with("LessEqual")  ? DepthReplacing::Less
                                                 : DepthReplacing::Any;
    function.setEntryPointAttr(
        EntryPointAttr::get(builder.getContext(), modes));
  }
  return global = addGlobal(symbols, function, loc, name, getSpace(),
                            leaf.getGlobalType(type),
                            {.varying = {.role = role,
                                         .builtin = builtin,
                                         .extension = value.glslExtension}});
}

GlobalOp StageInterface::getBuiltin(StringRef semantic) {
  return getBuiltin(
      *lookupSystemValue(semantic, *function.getStage(), Port::Input), {});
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
  type = leaf.getGlobalType(isBoolean(type) ? getUnsignedType(type.getContext())
                                            : type);
  auto create = [&] {
    return addGlobal(symbols, function, signature[leaf.parameter].location,
                     leaf.name, getSpace(), type, decorations);
  };
  if (!stage.writesPatches || !leaf.count)
    return create();
  GlobalOp &global = known.patches[{leaf.location, type}];
  return global ? global : global = create();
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
  DenseMap<Operation *, int64_t> sizes;
  for (Leaf *leaf : joined) {
    int64_t &size = sizes[leaf->global];
    leaf->first = std::exchange(size, size + countScalars(leaf->layout->type));
    leaf->global.setType(
        leaf->getGlobalType(ArrayType::get(builder.getF32Type(), size)));
  }
}

Value StageInterface::getRef(GlobalOp global, PathRef path) {
  return accessPath(builder, loc, GlobalRefOp::create(builder, loc, global),
                    path);
}

/// The place of one of the scalars that `leaf` has in a built-in array.
Value StageInterface::getElementRef(const Leaf &leaf, PathRef vertex,
                                    int64_t index) {
  Path path(vertex);
  path.push_back(leaf.first + index);
  return getRef(leaf.global, path);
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

Value StageInterface::read(const Leaf &leaf, PathRef vertex) {
  Type type = leaf.layout->type;
  const SystemValue *system = leaf.layout->systemValue;
  auto load = [&](Value ref) -> Value {
    return LoadOp::create(builder, loc, ref);
  };
  // A flat value is that of the first vertex.
  if (isPerVertex(leaf.global) ||
      (system && system->shape != Shape::Plain && !isAggregate(type)))
    return convert(builder, loc, load(getElementRef(leaf, vertex, 0)), type);
  if (!system)
    return convert(builder, loc, load(getRef(leaf.global, vertex)), type);
  if (system->shape != Shape::Plain) {
    SmallVector<Value> parts;
    for (int64_t index : llvm::seq(countScalars(type)))
      parts.push_back(convert(builder, loc,
                              load(getElementRef(leaf, vertex, index)),
                              getElementTypeAt(type, 0)));
    return ConstructOp::create(builder, loc, type, parts);
  }
  Value value = load(getRef(leaf.global, vertex));
  if (!system->relativeTo.empty() &&
      getTargetInfo(function->getParentOfType<ModuleOp>()).hasDrawParameters)
    value = SubOp::create(builder, loc, value,
                          load(getRef(getBuiltin(system->relativeTo))));
  return resize(builder, loc, value, type);
}

void StageInterface::readInputs() {
  builder.setInsertionPointToStart(&function.getBody().front());
  loc = function.getLoc();
  llvm::MapVector<unsigned, Value> values;
  for (const Leaf &leaf : leaves) {
    if (llvm::is_contained(accessedInParts, leaf.parameter))
      continue;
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

void StageInterface::write(const Leaf &leaf, Value value, PathRef vertex) {
  const SystemValue *system = leaf.layout->systemValue;
  auto store = [&](Value part, Value ref) {
    Type type = cast<RefType>(ref.getType()).getValueType();
    StoreOp::create(builder, loc,
                    system ? resize(builder, loc, part, type)
                           : convert(builder, loc, part, type),
                    ref);
  };
  if (!system || system->shape == Shape::Plain)
    return store(value, getRef(leaf.global, vertex));
  if (!isAggregate(value.getType()))
    return store(value, getElementRef(leaf, vertex, 0));
  for (int64_t index : llvm::seq(countScalars(value.getType()))) {
    Value part = extractPath(builder, loc, value, PathStep(index));
    store(part, getElementRef(leaf, vertex, index));
  }
}

void StageInterface::writeOutputs(ReturnOp exit, GlobalOp controlPoint) {
  builder.setInsertionPoint(exit);
  loc = exit.getLoc();
  for (const Leaf &leaf : leaves) {
    std::optional<unsigned> result = signature[leaf.parameter].result;
    if (!result)
      continue;
    Value part = extractPath(builder, loc, exit.getOperand(*result), leaf.path);
    Path vertex;
    if (leaf.count)
      vertex.push_back(
          LoadOp::create(builder, loc, getRef(controlPoint)).getResult());
    write(leaf, part, vertex);
  }
}

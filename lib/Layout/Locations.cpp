// Gives the stage inputs and outputs their locations and built-ins.
//
// Locations follow the order of declaration. A field's `vk::location` counts
// from the start of its struct. A semantic on a struct overrides those of its
// fields, which take its indices in turn.
//
// An array over vertices or primitives takes the locations of one element.
// Patch constants follow the control points, whatever the order of the
// parameters, so that a hull and a domain shader agree.

#include "Locations.h"

#include "Locator.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::varyings;

/// Far more than any device has.
static constexpr int64_t locationLimit = 1024;

InFlightDiagnostic Locator::error(Location location) {
  isValid = false;
  return emitError(location);
}

static Semantic parseSemantic(StringRef text) {
  StringRef name = text.rtrim("0123456789");
  uint16_t index = 0;
  (void)text.drop_front(name.size()).getAsInteger(10, index);
  return {name, index};
}

int64_t slangir::countVulkanLocations(Type type) {
  if (isa<ArrayType, MatrixType>(type))
    return getElementCount(type).value_or(1) *
           countVulkanLocations(getElementTypeAt(type, 0));
  auto vector = dyn_cast<VecType>(type);
  bool isWide = vector && vector.getSize() > 2 &&
                vector.getElementType().getIntOrFloatBitWidth() == 64;
  return isWide ? 2 : 1;
}

/// slangc reserves a location for each column of a matrix, but Vulkan fills one
/// for each row.
int64_t Locator::countLocations(Type type) const {
  auto matrix = dyn_cast<MatrixType>(type);
  return std::max(matrix ? matrix.getColumns() : 1,
                  usesSemantics() ? 1 : countVulkanLocations(type));
}

/// A target that matches by semantics ignores `vk::location`.
std::optional<int64_t> Locator::getWrittenLocation(DecorationsAttr decorations,
                                                   Location location) {
  auto written = decorations.getVarying().getLocation().getKnown();
  if (!written || usesSemantics())
    return std::nullopt;
  if (*written >= 0 && *written < locationLimit)
    return written;
  error(location) << "a location must be from 0 to " << locationLimit - 1;
  return 0;
}

const EntryPointLayout *varyings::findHull(const ProgramLayout &program,
                                           FuncOp function) {
  for (const EntryPointLayout &hull : program.entryPoints)
    if (auto symbol = getPrimitiveModes(hull.function).getPatchFunction();
        symbol && symbol.getAttr() == function.getSymNameAttr())
      return &hull;
  return nullptr;
}

void Locator::layOutLeaf(TypeLayout &layout, Location location) {
  Type type = layout.type;
  Type scalar = getScalarType(type);
  if (role == VaryingRole::None &&
      (!stage.hasLocations || (stage.readsPrimitives && !isOutput()))) {
    error(location) << "an " << getSide() << " of "
                    << shader::describeShader(stage.name)
                    << " needs a system-value semantic, or to be 'uniform'";
    return;
  }
  auto matrix = dyn_cast<MatrixType>(type);
  bool isOddMatrix =
      matrix && (!isa<FloatType>(scalar) || matrix.getRows() > 4 ||
                 matrix.getColumns() > 4);
  bool isBoolVector = isa<VecType>(type) && scalar.isSignlessInteger(1);
  if (!isa<IntegerType, FloatType, PointerType>(scalar) ||
      (usesSemantics() ? scalar.isF64() || scalar.isInteger(64)
                       : isOddMatrix || isBoolVector)) {
    error(location) << "a stage " << getSide() << " cannot have the type '"
                    << getDisplayName(type) << "'";
    return;
  }
  layout.usage.push_back({kind, countLocations(type)});
}

void Locator::layOutStruct(TypeLayout &layout, int64_t start, Context context) {
  auto record = cast<StructType>(layout.type);
  if (llvm::is_contained({"DifferentialPair", "CoopVec", "linalg.CoopMat"},
                         record.getName()) ||
      record.getKind() == StructKind::TaggedUnion) {
    error(context.location) << "a stage " << getSide() << " cannot have the "
                            << "type '" << getDisplayName(record) << "'";
    return;
  }
  int64_t count = 0;
  bool hasExplicit = false;
  bool hasImplicit = false;
  for (FieldAttr field : record.getFields()) {
    DecorationsAttr decorations = field.getDecorations();
    Context inner = context;
    if (LocationAttr declared = decorations.getVarying().getSourceLocation())
      inner.location = declared;
    auto location = getWrittenLocation(decorations, inner.location);
    inner.hasExplicitLocation |= location.has_value();
    int64_t offset = location.value_or(count);
    VariableLayout variable = layOut(field.getName(), field.getType(),
                                     decorations, start + offset, inner);
    if (Slot *slot = variable.find(kind)) {
      slot->index -= start;
      count = std::max(
          {count, slot->index + variable.type->count(kind), int64_t{1}});
      (location ? hasExplicit : hasImplicit) = true;
    }
    layout.fields.push_back(std::move(variable));
  }
  if (hasExplicit && hasImplicit)
    error(context.location)
        << "either all the fields of '" << getDisplayName(record)
        << "' need a 'vk::location', or none";
  if (count != 0)
    layout.usage.push_back({kind, count});
}

void Locator::layOutArray(TypeLayout &layout, int64_t start, Context context) {
  auto array = cast<ArrayType>(layout.type);
  if (!array.isSized()) {
    error(context.location) << "a stage " << getSide() << " needs a size";
    return;
  }
  // What is absent claims no semantic.
  if (array.getSize() == 0)
    context.semantic = nullptr;
  int64_t firstIndex = context.semantic ? context.semantic->index : 0;
  context.hasExplicitLocation = true;
  layout.element = layOut({}, array.getElementType(), {}, start, context).type;
  if (context.semantic)
    context.semantic->index +=
        (context.semantic->index - firstIndex) * (array.getSize() - 1);
  int64_t count = layout.element->count(kind) * array.getSize();
  if (count > locationLimit)
    error(context.location) << "'" << getDisplayName(array)
                            << "' is too large for a stage " << getSide();
  else if (count != 0)
    layout.usage.push_back({kind, count});
}

/// Direct3D knows a variable by its semantic, with an index for each vector.
void Locator::claim(Semantic semantic, Type type, Location location) {
  constexpr int64_t targetCount = 8;
  bool isTarget = semantic.name.equals_insensitive("SV_Target");
  // A fragment's other outputs are given semantics by their locations.
  if (stage.shadesPixels && isOutput() && !isTarget)
    return;
  if (isTarget && semantic.index >= targetCount)
    error(location) << getTargetName() << " has only " << targetCount
                    << " targets";
  auto matrix = dyn_cast<MatrixType>(type);
  int64_t count = matrix ? std::min(matrix.getRows(), matrix.getColumns()) : 1;
  for (int64_t offset : llvm::seq(count)) {
    std::string name =
        semantic.name.upper() + std::to_string(semantic.index + offset);
    if (!semantics.insert(name).second && isValid)
      error(location) << "in " << getTargetName() << ", two " << getSide()
                      << "s cannot have the semantic '" << name << "'";
  }
}

void Locator::occupy(int64_t start, int64_t count) {
  for (int64_t offset = 0; offset < count; ++offset)
    taken.insert(start + offset);
}

/// The slot of the result is absolute.
VariableLayout Locator::layOut(StringAttr name, Type type,
                               DecorationsAttr decorations, int64_t start,
                               Context context) {
  Semantic own = parseSemantic(decorations.getVarying().getSemantic());
  if (!context.semantic && !own.name.empty())
    context.semantic = &own;
  Semantic semantic = context.semantic ? *context.semantic : Semantic();

  TypeLayout &layout = program.types.emplace_back(TypeLayout{type});
  VariableLayout variable{name, &layout, {}, decorations};
  if (context.semantic) {
    variable.semantic =
        StringAttr::get(type.getContext(), semantic.name.upper());
    variable.semanticIndex = semantic.index;
  }
  if (semantic.name.equals_insensitive("SV_Target") &&
      !context.hasExplicitLocation && !taken.contains(semantic.index))
    start = semantic.index;

  bool isStruct = isa<StructType>(type);
  if (!isStruct && semantic.name.starts_with_insensitive("SV_") &&
      !isConditional(type, semantic.name))
    layout.systemValue = resolve(semantic.name, type, context.location);
  if (isStruct) {
    layOutStruct(layout, start, context);
  } else if (!layout.systemValue && isa<ArrayType>(type)) {
    layOutArray(layout, start, context);
  } else {
    if (!layout.systemValue && isValid)
      layOutLeaf(layout, context.location);
    if (!layout.systemValue && context.semantic && usesSemantics())
      claim(semantic, type, context.location);
    if (context.semantic)
      ++context.semantic->index;
  }

  if (int64_t count = layout.count(kind)) {
    if (!isStruct)
      occupy(start, count);
    variable.slots.push_back(
        {kind, start,
         decorations.getVarying().getIndex().getKnown().value_or(0)});
  }
  return variable;
}

VariableLayout Locator::addElement(StringAttr name, Type type,
                                   DecorationsAttr decorations,
                                   Location location) {
  if (role == VaryingRole::Indices) {
    TypeLayout &layout = program.types.emplace_back(TypeLayout{type});
    layout.systemValue =
        &getMeshIndices(getPrimitiveModes(function).getOutput());
    return {name, &layout, {}, decorations};
  }
  std::optional<int64_t> written = getWrittenLocation(decorations, location);
  while (taken.contains(next))
    ++next;
  VariableLayout variable =
      layOut(name, type, decorations, written.value_or(next),
             {location, nullptr, written.has_value()});
  if (const Slot *slot = variable.find(kind); slot && !written)
    next = std::max(next, slot->index + variable.type->count(kind));
  return variable;
}

/// A payload takes no location, but slangc's reflection counts some for it.
const TypeLayout *Locator::layOutPayload(Type type) {
  TypeLayout &layout = program.types.emplace_back(TypeLayout{type});
  int64_t count = 0;
  if (auto record = dyn_cast<StructType>(type)) {
    for (FieldAttr field : record.getFields()) {
      const TypeLayout *part = layOutPayload(field.getType());
      layout.fields.push_back(
          {field.getName(), part, {{kind, count}}, field.getDecorations()});
      count += part->count(kind);
    }
  } else if (auto array = dyn_cast<ArrayType>(type)) {
    layout.element = layOutPayload(array.getElementType());
    count = layout.element->count(kind) * getElementCount(array).value_or(0);
  } else {
    count = countLocations(type);
  }
  layout.usage.push_back({kind, std::min(count, SlotCount::unbounded)});
  return &layout;
}

VariableLayout Locator::addParameter(StringAttr name, Type type,
                                     DecorationsAttr decorations,
                                     Location location) {
  role = getRole(decorations);
  const RoleInfo &info = getRoleInfo(role);
  if (role == VaryingRole::Payload)
    return {name, layOutPayload(type), {{kind, 0}}, decorations};
  if (info.form == RoleInfo::Form::Stream)
    beginSignature(0);
  auto array = dyn_cast<ArrayType>(type);
  if (!info.isArray() || !array)
    return addElement(name, type, decorations, location);

  VariableLayout variable =
      addElement(name, array.getElementType(), decorations, location);
  TypeLayout &layout = program.types.emplace_back(TypeLayout{type});
  layout.element = std::exchange(variable.type, &layout);
  // slangc's reflection counts each vertex of a geometry shader's input.
  if (int64_t count = layout.element->count(kind))
    layout.usage.push_back({kind, count * std::max<int64_t>(info.vertices, 1)});
  return variable;
}

void Locator::beginSignature(int64_t location) {
  next = location;
  taken.clear();
  builtins.clear();
  semantics.clear();
}

LogicalResult slangir::assignLocations(ProgramLayout &program,
                                       EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  Locator inputs(program, function, SlotKind::Input);
  Locator outputs(program, function, SlotKind::Output);
  SmallVector<SourceParameter> signature = getSignature(function);
  auto getInfo = [](ParameterAttr source) -> const RoleInfo & {
    return getRoleInfo(getRole(source.getDecorations()));
  };
  auto add = [](Locator &locator, const SourceParameter &parameter) {
    ParameterAttr source = parameter.attribute;
    return locator.addParameter(source.getName(),
                                stripReference(parameter.type),
                                source.getDecorations(), parameter.location);
  };

  for (const SourceParameter &parameter : signature) {
    ParameterAttr source = parameter.attribute;
    if (!source)
      continue;
    if (source.getDirection() == Direction::Ref &&
        !getInfo(source).isOutputPlace())
      return emitError(parameter.location,
                       "an entry point cannot take a parameter by reference");
    EntryPointLayout::Varying &varying = entryPoint.varyings.emplace_back();
    if (isPatchFunction(function) &&
        getRole(source.getDecorations()) == VaryingRole::OutputPatch)
      varying.output = add(outputs, parameter);
    else if (getInfo(source).form == RoleInfo::Form::Patch)
      varying.input = add(inputs, parameter);
  }
  inputs.beginSignature(inputs.getEnd());
  const EntryPointLayout *hull = findHull(program, function);
  outputs.beginSignature(hull ? hull->outputLocations : 0);

  for (auto [parameter, varying] : llvm::zip(signature, entryPoint.varyings)) {
    const RoleInfo &info = getInfo(parameter.attribute);
    if (info.form == RoleInfo::Form::Patch ||
        isUniformParameter(function, parameter.attribute, parameter.type))
      continue;
    if (parameter.argument && !info.isOutputPlace())
      varying.input = add(inputs, parameter);
    if (parameter.result || info.isOutputPlace())
      varying.output = add(outputs, parameter);
  }
  if (signature.size() > entryPoint.varyings.size())
    entryPoint.result = outputs.addParameter({}, signature.back().type,
                                             function.getResultDecorations(),
                                             signature.back().location);
  entryPoint.outputLocations = outputs.getEnd();
  return success(inputs.isValid && outputs.isValid);
}

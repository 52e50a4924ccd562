// Gives the stage inputs and outputs their locations and built-ins.
//
// Locations follow the order of declaration. A field's `vk::location` counts
// from the start of its struct. A semantic on a struct overrides those of its
// fields, which take its indices in turn.

#include "Locations.h"

#include "ShaderDialect/Layout/SystemValues.h"
#include "ShaderDialect/Support/Capabilities.h"
#include "llvm/ADT/StringSet.h"

#include <set>

using namespace mlir;
using namespace mlir::slangir;

/// Far more than any device has.
static constexpr int64_t locationLimit = 1024;

namespace {

struct Semantic {
  StringRef name;
  int64_t index = 0;
};

/// What a variable passes on to its parts.
struct Context {
  Location location;
  /// The semantic in force, whose index each part advances.
  Semantic *semantic = nullptr;
  bool hasExplicitLocation = false;
};

/// Lays out either the inputs or the outputs of one entry point.
class Locator {
public:
  Locator(ProgramLayout &program, Stage stage, SlotKind kind)
      : program(program), stage(getStageInfo(stage)), kind(kind) {}

  VariableLayout addParameter(StringAttr name, Type type,
                              DecorationsAttr decorations, Location location);

  bool isValid = true;

private:
  VariableLayout layOut(StringAttr name, Type type, DecorationsAttr decorations,
                        int64_t start, Context context);
  void layOutStruct(TypeLayout &layout, int64_t start, Context context);
  void layOutArray(TypeLayout &layout, int64_t start, Context context);
  void layOutLeaf(TypeLayout &layout, Location location);
  const SystemValue *resolve(StringRef semantic, Type type, Location location);
  std::optional<int64_t> getWrittenLocation(DecorationsAttr decorations,
                                            Location location);
  int64_t countLocations(Type type) const;
  void claim(Semantic semantic, Type type, Location location);
  void occupy(int64_t start, int64_t count);
  InFlightDiagnostic error(Location location);

  bool isOutput() const { return kind == SlotKind::Output; }
  bool usesSemantics() const {
    return program.options.target->stageIO == shader::StageIOModel::Semantics;
  }
  StringRef getTargetName() const {
    return program.options.target->displayName;
  }
  StringRef getRole() const { return isOutput() ? "output" : "input"; }

  ProgramLayout &program;
  const StageInfo &stage;
  SlotKind kind;
  int64_t next = 0;
  std::set<int64_t> taken;
  llvm::StringSet<> builtins, semantics;
};

} // namespace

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

const SystemValue *Locator::resolve(StringRef semantic, Type type,
                                    Location location) {
  const shader::LayoutOptions &options = program.options;
  const SystemValue *value =
      lookupSystemValue(semantic, stage.stage, isOutput());
  if (!value && !isSystemValue(semantic))
    error(location) << "unknown system-value semantic '" << semantic << "'";
  else if (!value)
    error(location) << "'" << semantic << "' cannot be an " << getRole()
                    << " of a " << stage.name << " shader";
  else if (value->builtin.empty())
    return nullptr;
  else if (!value->accepts(type))
    error(location) << "'" << semantic << "' cannot have the type '"
                    << getDisplayName(type) << "'; use '"
                    << getDisplayName(value->getType(type.getContext())) << "'";
  else if (!value->shaderModel && usesSemantics())
    error(location) << getTargetName() << " has no '" << semantic << "'";
  else if (usesSemantics() && getElementCount(type) > value->components)
    error(location) << "in " << getTargetName() << ", one '" << semantic
                    << "' holds " << value->components << " numbers at most";
  else if (usesSemantics() && options.shaderModel &&
           value->shaderModel > std::max(options.shaderModel, 600U))
    error(location) << "'" << semantic << "' needs "
                    << shader::describeShaderModel(value->shaderModel)
                    << ", but the profile has "
                    << shader::describeShaderModel(options.shaderModel);
  else if (isOutput() && value->shape != SystemValue::Shape::Joined &&
           !builtins.insert(value->builtin).second)
    error(location) << "'" << semantic << "' repeats an earlier output";
  return value;
}

void Locator::layOutLeaf(TypeLayout &layout, Location location) {
  Type type = layout.type;
  Type scalar = getScalarType(type);
  if (!stage.hasLocations) {
    error(location)
        << "an " << getRole() << " of a " << stage.name
        << " shader needs a system-value semantic, or to be 'uniform'";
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
    error(location) << "a stage " << getRole() << " cannot have the type '"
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
    error(context.location) << "a stage " << getRole() << " cannot have the "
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
    error(context.location) << "a stage " << getRole() << " needs a size";
    return;
  }
  int64_t firstIndex = context.semantic ? context.semantic->index : 0;
  context.hasExplicitLocation = true;
  layout.element = layOut({}, array.getElementType(), {}, start, context).type;
  if (context.semantic)
    context.semantic->index +=
        (context.semantic->index - firstIndex) * (array.getSize() - 1);
  int64_t count = layout.element->count(kind) * array.getSize();
  if (count > locationLimit)
    error(context.location) << "'" << getDisplayName(array)
                            << "' is too large for a stage " << getRole();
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
      error(location) << "in " << getTargetName() << ", two " << getRole()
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
  if (!isStruct && semantic.name.starts_with_insensitive("SV_"))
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

VariableLayout Locator::addParameter(StringAttr name, Type type,
                                     DecorationsAttr decorations,
                                     Location location) {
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

LogicalResult slangir::assignLocations(ProgramLayout &program,
                                       EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  Locator inputs(program, *function.getStage(), SlotKind::Input);
  Locator outputs(program, *function.getStage(), SlotKind::Output);
  for (auto [source, type, location, argument, result] :
       getSignature(function)) {
    if (!source) {
      entryPoint.result = outputs.addParameter(
          {}, type, function.getResultDecorations(), location);
      continue;
    }
    if (source.getDirection() == Direction::Ref)
      return emitError(location,
                       "an entry point cannot take a parameter by reference");
    EntryPointLayout::Varying &varying = entryPoint.varyings.emplace_back();
    if (isUniformParameter(function, source, type))
      continue;
    if (argument)
      varying.input = inputs.addParameter(source.getName(), type,
                                          source.getDecorations(), location);
    if (result)
      varying.output = outputs.addParameter(source.getName(), type,
                                            source.getDecorations(), location);
  }
  return success(inputs.isValid && outputs.isValid);
}

// Finds the system value behind a semantic, and checks that the stage and the
// target allow it there.

#include "Locator.h"

#include "ShaderDialect/Support/Capabilities.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::varyings;

Port Locator::getPort() const {
  if (!isOutput())
    return getRoleInfo(role).isArray() ? Port::VertexInput : Port::Input;
  return role == VaryingRole::Primitives      ? Port::PrimitiveOutput
         : role == VaryingRole::PatchConstant ? Port::PatchOutput
                                              : Port::Output;
}

/// Goes between "cannot be" and "of a mesh shader".
static StringRef describePort(Port port, VaryingRole role) {
  static constexpr StringLiteral names[] = {
      "an input", "in a vertex that is an input", "an output",
      "among the primitives", "a patch constant"};
  return role == VaryingRole::Vertices ? "among the vertices"
         : role == VaryingRole::ControlPoint
             ? "in a control point"
             : StringRef(names[llvm::to_underlying(port)]);
}

/// How many tessellation factors Direct3D demands in `value`, if it holds any.
static std::optional<int64_t> countFactors(const SystemValue &value,
                                           PatchDomain domain) {
  static constexpr int64_t outer[] = {3, 4, 2}, inner[] = {1, 2, 0};
  if (domain == PatchDomain::None || !value.builtin.starts_with("TessLevel"))
    return std::nullopt;
  size_t index = llvm::to_underlying(domain) - 1;
  return value.builtin == "TessLevelOuter" ? outer[index] : inner[index];
}

const SystemValue *Locator::resolve(StringRef semantic, Type type,
                                    Location location) {
  const shader::LayoutOptions &options = program.options;
  const EntryPointLayout *hull = findHull(program, function);
  PatchDomain domain =
      getPrimitiveModes(hull ? hull->function : function).getDomain();
  const SystemValue *value =
      lookupSystemValue(semantic, stage.stage, getPort());
  if (!value && !isSystemValue(semantic))
    error(location) << "unknown system-value semantic '" << semantic << "'";
  else if (!value)
    error(location) << "'" << semantic << "' cannot be "
                    << describePort(getPort(), role) << " of "
                    << shader::describeShader(stage.name);
  else if (value->builtin.empty())
    return nullptr;
  else if (!value->accepts(type))
    error(location) << "'" << semantic << "' cannot have the type '"
                    << getDisplayName(type) << "'; use '"
                    << getDisplayName(value->getType(type.getContext())) << "'";
  else if (!value->shaderModel && usesSemantics())
    error(location) << getTargetName() << " has no '" << semantic << "'";
  else if (auto factors = countFactors(*value, domain);
           usesSemantics() && factors &&
           getElementCount(type).value_or(1) != factors)
    error(location) << "in " << getTargetName() << ", '" << semantic
                    << "' holds " << *factors << " for the domain '"
                    << stringifyEnum(domain) << "', not "
                    << getElementCount(type).value_or(1);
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

/// Whether `type` is the array within a `Conditional`, whose element, if it has
/// one, is the system value.
bool Locator::isConditional(Type type, StringRef semantic) const {
  const SystemValue *value =
      lookupSystemValue(semantic, stage.stage, getPort());
  return value && !value->accepts(type) && isa<ArrayType>(type) &&
         getElementCount(type).value_or(2) <= 1;
}

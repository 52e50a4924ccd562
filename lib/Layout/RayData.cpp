// Lays out the payload and the attributes of a ray-tracing entry point.
//
// Only reflection shows the slots. As in slangc, each scalar or vector takes
// one, and a matrix one for each column.

#include "RayData.h"

#include "TypeLayouts.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

struct RayDataLayouts {
  const TypeLayout &get(Type type);
  /// A variable that follows those which `outer` holds so far.
  VariableLayout append(TypeLayout &outer, StringAttr name, Type type,
                        DecorationsAttr decorations);

  ProgramLayout &program;
  SlotKind kind;
  DenseMap<Type, const TypeLayout *> known{};
};

} // namespace

VariableLayout RayDataLayouts::append(TypeLayout &outer, StringAttr name,
                                      Type type, DecorationsAttr decorations) {
  VariableLayout variable{name, &get(type), {}, decorations};
  if (int64_t count = variable.type->count(kind))
    variable.slots.push_back({kind, addUsage(outer, kind, count)});
  if (StringRef semantic = decorations.getVarying().getSemantic();
      !semantic.empty())
    variable.semantic = StringAttr::get(type.getContext(), semantic.upper());
  return variable;
}

const TypeLayout &RayDataLayouts::get(Type type) {
  if (const TypeLayout *layout = known.lookup(type))
    return *layout;
  TypeLayout &layout = program.types.emplace_back(TypeLayout{type});
  if (auto record = dyn_cast<StructType>(type)) {
    for (FieldAttr field : record.getFields())
      layout.fields.push_back(append(layout, field.getName(), field.getType(),
                                     field.getDecorations()));
  } else if (auto array = dyn_cast<ArrayType>(type)) {
    layout.element = &get(array.getElementType());
    addUsage(layout, kind,
             layout.element->count(kind) * getElementCount(array).value_or(0));
  } else {
    auto matrix = dyn_cast<MatrixType>(type);
    addUsage(layout, kind, matrix ? matrix.getColumns() : 1);
  }
  known[type] = &layout;
  return layout;
}

/// Why `stage` cannot have a parameter that is not uniform; empty if it can.
static std::string findRayParameterFault(const SourceParameter &parameter,
                                         const StageInfo &stage) {
  if (!parameter.attribute)
    return "must return 'void'";
  StringRef semantic =
      parameter.attribute.getDecorations().getVarying().getSemantic();
  if (semantic.starts_with_insensitive("SV_") &&
      !semantic.equals_insensitive("SV_RayPayload") &&
      !semantic.equals_insensitive("SV_IntersectionAttributes"))
    return ("has no '" + semantic + "'").str();
  if (parameter.attribute.getDirection() == Direction::In) {
    if (!stage.takesHitAttributes)
      return "takes no 'in' parameter unless it is 'uniform'";
  } else if (!stage.takesPayload) {
    return "takes no 'out' or 'inout' parameter";
  } else if (parameter.result) {
    return "must take its payload by reference";
  }
  if (holdsResources(stripReference(parameter.type)))
    return "cannot take a resource from another shader";
  return "";
}

LogicalResult slangir::assignRayData(ProgramLayout &program,
                                     EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  const StageInfo &stage = getStageInfo(*function.getStage());
  RayDataLayouts payload{program, stage.isCalled ? SlotKind::CallablePayload
                                                 : SlotKind::RayPayload};
  RayDataLayouts attributes{program, SlotKind::HitAttributes};
  TypeLayout all;
  for (const SourceParameter &parameter : getSignature(function)) {
    ParameterAttr source = parameter.attribute;
    EntryPointLayout::Varying &varying = entryPoint.varyings.emplace_back();
    if (source && isUniformParameter(function, source, parameter.type))
      continue;
    if (std::string fault = findRayParameterFault(parameter, stage);
        !fault.empty())
      return emitError(parameter.location)
             << "the " << stage.name << " shader '" << function.getDisplayName()
             << "' " << fault;
    varying.input =
        (isa<RefType>(parameter.type) ? payload : attributes)
            .append(all, source.getName(), stripReference(parameter.type),
                    source.getDecorations());
  }
  return success();
}

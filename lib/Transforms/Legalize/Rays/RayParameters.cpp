// Gathers what a ray-tracing entry point takes into one payload and one set of
// attributes, since no target allows more.

#include "../Editing.h"
#include "Rays.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::slangir;

Type slangir::getRayRecord(StringAttr name, ArrayRef<FieldAttr> parts,
                           const shader::TargetInfo &target) {
  MLIRContext *context = name.getContext();
  StructType record = StructType::get(name, parts);
  // Even a trace that passes nothing needs a payload.
  if (MemoryLayout(LayoutRule::Scalar, /*rowMajorByDefault=*/false)
          .getExtent(record)
          .isEmpty()) {
    SmallVector<FieldAttr> fields(parts);
    fields.push_back(FieldAttr::get(StringAttr::get(context, "unused"),
                                    getUnsignedType(context)));
    return record.withFields(fields);
  }
  bool needsStruct = target.stageIO == shader::StageIOModel::Semantics;
  if (parts.size() == 1 &&
      (!needsStruct || isa<StructType>(parts.front().getType())))
    return parts.front().getType();
  return record;
}

static Value appendParameter(FuncOp function, StringAttr name, Type type) {
  auto parameters =
      llvm::to_vector_of<Attribute>(function.getSourceParameters());
  parameters.push_back(ParameterAttr::get(
      function.getContext(), name,
      isa<RefType>(type) ? Direction::Ref : Direction::In, /*noDiff=*/true,
      /*decorations=*/nullptr));
  function.setParametersAttr(ArrayAttr::get(function.getContext(), parameters));
  (void)function.insertArgument(function.getNumArguments(), type, {},
                                function.getLoc());
  return function.getArguments().back();
}

/// Replaces the parameters that belong in `space`: the references if that is a
/// payload's, and the values if it is that of attributes.
static void gatherParameters(FuncOp function, AddressSpace space,
                             SymbolTable &symbols,
                             const shader::TargetInfo &target) {
  bool isPayload = space != AddressSpace::HitAttribute;
  SmallVector<BlockArgument> arguments;
  SmallVector<FieldAttr> parts;
  for (const SourceParameter &parameter : getSignature(function)) {
    if (!parameter.argument || isa<RefType>(parameter.type) != isPayload ||
        isUniformParameter(function, parameter.attribute, parameter.type))
      continue;
    arguments.push_back(parameter.argument);
    parts.push_back(FieldAttr::get(parameter.attribute.getName(),
                                   stripReference(parameter.type)));
  }
  bool hasSignature = target.stageIO == shader::StageIOModel::Semantics;
  if (parts.empty() && !hasSignature)
    return;

  auto builder = OpBuilder::atBlockBegin(&function.front());
  Location loc = function.getLoc();
  Type record =
      getRayRecord(builder.getStringAttr(isPayload ? "Payload" : "Attributes"),
                   parts, target);
  StringAttr name =
      parts.size() == 1
          ? parts.front().getName()
          : builder.getStringAttr(isPayload ? "payload" : "attributes");
  Value whole;
  if (hasSignature) {
    whole = appendParameter(function, name,
                            isPayload ? RefType::get(record) : record);
  } else {
    whole = GlobalRefOp::create(
        builder, loc,
        addGlobal(symbols, function, loc, name.getValue(), space, record));
    if (!isPayload)
      whole = LoadOp::create(builder, loc, whole);
  }
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    Path path;
    if (argument.getType() != whole.getType())
      path.push_back(static_cast<int64_t>(index));
    argument.replaceAllUsesWith(isPayload
                                    ? accessPath(builder, loc, whole, path)
                                    : extractPath(builder, loc, whole, path));
  }
  eraseFromSignature(function, [&](const SourceParameter &parameter) {
    return llvm::is_contained(arguments, parameter.argument);
  });
}

void slangir::lowerRayParameters(FuncOp entryPoint, SymbolTable &symbols,
                                 const shader::TargetInfo &target) {
  const StageInfo &stage = getStageInfo(*entryPoint.getStage());
  if (stage.takesPayload)
    gatherParameters(entryPoint,
                     stage.isCalled ? AddressSpace::IncomingCallableData
                                    : AddressSpace::IncomingRayPayload,
                     symbols, target);
  if (stage.takesHitAttributes)
    gatherParameters(entryPoint, AddressSpace::HitAttribute, symbols, target);
}

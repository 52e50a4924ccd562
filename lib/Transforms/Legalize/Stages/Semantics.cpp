// Makes an entry point's signature one that Direct3D accepts. Each input and
// output needs a semantic, each system value has one type, and a shader with
// conservative depth must not read the position at the pixel's centre.
//
// A field's semantic is part of its struct's type, and one struct may stand at
// several locations. So the signature gets structs of its own, and the body
// converts to and from them.

#include "Semantics.h"

#include "../Editing.h"
#include "Parts.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/SystemValues.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct Varying {
  Type type;
  DecorationsAttr decorations;
};

/// What the inputs, or the outputs, of an entry point must be.
struct Rules {
  bool isBrokenBy(const VariableLayout &variable) const;
  /// `variable` as it must be. Its location counts from `start`, and `outer`
  /// is the interpolation of the struct around it.
  Varying mend(const VariableLayout &variable, int64_t start = 0,
               Interpolation outer = Interpolation::None) const;
  bool keepsSemantic(const VariableLayout &variable) const;
  bool lacksSemantic(const TypeLayout &layout) const;
  void mendPosition(Interpolation &interpolation) const;

  bool areTargets = false;
  bool hasConservativeDepth = false;
};
} // namespace

bool Rules::keepsSemantic(const VariableLayout &variable) const {
  return variable.semantic &&
         (!areTargets || variable.semantic.getValue().starts_with("SV_"));
}

/// Whether a part of `layout` that takes a location gets no semantic from a
/// field.
bool Rules::lacksSemantic(const TypeLayout &layout) const {
  if (layout.element)
    return lacksSemantic(*layout.element);
  if (!isa<StructType>(layout.type))
    return !layout.usage.empty();
  return llvm::any_of(layout.fields, [&](const VariableLayout &field) {
    return !keepsSemantic(field) && lacksSemantic(*field.type);
  });
}

/// Whether `variable`, or a field at any depth, `matches`.
static bool holdsVariable(const VariableLayout &variable,
                          function_ref<bool(const VariableLayout &)> matches) {
  return variable.type &&
         (matches(variable) ||
          llvm::any_of(variable.type->fields, [&](const VariableLayout &field) {
            return holdsVariable(field, matches);
          }));
}

static bool isConservativeDepth(const VariableLayout &variable) {
  const SystemValue *value = variable.type->systemValue;
  return value && value->builtin == "FragDepth" &&
         value->semantic != "SV_Depth";
}

static Type getAcceptedType(const TypeLayout &layout) {
  const SystemValue *value = layout.systemValue;
  if (!value)
    return layout.type;
  Type type = value->getType(layout.type.getContext());
  Type scalar = getScalarType(type), own = getScalarType(layout.type);
  // The domain decides how many of these there are.
  if (value->shape == SystemValue::Shape::Leading)
    return isAggregate(layout.type)
               ? ArrayType::get(scalar, *getElementCount(layout.type))
               : scalar;
  if (value->builtin == "TessCoord")
    return withScalarType(layout.type, scalar);
  // Distances have two registers, and each element of an array would take one.
  if (auto array = dyn_cast<ArrayType>(layout.type))
    return array.getSize() > 2 ? VecType::get(scalar, array.getSize())
                               : layout.type;
  if (value->scalar == SystemValue::Scalar::Int ||
      value->semantic == "SV_InnerCoverage")
    return withScalarType(type, getUnsignedType(type.getContext()));
  // These may have fewer components, and either sign.
  if ((value->scalar == SystemValue::Scalar::UInt &&
       value->port == Port::Input) ||
      value->shape == SystemValue::Shape::Joined)
    return own.isInteger(32) ? layout.type
                             : withScalarType(layout.type, scalar);
  return type;
}

void Rules::mendPosition(Interpolation &interpolation) const {
  interpolation = bitEnumClear(interpolation, Interpolation::Flat);
  if (hasConservativeDepth &&
      !bitEnumContainsAny(interpolation, Interpolation::Sample))
    interpolation |= Interpolation::NoPerspective | Interpolation::Centroid;
}

bool Rules::isBrokenBy(const VariableLayout &variable) const {
  if (!variable.type)
    return false;
  Varying mended = mend(variable);
  return mended.type != variable.type->type ||
         mended.decorations != variable.decorations;
}

Varying Rules::mend(const VariableLayout &variable, int64_t start,
                    Interpolation outer) const {
  const TypeLayout &layout = *variable.type;
  MLIRContext *context = layout.type.getContext();
  if (!variable.slots.empty())
    start += variable.slots.front().index;
  Decorations decorations = variable.decorations.getValues();
  VaryingAttr::Values &varying = decorations.varying;
  varying.interpolation |= outer;
  if (!keepsSemantic(variable))
    varying.semantic = "";

  auto record = dyn_cast<StructType>(layout.type);
  if (!record) {
    if (!keepsSemantic(variable) && lacksSemantic(layout))
      varying.semantic = StringAttr::get(
          context, (areTargets ? "SV_Target" : "LOCATION") + Twine(start));
    if (layout.systemValue && layout.systemValue->builtin == "FragCoord")
      mendPosition(varying.interpolation);
    // A shader may read both kinds, and then they need different indices.
    if (layout.systemValue && layout.systemValue->builtin == "BaryCoordKHR" &&
        variable.semanticIndex == 0 &&
        bitEnumContainsAny(varying.interpolation, Interpolation::NoPerspective))
      varying.semantic = StringAttr::get(context, "SV_Barycentrics1");
    return {getAcceptedType(layout),
            DecorationsAttr::get(context, decorations)};
  }
  SmallVector<FieldAttr> fields;
  for (const VariableLayout &field : layout.fields) {
    Varying part = mend(field, start, varying.interpolation);
    fields.push_back(
        FieldAttr::get(context, field.name, part.type, part.decorations));
  }
  // The fields have taken over the struct's interpolation.
  varying.interpolation = Interpolation::None;
  return {record.withFields(fields),
          DecorationsAttr::get(context, decorations)};
}

/// Between two types that differ only as `Rules::mend` makes them.
static Value rebuildAs(OpBuilder &builder, Location loc, Value value,
                       Type type) {
  if (value.getType() == type)
    return value;
  if (mayBeNumeric(type) && mayBeNumeric(value.getType()))
    return resize(builder, loc, value, type);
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

/// The part of `ref` that has taken the place of the one at `path`. A vector of
/// one component may have become a scalar.
static Value accessMended(OpBuilder &builder, Location loc, Value ref,
                          PathRef path) {
  bool exists = getTypeAtPath(stripReference(ref.getType()), path) != nullptr;
  return accessPath(builder, loc, ref, path.drop_back(exists ? 0 : 1));
}

/// Makes the parameter a reference to a `type`.
static LogicalResult retypeAsPlace(const SourceParameter &source,
                                   const RoleInfo &info, Type type) {
  BlockArgument old = source.argument;
  Value ref = old.getOwner()->insertArgument(old.getArgNumber(),
                                             RefType::get(type), old.getLoc());
  auto read = [&](OpBuilder &builder, Location loc, PathRef path,
                  Type wanted) -> Value {
    auto load = [&](PathRef steps, Type part) {
      Value place = accessMended(builder, loc, ref, steps);
      return rebuildAs(builder, loc, LoadOp::create(builder, loc, place), part);
    };
    if (!path.empty() || info.form != RoleInfo::Form::Patch)
      return load(path, wanted);
    // A patch is no array to HLSL.
    SmallVector<Value> points;
    for (int64_t index : llvm::seq(*getElementCount(wanted)))
      points.push_back(load(PathStep(index), getElementTypeAt(wanted, 0)));
    return ConstructOp::create(builder, loc, wanted, points);
  };
  auto rewrite = [&](Operation *op, PathRef path) {
    OpBuilder builder(op);
    Value place = accessMended(builder, op->getLoc(), ref, path);
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return isa<RefType>(operand.getType())
                 ? place
                 : rebuildAs(builder, op->getLoc(), operand,
                             stripReference(place.getType()));
    });
    builder.clone(*op)->setOperands(operands);
  };
  if (!info.isOutputPlace())
    readInParts(old, read);
  else if (failed(writeInParts(source, rewrite)))
    return failure();
  old.getOwner()->eraseArgument(old.getArgNumber());
  return success();
}

/// Mends a parameter whose role the source gives, and returns its attribute.
static FailureOr<Attribute> mendSpecial(const SourceParameter &source,
                                        VariableLayout variable) {
  ParameterAttr attribute = source.attribute;
  const RoleInfo &info = getRoleInfo(getRole(attribute.getDecorations()));
  Varying mended{source.type, attribute.getDecorations()};
  if (info.isArray())
    variable.type = variable.type->element;
  if (info.form != RoleInfo::Form::Payload)
    mended = Rules().mend(variable);
  if (info.form == RoleInfo::Form::Stream &&
      !holdsType(mended.type, mayBeNumeric))
    return emitError(source.location, "the vertex of a stream cannot be empty");
  if (info.isArray())
    mended.type = ArrayType::get(mended.type,
                                 *getElementCount(stripReference(source.type)));
  if (failed(retypeAsPlace(source, info, mended.type)))
    return failure();
  return ParameterAttr::get(attribute.getContext(), attribute.getName(),
                            attribute.getDirection(), attribute.getNoDiff(),
                            mended.decorations);
}

LogicalResult slangir::mendSignature(const EntryPointLayout &entryPoint) {
  FuncOp function = entryPoint.function;
  Rules inputs, outputs{getStageInfo(*function.getStage()).shadesPixels};
  inputs.hasConservativeDepth =
      holdsVariable(entryPoint.result, isConservativeDepth) ||
      llvm::any_of(entryPoint.varyings, [](const auto &varying) {
        return holdsVariable(varying.output, isConservativeDepth);
      });
  SmallVector<Type> results(function.getResultTypes());
  SmallVector<Attribute> parameters;
  for (auto [source, varying] :
       llvm::zip(getSignature(function), entryPoint.varyings)) {
    if (getRoleInfo(getRole(source.attribute.getDecorations())).form !=
        RoleInfo::Form::Implied) {
      FailureOr<Attribute> mended = mendSpecial(
          source, varying.input.type ? varying.input : varying.output);
      if (failed(mended))
        return failure();
      parameters.push_back(*mended);
      continue;
    }
    if (!inputs.isBrokenBy(varying.input) &&
        !outputs.isBrokenBy(varying.output)) {
      parameters.push_back(source.attribute);
      continue;
    }
    // An `inout` parameter has two locations, so it becomes two parameters.
    auto add = [&](const VariableLayout &variable, const Rules &rules,
                   Direction direction) {
      Varying whole = rules.mend(variable);
      parameters.push_back(
          ParameterAttr::get(function.getContext(), variable.name, direction,
                             source.attribute.getNoDiff(), whole.decorations));
      return whole.type;
    };
    if (source.argument)
      retypeArgument(source.argument,
                     add(varying.input, inputs, Direction::In));
    if (source.result)
      results[*source.result] = add(varying.output, outputs, Direction::Out);
  }
  if (!parameters.empty())
    function.setParametersAttr(
        ArrayAttr::get(function.getContext(), parameters));
  if (outputs.isBrokenBy(entryPoint.result)) {
    Varying whole = outputs.mend(entryPoint.result);
    results.front() = whole.type;
    function.setResultDecorationsAttr(whole.decorations);
  }
  retypeResults(function, results);
  return success();
}

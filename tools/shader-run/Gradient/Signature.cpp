// Reads signatures from imported IR.

#include "Signature.h"

#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader::runtime;
using llvm::createStringError;
using llvm::Expected;
using llvm::formatv;

/// Each leaf is a statement in the generated shader.
static constexpr size_t maxLeaves = 4096;

/// The part of `whole` that `step` selects.
static Leaf descend(Leaf whole, StringRef step, StringRef differentialStep) {
  whole.path += step;
  if (whole.differentialPath)
    *whole.differentialPath += differentialStep;
  return whole;
}

static Leaf descend(const Leaf &whole, FieldAttr field) {
  DecorationsAttr decorations = field.getDecorations();
  if (decorations.getBase())
    return whole;
  StringRef member = decorations.getDerivativeMember();
  Leaf part = descend(whole, "." + field.getName().str(),
                      member.empty() ? "" : "." + member.str());
  if (member.empty())
    part.differentialPath.reset();
  return part;
}

static Leaf descend(const Leaf &whole, Type type, int64_t index) {
  if (auto record = dyn_cast<StructType>(type))
    return descend(whole, record.getFields()[index]);
  std::string step = isa<VecType>(type) ? std::string{'.', "xyzw"[index]}
                                        : formatv("[{0}]", index).str();
  return descend(whole, step, step);
}

/// Fails on a type that is not made of a fixed number of scalars.
static LogicalResult addLeaves(Type type, Leaf place,
                               std::vector<Leaf> &leaves) {
  if (type.isIntOrFloat()) {
    place.typeName = getDisplayName(type);
    place.type = {isa<FloatType>(type)     ? ScalarType::Float
                  : type.isSignedInteger() ? ScalarType::Signed
                                           : ScalarType::Unsigned,
                  llvm::divideCeil(type.getIntOrFloatBitWidth(), 8u)};
    if (place.type.isInteger())
      place.differentialPath.reset();
    leaves.push_back(std::move(place));
    return success(leaves.size() <= maxLeaves);
  }
  std::optional<int64_t> count = getElementCount(type);
  if (!count || isa<PackType>(type))
    return failure();
  for (int64_t index = 0; index < *count; ++index)
    if (failed(addLeaves(getElementTypeAt(type, index),
                         descend(place, type, index), leaves)))
      return failure();
  return success();
}

static Expected<Operand> getOperand(StringRef name, Type type,
                                    Direction direction, bool noDiff) {
  type = stripReference(type);
  Operand operand = {.name = name.str(),
                     .isInput = direction != Direction::Out,
                     .isOutput = direction != Direction::In};
  operand.typeName = getDisplayName(type);
  operand.isUniform = noDiff && direction == Direction::In &&
                      type.walk([](Type part) {
                            return isResource(part) ? WalkResult::interrupt()
                                                    : WalkResult::advance();
                          })
                          .wasInterrupted();
  if (operand.isUniform)
    return operand;
  Leaf whole;
  if (!noDiff)
    whole.differentialPath.emplace();
  if (direction == Direction::Ref ||
      failed(addLeaves(type, whole, operand.leaves)))
    return createStringError(
        "'" + name + "' is not a value made of at most " + Twine(maxLeaves) +
        " numbers; check a function that supplies it and calls this one");
  operand.isActive = llvm::any_of(operand.leaves, [](const Leaf &leaf) {
    return leaf.differentialPath.has_value();
  });
  return operand;
}

static Expected<Signature> getSignature(FuncOp function, StringRef name) {
  Differentiability modes = function.getDifferentiability();
  if (modes == Differentiability::None)
    return createStringError("'" + name + "' is not [Differentiable]");
  SmallVector<ParameterAttr> parameters = function.getSourceParameters();
  if (isa<GenericOp>(function->getParentOp()) ||
      (!parameters.empty() && parameters.front().getName() == "this"))
    return createStringError("'" + name +
                             "' is generic or a method; check a plain "
                             "function that calls it");

  Signature signature = {.name = name.str(),
                         .hasBackward = modes != Differentiability::Forward};
  for (auto [parameter, type] :
       llvm::zip_equal(parameters, function.getArgumentTypes()))
    if (llvm::Error error =
            getOperand(parameter.getName(), type, parameter.getDirection(),
                       parameter.getNoDiff())
                .moveInto(signature.parameters.emplace_back()))
      return error;
  for (Type type : function.getResultTypes())
    if (llvm::Error error = getOperand("result", type, Direction::Out,
                                       function.getNoDiffResult())
                                .moveInto(signature.result))
      return error;
  return signature;
}

Expected<std::vector<Signature>>
shader::runtime::findSignatures(StringRef text, StringRef name) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<SlangIRDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return createStringError("the imported IR is not valid");

  std::string qualifiedName = llvm::join(llvm::split(name, "::"), ".");
  SmallVector<FuncOp> overloads;
  module->walk([&](FuncOp function) {
    if (function.getSourceName() == qualifiedName && !function.getVariantOf())
      overloads.push_back(function);
  });
  if (overloads.empty())
    return createStringError("the file defines no function '" + name + "'");
  std::vector<Signature> signatures(overloads.size());
  for (auto [function, signature] : llvm::zip_equal(overloads, signatures))
    if (llvm::Error error = getSignature(function, name).moveInto(signature))
      return error;
  return signatures;
}

std::vector<NamedLeaf> Signature::getInputs() const {
  std::vector<NamedLeaf> inputs;
  for (const Operand &parameter : parameters)
    for (const Leaf &leaf : parameter.leaves)
      if (parameter.isInput)
        inputs.push_back({parameter.name + leaf.path, leaf.type,
                          leaf.differentialPath.has_value()});
  return inputs;
}

std::vector<NamedLeaf> Signature::getOutputs() const {
  std::vector<NamedLeaf> outputs;
  auto add = [&](const Operand &operand) {
    for (const Leaf &leaf : operand.leaves)
      if (operand.isOutput && leaf.differentialPath)
        outputs.push_back({operand.name + leaf.path, leaf.type, true});
  };
  llvm::for_each(parameters, add);
  if (result)
    add(*result);
  return outputs;
}

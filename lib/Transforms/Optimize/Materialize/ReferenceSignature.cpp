// The signature of a function after it leaves value form and takes references.

#include "ReferenceSignature.h"

using namespace mlir;
using namespace mlir::slangir;

ReferenceSignature::ReferenceSignature(FuncOp function) {
  MLIRContext *context = function.getContext();
  SmallVector<ParameterAttr> declared = function.getSourceParameters();
  auto isResult = [&](ParameterAttr parameter) {
    return function.getValueForm() && parameter.isCopiedOut();
  };
  unsigned returned =
      function.getNumResults() - llvm::count_if(declared, isResult);
  returnsValue = returned > 0;

  unsigned nextInput = 0;
  unsigned nextResult = returned;
  for (ParameterAttr attribute : declared) {
    Parameter &parameter = parameters.emplace_back(Parameter{attribute});
    if (isResult(attribute))
      parameter.result = nextResult++;
    if (!parameter.result || attribute.getDirection() != Direction::Out)
      parameter.input = nextInput++;
  }
  for (unsigned result = 1; result < returned; ++result)
    parameters.push_back(
        {ParameterAttr::get(context, StringAttr::get(context, "result"),
                            Direction::Out, /*noDiff=*/false,
                            /*decorations=*/nullptr),
         std::nullopt, result});

  ArrayRef<Type> results = function.getResultTypes();
  auto inputs = llvm::map_to_vector(parameters, [&](Parameter &parameter) {
    return parameter.result ? RefType::get(results[*parameter.result])
                            : function.getArgumentTypes()[*parameter.input];
  });
  type = FunctionType::get(context, inputs, results.take_front(returnsValue));
}

void ReferenceSignature::applyTo(FuncOp function) const {
  function.setValueForm(false);
  if (type == function.getFunctionType())
    return;
  function.setFunctionType(type);
  function.setParametersAttr(ArrayAttr::get(
      function.getContext(),
      llvm::map_to_vector(parameters, [](const Parameter &parameter) {
        return Attribute(parameter.attribute);
      })));
}

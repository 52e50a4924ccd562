// Takes functions to value form: `out` and `inout` parameters become results,
// and variables become values.
//
// Copy-in, copy-out differs from passing a reference if other code can see the
// place during the call, so such calls are inlined first.

#include "../Inline.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_PROMOTEPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static Type getValueType(Type ref) { return cast<RefType>(ref).getValueType(); }

/// Whether anything but a load, a store or a call uses the place `ref`.
static bool escapes(Value ref) {
  return llvm::any_of(ref.getUsers(), [](Operation *user) {
    if (auto access = dyn_cast<AccessOp>(user))
      return escapes(access);
    return !isa<LoadOp, StoreOp, CallOp>(user);
  });
}

/// Whether `root` is a `__ref` parameter of an entry point, such as the
/// vertices of a mesh, which other invocations write too.
static bool isSharedOutput(Value root) {
  auto argument = dyn_cast<BlockArgument>(root);
  auto function =
      argument ? dyn_cast<FuncOp>(argument.getOwner()->getParentOp()) : nullptr;
  return function && function.getStage() && !function.getValueForm() &&
         function.getSourceParameters()[argument.getArgNumber()]
                 .getDirection() == Direction::Ref;
}

/// Whether `call` would behave differently on copies of its arguments.
static bool needsReferences(CallOp call, FuncOp callee) {
  SmallVector<ParameterAttr> parameters = callee.getSourceParameters();
  SmallPtrSet<Value, 4> roots;
  for (auto [index, argument] : llvm::enumerate(call.getArguments())) {
    if (!isa<RefType>(argument.getType()))
      continue;
    if (getAddressSpace(argument) != AddressSpace::Function ||
        isSharedOutput(getRootRef(argument)) ||
        !roots.insert(getRootRef(argument)).second ||
        !parameters[index].isCopiedOut() ||
        escapes(callee.getArgument(index)) ||
        findLateSize(getValueType(argument.getType())))
      return true;
  }
  return false;
}

static FunctionType getValueFormType(FuncOp function) {
  SmallVector<Type> inputs;
  SmallVector<Type> results(function.getResultTypes());
  for (auto [parameter, type] :
       llvm::zip(function.getSourceParameters(), function.getArgumentTypes())) {
    if (parameter.isCopiedOut())
      results.push_back(getValueType(type));
    if (parameter.getDirection() != Direction::Out)
      inputs.push_back(parameter.isCopiedOut() ? getValueType(type) : type);
  }
  return FunctionType::get(function.getContext(), inputs, results);
}

static void convertCall(CallOp call, FuncOp callee) {
  OpBuilder builder(call);
  Location loc = withoutValueNames(call.getLoc());
  SmallVector<Value> inputs;
  SmallVector<Value> outputs;
  for (auto [parameter, argument] :
       llvm::zip(callee.getSourceParameters(), call.getArguments())) {
    if (!parameter.isCopiedOut()) {
      inputs.push_back(argument);
      continue;
    }
    outputs.push_back(argument);
    if (parameter.getDirection() == Direction::InOut)
      inputs.push_back(LoadOp::create(builder, loc, argument));
  }
  if (outputs.empty())
    return;
  call->setOperands(inputs);
  Operation *converted =
      appendResults(call, llvm::map_to_vector(outputs, [](Value output) {
                      return getValueType(output.getType());
                    }));
  builder.setInsertionPointAfter(converted);
  for (auto [result, output] :
       llvm::zip(converted->getResults().take_back(outputs.size()), outputs))
    StoreOp::create(builder, loc, result, output);
}

/// Gives each `out` and `inout` parameter a variable, and returns those.
static SmallVector<Value> convertParameters(FuncOp function) {
  Block &entry = function.front();
  auto builder = OpBuilder::atBlockBegin(&entry);
  SmallVector<Value> outputs;
  BitVector erased(entry.getNumArguments());
  for (auto [parameter, argument] :
       llvm::zip(function.getSourceParameters(), entry.getArguments())) {
    if (!parameter.isCopiedOut())
      continue;
    Location loc = argument.getLoc();
    outputs.push_back(VarOp::create(builder, loc, argument.getType()));
    argument.replaceAllUsesWith(outputs.back());
    argument.setType(getValueType(argument.getType()));
    if (parameter.getDirection() == Direction::Out)
      erased.set(argument.getArgNumber());
    else
      StoreOp::create(builder, loc, argument, outputs.back());
  }
  entry.eraseArguments(erased);
  return outputs;
}

/// Makes falling off the end return an undefined value, instead of being
/// undefined behaviour. The `out` parameters are still written.
static void replaceMissingReturn(Operation *end, FuncOp function) {
  OpBuilder builder(end);
  auto values = llvm::map_to_vector(function.getResultTypes(), [&](Type type) {
    return createUndef(builder, end->getLoc(), type);
  });
  ReturnOp::create(builder, end->getLoc(), values);
  end->erase();
}

static void convertBody(FuncOp function, SymbolTable &symbols) {
  SmallVector<Value> outputs;
  if (!function.getValueForm())
    outputs = convertParameters(function);
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op)) {
      auto callee = call.lookupCallee(symbols);
      if (!callee.getValueForm())
        convertCall(call, callee);
    } else if (isa<ReturnOp>(op)) {
      OpBuilder builder(op);
      for (Value output : outputs)
        appendOperands(
            op, LoadOp::create(builder, op->getLoc(), output)->getResults());
    }
  });
  promoteVariables(function);
}

/// Autodiff needs SSA values, and an array of run-time size stays in memory.
static LogicalResult verifyNoLateSizes(FuncOp function) {
  auto check = [](VarOp var) -> WalkResult {
    if (!findLateSize(var.getType().getValueType()))
      return success();
    return emitError(var.getLoc(),
                     "a differentiable function cannot have an array whose "
                     "size is a specialization constant");
  };
  return failure(function.walk(check).wasInterrupted());
}

/// Inlines the calls that need references. `functions` has callees first.
static LogicalResult inlineSharingCalls(ArrayRef<FuncOp> functions,
                                        SymbolTable &symbols, bool keepsRules) {
  // A function that ends the shader never copies its results out.
  DenseSet<Operation *> endingShader;
  auto policy = [&](CallOp call, FuncOp callee) {
    bool stays =
        callee.getValueForm() ||
        !(endingShader.contains(callee) || needsReferences(call, callee)) ||
        (keepsRules && callee.hasDerivativeRules());
    return stays ? InlineAction::Keep : InlineAction::Copy;
  };
  uint64_t growth = 0;
  for (FuncOp function : functions) {
    function.walk([&](Operation *op) {
      auto call = endingShader.empty() ? nullptr : dyn_cast<CallOp>(op);
      auto ray = dyn_cast<RayOp>(op);
      if ((ray && ray.getInfo().endsShader) ||
          (call && endingShader.contains(call.lookupCallee(symbols))))
        endingShader.insert(function);
      if (auto end = dyn_cast<UnreachableOp>(op); end && end.getMissingReturn())
        replaceMissingReturn(end, function);
    });
    FailureOr<uint64_t> added = inlineCalls(function, symbols, policy);
    if (failed(added) || failed(checkModuleGrowth(function, growth += *added)))
      return failure();
  }
  return success();
}

/// A payload stays a reference, because the shader may end at any point.
static void keepPayloadInPlace(FuncOp function) {
  std::optional<Stage> stage = function.getStage();
  if (!stage || !getStageInfo(*stage).takesPayload || function.getValueForm())
    return;
  auto parameters = llvm::map_to_vector(
      function.getSourceParameters(), [](ParameterAttr source) -> Attribute {
        return ParameterAttr::get(source.getContext(), source.getName(),
                                  source.isCopiedOut() ? Direction::Ref
                                                       : source.getDirection(),
                                  source.getNoDiff(), source.getDecorations());
      });
  function.setParametersAttr(ArrayAttr::get(function.getContext(), parameters));
}

static LogicalResult promote(ModuleOp module) {
  if (auto generics = module.getOps<GenericOp>(); !generics.empty())
    return (*generics.begin())
        .emitError("slangir-promote requires specialized functions");
  SymbolTable symbols(module);
  CallGraph graph(module, symbols);
  if (failed(graph.verifyAcyclic()))
    return failure();
  SmallVector<FuncOp> functions = graph.getDefinitions();
  bool keepsRules = awaitsAutodiff(module);
  if (failed(inlineSharingCalls(functions, symbols, keepsRules)))
    return failure();
  for (FuncOp function : functions) {
    keepPayloadInPlace(function);
    convertBody(function, symbols);
    if (keepsRules && function.getDifferentiabilityAttr() &&
        failed(verifyNoLateSizes(function)))
      return failure();
  }
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!function.getValueForm())
      function.setFunctionType(getValueFormType(function));
    function.setValueForm(true);
  }
  return success();
}

namespace {
struct Promote : slangir::impl::PromotePassBase<Promote> {
  void runOnOperation() override {
    if (failed(promote(getOperation())))
      signalPassFailure();
  }
};
} // namespace

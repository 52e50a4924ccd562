// The pass that converts to the spirv dialect, and its walk over the module.

#include "Converter.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"

#include "llvm/ADT/TypeSwitch.h"

#include "mlir/IR/Iterators.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CONVERTTOSPIRVPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;

SmallVector<Value, 4> Converter::get(ValueRange range) const {
  return llvm::map_to_vector<4>(range, [&](Value value) { return get(value); });
}

Value Converter::refuse(Operation *op, const Twine &message) {
  emitError(op->getLoc(), message);
  failedAnOp = true;
  if (op->getNumResults() == 0)
    return {};
  return b.constant(getType(op->getResult(0)), nullptr);
}

StringAttr Converter::createSymbol(StringRef name) {
  unsigned count = symbolCounts[name]++;
  return count ? createSymbol((name + "#" + Twine(count)).str())
               : b.getStringAttr(name);
}

Value Converter::convertOp(Operation *op) {
  auto by = [&](const ByScalar &names) {
    return [this, names](Operation *op) { return convertOperator(op, names); };
  };
  return TypeSwitch<Operation *, Value>(op)
      .Case<MulOp>(by({"FMul", "IMul", "IMul"}))
      .Case<AddOp>(by({"FAdd", "IAdd", "IAdd"}))
      .Case<SubOp>(by({"FSub", "ISub", "ISub"}))
      .Case<DivOp>(by({"FDiv", "SDiv", "UDiv"}))
      .Case<RemOp>(by({"FRem", "", "UMod"}))
      .Case<NegOp>(by({"FNegate", "SNegate", "SNegate"}))
      .Case<NotOp>(by({"", "Not", "Not", "LogicalNot"}))
      .Case<AndOp>(by({"", "BitwiseAnd", "BitwiseAnd", "LogicalAnd"}))
      .Case<OrOp>(by({"", "BitwiseOr", "BitwiseOr", "LogicalOr"}))
      .Case<XorOp>(by({"", "BitwiseXor", "BitwiseXor", "LogicalNotEqual"}))
      .Case<ShlOp>(by({"", "ShiftLeftLogical", "ShiftLeftLogical"}))
      .Case<ShrOp>(by({"", "ShiftRightArithmetic", "ShiftRightLogical"}))
      .Case<ConstantOp, ExtractOp, ConstructOp, SplatOp, IntrinsicOp, LoadOp,
            StoreOp, AccessOp, CompareOp, SelectOp, CastOp, BitcastOp, InsertOp,
            SwizzleOp, IfOp, SwitchOp, LoopOp, YieldOp, BreakOp, ContinueOp,
            ReturnOp, UnreachableOp, DiscardOp, CallOp, VarOp, GlobalRefOp,
            AtomicOp, DerefOp, BufferRefOp, BufferLengthOp, NonUniformOp,
            PrintfOp, RayOp, AbortOp, AssemblyOp, TextureSampleOp,
            TextureGatherOp, TextureLevelOp, TextureLoadOp, TextureStoreOp,
            TexelRefOp, TextureSizeOp, TextureCountOp>(
          [&](auto typed) { return convert(typed); })
      .Case([](PreludeOp) { return Value(); })
      .Default([&](Operation *) {
        return refuse(op, "code in a target's own language cannot become "
                          "SPIR-V; add a case for 'spirv'");
      });
}

void Converter::convertBlock(Block &block) {
  for (Operation &op : block) {
    b.setLoc(op.getLoc());
    function->needsNeighbours |= needsNeighbours(&op);
    if (Value result = convertOp(&op))
      values[op.getResult(0)] = result;
    if (isPrecise(&op) && op.getNumResults() == 1 && !isa<VarOp>(op))
      get(op.getResult(0))
          .getDefiningOp()
          ->setAttr("no_contraction", b.getUnitAttr());
    // A `discard` may end the block early.
    if (b.getBlock()->mightHaveTerminator()) {
      hasDroppedCode |= &op != &block.back();
      return;
    }
  }
}

void Converter::convertFunction(FuncOp op) {
  b.setLoc(op.getLoc());
  function = &functions[op.getSymNameAttr()];
  auto type = b.getFunctionType(types.get(op.getArgumentTypes()),
                                types.get(op.getResultTypes()));
  auto locs = llvm::map_to_vector(
      op.getArguments(), [](Value argument) { return argument.getLoc(); });
  Operation *converted = b.addFunction(function->symbol, type, locs,
                                       op.getInlining() == Inlining::Never
                                           ? spirv::FunctionControl::DontInline
                                           : spirv::FunctionControl::None);
  if (function->symbol != op.getDisplayName())
    converted->setAttr(spirv::extras::debugNameAttrName,
                       b.getStringAttr(op.getDisplayName()));
  function->body = b.getBlock();
  values.clear();
  for (auto [from, to] :
       llvm::zip(op.getArguments(), b.getBlock()->getArguments()))
    values[from] = to;
  convertBlock(op.getBody().front());
}

LogicalResult Converter::run(ArrayRef<GlobalOp> globalOps,
                             ArrayRef<FuncOp> functionOps) {
  auto entryPoints = llvm::filter_to_vector(
      functionOps, [](FuncOp op) { return op.getStage().has_value(); });
  hasSeveralEntryPoints = entryPoints.size() > 1;
  // An entry point's symbol is its name, so it has the first choice.
  bool isMain = entryPoints.size() == 1 && !options.keepEntryPointName;
  for (FuncOp op : entryPoints) {
    functions[op.getSymNameAttr()].symbol =
        createSymbol(isMain ? "main" : op.getDisplayName());
    // A stage's capability may be all that its built-ins need.
    b.requirements.addExecutionModel(*spirv::symbolizeExecutionModel(
        getStageInfo(*op.getStage()).executionModel));
  }
  // A specialization constant precedes the arrays that it sizes.
  for (bool constants : {true, false})
    for (GlobalOp op : globalOps)
      if ((op.getSpace() == AddressSpace::SpecializationConstant) == constants)
        convertGlobal(op);
  for (FuncOp op : functionOps)
    if (!op.getStage())
      functions[op.getSymNameAttr()].symbol = createSymbol(op.getDisplayName());

  for (FuncOp op : functionOps)
    convertFunction(op);
  for (FuncOp op : entryPoints)
    addEntryPoint(op);
  if (entryPoints.empty())
    b.requirements.add(spirv::Capability::Linkage);
  if (options.vulkanMemoryModel)
    b.requirements.add(spirv::Capability::VulkanMemoryModel);
  b.finishModule();
  if (hasDroppedCode && !entryPoints.empty())
    eraseUnreached();
  return failure(failedAnOp);
}

namespace {

struct ConvertToSPIRVPass
    : slangir::impl::ConvertToSPIRVPassBase<ConvertToSPIRVPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    spirv::extras::registerDialect(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    std::optional<spirv::Version> version =
        spirv::symbolizeVersion(minorVersion);
    if (!version) {
      module.emitError("there is no SPIR-V 1.") << minorVersion.getValue();
      return signalPassFailure();
    }
    if (resourceHeapStride != 0 && unifiedHeapStride) {
      emitError(module.getLoc(),
                "a heap's stride cannot be both given and unified");
      return signalPassFailure();
    }
    if (failed(verifyLegalForm(module, shader::Target::SPIRV)))
      return signalPassFailure();

    auto globals = llvm::to_vector(module.getOps<GlobalOp>());
    auto functions = llvm::to_vector(module.getOps<FuncOp>());
    ConvertToSPIRVPassOptions options{
        minorVersion,      keepEntryPointName, demote,
        vulkanMemoryModel, resourceHeapStride, samplerHeapStride,
        unifiedHeapStride};
    if (failed(Converter(module.getLoc(), module.getBody(), *version, options)
                   .run(globals, functions)))
      return signalPassFailure();
    // From the inside out, since erasing an op visits all that is within it.
    for (FuncOp function : functions)
      function.walk<WalkOrder::PostOrder, ReverseIterator>(
          [](Operation *op) { op->erase(); });
    for (GlobalOp global : globals)
      global.erase();
    module->setDiscardableAttrs(DictionaryAttr::get(&getContext()));
    setFormatVersion(module);
  }
};

} // namespace

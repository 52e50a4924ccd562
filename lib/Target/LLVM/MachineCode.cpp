// Translates the LLVM dialect to LLVM IR, optimizes that, and generates code.

#include "ShaderDialect/Target/LLVM.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

#include <mutex>

using namespace mlir;
using namespace shader;

// A program that is linked with DeferConstructors.ld defines these.
using Constructor = void (*)();
extern "C" [[gnu::weak]] const Constructor shaderDeferredConstructorsBegin[];
extern "C" [[gnu::weak]] const Constructor shaderDeferredConstructorsEnd[];

static void initializeLLVM() {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    for (Constructor construct : ArrayRef(shaderDeferredConstructorsBegin,
                                          shaderDeferredConstructorsEnd))
      construct();
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
}

void shader::registerLLVMDialect(DialectRegistry &registry) {
  registry.insert(TypeID::get<LLVM::LLVMDialect>(),
                  LLVM::LLVMDialect::getDialectNamespace(),
                  [](MLIRContext *context) {
                    initializeLLVM();
                    return context->getOrLoadDialect<LLVM::LLVMDialect>();
                  });
}

Processor Processor::getGPU(StringRef chip) {
  // PTX 7.7 is the first in which a function can read a kernel's parameters. A
  // later chip has a later least version, which LLVM knows.
  unsigned number = 0;
  bool isEarly = !chip.drop_front(3).getAsInteger(10, number) && number < 89;
  return {"nvptx64-nvidia-cuda", chip.str(), isEarly ? "+ptx77" : ""};
}

Processor Processor::getCPU(StringRef name) {
  initializeLLVM();
  if (!name.empty())
    return {llvm::sys::getProcessTriple(), name.str(), ""};
  // A virtual machine may lack features that its chip's name implies.
  static const Processor host = [] {
    llvm::SubtargetFeatures features;
    for (const auto &[feature, isPresent] : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature, isPresent);
    return Processor{llvm::sys::getProcessTriple(),
                     llvm::sys::getHostCPUName().str(), features.getString()};
  }();
  return host;
}

/// Null if LLVM does not know the processor.
static const llvm::Target *findTarget(const Processor &processor) {
  initializeLLVM();
  std::string error;
  llvm::Triple triple(processor.triple);
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  std::unique_ptr<llvm::MCSubtargetInfo> info(
      target ? target->createMCSubtargetInfo(triple, "", "") : nullptr);
  return info && info->isCPUStringValid(processor.name) ? target : nullptr;
}

unsigned Processor::getVectorLanes() const {
  llvm::Triple parsed(triple);
  const llvm::Target *target = findTarget(*this);
  std::unique_ptr<llvm::MCSubtargetInfo> info(
      target ? target->createMCSubtargetInfo(parsed, name, features) : nullptr);
  return info && parsed.isX86() && info->checkFeatures("+avx512f") ? 16 : 8;
}

static llvm::Error optimize(llvm::Module &module, llvm::TargetMachine &machine,
                            StringRef pipeline) {
  if (pipeline.empty())
    return llvm::Error::success();
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    return error;
  passes.run(module, modules);
  return llvm::Error::success();
}

/// Without a handler, LLVM prints an error and ends the process.
static void collectError(const llvm::DiagnosticInfo *info, void *errors) {
  llvm::raw_string_ostream os(*static_cast<std::string *>(errors));
  llvm::DiagnosticPrinterRawOStream printer(os);
  if (info->getSeverity() == llvm::DS_Error)
    info->print(printer);
}

namespace {
/// Turns off machine sinking in one context. LLVM's flag would do so in all.
struct NoSinking : llvm::OptPassGate {
  bool isEnabled() const override { return true; }
  bool shouldRunPass(StringRef name, StringRef) const override {
    return name != "machine-sink";
  }
};
} // namespace

LogicalResult shader::writeMachineCode(ModuleOp module,
                                       const LLVMOptions &options,
                                       raw_ostream &os) {
  const Processor &processor = options.processor;
  const llvm::Target *target = findTarget(processor);
  if (!target)
    return emitError(UnknownLoc::get(module.getContext()))
           << "'" << processor.name << "' is not a processor of this target";
  llvm::TargetOptions targetOptions;
  // The runtime adds up the frames, to find a stack that is large enough.
  targetOptions.EmitStackSizeSection = !options.assembly;
  llvm::Triple triple(processor.triple);
  std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, processor.name, processor.features, targetOptions,
      llvm::Reloc::PIC_, std::nullopt, llvm::CodeGenOptLevel::Less));

  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());
  module->setAttr(
      LLVM::LLVMDialect::getDataLayoutAttrName(),
      StringAttr::get(module.getContext(),
                      machine->createDataLayout().getStringRepresentation()));
  NoSinking noSinking;
  llvm::LLVMContext context;
  if (!options.sinks)
    context.setOptPassGate(noSinking);
  context.setDiscardValueNames(true);
  std::string errors;
  context.setDiagnosticHandlerCallBack(collectError, &errors);
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(module, context, "shader");
  if (!translated)
    return failure();
  translated->setTargetTriple(triple);
  if (llvm::Error error = optimize(*translated, *machine, options.passes))
    return emitError(module.getLoc(), toString(std::move(error)));

  SmallString<0> code;
  llvm::raw_svector_ostream stream(code);
  llvm::legacy::PassManager generator;
  if (machine->addPassesToEmitFile(generator, stream, nullptr,
                                   options.assembly
                                       ? llvm::CodeGenFileType::AssemblyFile
                                       : llvm::CodeGenFileType::ObjectFile))
    return emitError(module.getLoc(), "LLVM cannot write this kind of file");
  generator.run(*translated);
  if (!errors.empty())
    return emitError(module.getLoc(), errors);
  os << code;
  return success();
}

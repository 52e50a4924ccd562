// Builds a CUDA kernel's interface, and reads its threads' coordinates.

#include "Kernel.h"

#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

namespace {
/// As LLVM numbers them for NVPTX.
enum PTXSpace : uint8_t {
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstantSpace = 4,
  LocalSpace = 5
};
} // namespace

static constexpr StringLiteral parametersName = "SLANG_globalParams";
static constexpr uint64_t mostSharedBytes = 48 << 10;
static constexpr uint64_t mostConstantBytes = 64 << 10;

/// Tensor cores need the whole warp, also where the compiler chose them.
static bool multipliesMatrices(FuncOp entryPoint) {
  return containsOp<IntrinsicOp>(entryPoint, [](IntrinsicOp op) {
    return op.getIntrinsic() == Intrinsic::waveMatrixMultiplyAdd;
  });
}

PTXConverter::PTXConverter(Output &output, FuncOp entryPoint,
                           const SubgroupShape &workgroup)
    : Converter(output, entryPoint,
                {.subgroup = {workgroup.threads, warpSize},
                 .globalSpace = GlobalSpace,
                 .stackSpace = LocalSpace,
                 .atomicScope = "device"}),
      usesWaves(hasWaveOps(entryPoint->getParentOp())),
      reconverges(needsReconvergence(entryPoint->getParentOp()) ||
                  multipliesMatrices(entryPoint)) {}

void PTXConverter::configure(LLVM::LLVMFuncOp function) {
  function.setConvergent(true);
  // As on the other targets; keeping denormals slows the approximations.
  if (!output.options.precise)
    function.setDenormalFpMathF32("preserve-sign,preserve-sign");
}

void PTXConverter::buildKernel() {
  if (auto size = entryPoint.getEntryPoint().getWaveSize().getKnown();
      size && *size != warpSize)
    fail(entryPoint, "a wave size other than 32");
  bool takesBlock = output.options.takesLaunchBlock;
  bool takesAddress =
      takesBlock && getLaunchBlockSize() > shader::largestBlockByValue;
  SmallVector<Extent> extents;
  if (takesBlock)
    extents.push_back({getLaunchBlockSize(), shader::launchBlockAlignment});
  SmallVector<Place> parameters;
  if (!takesBlock)
    for (FieldAttr field : getEntryParameters().getFields()) {
      Place &place = parameters.emplace_back(
          getParameterPlace(nullptr, field.getType(), field.getDecorations()));
      if (Extent extent = place.layout->getExtent(place.type, place.rowMajor);
          extent.size != 0)
        extents.push_back(extent);
    }

  // slangc renames `main`, which C++ reserves.
  StringRef name = entryPoint.getDisplayName();
  if (!llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    fail(entryPoint, "a kernel name that is not plain ASCII");
  LLVM::LLVMFuncOp kernel =
      output.addFunction(name == "main" ? "main_0" : name, nullptr,
                         SmallVector<Type>(extents.size(), b.getPointerType()),
                         /*internal=*/false);
  kernel.setCConv(LLVM::CConv::PTX_Kernel);
  for (auto [index, extent] : llvm::enumerate(extents)) {
    if (takesAddress)
      break;
    kernel.setArgAttr(
        index, LLVM::LLVMDialect::getByValAttrName(),
        TypeAttr::get(LLVM::LLVMArrayType::get(b.getI8Type(), extent.size)));
    kernel.setArgAttr(
        index, LLVM::LLVMDialect::getAlignAttrName(),
        b.getI64IntegerAttr(static_cast<int64_t>(extent.alignment)));
    // LLVM then reads it in place, and makes no copy for each thread.
    for (StringRef promise : {LLVM::LLVMDialect::getReadonlyAttrName(),
                              LLVM::LLVMDialect::getNoCaptureAttrName()})
      kernel.setArgAttr(index, promise, b.getUnitAttr());
  }
  // The assembler must leave enough registers for the whole workgroup, and the
  // driver must refuse one of another shape.
  if (hasFixedSize()) {
    std::string sizes;
    llvm::raw_string_ostream(sizes)
        << llvm::interleaved(machine.subgroup.threads, ",");
    kernel.setPassthroughAttr(
        b.getArrayAttr(b.getStrArrayAttr({"nvvm.reqntid", sizes})));
  }

  startFunction(kernel);
  if (takesBlock) {
    ambient = {kernel.getArgument(0)};
    parameters = getBlockParameters();
  } else {
    unsigned next = 0;
    for (Place &place : parameters)
      place.base = place.layout->getExtent(place.type).size != 0
                       ? kernel.getArgument(next++)
                       : b.getZero(b.getPointerType());
    // The host sets it whether or not this kernel reads it.
    if (output.getLayout().getExtent(output.getParameters()).size != 0)
      getModuleParameters();
  }
  runEntryPoint(parameters);
  LLVM::ReturnOp::create(b, ValueRange());
}

Place PTXConverter::getModuleParameters() {
  if (output.options.takesLaunchBlock)
    return Converter::getModuleParameters();
  LLVM::GlobalOp variable = output.findVariable(parametersName);
  if (!variable) {
    Extent extent = output.getLayout().getExtent(output.getParameters());
    if (extent.size > mostConstantBytes)
      fail(entryPoint, "more than 64 KiB of global parameters");
    variable = output.addVariable(parametersName, extent.size, extent.alignment,
                                  ConstantSpace, /*internal=*/false);
    variable.setExternallyInitialized(true);
    variable.setValueAttr(b.getStringAttr(
        std::string(std::min(extent.size, mostConstantBytes), '\0')));
  }
  return getParameterPlace(getAddress(variable), output.getParameters(), {});
}

Value PTXConverter::getWorkgroupMemory(GlobalOp global) {
  LLVM::GlobalOp &variable = workgroupMemory[global];
  if (!variable) {
    Extent extent = getExtent(global);
    workgroupBytes =
        llvm::alignTo(workgroupBytes, extent.alignment) + extent.size;
    if (workgroupBytes > mostSharedBytes)
      fail(global, "more than 48 KiB of groupshared memory");
    variable = output.addVariable(global.getSourceName(), extent.size,
                                  extent.alignment, SharedSpace);
  }
  return getAddress(variable);
}

Value PTXConverter::readRegister(const Twine &name) {
  return b.callIntrinsic("nvvm.read.ptx.sreg." + name, b.getI32Type());
}

static char getAxisName(unsigned axis) { return "xyz"[axis]; }

/// The caller of a kernel from slangc chooses the workgroup's size, whatever
/// the source says. Wave operations rely on that size.
bool PTXConverter::hasFixedSize() const {
  return output.options.takesLaunchBlock || usesWaves ||
         entryPoint->hasAttr(exactSizeAttrName);
}

bool PTXConverter::hasAmpere() const {
  return StringRef(output.options.processor).compare_numeric("sm_80") >= 0;
}

Value PTXConverter::getGroupSize(unsigned axis) {
  return hasFixedSize() ? b.getInt32(machine.subgroup.threads[axis])
                        : readRegister("ntid." + Twine(getAxisName(axis)));
}

Value PTXConverter::getGroupID(unsigned axis) {
  return readRegister("ctaid." + Twine(getAxisName(axis)));
}

Value PTXConverter::getGroupCount(unsigned axis) {
  return readRegister("nctaid." + Twine(getAxisName(axis)));
}

Value PTXConverter::getThreadID(unsigned axis) {
  if (hasFixedSize() && machine.subgroup.threads[axis] == 1)
    return b.getInt32(0);
  return readRegister("tid." + Twine(getAxisName(axis)));
}

Value PTXConverter::getDispatchID(unsigned axis) {
  Value group = getGroupID(axis);
  Value first = b.multiply(group, getGroupSize(axis));
  return b.add(first, getThreadID(axis));
}

Value PTXConverter::getThreadIndex() {
  Value index = getThreadID(2);
  for (unsigned axis : {1, 0}) {
    index = b.multiply(index, getGroupSize(axis));
    index = b.add(index, getThreadID(axis));
  }
  return index;
}

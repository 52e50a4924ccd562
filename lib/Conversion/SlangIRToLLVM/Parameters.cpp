// Finds what a kernel is given: its parameters and its system values.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

Place KernelConverter::getParameterPlace(Value address, Type type,
                                         DecorationsAttr decorations) {
  MemoryLayout &layout = output.getLayout();
  Place place{type, &layout, layout.isRowMajor(decorations), address};
  place.alignment = layout.getExtent(type, place.rowMajor).alignment;
  place.isReadOnly = true;
  return place;
}

StructType KernelConverter::getEntryParameters() {
  SmallVector<FieldAttr> fields;
  for (auto [parameter, type] : llvm::zip(entryPoint.getSourceParameters(),
                                          entryPoint.getArgumentTypes()))
    fields.push_back(
        FieldAttr::get(b.getContext(), b.getStringAttr(Twine(fields.size())),
                       stripReference(type), parameter.getDecorations()));
  return StructType::get(b.getStringAttr("EntryPointParams"), fields);
}

static uint64_t getBlockPartSize(MemoryLayout &layout, Type part) {
  return llvm::alignTo(layout.getExtent(part).size,
                       shader::launchBlockAlignment);
}

uint64_t KernelConverter::getLaunchBlockSize() {
  return sizeof(shader::LaunchHeader) +
         getBlockPartSize(output.getLayout(), output.getParameters()) +
         getBlockPartSize(output.getLayout(), getEntryParameters());
}

Place KernelConverter::getModuleParameters() {
  Place place = getParameterPlace(getLaunchBlock(), output.getParameters(), {});
  place.offset = sizeof(shader::LaunchHeader);
  return place;
}

SmallVector<Place> KernelConverter::getBlockParameters() {
  Place all = getParameterPlace(getLaunchBlock(), getEntryParameters(), {});
  all.offset = static_cast<int64_t>(getLaunchBlockSize() -
                                    getBlockPartSize(*all.layout, all.type));
  return llvm::map_to_vector(
      llvm::seq(entryPoint.getNumArguments()),
      [&](unsigned index) { return getPart(all, index); });
}

Value KernelConverter::loadFromHeader(Type type, size_t offset) {
  auto load = LLVM::LoadOp::create(
      b, type, b.advance(getLaunchBlock(), static_cast<int64_t>(offset)));
  load.setInvariant(true);
  return load;
}

Value KernelConverter::getWaveIndex() {
  return b.apply<LLVM::UDivOp>(b.getProgression(getThreadIndex())->first,
                               b.getInt32(machine.subgroup.lanes));
}

Leaves KernelConverter::getBuiltin(GlobalOp global) {
  StringRef name = global.getDecorations().getVarying().getBuiltin();
  if (name == "GlobalInvocationId")
    return {getDispatchID(0), getDispatchID(1), getDispatchID(2)};
  if (name == "WorkgroupId")
    return {getGroupID(0), getGroupID(1), getGroupID(2)};
  if (name == "LocalInvocationId")
    return {getThreadID(0), getThreadID(1), getThreadID(2)};
  if (name == "LocalInvocationIndex")
    return {getThreadIndex()};
  if (name == "SubgroupId")
    return {getWaveIndex()};
  if (name == "SubgroupLocalInvocationId")
    return {getLaneIndex()};
  if (name == "SubgroupSize")
    return {b.getInt32(machine.subgroup.lanes)};
  if (name != "DeviceIndex")
    fail(global, "the input '" + global.getSourceName() + "'");
  return convertConstant(nullptr, global.getType());
}

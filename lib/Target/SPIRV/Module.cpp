// Serializes what stands at a module's top level, and writes the result.

#include "Serializer.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"
#include "ShaderDialect/Target/SPIRV.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/TypeSwitch.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.h>

using namespace mlir;
using namespace shader;
using llvm::to_underlying;
using spirv::Opcode;
namespace extras = spirv::extras;

uint32_t Serializer::getSymbolID(StringAttr symbol) {
  uint32_t id = symbols.lookup(symbol);
  if (!id)
    binary.reject("there is no symbol '" + symbol.getValue() + "'");
  return id;
}

uint32_t Serializer::defineSymbol(Operation *op, StringAttr symbol) {
  uint32_t id = getSymbolID(symbol);
  auto name = op->getAttrOfType<StringAttr>(extras::debugNameAttrName);
  binary.addName(id, name ? name : symbol);
  return id;
}

LogicalResult Serializer::addDecorations(Operation *op, uint32_t id) {
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName() != extras::debugNameAttrName &&
        attribute.getName() != extras::initialValueAttrName &&
        attribute.getName() != extras::standInLengthAttrName &&
        attribute.getName() != extras::specOperationAttrName &&
        failed(processDecoration(op->getLoc(), id, attribute)))
      return failure();
  return success();
}

LogicalResult Serializer::addGlobal(spirv::GlobalVariableOp global) {
  binary.check(universal::globals, ++globalCount);
  uint32_t id = defineSymbol(global, global.getSymNameAttr());
  Words operands{binary.getType(global.getType()), id,
                 spirv::extras::encode(global.storageClass())};
  Type pointee = cast<spirv::PointerType>(global.getType()).getPointeeType();
  if (Attribute value = global->getAttr(extras::initialValueAttrName)) {
    if (!extras::isConstantOfType(value, pointee))
      return global.emitOpError("has a value that does not fit ") << pointee;
    operands.push_back(binary.getConstant(pointee, value));
  } else if (FlatSymbolRefAttr symbol = global.getInitializerAttr()) {
    operands.push_back(getSymbolID(symbol.getAttr()));
  }
  binary.add(Section::Globals,
             extras::isUntypedPointer(global.getType())
                 ? getOpcode("UntypedVariableKHR")
                 : Opcode::OpVariable,
             operands);

  for (StringAttr name :
       {global.getBuiltInAttrName(), global.getLocationAttrName(),
        global.getDescriptorSetAttrName(), global.getBindingAttrName()})
    if (Attribute value = global->getAttr(name))
      if (failed(processDecoration(global.getLoc(), id, {name, value})))
        return failure();
  return addDecorations(global, id);
}

LogicalResult Serializer::addSpecConstant(spirv::SpecConstantOp constant) {
  uint32_t id = defineSymbol(constant, constant.getSymNameAttr());
  TypedAttr value = constant.getDefaultValue();
  if (auto operation =
          constant->getAttrOfType<ArrayAttr>(extras::specOperationAttrName)) {
    Words operands{binary.getType(value.getType()), id};
    for (auto [index, operand] : llvm::enumerate(operation)) {
      auto integer = dyn_cast<IntegerAttr>(operand);
      if (auto symbol = dyn_cast<FlatSymbolRefAttr>(operand))
        operands.push_back(getSymbolID(symbol.getAttr()));
      else if (!integer)
        return constant.emitOpError(
            "has an operand that is no integer or symbol");
      else
        operands.push_back(
            index == 0 ? integer.getValue().getLimitedValue()
                       : binary.getConstant(integer.getType(), integer));
    }
    binary.add(Section::Globals, Opcode::OpSpecConstantOp, operands);
  } else {
    binary.addSpecConstant(id, value.getType(), value);
  }
  if (auto length =
          constant->getAttrOfType<IntegerAttr>(extras::standInLengthAttrName))
    binary.replaceLength(length.getValue().getLimitedValue(), id);
  return addDecorations(constant, id);
}

LogicalResult Serializer::addLocalSize(extras::LocalSizeOp op) {
  Words operands{getSymbolID(op.getFunctionAttr().getAttr()),
                 SpvExecutionModeLocalSizeId};
  for (Attribute size : op.getSizes()) {
    if (auto symbol = dyn_cast<FlatSymbolRefAttr>(size))
      operands.push_back(getSymbolID(symbol.getAttr()));
    else if (auto integer = dyn_cast<IntegerAttr>(size))
      operands.push_back(binary.getUnsigned(
          op.getContext(), integer.getValue().getLimitedValue()));
    else
      return op.emitOpError("has a size that is no integer or symbol");
  }
  binary.add(Section::ExecutionModes, asOpcode(SpvOpExecutionModeId), operands);
  return success();
}

LogicalResult Serializer::addDeclaration(Operation *op) {
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](spirv::FuncOp function) { return addFunction(function); })
      .Case([&](spirv::GlobalVariableOp global) { return addGlobal(global); })
      .Case([&](spirv::SpecConstantOp constant) {
        return addSpecConstant(constant);
      })
      .Case([&](extras::LocalSizeOp size) { return addLocalSize(size); })
      .Case([&](extras::WordsOp words) { return addWords(words); })
      .Case([&](extras::StructNamesOp names) {
        uint32_t id = binary.getType(names.getType());
        binary.addName(id, names.getName());
        uint32_t member = 0;
        for (StringRef name : names.getMembers().getAsValueRange<StringAttr>())
          binary.add(Section::Names, Opcode::OpMemberName, {id, member++},
                     name);
        return success();
      })
      .Case([&](spirv::EntryPointOp entry) {
        Words interface;
        for (auto symbol : entry.getInterface().getAsRange<SymbolRefAttr>())
          interface.push_back(getSymbolID(symbol.getRootReference()));
        binary.add(Section::EntryPoints, Opcode::OpEntryPoint,
                   {to_underlying(entry.getExecutionModel()),
                    getSymbolID(entry.getFnAttr().getAttr())},
                   entry.getFn(), interface);
        return success();
      })
      .Case([&](spirv::ExecutionModeOp mode) {
        Words operands{getSymbolID(mode.getFnAttr().getAttr()),
                       to_underlying(mode.getExecutionMode())};
        for (APInt value : mode.getValues().getAsValueRange<IntegerAttr>())
          operands.push_back(value.getZExtValue());
        binary.addOnce(Section::ExecutionModes, Opcode::OpExecutionMode,
                       operands);
        return success();
      })
      .Case([&](extras::ExtendedModeOp op) -> LogicalResult {
        const auto *mode =
            extras::lookupEnumerant("ExecutionMode", op.getMode());
        if (!mode)
          return op.emitOpError("names an unknown mode");
        binary.addOnce(
            Section::ExecutionModes, Opcode::OpExecutionMode,
            {getSymbolID(op.getFunctionAttr().getAttr()), mode->code});
        return success();
      })
      .Default([](Operation *other) {
        return other->emitOpError("cannot be serialized outside a function");
      });
}

void Serializer::addHeader(spirv::ModuleOp module) {
  spirv::VerCapExtAttr requirements = module.getVceTripleAttr();
  SetVector<uint32_t> capabilities;
  SetVector<StringRef> extensions;
  for (spirv::Capability capability : requirements.getCapabilities())
    capabilities.insert(to_underlying(capability));
  for (spirv::Extension extension : requirements.getExtensions())
    extensions.insert(spirv::stringifyExtension(extension));
  for (auto op : module.getOps<extras::ExtendedModeOp>())
    if (const auto *mode =
            extras::lookupEnumerant("ExecutionMode", op.getMode())) {
      extensions.insert_range(mode->extensions.take_front());
      for (spirv::Capability capability : mode->capabilities.take_back())
        capabilities.insert(to_underlying(capability));
    }
  for (uint32_t capability : capabilities)
    binary.addOnce(Section::Capabilities, Opcode::OpCapability, capability);
  for (StringRef extension : extensions) {
    Words name;
    binary.appendString(name, extension);
    binary.addOnce(Section::Extensions, Opcode::OpExtension, name);
  }
  binary.add(Section::MemoryModel, Opcode::OpMemoryModel,
             {to_underlying(module.getAddressingModel()),
              to_underlying(module.getMemoryModel())});
}

FailureOr<Words> Serializer::serialize(spirv::ModuleOp module) {
  if (!module.getVceTripleAttr())
    return module.emitOpError("needs a 'requires' clause to be serialized");
  addHeader(module);
  for (auto symbol : module.getOps<SymbolOpInterface>())
    symbols[symbol.getNameAttr()] = binary.createID();
  for (Operation &op : *module.getBody()) {
    if (failed(addDeclaration(&op)))
      return failure();
    if (!binary.getRejection().empty())
      return emitError(op.getLoc(), binary.getRejection());
  }
  return binary.finish(module.getVceTripleAttr().getVersion());
}

static LogicalResult disassemble(Location loc, ArrayRef<uint32_t> words,
                                 raw_ostream &os) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &, const char *message) {
    emitError(loc, "cannot disassemble the module: ") << message;
  });
  std::string text;
  if (!tools.Disassemble(words.data(), words.size(), &text,
                         SPV_BINARY_TO_TEXT_OPTION_INDENT |
                             SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
    return failure();
  os << text;
  return success();
}

LogicalResult shader::writeSPIRV(ModuleOp module,
                                 const SPIRVOutputOptions &options,
                                 raw_ostream &os) {
  auto modules = module.getOps<spirv::ModuleOp>();
  if (!llvm::hasSingleElement(modules))
    return module.emitError("expected exactly one 'spirv.module'");
  FailureOr<Words> words =
      Serializer(options.debugInfo).serialize(*modules.begin());
  if (failed(words))
    return failure();
  if ((*modules.begin()).getOps<spirv::EntryPointOp>().empty())
    return emitError(module.getLoc(),
                     "SPIR-V needs an entry point; mark a function with "
                     "[shader(...)], or name one with -entry");
  if (options.assembly)
    return disassemble(module.getLoc(), *words, os);
  os.write(reinterpret_cast<const char *>(words->data()),
           words->size_in_bytes());
  return success();
}

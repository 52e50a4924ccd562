// Converts global variables, resources and specialization constants.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Layout/Heaps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using spirv::Capability;
using spirv::StorageClass;

static StorageClass getStorageClass(GlobalOp op) {
  switch (op.getSpace()) {
  case AddressSpace::Workgroup:
    return op.getDecorations().getVarying().getRole() == VaryingRole::Payload
               ? StorageClass::TaskPayloadWorkgroupEXT
               : StorageClass::Workgroup;
  case AddressSpace::Input:
    return StorageClass::Input;
  case AddressSpace::Output:
    return StorageClass::Output;
  case AddressSpace::RayPayload:
    return StorageClass::RayPayloadKHR;
  case AddressSpace::IncomingRayPayload:
    return StorageClass::IncomingRayPayloadKHR;
  case AddressSpace::CallableData:
    return StorageClass::CallableDataKHR;
  case AddressSpace::IncomingCallableData:
    return StorageClass::IncomingCallableDataKHR;
  case AddressSpace::HitAttribute:
    return StorageClass::HitAttributeKHR;
  case AddressSpace::HitObjectAttribute:
    return spirv::extras::hitObjectAttributeEXT;
  case AddressSpace::HitObjectAttributeNV:
    return spirv::extras::hitObjectAttributeNV;
  case AddressSpace::Uniform:
    break;
  default:
    return StorageClass::Private;
  }
  auto buffer = dyn_cast<BufferType>(getResourceOrSelf(op.getType()));
  if (!buffer)
    return StorageClass::UniformConstant;
  if (buffer.getKind() == BufferKind::Structured ||
      op.getDecorations().getResource().getTextureBuffer())
    return StorageClass::StorageBuffer;
  if (op.getDecorations().getBinding().getShaderRecord())
    return StorageClass::ShaderRecordBufferKHR;
  return op.getDecorations().getBinding().getPushConstant()
             ? StorageClass::PushConstant
             : StorageClass::Uniform;
}

/// The capability that lets a storage class hold scalars of 8 or 16 bits.
static Capability getStorageCapability(StorageClass storage, bool isByte) {
  switch (storage) {
  case StorageClass::StorageBuffer:
  case StorageClass::ShaderRecordBufferKHR:
    return isByte ? Capability::StorageBuffer8BitAccess
                  : Capability::StorageBuffer16BitAccess;
  case StorageClass::Uniform:
    return isByte ? Capability::UniformAndStorageBuffer8BitAccess
                  : Capability::StorageUniform16;
  case StorageClass::PushConstant:
    return isByte ? Capability::StoragePushConstant8
                  : Capability::StoragePushConstant16;
  case StorageClass::Input:
  case StorageClass::Output:
    return Capability::StorageInputOutput16;
  default:
    return Capability::Shader;
  }
}

static void requireStorage(Requirements &requirements, Type type,
                           StorageClass storage) {
  if (storage == StorageClass::StorageBuffer)
    requirements.add(spirv::Extension::SPV_KHR_storage_buffer_storage_class);
  type.walk<WalkOrder::PreOrder>([&](Type part) {
    if (part.isIntOrFloat() &&
        llvm::is_contained({8u, 16u}, part.getIntOrFloatBitWidth()))
      requirements.add(getStorageCapability(storage, part.isInteger(8)));
    return isa<PointerType>(part) ? WalkResult::skip() : WalkResult::advance();
  });
}

void Converter::setBuiltIn(Global &global, StringRef name, VaryingRole role) {
  const auto *builtin = spirv::extras::lookupEnumerant("BuiltIn", name);
  if (!builtin) {
    refuse(global.op, "SPIR-V has no built-in variable '" + name + "'");
    return;
  }
  global.op->setAttr("built_in", b.getStringAttr(name));
  b.requirements.addBuiltIn(*builtin, global.type.getStorageClass(),
                            /*isOfPrimitive=*/role != VaryingRole::None);
  if (global.type.getStorageClass() == StorageClass::Input) {
    global.builtIn = name;
    inputBuiltIns[name] = &global;
  }
}

static void decorateInterpolation(to_spirv::Builder &b, Operation *variable,
                                  VaryingAttr varying) {
  static constexpr std::pair<Interpolation, StringLiteral> spellings[] = {
      {Interpolation::Flat, "flat"},
      {Interpolation::NoPerspective, "no_perspective"},
      {Interpolation::Centroid, "centroid"},
      {Interpolation::Sample, "sample"}};
  for (auto [bit, name] : spellings)
    if (bitEnumContainsAny(varying.getInterpolation(), bit))
      variable->setAttr(name, b.getUnitAttr());
  if (bitEnumContainsAny(varying.getInterpolation(), Interpolation::Sample))
    b.requirements.add(Capability::SampleRateShading);
  if (varying.getPerVertex()) {
    variable->setAttr(perVertexAttrName, b.getUnitAttr());
    b.requirements.add(Capability::FragmentBarycentricKHR);
  }
}

void Converter::decorateGlobal(GlobalOp op, Global &global) {
  DecorationsAttr decorations = op.getDecorations();
  BindingAttr binding = decorations.getBinding();
  VaryingAttr varying = decorations.getVarying();
  std::pair<StringRef, IntegerExprAttr> numbers[] = {
      {"binding", binding.getIndex()},
      {"descriptor_set", binding.getSet()},
      {"location", varying.getLocation()},
      {"index", varying.getIndex()},
      {"input_attachment_index", binding.getInputAttachmentIndex()},
      {"spec_id", binding.getConstantId()}};
  for (auto [name, value] : numbers)
    if (std::optional<int64_t> number = value.getKnown())
      global.op->setAttr(name, b.getI32IntegerAttr(*number));
  if (decorations.getResource().getCoherent())
    global.op->setAttr("coherent", b.getUnitAttr());
  if (decorations.getResource().getAliased())
    global.op->setAttr("aliased", b.getUnitAttr());
  // The source may qualify other variables too, to no effect.
  if (global.type &&
      llvm::is_contained({StorageClass::Input, StorageClass::Output},
                         global.type.getStorageClass()))
    decorateInterpolation(b, global.op, varying);
  if (global.type && !varying.getBuiltin().empty())
    setBuiltIn(global, varying.getBuiltin(), varying.getRole());
  decorateRole(global, varying.getRole());

  Type resource = getResourceOrSelf(op.getType());
  if (auto buffer = dyn_cast<BufferType>(resource))
    if (global.type.getStorageClass() == StorageClass::StorageBuffer &&
        buffer.getAccess() == Access::Read)
      global.op->setAttr("non_writable", b.getUnitAttr());
  if (auto texture = dyn_cast<TextureType>(resource))
    if (texture.getAccess() == Access::Write)
      global.op->setAttr("non_readable", b.getUnitAttr());
  if (global.symbol != op.getSourceNameAttr())
    global.op->setAttr(spirv::extras::debugNameAttrName,
                       op.getSourceNameAttr());
}

static spirv::Opcode getSpecOpcode(const Derivation &derivation, Type result) {
  using enum spirv::Opcode;
  IntegerType type = derivation.operandType;
  bool isSigned = type.isSigned();
  return llvm::StringSwitch<spirv::Opcode>(derivation.operation)
      .Case("add", OpIAdd)
      .Case("mul", OpIMul)
      .Case("div", isSigned ? OpSDiv : OpUDiv)
      .Case("and", OpBitwiseAnd)
      .Case("or", OpBitwiseOr)
      .Case("xor", OpBitwiseXor)
      .Case("shl", OpShiftLeftLogical)
      .Case("shr", isSigned ? OpShiftRightArithmetic : OpShiftRightLogical)
      .Case("eq", OpIEqual)
      .Case("ne", OpINotEqual)
      .Case("lt", isSigned ? OpSLessThan : OpULessThan)
      .Case("le", isSigned ? OpSLessThanEqual : OpULessThanEqual)
      .Case("gt", isSigned ? OpSGreaterThan : OpUGreaterThan)
      .Case("ge", isSigned ? OpSGreaterThanEqual : OpUGreaterThanEqual)
      .Case("select", OpSelect)
      // A shader's constants have no `OpBitcast`, so that is a sum with zero.
      .Default(result.isInteger(type.getWidth()) ? OpIAdd : OpSConvert);
}

static ArrayAttr
getSpecOperation(const Derivation &derivation, Type result,
                 function_ref<StringAttr(StringAttr)> getSymbol) {
  mlir::Builder builder(result.getContext());
  spirv::Opcode opcode = getSpecOpcode(derivation, result);
  SmallVector<Attribute> words{
      builder.getI32IntegerAttr(static_cast<int32_t>(opcode))};
  for (Attribute operand : derivation.operands) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(operand);
    words.push_back(symbol ? FlatSymbolRefAttr::get(getSymbol(symbol.getAttr()))
                           : operand);
  }
  if (opcode == spirv::Opcode::OpIAdd && derivation.operands.size() == 1)
    words.push_back(builder.getIntegerAttr(result, 0));
  return builder.getArrayAttr(words);
}

void Converter::convertGlobal(GlobalOp op) {
  b.setLoc(op.getLoc());
  Global &global = globalStorage.emplace_back();
  globals[op.getSymNameAttr()] = &global;
  global.symbol = createSymbol(op.getSourceName());
  global.viewsHeap =
      op.getDecorations().getBinding().getSet().getKnown() == heapRegisterSpace;
  Type type = global.viewsHeap
                  ? getHeapEntryType(op)
                  : types.getForGlobal(op.getType(), op.getDecorations());
  Attribute value = op.getValueAttr();

  if (op.getSpace() == AddressSpace::SpecializationConstant) {
    std::optional<Derivation> derivation = Derivation::of(op);
    value = types.getConstant(
        value && !derivation ? value : getZeroConstant(type), type);
    global.op = b.addSpecConstant(global.symbol, cast<TypedAttr>(value));
    if (derivation)
      global.op->setAttr(
          spirv::extras::specOperationAttrName,
          getSpecOperation(*derivation, type, [&](StringAttr name) {
            return globals.lookup(name)->symbol;
          }));
    types.addSpecConstant(op.getSymNameAttr(), global.op);
  } else {
    StorageClass storage = getStorageClass(op);
    global.type = spirv::PointerType::get(type, storage);
    requireStorage(b.requirements, op.getType(), storage);
    if (global.viewsHeap)
      return;
    global.op = b.addGlobal(global.symbol, type, storage);
    if (value && !isa<UndefAttr>(value))
      global.op->setAttr(spirv::extras::initialValueAttrName,
                         types.getConstant(value, op.getType()));
  }
  decorateGlobal(op, global);
}

Value Converter::getAddress(const Global &global) {
  function->globals.insert(&global);
  return b.addressOf(global.symbol, global.type);
}

const Converter::Global &Converter::addBuiltIn(StringRef name, Type type,
                                               StorageClass storage) {
  Global &global = globalStorage.emplace_back();
  global.symbol = createSymbol(name);
  global.type = spirv::PointerType::get(type, storage);
  global.op = b.addGlobal(global.symbol, type, storage);
  global.builtIn = name;
  if (storage != StorageClass::Private)
    setBuiltIn(global, name);
  return global;
}

/// Entry points may share a function, but not a built-in variable of subgroups:
/// each may declare its own for a semantic, and only a fragment shader's is
/// flat. So each entry point copies its value to a private variable, which the
/// shared function reads.
Value Converter::getBuiltIn(StringRef name, Type type) {
  bool isCopied = hasSeveralEntryPoints && name.starts_with("Subgroup");
  const Global *&known = (isCopied ? builtInCopies : inputBuiltIns)[name];
  if (!known)
    known = &addBuiltIn(name, type,
                        isCopied ? StorageClass::Private : StorageClass::Input);
  return getAddress(*known);
}

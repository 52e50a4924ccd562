// Converts the intrinsics of SPV_KHR_cooperative_matrix and
// SPV_NV_cooperative_vector. A cooperative vector is an array in slangir, and
// has SPIR-V's own type only around one instruction.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using llvm::to_underlying;
using spirv::StorageClass;
using MatrixOperands = spirv::CooperativeMatrixOperandsKHR;

class Converter::CooperativeConverter {
public:
  CooperativeConverter(Converter &converter, IntrinsicOp op)
      : converter(converter), b(converter.b), op(op) {}

  std::optional<Value> run();

private:
  Value get(unsigned index) { return converter.get(op.getOperand(index)); }
  Type getResultType() { return converter.getType(op.getResult(0)); }
  Type getWordType() { return b.getIntegerType(32, /*isSigned=*/false); }
  uint32_t getKnown(unsigned index);
  Value getConstant(unsigned index) {
    return b.unsignedConstant(getKnown(index));
  }

  Value getLength();
  std::pair<Value, Value> copyToVariable();
  Value accessMatrix(StringRef name, Type type, ValueRange stored);
  Value multiplyMatrices();

  Value getArray();
  Value getVectorType(spirv::ArrayType type);
  Value getVector(unsigned index);
  Value multiplyVector();

  Converter &converter;
  Builder &b;
  IntrinsicOp op;
};

uint32_t Converter::CooperativeConverter::getKnown(unsigned index) {
  std::optional<int64_t> known = getConstantInteger(op.getOperand(index));
  if (!known)
    converter.refuse(op, "the formats and layouts of a cooperative operation "
                         "must be constants");
  return known.value_or(0);
}

static MatrixOperands ifSigned(Type scalar, MatrixOperands flag) {
  return scalar.isSignedInteger() ? flag : MatrixOperands::None;
}

//===----------------------------------------------------------------------===//
// Matrices
//===----------------------------------------------------------------------===//

Value Converter::CooperativeConverter::getLength() {
  Value length = b.id(getWordType());
  b.words("CooperativeMatrixLengthKHR",
          {getWordType(), length, get(0).getType()});
  return length;
}

/// A copy of the matrix, and its component at the index. Only a pointer can
/// have an index that is no literal. The op is pure, so it may have been moved
/// ahead of a test of that index.
std::pair<Value, Value> Converter::CooperativeConverter::copyToVariable() {
  Value variable = b.variable(get(0).getType());
  b.store(variable, get(0));
  Value last =
      b.op("ISub", getWordType(), {getLength(), b.unsignedConstant(1)});
  Value index = b.instruction("GL.UMin", getWordType(), {get(1), last});
  return {variable,
          converter.accessChain(variable, getElementTypeOrSelf(get(0)), index)};
}

/// The move to Vulkan's memory model adds the memory operands.
Value Converter::CooperativeConverter::accessMatrix(StringRef name, Type type,
                                                    ValueRange stored) {
  spirv::PointerType pointer = getPointerType(get(0));
  if (!llvm::is_contained({StorageClass::StorageBuffer, StorageClass::Workgroup,
                           StorageClass::PhysicalStorageBuffer},
                          pointer.getStorageClass()))
    return converter.refuse(op, "SPIR-V loads and stores a 'CoopMat' only in a "
                                "buffer or in 'groupshared' memory");
  SmallVector<Value, 4> operands{get(0)};
  llvm::append_range(operands, stored);
  operands.append({getConstant(1), get(2)});
  Value loaded = b.instruction(name, type, operands);
  if (pointer.getStorageClass() == StorageClass::PhysicalStorageBuffer) {
    Type scalar = getElementTypeOrSelf(pointer.getPointeeType());
    b.getBlock()->back().setAttr("alignment",
                                 b.literal(scalar.getIntOrFloatBitWidth() / 8));
  }
  return loaded;
}

Value Converter::CooperativeConverter::multiplyMatrices() {
  using enum spirv::CooperativeMatrixOperandsKHR;
  MatrixOperands flags =
      ifSigned(getElementTypeOrSelf(get(0)), ASigned) |
      ifSigned(getElementTypeOrSelf(get(1)), BSigned) |
      ifSigned(getElementTypeOrSelf(get(2)), CSigned) |
      ifSigned(getElementTypeOrSelf(getResultType()), ResultSigned);
  return b.instruction("CooperativeMatrixMulAddKHR", getResultType(),
                       {get(0), get(1), get(2)}, to_underlying(flags));
}

//===----------------------------------------------------------------------===//
// Vectors
//===----------------------------------------------------------------------===//

/// A pointer to the whole array whose first element is the op's memory.
Value Converter::CooperativeConverter::getArray() {
  b.requirements.add(spirv::Capability::VulkanMemoryModel);
  if (auto deref = op.getOperand(0).getDefiningOp<DerefOp>()) {
    auto words = spirv::RuntimeArrayType::get(getWordType(), /*stride=*/4);
    return b.instruction(
        "ConvertUToPtr",
        spirv::PointerType::get(words, StorageClass::PhysicalStorageBuffer),
        converter.get(deref.getPointer()));
  }
  auto element = op.getOperand(0).getDefiningOp<BufferRefOp>();
  if (!element || !element.getIndex() ||
      getConstantInteger(element.getIndex()) != 0) {
    converter.refuse(op, "the matrix or the sum of a 'CoopVec' must be in a "
                         "whole buffer, or at a device address");
    return get(0);
  }
  Value block = converter.get(element.getBuffer());
  return converter.accessChain(block, getElements(block),
                               b.unsignedConstant(0));
}

Value Converter::CooperativeConverter::getVectorType(spirv::ArrayType type) {
  return b.declare(
      "TypeCooperativeVectorNV",
      {type.getElementType(), b.constantID(type.getNumElements())});
}

Value Converter::CooperativeConverter::getVector(unsigned index) {
  auto type = cast<spirv::ArrayType>(get(index).getType());
  SmallVector<Word> words{getVectorType(type), b.id()};
  for (int32_t position : llvm::seq<int32_t>(type.getNumElements()))
    words.push_back(b.extract(get(index), position));
  b.words("CompositeConstruct", words);
  return words[1].id;
}

Value Converter::CooperativeConverter::multiplyVector() {
  auto type = cast<spirv::ArrayType>(getResultType());
  Type scalar = type.getElementType();
  MatrixOperands flags =
      ifSigned(cast<spirv::ArrayType>(get(2).getType()).getElementType(),
               MatrixOperands::BSigned) |
      ifSigned(scalar, MatrixOperands::ResultSigned);
  Value product = b.id();
  b.words("CooperativeVectorMatrixMulNV",
          {getVectorType(type), product, getVector(2), getConstant(3),
           getArray(), get(1), getConstant(4),
           b.constantID(type.getNumElements()), getConstant(5), getConstant(6),
           b.splatConstant(b.getI1Type(), getKnown(7)), get(8),
           b.literal(to_underlying(flags))});
  SmallVector<Value> components;
  for (uint32_t position : llvm::seq(type.getNumElements()))
    b.words("CompositeExtract", {scalar, components.emplace_back(b.id(scalar)),
                                 product, b.literal(position)});
  return b.op("CompositeConstruct", type, components);
}

std::optional<Value> Converter::CooperativeConverter::run() {
  switch (op.getIntrinsic()) {
  case Intrinsic::coopMatLength:
    return getLength();
  case Intrinsic::coopMatExtract:
    return b.load(copyToVariable().second);
  case Intrinsic::coopMatInsert: {
    auto [variable, component] = copyToVariable();
    b.store(component, get(2));
    return b.load(variable);
  }
  case Intrinsic::coopMatConvert:
    return converter.convertNumbers(get(0), getResultType());
  case Intrinsic::coopMatLoad:
    return accessMatrix("CooperativeMatrixLoadKHR", getResultType(), {});
  case Intrinsic::coopMatStore:
    return accessMatrix("CooperativeMatrixStoreKHR", Type(), get(3));
  case Intrinsic::coopMatMulAdd:
    return multiplyMatrices();
  case Intrinsic::coopVecMatMul:
    return multiplyVector();
  case Intrinsic::coopVecOuterProductAccumulate:
    b.words("CooperativeVectorOuterProductAccumulateNV",
            {getArray(), get(1), getVector(2), getVector(3), getConstant(4),
             getConstant(5), get(6)});
    return Value();
  case Intrinsic::coopVecReduceSumAccumulate:
    b.words("CooperativeVectorReduceSumAccumulateNV",
            {getArray(), get(1), getVector(2)});
    return Value();
  default:
    return std::nullopt;
  }
}

std::optional<Value> Converter::convertCooperative(IntrinsicOp op) {
  return CooperativeConverter(*this, op).run();
}

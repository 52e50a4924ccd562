// Encodes instructions, and declares a module's types and constants.

#include "Binary.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Support/Unicode.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/TypeRange.h"
#include "mlir/Target/SPIRV/SPIRVBinaryUtils.h"
#include "llvm/ADT/TypeSwitch.h"

#include <spirv/unified1/spirv.h>

using namespace mlir;
using namespace shader;
using llvm::to_underlying;
using spirv::Opcode;

/// Where the indices start among an instruction's operands; 0 if it has none.
static size_t getFirstIndex(Opcode opcode) {
  if (opcode == Opcode::OpAccessChain || opcode == Opcode::OpCompositeExtract)
    return 3;
  return opcode == Opcode::OpCompositeInsert ? 4 : 0;
}

void Binary::add(Words &words, Opcode opcode, ArrayRef<uint32_t> operands) {
  check(universal::operands, operands.size());
  if (size_t first = getFirstIndex(opcode); first && first < operands.size())
    check(universal::indices, operands.size() - first);
  if (!rejection.empty())
    return;
  words.push_back(spirv::getPrefixedOpcode(operands.size() + 1, opcode));
  llvm::append_range(words, operands);
}

Opcode shader::getOpcode(StringRef name) {
  return asOpcode(spirv::extras::lookupInstruction(name)->code);
}

void Binary::appendString(Words &words, StringRef bytes) {
  // A string is UTF-8, and ends at its first NUL.
  std::string text = toUTF8(bytes.split('\0').first);
  check(universal::characters, text.size());
  size_t start = words.size();
  words.append(text.size() / sizeof(uint32_t) + 1, 0);
  llvm::copy(text, reinterpret_cast<char *>(&words[start]));
}

void Binary::add(Section section, Opcode opcode, ArrayRef<uint32_t> before,
                 StringRef bytes, ArrayRef<uint32_t> after) {
  Words operands(before);
  appendString(operands, bytes);
  llvm::append_range(operands, after);
  add(section, opcode, operands);
}

void Binary::addOnce(Section section, Opcode opcode,
                     ArrayRef<uint32_t> operands) {
  Words key{to_underlying(opcode)};
  llvm::append_range(key, operands);
  if (declarations.try_emplace(std::move(key)).second)
    add(section, opcode, operands);
}

uint32_t Binary::intern(Opcode opcode, ArrayRef<uint32_t> operands,
                        size_t position) {
  Words key{to_underlying(opcode)};
  llvm::append_range(key, operands);
  key[position + 1] = 0;
  uint32_t &id = declarations[key];
  if (id)
    return id;
  key[position + 1] = id = createID();
  add(Section::Globals, opcode, ArrayRef(key).drop_front());
  return id;
}

void Binary::addName(uint32_t id, StringRef name) {
  add(Section::Names, Opcode::OpName, id, name);
}

void Binary::decorate(uint32_t id, spirv::Decoration decoration,
                      ArrayRef<uint32_t> operands) {
  Words words{id, to_underlying(decoration)};
  llvm::append_range(words, operands);
  add(Section::Decorations, Opcode::OpDecorate, words);
}

uint32_t Binary::getString(StringRef text) {
  uint32_t &id = strings[text];
  if (!id)
    add(Section::Sources, Opcode::OpString, id = createID(), text);
  return id;
}

uint32_t Binary::getInstructionSet(StringRef name) {
  uint32_t &id = instructionSets[name];
  if (!id)
    add(Section::Imports, Opcode::OpExtInstImport, id = createID(), name);
  return id;
}

void Binary::reject(const Twine &reason) {
  if (rejection.empty())
    rejection = reason.str();
}

void Binary::check(universal::Limit limit, size_t count) {
  if (count > limit.most)
    reject("SPIR-V allows at most " + Twine(limit.most) + " " + limit.what);
}

Words Binary::finish(spirv::Version version) const {
  uint32_t versionWord = 1 << 16 | to_underlying(version) << 8;
  Words words{spirv::kMagicNumber, versionWord, /*generator=*/0, nextID, 0};
  for (const Words &section : sections)
    words.append(section);
  return words;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

uint32_t Binary::internType(Opcode opcode, ArrayRef<uint32_t> operands,
                            uint32_t stride) {
  Words key{to_underlying(opcode), stride};
  llvm::append_range(key, operands);
  uint32_t &id = declarations[key];
  if (id)
    return id;
  key[1] = id = createID();
  add(Section::Globals, opcode, ArrayRef(key).drop_front());
  if (stride)
    decorate(id, spirv::Decoration::ArrayStride, stride);
  return id;
}

static void appendValue(Words &words, Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    words.push_back(integer.getValue().getLimitedValue());
}

uint32_t Binary::declareStruct(spirv::StructType type) {
  if (spirv::extras::isSamplerType(type))
    return internType(asOpcode(SpvOpTypeSampler), {});
  if (StringRef name = spirv::extras::getOpaqueInstruction(type); !name.empty())
    return internType(getOpcode(name), {});
  // A struct that reaches itself finds this entry.
  types[type] = 0;
  Words operands{0};
  unsigned depth = 1;
  for (Type member : type.getElementTypes()) {
    operands.push_back(getType(member));
    depth = std::max(depth, structDepths.lookup(member) + 1);
  }
  check(universal::members, type.getNumElements());
  check(universal::structDepth, structDepths[type] = depth);
  uint32_t id = operands[0] = createID();
  add(Section::Globals, Opcode::OpTypeStruct, operands);

  SmallVector<spirv::StructType::StructDecorationInfo> own;
  type.getStructDecorations(own);
  for (const auto &info : own) {
    Words value;
    appendValue(value, info.decorationValue);
    decorate(id, info.decoration, value);
  }
  for (uint32_t member = 0; type.hasOffset() && member < type.getNumElements();
       ++member)
    add(Section::Decorations, Opcode::OpMemberDecorate,
        {id, member, SpvDecorationOffset,
         static_cast<uint32_t>(type.getMemberOffset(member))});
  SmallVector<spirv::StructType::MemberDecorationInfo> members;
  type.getMemberDecorations(members);
  for (const auto &info : members) {
    Words words{id, info.memberIndex, to_underlying(info.decoration)};
    appendValue(words, info.decorationValue);
    add(Section::Decorations, Opcode::OpMemberDecorate, words);
  }
  return id;
}

uint32_t Binary::declareType(Type type) {
  return TypeSwitch<Type, uint32_t>(type)
      .Case([&](NoneType) { return getType({}); })
      .Case([&](IntegerType integer) {
        if (integer.getWidth() == 1)
          return internType(Opcode::OpTypeBool, {});
        return internType(Opcode::OpTypeInt,
                          {integer.getWidth(), integer.isSigned()});
      })
      .Case<Float16Type, Float32Type, Float64Type>([&](FloatType real) {
        return internType(Opcode::OpTypeFloat, real.getWidth());
      })
      .Case([&](VectorType vector) {
        return internType(Opcode::OpTypeVector,
                          {getType(vector.getElementType()),
                           static_cast<uint32_t>(vector.getNumElements())});
      })
      .Case([&](spirv::MatrixType matrix) {
        return internType(
            Opcode::OpTypeMatrix,
            {getType(matrix.getColumnType()), matrix.getNumColumns()});
      })
      .Case([&](spirv::CooperativeMatrixType matrix) {
        Words operands{getType(matrix.getElementType())};
        for (uint32_t number :
             {to_underlying(matrix.getScope()), matrix.getRows(),
              matrix.getColumns(), to_underlying(matrix.getUse())})
          operands.push_back(getUnsigned(type.getContext(), number));
        return internType(Opcode::OpTypeCooperativeMatrixKHR, operands);
      })
      .Case([&](spirv::ArrayType array) {
        uint32_t length = lengths.lookup(array.getNumElements());
        return internType(
            Opcode::OpTypeArray,
            {getType(array.getElementType()),
             length ? length
                    : getUnsigned(type.getContext(), array.getNumElements())},
            array.getArrayStride());
      })
      .Case([&](spirv::RuntimeArrayType array) {
        return internType(Opcode::OpTypeRuntimeArray,
                          getType(array.getElementType()),
                          array.getArrayStride());
      })
      .Case([&](spirv::StructType record) { return declareStruct(record); })
      .Case([&](spirv::PointerType pointer) {
        if (spirv::extras::isUntypedPointer(pointer))
          return internType(getOpcode("TypeUntypedPointerKHR"),
                            to_underlying(pointer.getStorageClass()));
        return internType(Opcode::OpTypePointer,
                          {spirv::extras::encode(pointer.getStorageClass()),
                           getType(pointer.getPointeeType())});
      })
      .Case([&](spirv::ImageType image) {
        return internType(Opcode::OpTypeImage,
                          {getType(image.getElementType()),
                           to_underlying(image.getDim()),
                           to_underlying(image.getDepthInfo()),
                           to_underlying(image.getArrayedInfo()),
                           to_underlying(image.getSamplingInfo()),
                           to_underlying(image.getSamplerUseInfo()),
                           to_underlying(image.getImageFormat())});
      })
      .Case([&](spirv::SampledImageType sampled) {
        return internType(Opcode::OpTypeSampledImage,
                          getType(sampled.getImageType()));
      })
      .Case([&](FunctionType function) {
        check(universal::parameters, function.getNumInputs());
        Words operands{
            getType(function.getNumResults() ? function.getResult(0) : Type())};
        for (Type input : function.getInputs())
          operands.push_back(getType(input));
        return internType(Opcode::OpTypeFunction, operands);
      })
      .Default([&](Type) {
        std::string name;
        llvm::raw_string_ostream(name) << type;
        reject("cannot serialize the type '" + name + "'");
        return createID();
      });
}

uint32_t Binary::getType(Type type) {
  if (!type)
    return internType(Opcode::OpTypeVoid, {});
  if (auto known = types.find(type); known != types.end()) {
    if (!known->second)
      reject("cannot serialize a recursive struct");
    return known->second;
  }
  uint32_t id = declareType(type);
  return types[type] = id;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

uint32_t Binary::internValue(Opcode opcode, Type type,
                             ArrayRef<uint32_t> operands) {
  Words all{getType(type), 0};
  llvm::append_range(all, operands);
  return intern(opcode, all, /*position=*/1);
}

static APInt getBits(Attribute scalar) {
  if (auto real = dyn_cast<FloatAttr>(scalar))
    return real.getValue().bitcastToAPInt();
  return cast<IntegerAttr>(scalar).getValue();
}

/// A narrow number fills its word by its type's signedness.
static Words encodeNumber(Type type, const APInt &bits) {
  APInt wide =
      type.isSignedInteger() ? bits.sextOrTrunc(64) : bits.zextOrTrunc(64);
  Words words{llvm::Lo_32(wide.getZExtValue())};
  if (bits.getBitWidth() > 32)
    words.push_back(llvm::Hi_32(wide.getZExtValue()));
  return words;
}

uint32_t Binary::declareConstant(Type type, Attribute value) {
  if (isa<UnitAttr>(value))
    return internValue(Opcode::OpConstantNull, type);
  if (isa<IntegerAttr, FloatAttr>(value)) {
    APInt bits = getBits(value);
    if (bits.getBitWidth() > 1)
      return internValue(Opcode::OpConstant, type, encodeNumber(type, bits));
    return internValue(
        bits.isOne() ? Opcode::OpConstantTrue : Opcode::OpConstantFalse, type);
  }

  SmallVector<Attribute> elements;
  if (auto array = dyn_cast<ArrayAttr>(value))
    llvm::append_range(elements, array);
  else if (isa<DenseElementsAttr>(value) && isa<VectorType>(type))
    llvm::append_range(elements,
                       cast<DenseElementsAttr>(value).getValues<Attribute>());
  auto composite = dyn_cast<spirv::CompositeType>(type);
  if (!composite || !composite.hasCompileTimeKnownNumElements() ||
      composite.getNumElements() != elements.size()) {
    reject("a constant must list the elements of its type");
    return createID();
  }
  Words operands;
  for (auto [index, element] : llvm::enumerate(elements))
    operands.push_back(getConstant(composite.getElementType(index), element));
  return internValue(Opcode::OpConstantComposite, type, operands);
}

uint32_t Binary::getConstant(Type type, Attribute value) {
  if (uint32_t id = constants.lookup({type, value}))
    return id;
  uint32_t id = declareConstant(type, value);
  return constants[{type, value}] = id;
}

uint32_t Binary::getUnsigned(MLIRContext *context, uint32_t value) {
  return internValue(Opcode::OpConstant, IntegerType::get(context, 32), value);
}

uint32_t Binary::getUndef(Type type) {
  return internValue(Opcode::OpUndef, type);
}

void Binary::addSpecConstant(uint32_t id, Type type, Attribute value) {
  APInt bits = getBits(value);
  Words operands{getType(type), id};
  if (bits.getBitWidth() == 1)
    return add(Section::Globals,
               bits.isOne() ? Opcode::OpSpecConstantTrue
                            : Opcode::OpSpecConstantFalse,
               operands);
  operands.append(encodeNumber(type, bits));
  add(Section::Globals, Opcode::OpSpecConstant, operands);
}

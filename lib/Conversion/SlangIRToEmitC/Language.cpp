// What the languages have in common, unless one says otherwise.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

static constexpr StringLiteral commonKeywords =
    "asm bool break case cast centroid class const continue default defined "
    "discard do double else enum export extern false float float16_t "
    "float32_t float64_t for goto half if in inline inout int int16_t int32_t "
    "int64_t int8_t interface layout long main namespace noinline "
    "noperspective out precise public return sample sampler shared short "
    "sizeof static struct switch template this true typedef uint uint16_t "
    "uint32_t uint64_t uint8_t uniform union unsigned using void volatile "
    "while";

static constexpr StringLiteral commonFunctions =
    "acosh asinh atanh degrees fma frexp modf radians round sign";

Language::Language(const LanguageTraits &traits, Converter &converter)
    : traits(traits), converter(converter), b(converter.b),
      spelling(converter.spelling) {
  keywords.insert_range(llvm::split(traits.keywords, ' '));
  functions.insert_range(llvm::split(traits.functions, ' '));
  if (!traits.hasOwnVocabulary) {
    keywords.insert_range(llvm::split(commonKeywords, ' '));
    functions.insert_range(llvm::split(commonFunctions, ' '));
  }
  for (const IntrinsicSpelling &row : traits.intrinsics)
    functions.insert(row.text.empty() ? getIntrinsicInfo(row.intrinsic).name
                                      : row.text.split('(').first);
}

const IntrinsicSpelling *Language::findSpelling(Intrinsic::ID intrinsic) const {
  const auto *row = std::ranges::find(traits.intrinsics, intrinsic,
                                      &IntrinsicSpelling::intrinsic);
  return row == traits.intrinsics.end() ? nullptr : row;
}

StringRef to_emitc::dropSizes(StringRef name) {
  auto dropSize = [&] {
    bool isSize = !name.empty() && name.back() >= '1' && name.back() <= '4';
    name = name.drop_back(isSize);
    return isSize;
  };
  return dropSize() && (!name.consume_back("x") || dropSize()) ? name : "";
}

/// `sampler2DArray`, `uimageBuffer`, `RWTexture3D` and the like.
static bool isTextureTypeName(StringRef name) {
  if (!name.consume_front("RasterizerOrdered"))
    name.consume_front("Feedback");
  for (StringRef stem : {"sampler", "texture", "image", "Texture"}) {
    size_t at = name.find(stem);
    if (at > 3)
      continue;
    StringRef shape = name.drop_front(at + stem.size());
    for (StringRef part : {"Shadow", "Array", "MS", "Rect"})
      shape.consume_back(part);
    if (llvm::is_contained({"1D", "2D", "3D", "Cube", "Buffer"}, shape))
      return true;
  }
  return false;
}

bool Language::isKeyword(StringRef name) const {
  return keywords.contains(name) ||
         (!traits.hasOwnVocabulary && isTextureTypeName(name));
}

bool Language::isFunction(StringRef name) const {
  return functions.contains(name);
}

StringRef Language::spellLoopHint(Unrolling unrolling) {
  return unrolling == Unrolling::Never ? "loop" : "unroll";
}

std::string Language::spellDerivation(StringRef operation,
                                      ArrayRef<std::string> operands,
                                      Type type) {
  using llvm::formatv;
  if (operation == "cast")
    return formatv("{0}({1})", spelling.getType(type), operands[0]);
  if (operation == "select")
    return formatv("{0} ? {1} : {2}", operands[0], operands[1], operands[2]);
  static constexpr std::pair<StringLiteral, StringLiteral> signs[] = {
      {"add", "+"}, {"mul", "*"},  {"div", "/"},  {"and", "&"}, {"or", "|"},
      {"xor", "^"}, {"shl", "<<"}, {"shr", ">>"}, {"eq", "=="}, {"ne", "!="},
      {"lt", "<"},  {"le", "<="},  {"gt", ">"},   {"ge", ">="}};
  const auto *sign = llvm::find_if(
      signs, [&](auto entry) { return entry.first == operation; });
  return formatv("{0} {1} {2}", operands[0], sign->second, operands[1]);
}

Attribute Language::declareField(FieldAttr field, StringRef name,
                                 bool isBlock) {
  return spelling.getDeclarator({}, spelling.getType(field.getType()), name);
}

Attribute Language::declareParameter(BlockArgument argument, StringRef name,
                                     ParameterAttr source) {
  Words qualifiers;
  addDirection(qualifiers, argument, source);
  return spelling.getDeclarator(
      qualifiers, spelling.getType(stripReference(argument.getType())), name);
}

Value Language::choose(Type type, Value condition, Value ifTrue,
                       Value ifFalse) {
  return emitc::ConditionalOp::create(b, b.convertType(type), condition, ifTrue,
                                      ifFalse);
}

Value Language::getPlace(Operation *op) { return converter.getCommonPlace(op); }

Value Language::getField(BufferRefOp block, int64_t index) {
  auto type = cast<StructType>(block.getType().getValueType());
  Type field = b.getPlaceType(getElementTypeAt(type, index));
  Value buffer = converter.get(block.getBuffer());
  return emitsl::MemberOp::create(b, field, buffer,
                                  spelling.getFieldNames(type)[index]);
}

bool Language::repeatsOperand(OpOperand &operand) const {
  auto op = dyn_cast<IntrinsicOp>(operand.getOwner());
  const IntrinsicSpelling *row = op ? findSpelling(op.getIntrinsic()) : nullptr;
  return row &&
         row->text.count("$" + llvm::utostr(operand.getOperandNumber())) > 1;
}

// slangir's types, and the questions that passes ask of any type.

#include "ShaderDialect/Dialect/Types.h"

#include "Syntax.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/Types.cpp.inc"

void SlangIRDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "ShaderDialect/Dialect/Types.cpp.inc"
      >();
}

static std::optional<int64_t> getKnownSize(Attribute size) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(size))
    return integer.getValue().getSExtValue();
  return std::nullopt;
}

VecType VecType::get(Type elementType, int64_t size) {
  MLIRContext *context = elementType.getContext();
  return get(context, elementType, getCompileTimeInteger(context, size));
}

int64_t VecType::getSize() const { return *getKnownSize(getSizeAttr()); }

MatrixType MatrixType::get(Type elementType, int64_t rows, int64_t columns) {
  MLIRContext *context = elementType.getContext();
  return get(context, elementType, getCompileTimeInteger(context, rows),
             getCompileTimeInteger(context, columns));
}

int64_t MatrixType::getRows() const { return *getKnownSize(getRowsAttr()); }

int64_t MatrixType::getColumns() const {
  return *getKnownSize(getColumnsAttr());
}

VecType MatrixType::getRowType() const {
  return VecType::get(getContext(), getElementType(), getColumnsAttr());
}

ArrayType ArrayType::get(Type elementType, int64_t size) {
  MLIRContext *context = elementType.getContext();
  return get(context, elementType, getCompileTimeInteger(context, size));
}

int64_t ArrayType::getSize() const { return *getKnownSize(getSizeAttr()); }

StructType StructType::get(StringAttr name, ArrayRef<FieldAttr> fields) {
  MLIRContext *context = name.getContext();
  return get(context, name, ArrayAttr::get(context, {}), fields, nullptr);
}

StructType StructType::withFields(ArrayRef<FieldAttr> fields) const {
  return get(getContext(), getName(), getArguments(), fields, getDecorations());
}

std::optional<unsigned> StructType::findField(StringRef name) const {
  for (auto [index, field] : llvm::enumerate(getFields()))
    if (field.getName() == name)
      return index;
  return std::nullopt;
}

bool StructType::hasOpaqueDerivative() const {
  auto isFloatMatrix = [](FieldAttr field) {
    auto matrix = dyn_cast<CooperativeMatrixType>(field.getType());
    return matrix && isa<FloatType>(matrix.getElementType());
  };
  return getDecorations().getOpaqueDerivative() ||
         (llvm::any_of(getFields(), isFloatMatrix) &&
          llvm::any_of(getFields(), hasDerivativeMember));
}

Type StructType::parse(AsmParser &parser) {
  MLIRContext *context = parser.getContext();
  SmallVector<FieldAttr> fields;
  auto parseField = [&]() -> ParseResult {
    std::string name;
    Type type;
    DecorationsAttr decorations;
    if (parser.parseKeywordOrString(&name) || parser.parseColonType(type) ||
        parseDecorations(parser, decorations))
      return failure();
    fields.push_back(FieldAttr::get(context, StringAttr::get(context, name),
                                    type, decorations));
    return success();
  };

  std::string name;
  ArrayAttr arguments;
  StructDecorationsAttr decorations;
  if (parser.parseLess() || parser.parseString(&name) ||
      parseGenericArguments(parser, arguments) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Braces,
                                     parseField) ||
      parseDecorations(parser, decorations) || parser.parseGreater())
    return {};
  return parser.getChecked<StructType>(context, StringAttr::get(context, name),
                                       arguments, ArrayRef(fields),
                                       decorations);
}

void StructType::print(AsmPrinter &printer) const {
  printer << '<' << getName();
  printGenericArguments(printer, getArguments());
  printer << " {";
  llvm::interleaveComma(getFields(), printer, [&](FieldAttr field) {
    printer.printKeywordOrString(field.getName());
    printer << ": " << field.getType();
    printDecorations(printer, field.getDecorations());
  });
  printer << '}';
  printDecorations(printer, getDecorations());
  printer << '>';
}

int64_t CooperativeMatrixType::getRows() const {
  return *getKnownSize(getRowsAttr());
}

int64_t CooperativeMatrixType::getColumns() const {
  return *getKnownSize(getColumnsAttr());
}

int64_t CooperativeMatrixType::getUse() const {
  return *getKnownSize(getUseAttr());
}

Type slangir::getScalarType(Type type) {
  if (auto vector = dyn_cast<VecType>(type))
    return vector.getElementType();
  if (auto matrix = dyn_cast<MatrixType>(type))
    return matrix.getElementType();
  return type;
}

Type slangir::withScalarType(Type type, Type scalar) {
  if (auto vector = dyn_cast<VecType>(type))
    return VecType::get(type.getContext(), scalar, vector.getSizeAttr());
  if (auto matrix = dyn_cast<MatrixType>(type))
    return MatrixType::get(type.getContext(), scalar, matrix.getRowsAttr(),
                           matrix.getColumnsAttr());
  return scalar;
}

bool slangir::isFloatShaped(Type type) {
  return isa<FloatType>(getScalarType(type));
}

bool slangir::isAggregate(Type type) {
  return isa<VecType, MatrixType, ArrayType, StructType, PackType>(type);
}

bool slangir::isResource(Type type) {
  return isa<BufferType, TextureType, SamplerType, AccelerationStructureType>(
      type);
}

Type slangir::stripReference(Type type) {
  auto ref = dyn_cast<RefType>(type);
  return ref ? ref.getValueType() : type;
}

bool slangir::isGenericType(Type type) {
  return isa<ParamType, AssociatedType, ComputedType>(type);
}

static bool isScalar(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  if (!integer)
    return isa<Float32Type, Float16Type, Float64Type, BFloat16Type,
               Float8E5M2Type, Float8E4M3FNType>(type);
  if (integer.isSignless())
    return integer.getWidth() == 1;
  return llvm::is_contained({32u, 64u, 16u, 8u}, integer.getWidth());
}

bool slangir::isValueType(Type type) {
  if (auto function = dyn_cast<FunctionType>(type))
    return llvm::all_of(function.getResults(), isValueType) &&
           llvm::all_of(function.getInputs(), [](Type input) {
             return isa<RefType>(input) || isValueType(input);
           });
  return isScalar(type) ||
         (isa<SlangIRDialect>(type.getDialect()) && !isa<RefType>(type));
}

bool slangir::mayBeNumeric(Type type) {
  Type scalar = getScalarType(type);
  return isScalar(scalar) || isGenericType(scalar);
}

bool slangir::mayBeIntegral(Type type) {
  return mayBeNumeric(type) && !isFloatShaped(type);
}

bool slangir::mayBeIndex(Type type) {
  return mayBeIntegral(type) && !isAggregate(type);
}

static bool holdsUnseenType(Type type, function_ref<bool(Type)> matches,
                            SmallPtrSetImpl<Type> &seen) {
  if (matches(type))
    return true;
  if (auto array = dyn_cast<ArrayType>(type))
    return holdsUnseenType(array.getElementType(), matches, seen);
  auto record = dyn_cast<StructType>(type);
  return record && seen.insert(type).second &&
         llvm::any_of(record.getFields(), [&](FieldAttr field) {
           return holdsUnseenType(field.getType(), matches, seen);
         });
}

bool slangir::holdsType(Type type, function_ref<bool(Type)> matches) {
  SmallPtrSet<Type, 8> seen;
  return holdsUnseenType(type, matches, seen);
}

std::optional<int64_t> slangir::getElementCount(Type type) {
  return TypeSwitch<Type, std::optional<int64_t>>(type)
      .Case<VecType, ArrayType>(
          [](auto sized) { return getKnownSize(sized.getSizeAttr()); })
      .Case(
          [](MatrixType matrix) { return getKnownSize(matrix.getRowsAttr()); })
      .Case([](StructType record) { return record.getFields().size(); })
      .Case([](PackType pack) { return pack.getTypes().size(); })
      .Default(std::nullopt);
}

Type slangir::getElementTypeAt(Type type, int64_t index) {
  if (isa<StructType, PackType>(type) &&
      (index < 0 || index >= *getElementCount(type)))
    return {};
  return TypeSwitch<Type, Type>(type)
      .Case<VecType, ArrayType>(
          [](auto uniform) { return uniform.getElementType(); })
      .Case([](MatrixType matrix) { return matrix.getRowType(); })
      .Case([&](StructType record) {
        return record.getFields()[index].getType();
      })
      .Case([&](PackType pack) { return pack.getTypes()[index]; })
      .Default(Type());
}

PointerType slangir::getPointerTo(AddressSpace space, Type pointee,
                                  LayoutRule layout) {
  MLIRContext *context = pointee.getContext();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](StructType record) -> Type {
    return StructType::get(context, record.getName(), record.getArguments(), {},
                           nullptr);
  });
  return PointerType::get(context, space, replacer.replace(pointee), layout);
}

// Rewrites each `printf` as one that C's could print: one conversion for each
// scalar, of the size that the scalar has.

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Layout/Reflection.h"
#include "ShaderDialect/Support/PrintFormat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERPRINTFPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::PrintedType;
using shader::PrintPiece;

/// A string's value is its hash, so only a constant's text is known.
static std::optional<StringRef> findString(Value value, ModuleOp module) {
  auto strings = module->getAttrOfType<DictionaryAttr>(hashedStringsAttrName);
  std::optional<int64_t> hash = getConstantInteger(value);
  if (!hash || !strings || !value.getType().isUnsignedInteger(32))
    return std::nullopt;
  for (NamedAttribute entry : strings)
    if (cast<IntegerAttr>(entry.getValue()).getValue() == *hash)
      return entry.getName().getValue();
  return std::nullopt;
}

namespace {
class PrintBuilder {
public:
  explicit PrintBuilder(PrintfOp op) : b(op.getLoc(), op) {}

  void addText(StringRef text) {
    format += llvm::join(llvm::split(text, '%'), "%%");
  }
  void addNumbers(const PrintPiece &piece, Value value);
  /// Builds a `printf` of what has been added since the last one.
  void flush() {
    PrintfOp::create(b, std::exchange(format, ""), std::exchange(values, {}));
  }

private:
  void addScalar(const PrintPiece &piece, Value value);

  ImplicitLocOpBuilder b;
  std::string format;
  SmallVector<Value> values;
};
} // namespace

void PrintBuilder::addScalar(const PrintPiece &piece, Value value) {
  constexpr size_t mostArgumentsInCUDA = 32;
  if (values.size() == mostArgumentsInCUDA)
    flush();
  format += piece.options;
  if (piece.showsReal()) {
    format += piece.conversion;
    values.push_back(b.createOrFold<CastOp>(b.getF64Type(), value));
    return;
  }
  // As in C, a conversion without a sign shows the bits of a negative number.
  unsigned width = value.getType().getIntOrFloatBitWidth();
  bool isDecimal = piece.conversion == 'd' || piece.conversion == 'i';
  bool isSigned = isDecimal && value.getType().isSignedInteger();
  bool isLong = width == 64 && piece.conversion != 'c';
  if (width > 1)
    value = b.createOrFold<CastOp>(b.getIntegerType(width, isSigned), value);
  values.push_back(b.createOrFold<CastOp>(
      b.getIntegerType(isLong ? 64 : 32, isSigned), value));
  format += isLong ? "ll" : "";
  format += isDecimal && !isSigned ? 'u' : piece.conversion;
}

void PrintBuilder::addNumbers(const PrintPiece &piece, Value value) {
  std::optional<int64_t> count = getElementCount(value.getType());
  if (!count)
    return addScalar(piece, value);
  for (int64_t index : llvm::seq(*count)) {
    format += index == 0 ? "" : ", ";
    addNumbers(piece,
               b.createOrFold<ExtractOp>(value, PathRef(PathStep(index))));
  }
}

static LogicalResult lowerPrintf(PrintfOp op, ModuleOp module) {
  StringRef format = op.getFormat().split('\0').first;
  SmallVector<PrintedType> types;
  for (Value value : op.getValues()) {
    Type scalar = getScalarType(value.getType());
    if (!scalar.isIntOrFloat())
      return emitError(op.getLoc()) << "cannot print a value of type '"
                                    << getDisplayName(value.getType()) << "'";
    types.push_back(
        {scalar.isInteger() ? PrintedType::Integer : PrintedType::Real,
         getDisplayName(scalar)});
    if (findString(value, module))
      types.back() = {PrintedType::String, "String"};
  }
  auto pieces = shader::splitPrintFormat(format, types);
  if (!pieces)
    return emitError(op.getLoc())
           << "cannot print \"" << format
           << "\": " << llvm::toString(pieces.takeError());

  PrintBuilder builder(op);
  auto next = op.getValues().begin();
  for (const PrintPiece &piece : *pieces) {
    builder.addText(piece.text);
    if (piece.conversion == 's') {
      std::string text;
      llvm::raw_string_ostream(text)
          << llvm::format((piece.options + 's').c_str(),
                          findString(*next++, module)->str().c_str());
      builder.addText(text);
    } else if (piece.conversion) {
      builder.addNumbers(piece, *next++);
    }
  }
  builder.flush();
  op.erase();
  return success();
}

namespace {
struct LowerPrintf : slangir::impl::LowerPrintfPassBase<LowerPrintf> {
  void runOnOperation() override {
    getOperation().walk([&](PrintfOp op) {
      if (failed(lowerPrintf(op, getOperation())))
        signalPassFailure();
    });
  }
};
} // namespace

// Converts the decorations of format 1, which were dictionaries, to records.

#include "Format1.h"

#include "ShaderDialect/Dialect/StructureOps.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

/// Takes the entries of one dictionary, and reports the first that is invalid.
class DictionaryReader {
public:
  DictionaryReader(NamedAttrList entries, ErrorEmitter emitError)
      : entries(std::move(entries)), emitError(emitError) {}

  /// Reads the value of `key` into `member`, if the dictionary has that key.
  template <typename T>
  void read(StringRef key, T &member) {
    Attribute value = entries.erase(key);
    if (value && isValid && !convert(value, member)) {
      emitError() << "the decoration '" << key << "' cannot be " << value;
      isValid = false;
    }
  }

  bool takeFlag(StringRef key) {
    bool flag = false;
    read(key, flag);
    return flag;
  }

  /// Fails if an entry was invalid or is left over, or if a record is invalid.
  template <typename... Values>
  LogicalResult finish(const Values &...values) {
    if (isValid && !entries.empty())
      return emitError() << "unknown decoration " << entries.begin()->getName();
    return success(isValid &&
                   (succeeded(Values::Attr::verify(emitError, values)) && ...));
  }

private:
  static bool convert(Attribute value, bool &flag) {
    return flag = isa<UnitAttr>(value);
  }

  static bool convert(Attribute value, StringRef &text) {
    if (auto string = dyn_cast<StringAttr>(value))
      text = string;
    return isa<StringAttr>(value);
  }

  static bool convert(Attribute value, std::optional<int64_t> &number) {
    if (auto integer = dyn_cast<IntegerAttr>(value))
      number = integer.getValue().trySExtValue();
    return number.has_value();
  }

  static bool convert(Attribute value, IntegerExprAttr &integer) {
    MLIRContext *context = value.getContext();
    if (std::optional<int64_t> number; convert(value, number))
      value = getCompileTimeInteger(context, *number);
    else if (auto symbol = dyn_cast<FlatSymbolRefAttr>(value))
      value = InstanceAttr::get(context, symbol, ArrayAttr::get(context, {}));
    return static_cast<bool>(integer = dyn_cast<IntegerExprAttr>(value));
  }

  static bool convert(Attribute value, UserAttributeAttr &attribute) {
    auto list = dyn_cast<ArrayAttr>(value);
    if (!list || list.empty() || !isa<StringAttr>(list[0]))
      return false;
    MLIRContext *context = value.getContext();
    attribute = UserAttributeAttr::get(
        context, cast<StringAttr>(list[0]),
        ArrayAttr::get(context, list.getValue().drop_front()));
    return true;
  }

  template <typename T>
  static bool convert(Attribute value, SmallVector<T, 0> &elements) {
    auto list = dyn_cast<ArrayAttr>(value);
    return list && llvm::all_of(list, [&](Attribute element) {
             return convert(element, elements.emplace_back());
           });
  }

  /// An enumerator was its keyword as a string. Other attributes are as before.
  template <typename T>
  static bool convert(Attribute value, T &member) {
    if constexpr (std::is_enum_v<T>) {
      StringRef keyword;
      std::optional<T> known =
          convert(value, keyword) ? symbolizeEnum<T>(keyword) : std::nullopt;
      member = known.value_or(T());
      return known.has_value();
    } else {
      return static_cast<bool>(member = dyn_cast<T>(value));
    }
  }

  NamedAttrList entries;
  ErrorEmitter emitError;
  bool isValid = true;
};

} // namespace

static void readGroup(DictionaryReader &reader, BindingAttr::Values &binding) {
  reader.read("binding", binding.index);
  reader.read("set", binding.set);
  // Any letters were recorded, and those that name no class were ignored.
  StringRef registerClass;
  reader.read("register_class", registerClass);
  binding.registerClass = symbolizeRegisterClass(registerClass);
  reader.read("register_index", binding.registerIndex);
  reader.read("register_space", binding.registerSpace);
  reader.read("sampler_index", binding.samplerIndex);
  reader.read("push_constant", binding.pushConstant);
  reader.read("constant_id", binding.constantId);
  reader.read("input_attachment_index", binding.inputAttachmentIndex);
}

static void readGroup(DictionaryReader &reader,
                      ResourceAttr::Values &resource) {
  reader.read("image_format", resource.imageFormat);
  reader.read("normalized", resource.normalization);
  reader.read("coherent", resource.coherent);
  reader.read("aliased", resource.aliased);
  reader.read("byte_address", resource.byteAddress);
}

static void readGroup(DictionaryReader &reader, VaryingAttr::Values &varying) {
  reader.read("semantic", varying.semantic);
  reader.read("source_location", varying.sourceLocation);
  reader.read("location", varying.location);
  reader.read("index", varying.index);
  for (auto [key, bit] :
       {std::pair("nointerpolation", Interpolation::Flat),
        std::pair("noperspective", Interpolation::NoPerspective),
        std::pair("centroid", Interpolation::Centroid),
        std::pair("sample", Interpolation::Sample)})
    if (reader.takeFlag(key))
      varying.interpolation = varying.interpolation | bit;
  reader.read("per_vertex", varying.perVertex);
  reader.read("builtin", varying.builtin);
  reader.read("extension", varying.extension);
}

static void readGroup(DictionaryReader &reader,
                      MemoryLayoutAttr::Values &layout) {
  reader.read("offset", layout.offset);
  if (reader.takeFlag("row_major"))
    layout.majorness = Majorness::Row;
  if (reader.takeFlag("column_major"))
    layout.majorness = Majorness::Column;
  DenseI64ArrayAttr strides;
  reader.read("array_strides", strides);
  if (strides)
    llvm::append_range(layout.arrayStrides, strides.asArrayRef());
  reader.read("matrix_stride", layout.matrixStride);
}

static LogicalResult readRecord(DictionaryReader reader, Decorations &values) {
  readGroup(reader, values.binding);
  readGroup(reader, values.resource);
  readGroup(reader, values.varying);
  readGroup(reader, values.layout);
  reader.read("precise", values.precise);
  reader.read("uniform", values.uniform);
  reader.read("base", values.base);
  reader.read("derivative_member", values.derivativeMember);
  reader.read("plain_type", values.plainType);
  reader.read("guard", values.guard);
  reader.read("user_attributes", values.userAttributes);
  return reader.finish(values.binding, values.varying, values.layout);
}

static LogicalResult readRecord(DictionaryReader reader,
                                StructDecorationsAttr::Values &values) {
  for (StructKind kind : {StructKind::TaggedUnion, StructKind::Enum,
                          StructKind::Pack, StructKind::CBuffer})
    if (reader.takeFlag(stringifyStructKind(kind)))
      values.kind = kind;
  reader.read("opaque_derivative", values.opaqueDerivative);
  reader.read("explicit_layout", values.explicitLayout);
  reader.read("user_attributes", values.userAttributes);
  return reader.finish();
}

template <typename Values>
static ParseResult parseDictionary(AsmParser &parser, Values &values) {
  SMLoc loc = parser.getCurrentLocation();
  NamedAttrList entries;
  if (parser.parseOptionalAttrDict(entries))
    return failure();
  return readRecord({entries, [&] { return parser.emitError(loc); }}, values);
}

ParseResult format1::parseOptionalDecorations(AsmParser &parser,
                                              Decorations &values) {
  return parseDictionary(parser, values);
}

ParseResult
format1::parseOptionalDecorations(AsmParser &parser,
                                  StructDecorationsAttr::Values &values) {
  return parseDictionary(parser, values);
}

/// `slot` holds the decorations of a global or of a function's result.
static LogicalResult upgradeVariable(Attribute &slot, ErrorEmitter emitError) {
  auto entries = dyn_cast_if_present<DictionaryAttr>(slot);
  if (!entries)
    return success();
  Decorations values;
  if (failed(readRecord({entries, emitError}, values)))
    return failure();
  slot = DecorationsAttr::get(entries.getContext(), values);
  return success();
}

/// The execution modes of an entry point were among its decorations.
static LogicalResult upgradeFunction(FuncOp::Properties &function,
                                     ErrorEmitter emitError) {
  auto entries = dyn_cast_if_present<DictionaryAttr>(function.decorations);
  if (!entries)
    return success();
  DictionaryReader reader(entries, emitError);
  FunctionDecorationsAttr::Values values;
  reader.read("implied_derivative", values.impliedDerivative);
  reader.read("user_attributes", values.userAttributes);
  EntryPointAttr::Values modes;
  reader.read("numthreads", modes.numthreads);
  reader.read("wave_size", modes.waveSize);
  reader.read("derivative_group", modes.derivativeGroup);
  reader.read("depth_replacing", modes.depthReplacing);
  reader.read("earlydepthstencil", modes.earlyDepthStencil);
  reader.read("maximally_reconverges", modes.maximallyReconverges);
  reader.read("quad_derivatives", modes.quadDerivatives);
  reader.read("require_full_quads", modes.requireFullQuads);
  if (failed(reader.finish(modes)))
    return failure();
  MLIRContext *context = entries.getContext();
  function.decorations = FunctionDecorationsAttr::get(context, values);
  if (auto entryPoint = EntryPointAttr::get(context, modes))
    function.entry_point = entryPoint;
  return success();
}

LogicalResult format1::upgradeDecorations(Operation *op) {
  auto emitOpError = [&] { return emitError(op->getLoc()); };
  if (auto global = dyn_cast<GlobalOp>(op))
    return upgradeVariable(global.getProperties().decorations, emitOpError);
  auto function = dyn_cast<FuncOp>(op);
  if (!function)
    return success();
  FuncOp::Properties &properties = function.getProperties();
  if (failed(upgradeFunction(properties, emitOpError)))
    return failure();
  return upgradeVariable(properties.result_decorations, emitOpError);
}

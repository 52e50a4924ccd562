// Converts texture ops to the hardware's instructions, for slangc's interface.
// A sampled texture is a `CUtexObject`, which includes its sampler, and a
// writable one is a `CUsurfObject`.
//
// LLVM's intrinsics lack offsets, so the instructions are inline assembly.

#include "Kernel.h"

#include "ShaderDialect/Dialect/TextureOps.h"
#include "ShaderDialect/Layout/ProgramLayout.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using to_llvm::Leaves;
using to_llvm::PTXConverter;

namespace {

/// One instruction. Its results are added before its operands.
class Instruction {
public:
  Instruction(to_llvm::Builder &b, const Twine &name)
      : b(b), text(name.str() + " ") {}

  Instruction &returns(Type type, unsigned count, bool isVector = true) {
    results.assign(count, type);
    return append(results, "=", isVector);
  }
  Instruction &scalar(Value value) { return take(value, false); }
  Instruction &vector(Leaves values) {
    // PTX has no vectors of three.
    if (values.size() == 3)
      values.push_back(values.back());
    return values.empty() ? *this : take(values, true);
  }
  /// A handle, with the coordinates in it if any.
  Instruction &address(Value handle, Leaves coordinates = {}) {
    text += std::exchange(separator, "") + "[";
    scalar(handle).vector(std::move(coordinates)).text += "]";
    return *this;
  }

  Leaves emit(bool touchesMemory);

private:
  Instruction &take(ValueRange values, bool isVector) {
    llvm::append_range(operands, values);
    return append(values.getTypes(), "", isVector);
  }
  Instruction &append(TypeRange types, StringRef direction, bool isVector);

  to_llvm::Builder &b;
  std::string text, separator;
  SmallVector<std::string> constraints;
  SmallVector<Type> results;
  SmallVector<Value> operands;
};

} // namespace

Instruction &Instruction::append(TypeRange types, StringRef direction,
                                 bool isVector) {
  SmallVector<std::string> names;
  for (Type type : types) {
    names.push_back("$" + std::to_string(constraints.size()));
    unsigned bits = type.getIntOrFloatBitWidth();
    constraints.push_back(direction.str() + (type.isF32() ? "f"
                                             : bits == 64 ? "l"
                                             : bits == 32 ? "r"
                                                          : "h"));
  }
  text += std::exchange(separator, ", ");
  text += isVector ? "{" + llvm::join(names, ", ") + "}" : names.front();
  return *this;
}

Leaves Instruction::emit(bool touchesMemory) {
  SmallVector<Type> whole = results;
  if (results.size() > 1)
    whole = {LLVM::LLVMStructType::getLiteral(b.getContext(), results)};
  auto assembly = LLVM::InlineAsmOp::create(
      b, whole, operands, text + ";", llvm::join(constraints, ","),
      touchesMemory, /*is_align_stack=*/false,
      LLVM::tailcallkind::TailCallKind::None, LLVM::AsmDialectAttr(),
      ArrayAttr());
  if (results.size() <= 1)
    return Leaves(assembly->getResults());
  Leaves parts;
  for (size_t index : llvm::seq(results.size()))
    parts.push_back(LLVM::ExtractValueOp::create(b, assembly.getRes(), index));
  return parts;
}

static TextureType getTextureType(Operation *op) {
  return cast<TextureType>(op->getOperand(0).getType());
}

static std::string getGeometry(TextureType type) {
  return std::string(type.getArrayed() ? ".a" : ".") +
         (type.getShape() == TextureShape::Cube
              ? "cube"
              : std::to_string(countAxes(type)) + "d");
}

/// The decorations of the innermost field on `path`, else null.
static std::optional<DecorationsAttr> findField(Type type, PathRef path) {
  std::optional<DecorationsAttr> found;
  for (PathStep step : path) {
    if (auto record = dyn_cast<StructType>(type))
      found = record.getFields()[step.index].getDecorations();
    type = getElementTypeAt(type, step.index);
  }
  return found;
}

/// The decorations of the parameter or the field that `handle` comes from.
static DecorationsAttr findDecorations(Value handle,
                                       const SymbolTable &symbols) {
  while (Operation *op = handle.getDefiningOp()) {
    if (auto ref = dyn_cast<GlobalRefOp>(op))
      return symbols.lookup<GlobalOp>(ref.getGlobalAttr().getAttr())
          .getDecorations();
    if (!isa<LoadOp, BufferRefOp, AccessOp, ExtractOp>(op))
      return {};
    handle = op->getOperand(0);
    Path path;
    if (auto access = dyn_cast<AccessOp>(op))
      path = access.getPath();
    if (auto extract = dyn_cast<ExtractOp>(op))
      path = extract.getPath();
    if (auto field = findField(stripReference(handle.getType()), path))
      return *field;
  }
  if (auto function = dyn_cast<FuncOp>(handle.getParentBlock()->getParentOp()))
    for (const SourceParameter &parameter : getSignature(function))
      if (parameter.argument == handle)
        return parameter.attribute.getDecorations();
  return {};
}

/// Whether a writable texture declares a format that is not its texel's bytes.
static bool convertsTexels(Operation *op, const SymbolTable &symbols) {
  TextureType type = getTextureType(op);
  StringRef format =
      getImageFormat(type, findDecorations(op->getOperand(0), symbols));
  return type.getAccess() != Access::Read && !format.empty() &&
         format != getExactFormat(type.getElementType());
}

/// What keeps the hardware from doing `op`, or an empty string.
static StringRef findObstacle(Operation *op, bool converts) {
  TextureType type = getTextureType(op);
  bool isSurface = type.getAccess() != Access::Read;
  auto sample = dyn_cast<TextureSampleOp>(op);
  auto gather = dyn_cast<TextureGatherOp>(op);
  if (type.getMultisampled() || type.getShape() == TextureShape::Subpass)
    return "a multisampled texture or a subpass input";
  if (isSurface && type.getShape() == TextureShape::Buffer)
    return "a writable texel buffer";
  if (isa<TextureLevelOp>(op))
    return "calculating a level of detail";
  if ((sample && sample.getReference()) || (gather && gather.getReference()))
    return "comparing depths";
  if (sample && sample.getMinLevel())
    return "a clamp on the level of detail";
  if (isa<TextureSizeOp, TextureCountOp>(op))
    return "";
  // The hardware converts only as the host's array says, not as the shader
  // does.
  if (converts)
    return "converting texels to or from a writable texture's format";
  int64_t channels = getElementCount(type.getElementType()).value_or(1);
  if (isSurface && channels == 3)
    return "a writable texture of three channels";
  if (getScalarType(type.getElementType()).isInteger(64) &&
      (!isSurface || channels > 2))
    return "this texel of 64-bit integers";
  return "";
}

/// The layer comes first, as an integer.
Leaves PTXConverter::getCoordinates(Value coordinate, TextureType type) {
  Leaves leaves = get(coordinate);
  if (!type.getArrayed())
    return leaves;
  Value layer = leaves.pop_back_val();
  if (layer.getType().isF32())
    layer = Instruction(b, "cvt.rni.u32.f32")
                .returns(b.getI32Type(), 1, /*isVector=*/false)
                .scalar(layer)
                .emit(/*touchesMemory=*/false)[0];
  leaves.insert(leaves.begin(), layer);
  return leaves;
}

/// A sample, a gather, or a load from a texture object.
Leaves PTXConverter::convertFetch(Operation *op) {
  TextureType type = getTextureType(op);
  std::string name = "tex";
  Value coordinate, level, offset;
  SmallVector<Value, 2> gradients;
  if (auto sample = dyn_cast<TextureSampleOp>(op)) {
    coordinate = sample.getCoordinate();
    level = sample.getLevel();
    offset = sample.getOffset();
    if (sample.getDdx())
      gradients = {sample.getDdx(), sample.getDdy()};
  } else if (auto gather = dyn_cast<TextureGatherOp>(op)) {
    name = std::string("tld4.") + "rgba"[gather.getComponent()];
    coordinate = gather.getCoordinate();
    offset = gather.getOffset();
  } else {
    coordinate = cast<TextureLoadOp>(op).getCoordinate();
    level = cast<TextureLoadOp>(op).getLevel();
  }

  Type scalar = getScalarType(type.getElementType());
  bool isFloat = isa<FloatType>(scalar);
  Instruction fetch(b, name +
                           (level                ? ".level"
                            : !gradients.empty() ? ".grad"
                                                 : "") +
                           getGeometry(type) +
                           (isFloat                    ? ".v4.f32"
                            : scalar.isSignedInteger() ? ".v4.s32"
                                                       : ".v4.u32") +
                           (isa<TextureLoadOp>(op) ? ".s32" : ".f32"));
  fetch.returns(isFloat ? Type(b.getF32Type()) : b.getI32Type(), 4)
      .address(getScalar(op->getOperand(0)), getCoordinates(coordinate, type));
  if (level)
    fetch.scalar(getScalar(level));
  for (Value gradient : gradients)
    fetch.vector(get(gradient));
  if (offset)
    fetch.vector(get(offset));

  Leaves channels = fetch.emit(/*touchesMemory=*/false);
  channels.truncate(getElementCount(op->getResult(0).getType()).value_or(1));
  for (Value &channel : channels)
    if (!isFloat)
      channel = b.resize(channel, scalar.getIntOrFloatBitWidth());
    else if (!scalar.isF32())
      channel = LLVM::FPTruncOp::create(b, scalar, channel);
  return channels;
}

/// A load or a store. Out of bounds, it gives zero or does nothing.
Leaves PTXConverter::convertSurfaceAccess(Operation *op) {
  TextureType type = getTextureType(op);
  Type scalar = getScalarType(type.getElementType());
  unsigned bits = scalar.getIntOrFloatBitWidth();
  int64_t count = getElementCount(type.getElementType()).value_or(1);
  Value handle = getScalar(op->getOperand(0));
  Leaves at = getCoordinates(op->getOperand(1), type);
  auto store = dyn_cast<TextureStoreOp>(op);
  Leaves channels = store ? get(store.getValue()) : Leaves();

  // Here x counts bytes. No register has fewer than 16 bits.
  Value &x = at[type.getArrayed() ? 1 : 0];
  x = b.multiply(x, b.getInt32(count * bits / 8));
  unsigned registerBits = std::max(bits, 16U);
  Instruction access(b, (store ? "sust.b" : "suld.b") + getGeometry(type) +
                            (count > 1 ? ".v" + std::to_string(count) : "") +
                            ".b" + Twine(bits) + ".zero");
  if (!store)
    access.returns(b.getIntegerType(registerBits), count);
  for (Value &channel : channels)
    channel =
        b.resize(b.reinterpret(channel, b.getIntegerType(bits)), registerBits);
  channels =
      access.address(handle, at).vector(channels).emit(/*touchesMemory=*/true);
  for (Value &channel : channels)
    channel = b.reinterpret(b.resize(channel, bits), getLeafTypes(scalar)[0]);
  return channels;
}

Leaves PTXConverter::convertTextureQuery(Operation *op) {
  TextureType type = getTextureType(op);
  auto query = [&](StringRef property, Value level = {}) {
    Instruction ask(b, Twine(type.getAccess() == Access::Read ? "txq" : "suq") +
                           (level ? ".level." : ".") + property + ".b32");
    ask.returns(b.getI32Type(), 1, /*isVector=*/false)
        .address(getScalar(op->getOperand(0)));
    if (level)
      ask.scalar(getScalar(level));
    return ask.emit(/*touchesMemory=*/false)[0];
  };
  auto size = dyn_cast<TextureSizeOp>(op);
  // The driver refuses to load code with those queries.
  if (!size || type.getArrayed())
    return fail(
        op,
        "without -launch-block, the number of a texture's levels or layers");
  static constexpr StringLiteral axes[] = {"width", "height", "depth"};
  bool isCube = type.getShape() == TextureShape::Cube;
  Leaves extents;
  for (StringRef axis : ArrayRef(axes).take_front(isCube ? 2 : countAxes(type)))
    extents.push_back(query(axis, size.getLevel()));
  return extents;
}

Leaves PTXConverter::convertTextureOp(Operation *op) {
  bool converts = convertsTexels(op, output.sourceSymbols);
  if (StringRef obstacle = findObstacle(op, converts); !obstacle.empty())
    return fail(op, "without -launch-block, " + obstacle);
  if (isa<TextureSizeOp, TextureCountOp>(op))
    return convertTextureQuery(op);
  Leaves results = getTextureType(op).getAccess() == Access::Read
                       ? convertFetch(op)
                       : convertSurfaceAccess(op);
  // Nothing uses a status any more.
  if (op->getNumResults() == 2)
    results.push_back(b.getInt32(1));
  return results;
}

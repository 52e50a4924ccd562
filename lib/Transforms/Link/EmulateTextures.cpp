// Replaces the texture ops with routines of stdlib/software-textures.slang.
//
// The bounds of a texel are checked here, not in the routines, so that a report
// names the line of the access.

#include "Routines.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/TextureOps.h"
#include "ShaderDialect/Transforms/Link/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_EMULATETEXTURESPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// Rewrites one op, whose first operand is the texture.
class TextureEmulator {
public:
  TextureEmulator(Operation *op, Routines &routines)
      : b(op->getLoc(), op), routines(routines),
        type(cast<TextureType>(op->getOperand(0).getType())),
        scalar(getScalarType(type.getElementType())),
        handle(getAddress(op->getOperand(0))) {}

  /// These give the op's first result, if it has one.
  Value emulate(TextureSampleOp op);
  Value emulate(TextureGatherOp op);
  Value emulate(TextureLevelOp op);
  Value emulate(TextureLoadOp op);
  Value emulate(TextureStoreOp op);
  Value emulate(TextureSizeOp op);
  Value emulate(TextureCountOp op);
  void emulate(TexelRefOp op, AtomicOp atomic);

private:
  struct Position {
    Value coordinate, level, sample;
  };

  Value call(Type result, StringRef function, ValueRange arguments,
             StringRef owner = "");
  Value callTexels(Type result, StringRef method, ValueRange arguments);
  Value callSampling(Type result, StringRef method, ValueRange arguments,
                     bool compares = false);

  Value getAddress(Value resource);
  Value getSampler(Value sampler) {
    return sampler ? getAddress(sampler) : handle;
  }
  Value orZero(Value value, Type type) {
    return value ? value : createZero(b, b.getLoc(), type);
  }
  Type getPointType(Type component);
  Value measureDetail(Value coordinate, Value ddx = {}, Value ddy = {});

  Value checkIndex(Value index, Value count, Value holds);
  Value whenInside(Position at, bool isInPlace, Type result,
                   function_ref<Value(SmallVector<Value>)> access);
  Value getPlace(ValueRange arguments);

  ImplicitLocOpBuilder b;
  Routines &routines;
  TextureType type;
  Type scalar;
  Value handle;
  Type f32 = b.getF32Type();
  Type si32 = b.getIntegerType(32, /*isSigned=*/true);
  Type ui32 = b.getIntegerType(32, /*isSigned=*/false);
};

struct EmulateTextures
    : slangir::impl::EmulateTexturesPassBase<EmulateTextures> {
  void runOnOperation() override;
};

} // namespace

Value TextureEmulator::getAddress(Value resource) {
  return BitcastOp::create(b, b.getIntegerType(64, /*isSigned=*/false),
                           resource);
}

Value TextureEmulator::call(Type result, StringRef function,
                            ValueRange arguments, StringRef owner) {
  std::string callee = ("__textures." + owner + function).str();
  // A name must be an identifier.
  std::string name = ("texture_" + function + "_" + owner).str();
  std::replace_if(name.begin(), name.end(), std::not_fn(llvm::isAlnum), '_');
  return routines.call(b, result, name, callee, arguments);
}

static int64_t countChannels(TextureType type) {
  return getElementCount(type.getElementType()).value_or(1);
}

Value TextureEmulator::callTexels(Type result, StringRef method,
                                  ValueRange arguments) {
  bool isCube = type.getShape() == TextureShape::Cube;
  return call(result, method, arguments,
              llvm::formatv("Texels<{0},{1},{2},{3},{4}>.",
                            getDisplayName(scalar), countChannels(type),
                            isCube ? 2 : countAxes(type),
                            type.getArrayed() ? 1 : 0, type.getMultisampled())
                  .str());
}

Value TextureEmulator::callSampling(Type result, StringRef method,
                                    ValueRange arguments, bool compares) {
  return call(result, method, arguments,
              llvm::formatv("Sampling<{0},{1},{2},{3},{4},{5}>.",
                            getDisplayName(compares ? f32 : scalar),
                            compares ? 1 : countChannels(type), countAxes(type),
                            type.getArrayed() ? 1 : 0,
                            type.getShape() == TextureShape::Cube, compares)
                  .str());
}

/// The type of a coordinate without its layer.
Type TextureEmulator::getPointType(Type component) {
  int64_t axes = countAxes(type);
  return axes == 1 ? component : VecType::get(component, axes);
}

/// Without gradients, it takes them across the quad.
Value TextureEmulator::measureDetail(Value coordinate, Value ddx, Value ddy) {
  Value point = coordinate;
  if (point.getType() != getPointType(f32) && countAxes(type) == 1)
    point = ExtractOp::create(b, point, PathRef(PathStep(int64_t{0})));
  else if (point.getType() != getPointType(f32))
    point = SwizzleOp::create(b, point,
                              llvm::to_vector(llvm::seq(countAxes(type))));
  auto along = [&](Intrinsic::ID axis) {
    return IntrinsicOp::create(b, point.getType(), axis, point).getResult(0);
  };
  return callSampling(f32, "measureDetail",
                      {handle, point, ddx ? ddx : along(Intrinsic::ddx),
                       ddy ? ddy : along(Intrinsic::ddy)});
}

Value TextureEmulator::emulate(TextureSampleOp op) {
  Value detail = op.getLevel();
  if (!detail)
    detail = measureDetail(op.getCoordinate(), op.getDdx(), op.getDdy());
  if (op.getBias())
    detail = AddOp::create(b, detail, op.getBias());
  Value minLevel = op.getMinLevel();
  if (!minLevel)
    minLevel = createSplatConstant(b, b.getLoc(), f32, -INFINITY);
  return callSampling(op.getResult().getType(), "sample",
                      {handle, getSampler(op.getSampler()), op.getCoordinate(),
                       orZero(op.getOffset(), getPointType(si32)),
                       orZero(op.getReference(), f32), detail, minLevel},
                      op.getReference() != nullptr);
}

Value TextureEmulator::emulate(TextureGatherOp op) {
  return callSampling(op.getResult().getType(),
                      "gather<" + std::to_string(op.getComponent()) + ">",
                      {handle, getSampler(op.getSampler()), op.getCoordinate(),
                       orZero(op.getOffset(), getPointType(si32)),
                       orZero(op.getReference(), f32)},
                      op.getReference() != nullptr);
}

Value TextureEmulator::emulate(TextureLevelOp op) {
  return callSampling(
      f32, op.getUnclamped() ? "getUnclampedLevel" : "getLevel",
      {handle, getSampler(op.getSampler()), measureDetail(op.getCoordinate())});
}

/// Whether `index` is below `count`, and `holds` does if it is given.
Value TextureEmulator::checkIndex(Value index, Value count, Value holds) {
  Value isBelow =
      IntrinsicOp::create(b, b.getI1Type(), Intrinsic::checkIndex,
                          ValueRange{CastOp::create(b, ui32, index), count})
          .getResult(0);
  return holds ? AndOp::create(b, holds, isBelow) : isBelow;
}

/// Runs `access` only for a texel that exists, and passes it the arguments that
/// name the texel. Any other gives zero.
Value TextureEmulator::whenInside(
    Position at, bool isInPlace, Type result,
    function_ref<Value(SmallVector<Value>)> access) {
  Value level = orZero(at.level, si32);
  Value isInside;
  if (getConstantInteger(level) != 0)
    isInside = checkIndex(level, call(ui32, "countLevels", handle), isInside);
  Value size =
      callTexels(withScalarType(at.coordinate.getType(), ui32),
                 isInPlace ? "getSizeInPlace" : "getSize", {handle, level});
  std::optional<int64_t> axes = getElementCount(size.getType());
  for (int64_t axis : llvm::seq(axes.value_or(1))) {
    auto along = [&](Value whole) {
      return axes ? ExtractOp::create(b, whole, PathRef(PathStep(axis)))
                  : whole;
    };
    isInside = checkIndex(along(at.coordinate), along(size), isInside);
  }
  if (at.sample)
    isInside =
        checkIndex(at.sample, call(ui32, "countSamples", handle), isInside);

  auto test = IfOp::create(b, result ? result : TypeRange(), isInside);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToEnd(test.getThenBlock());
  Value texel = access({handle, at.coordinate, level, orZero(at.sample, si32)});
  YieldOp::create(b, result ? texel : ValueRange());
  b.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(b, result ? orZero({}, result) : ValueRange());
  return result ? test.getResult(0) : Value();
}

Value TextureEmulator::getPlace(ValueRange arguments) {
  Value pointer = BitcastOp::create(
      b, getPointerTo(AddressSpace::Device, type.getElementType()),
      callTexels(handle.getType(), "getAddress", arguments));
  return DerefOp::create(b, RefType::get(type.getElementType()), pointer,
                         Value());
}

Value TextureEmulator::emulate(TextureLoadOp op) {
  Type texel = op.getResult().getType();
  bool isInPlace = scalar.isInteger(64);
  return whenInside({op.getCoordinate(), op.getLevel(), op.getSample()},
                    isInPlace, texel,
                    [&](const SmallVector<Value> &at) -> Value {
                      return isInPlace ? LoadOp::create(b, getPlace(at))
                                       : callTexels(texel, "load", at);
                    });
}

Value TextureEmulator::emulate(TextureStoreOp op) {
  bool isInPlace = scalar.isInteger(64);
  auto store = [&](SmallVector<Value> at) {
    if (isInPlace) {
      StoreOp::create(b, op.getValue(), getPlace(at));
      return Value();
    }
    at.push_back(op.getValue());
    return callTexels(Type(), "store", at);
  };
  return whenInside({op.getCoordinate(), {}, op.getSample()}, isInPlace, Type(),
                    store);
}

void TextureEmulator::emulate(TexelRefOp op, AtomicOp atomic) {
  b.setInsertionPoint(atomic);
  auto update = [&](const SmallVector<Value> &at) {
    Value place = getPlace(at);
    auto copy = cast<AtomicOp>(b.clone(*atomic));
    copy.getRefMutable().assign(place);
    return copy.getResult();
  };
  Value old =
      whenInside({op.getCoordinate(), {}, op.getSample()}, /*isInPlace=*/true,
                 atomic.use_empty() ? Type() : atomic.getType(), update);
  if (old)
    atomic.replaceAllUsesWith(old);
  atomic.erase();
}

Value TextureEmulator::emulate(TextureSizeOp op) {
  return callTexels(op.getType(),
                    type.getShape() == TextureShape::Cube ? "getCubeSize"
                                                          : "getSize",
                    {handle, orZero(op.getLevel(), si32)});
}

Value TextureEmulator::emulate(TextureCountOp op) {
  return call(ui32, type.getMultisampled() ? "countSamples" : "countLevels",
              handle);
}

static LogicalResult emulateOp(Operation *op, Routines &routines) {
  auto type = cast<TextureType>(op->getOperand(0).getType());
  if (type.getShape() == TextureShape::Subpass)
    return emitError(op->getLoc(), "only a fragment shader has subpass inputs");
  Type texel = type.getElementType();
  if (getScalarType(texel).isInteger(64) &&
      (isa<VecType>(texel) || isa<TextureSampleOp, TextureGatherOp>(op)))
    return emitError(op->getLoc(), "a texel of 64-bit integers must be one "
                                   "number, and cannot be sampled");
  if (getUsedStatus(op) ||
      (isa<TexelRefOp>(op) &&
       !llvm::all_of(op->getUsers(), llvm::IsaPred<AtomicOp>)))
    return emitError(op->getLoc(), "only an atomic can use the place of a "
                                   "texel, and nothing its status");

  TextureEmulator emulator(op, routines);
  TypeSwitch<Operation *>(op)
      .Case([&](TexelRefOp place) {
        for (Operation *user : llvm::to_vector(op->getUsers()))
          emulator.emulate(place, cast<AtomicOp>(user));
      })
      .Case<TextureSampleOp, TextureGatherOp, TextureLevelOp, TextureLoadOp,
            TextureStoreOp, TextureSizeOp, TextureCountOp>([&](auto known) {
        if (Value result = emulator.emulate(known))
          op->getResult(0).replaceAllUsesWith(result);
      });
  op->erase();
  return success();
}

void EmulateTextures::runOnOperation() {
  Routines routines;
  for (Operation *op : findTextureOps(getOperation()))
    if (failed(emulateOp(op, routines)))
      return signalPassFailure();
  if (failed(routines.link(getOperation(), /*inlines=*/true)))
    signalPassFailure();
}

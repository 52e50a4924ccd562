// Spells the ops on textures as HLSL's methods.

#include "HLSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// Calls a method that takes a place for the status last, if `op` gives one.
Value HLSL::readTexel(Operation *op, const Twine &name,
                      SmallVector<Value, 4> arguments) {
  if (Value status = getUsedStatus(op))
    arguments.push_back(b.byReference(converter.getOutput(status)));
  return b.method(op->getResult(0).getType(), name, arguments);
}

Value HLSL::computeGather(TextureGatherOp op) {
  static constexpr StringLiteral colors[] = {"", "Green", "Blue", "Alpha"};
  return readTexel(op,
                   (op.getReference() ? "GatherCmp" : "Gather") +
                       colors[op.getComponent()],
                   converter.get(op->getOperands()));
}

Value HLSL::computeSample(TextureSampleOp op) {
  bool atLevelZero = op.getReference() && op.getLevel() &&
                     isZeroConstant(getConstant(op.getLevel()));
  SmallVector<Value, 4> arguments = converter.getPresent(
      {op.getTexture(), op.getSampler(), op.getCoordinate(), op.getReference(),
       op.getBias(), atLevelZero ? Value() : op.getLevel(), op.getDdx(),
       op.getDdy(), op.getOffset()});
  if (op.getMinLevel()) {
    // The clamp follows an offset, which only a cube lacks.
    if (!op.getOffset() &&
        op.getTexture().getType().getShape() != TextureShape::Cube)
      arguments.push_back(converter.getIndex(int64_t{0}));
    arguments.push_back(converter.get(op.getMinLevel()));
  }
  SmallString<32> name({"Sample", op.getReference() ? "Cmp" : "",
                        op.getBias() ? "Bias" : "",
                        op.getLevel() ? "Level" : "", atLevelZero ? "Zero" : "",
                        op.getDdx() ? "Grad" : ""});
  return readTexel(op, name, arguments);
}

Value HLSL::computeLoad(TextureLoadOp op) {
  Value coordinate = op.getCoordinate();
  if (!coordinate)
    return converter.refuse(op,
                            "HLSL has no subpass inputs; use a 'Texture2D'");
  SmallVector<Value, 4> arguments = converter.get(op->getOperands());
  if (op.getLevel()) {
    // The level is the coordinate's last component.
    Type type =
        VecType::get(op.getLevel().getType(),
                     getElementCount(coordinate.getType()).value_or(1) + 1);
    arguments = {arguments[0],
                 b.construct(type, ArrayRef(arguments).drop_front())};
  }
  // Where the method has an offset, the status follows it.
  if (getUsedStatus(op) && (op.getLevel() || op.getSample()) &&
      op.getTexture().getType().getAccess() == Access::Read)
    arguments.push_back(converter.getIndex(int64_t{0}));
  return readTexel(op, "Load", arguments);
}

static int64_t getDimensionCount(TextureType type) {
  static constexpr int64_t byShape[] = {1, 2, 3, 2, 1, 2};
  return byShape[llvm::to_underlying(type.getShape())] + type.getArrayed();
}

/// `GetDimensions` answers both queries at once.
void HLSL::convertQuery(Operation *op) {
  auto type = llvm::cast<TextureType>(op->getOperand(0).getType());
  Type scalar = b.getIntegerType(32, /*isSigned=*/false);
  int64_t dimensions = getDimensionCount(type);
  auto size = dyn_cast<TextureSizeOp>(op);
  Type sizeType = size              ? size.getType()
                  : dimensions == 1 ? scalar
                                    : VecType::get(scalar, dimensions);
  bool hasCount = hasLevels(type) || type.getMultisampled();
  StringAttr unused = b.getStringAttr("unused");
  Value sizes = size ? converter.getOutput(size)
                     : converter.declare(unused, b.convertType(sizeType));
  Value count = !size      ? converter.getOutput(op->getResult(0))
                : hasCount ? converter.declare(unused, b.convertType(scalar))
                           : Value();

  SmallVector<Value> arguments{converter.get(op->getOperand(0))};
  if (hasLevels(type))
    arguments.push_back(size && size.getLevel()
                            ? b.cast(scalar, converter.get(size.getLevel()))
                            : b.literal(scalar, "0u"));
  if (!isAggregate(sizeType))
    arguments.push_back(b.byReference(sizes));
  for (int64_t index : llvm::seq(getElementCount(sizeType).value_or(0)))
    arguments.push_back(
        b.byReference(converter.getPart(sizes, sizeType, PathStep(index))));
  if (hasCount)
    arguments.push_back(b.byReference(count));
  b.method(Type(), "GetDimensions", arguments);
}

Value HLSL::computeTexture(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](TextureSampleOp sample) { return computeSample(sample); })
      .Case([&](TextureLoadOp load) { return computeLoad(load); })
      .Case([&](TextureGatherOp gather) { return computeGather(gather); })
      .Case([&](TextureLevelOp level) {
        return b.method(level.getType(),
                        level.getUnclamped() ? "CalculateLevelOfDetailUnclamped"
                                             : "CalculateLevelOfDetail",
                        converter.get(op->getOperands()));
      })
      .Case<TextureSizeOp, TextureCountOp>([&](Operation *) {
        convertQuery(op);
        return Value();
      })
      .Default([&](Operation *) {
        auto store = llvm::cast<TextureStoreOp>(op);
        Value texels = converter.get(store.getTexture());
        if (store.getSample())
          texels = b.format(store.getTexture().getType(), "$0.sample[$1]",
                            {texels, converter.get(store.getSample())});
        Value place = emitsl::IndexOp::create(
            b, b.getPlaceType(store.getValue().getType()), texels,
            converter.get(store.getCoordinate()));
        emitc::AssignOp::create(b, place, converter.get(store.getValue()));
        return Value();
      });
}

// Spells the ops on textures as HLSL's methods.

#include "../Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// Calls a method that takes a place for the status last, if `op` gives one.
Value Converter::readHLSLTexel(Operation *op, const Twine &name,
                               SmallVector<Value, 4> arguments) {
  if (Value status = getUsedStatus(op))
    arguments.push_back(byReference(getOutput(status)));
  return method(op->getResult(0).getType(), name, arguments);
}

Value Converter::computeHLSLGather(TextureGatherOp op) {
  static constexpr StringLiteral colors[] = {"", "Green", "Blue", "Alpha"};
  return readHLSLTexel(op,
                       (op.getReference() ? "GatherCmp" : "Gather") +
                           colors[op.getComponent()],
                       get(op->getOperands()));
}

Value Converter::computeHLSLSample(TextureSampleOp op) {
  bool atLevelZero = op.getReference() && op.getLevel() &&
                     isZeroConstant(getConstant(op.getLevel()));
  SmallVector<Value, 4> arguments = getPresent(
      {op.getTexture(), op.getSampler(), op.getCoordinate(), op.getReference(),
       op.getBias(), atLevelZero ? Value() : op.getLevel(), op.getDdx(),
       op.getDdy(), op.getOffset()});
  if (op.getMinLevel()) {
    // The clamp follows an offset, which only a cube lacks.
    if (!op.getOffset() &&
        op.getTexture().getType().getShape() != TextureShape::Cube)
      arguments.push_back(getIndex(int64_t{0}));
    arguments.push_back(get(op.getMinLevel()));
  }
  SmallString<32> name({"Sample", op.getReference() ? "Cmp" : "",
                        op.getBias() ? "Bias" : "",
                        op.getLevel() ? "Level" : "", atLevelZero ? "Zero" : "",
                        op.getDdx() ? "Grad" : ""});
  return readHLSLTexel(op, name, arguments);
}

Value Converter::computeHLSLLoad(TextureLoadOp op) {
  Value coordinate = op.getCoordinate();
  if (!coordinate)
    return refuse(op, "HLSL has no subpass inputs; use a 'Texture2D'");
  SmallVector<Value, 4> arguments = get(op->getOperands());
  if (op.getLevel()) {
    // The level is the coordinate's last component.
    Type type =
        VecType::get(op.getLevel().getType(),
                     getElementCount(coordinate.getType()).value_or(1) + 1);
    arguments = {arguments[0],
                 construct(type, ArrayRef(arguments).drop_front())};
  }
  // Where the method has an offset, the status follows it.
  if (getUsedStatus(op) && (op.getLevel() || op.getSample()) &&
      op.getTexture().getType().getAccess() == Access::Read)
    arguments.push_back(getIndex(int64_t{0}));
  return readHLSLTexel(op, "Load", arguments);
}

static int64_t getDimensionCount(TextureType type) {
  static constexpr int64_t byShape[] = {1, 2, 3, 2, 1, 2};
  return byShape[llvm::to_underlying(type.getShape())] + type.getArrayed();
}

/// `GetDimensions` answers both queries at once.
void Converter::convertHLSLQuery(Operation *op) {
  auto type = llvm::cast<TextureType>(op->getOperand(0).getType());
  Type scalar = b.getIntegerType(32, /*isSigned=*/false);
  int64_t dimensions = getDimensionCount(type);
  auto size = dyn_cast<TextureSizeOp>(op);
  Type sizeType = size              ? size.getType()
                  : dimensions == 1 ? scalar
                                    : VecType::get(scalar, dimensions);
  bool hasCount = hasLevels(type) || type.getMultisampled();
  StringAttr unused = b.getStringAttr("unused");
  Value sizes = size ? getOutput(size) : declare(unused, getType(sizeType));
  Value count = !size      ? getOutput(op->getResult(0))
                : hasCount ? declare(unused, getType(scalar))
                           : Value();

  SmallVector<Value> arguments{get(op->getOperand(0))};
  if (hasLevels(type))
    arguments.push_back(size && size.getLevel()
                            ? cast(scalar, get(size.getLevel()))
                            : literal(scalar, "0u"));
  if (!isAggregate(sizeType))
    arguments.push_back(byReference(sizes));
  for (int64_t index : llvm::seq(getElementCount(sizeType).value_or(0)))
    arguments.push_back(byReference(getPart(sizes, sizeType, PathStep(index))));
  if (hasCount)
    arguments.push_back(byReference(count));
  method(Type(), "GetDimensions", arguments);
}

Value Converter::computeHLSLTexture(Operation *op) {
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](TextureSampleOp sample) { return computeHLSLSample(sample); })
      .Case([&](TextureLoadOp load) { return computeHLSLLoad(load); })
      .Case([&](TextureGatherOp gather) { return computeHLSLGather(gather); })
      .Case([&](TextureLevelOp level) {
        return method(level.getType(),
                      level.getUnclamped() ? "CalculateLevelOfDetailUnclamped"
                                           : "CalculateLevelOfDetail",
                      get(op->getOperands()));
      })
      .Default([&](Operation *) {
        auto store = llvm::cast<TextureStoreOp>(op);
        Value texels = get(store.getTexture());
        if (store.getSample())
          texels = format(store.getTexture().getType(), "$0.sample[$1]",
                          {texels, get(store.getSample())});
        Value place =
            emitsl::IndexOp::create(b, getPlaceType(store.getValue().getType()),
                                    texels, get(store.getCoordinate()));
        emitc::AssignOp::create(b, place, get(store.getValue()));
        return Value();
      });
}

// Converts atomic operations.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// Neither language has a plain atomic load, store or subtraction, so these are
/// an addition or an exchange.
static StringRef getAtomicName(AtomicKind kind, bool isHLSL) {
  if (kind == AtomicKind::CompareExchange)
    return isHLSL ? "CompareExchange" : "CompSwap";
  // In the order of `AtomicKind`.
  static constexpr StringLiteral names[] = {
      "Add", "Exchange", "Exchange", "",   "Add", "Add",
      "Min", "Max",      "And",      "Or", "Xor"};
  return names[llvm::to_underlying(kind)];
}

SmallVector<Value, 4> Converter::getAtomicInputs(AtomicOp op) {
  Type type = op.getType();
  if (op.getKind() == AtomicKind::Load)
    return {literal(type, spelling.getConstant(getZeroConstant(type), type))};
  SmallVector<Value, 4> inputs = get(op.getInputs());
  if (op.getKind() == AtomicKind::Sub)
    inputs[0] = emitc::UnaryMinusOp::create(b, getType(type), inputs[0]);
  return inputs;
}

Value Converter::computeGLSLAtomic(AtomicOp op) {
  Type type = op.getType();
  AtomicKind kind = op.getKind();
  if (isa<FloatType>(type)) {
    if (kind == AtomicKind::CompareExchange)
      return refuse(op, "GLSL has no atomic 'compare_exchange' of floats");
    spelling.requireExtension("GL_EXT_shader_atomic_float");
    if (type.isF16() || kind == AtomicKind::Min || kind == AtomicKind::Max)
      spelling.requireExtension("GL_EXT_shader_atomic_float2");
  } else if (type.isInteger(64)) {
    spelling.requireExtension("GL_EXT_shader_atomic_int64");
  }
  auto texel = op.getRef().getDefiningOp<TexelRefOp>();
  SmallVector<Value, 4> arguments =
      texel ? get(texel->getOperands())
            : SmallVector<Value, 4>{byReference(getPlace(op.getRef()))};
  arguments.append(getAtomicInputs(op));
  return call(folding->isUsed(op) ? type : Type(),
              ((texel ? "imageAtomic" : "atomic") +
               getAtomicName(kind, /*isHLSL=*/false))
                  .str(),
              arguments);
}

void Converter::convertHLSLAtomic(AtomicOp op) {
  Type type = op.getType();
  std::string name =
      ("Interlocked" + getAtomicName(op.getKind(), /*isHLSL=*/true)).str();
  bool exchanges = StringRef(name).ends_with("Exchange");
  if (isa<FloatType>(type) && (!exchanges || !type.isF32())) {
    refuse(op, "HLSL has no atomic '" + stringifyAtomicKind(op.getKind()) +
                   "' of '" + getDisplayName(type) + "'");
    return;
  }
  if (isa<FloatType>(type) && op.getKind() == AtomicKind::CompareExchange)
    name += "FloatBitwise";
  // An exchange always has the `out` parameter.
  Value earlier = exchanges || folding->isUsed(op) ? getOutput(op) : Value();

  BufferRefOp word = getBufferPlace(op.getRef(), BufferKind::ByteAddress);
  SmallVector<Value, 4> arguments =
      word ? get(word->getOperands())
           : SmallVector<Value, 4>{byReference(getPlace(op.getRef()))};
  arguments.append(getAtomicInputs(op));
  if (earlier)
    arguments.push_back(byReference(earlier));
  if (word)
    method(Type(), type.isInteger(64) ? name + "64" : name, arguments);
  else
    call(Type(), name, arguments);
}

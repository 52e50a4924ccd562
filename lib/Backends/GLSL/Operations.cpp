// The ops that GLSL spells in a way of its own, apart from those on textures.

#include "GLSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Support/StringLiteral.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Value GLSL::computeAtomic(AtomicOp op) {
  Type type = op.getType();
  AtomicKind kind = op.getKind();
  if (isFloatShaped(type) && kind == AtomicKind::CompareExchange)
    return converter.refuse(op,
                            "GLSL has no atomic 'compare_exchange' of floats");
  if (isa<VecType>(type)) {
    spelling.requireExtension("GL_NV_shader_atomic_fp16_vector");
  } else if (isa<FloatType>(type)) {
    spelling.requireExtension("GL_EXT_shader_atomic_float");
    if (type.isF16() || kind == AtomicKind::Min || kind == AtomicKind::Max)
      spelling.requireExtension("GL_EXT_shader_atomic_float2");
  } else if (type.isInteger(64)) {
    spelling.requireExtension("GL_EXT_shader_atomic_int64");
  }
  auto texel = op.getRef().getDefiningOp<TexelRefOp>();
  SmallVector<Value, 4> arguments =
      texel ? converter.get(texel->getOperands())
            : SmallVector<Value, 4>{
                  b.byReference(converter.getPlace(op.getRef()))};
  arguments.append(converter.getAtomicInputs(op));
  return b.call(
      converter.isUsed(op) ? type : Type(),
      ((texel ? "imageAtomic" : "atomic") +
       (kind == AtomicKind::CompareExchange ? "CompSwap" : getAtomicName(kind)))
          .str(),
      arguments);
}

Value GLSL::computeBitcast(BitcastOp op) {
  Type type = op.getType();
  Type from = getScalarType(op.getInput().getType()), to = getScalarType(type);
  if (to.isF64() || from.isF64())
    return b.call(type, to.isF64() ? "packDouble2x32" : "unpackDouble2x32",
                  converter.get(op.getInput()));
  auto spell = [](Type scalar) {
    return StringRef(spellScalar(scalar)).split('_').first.str();
  };
  std::string result = spell(to);
  result.front() = llvm::toUpper(result.front());
  return b.call(type, spell(from) + "BitsTo" + result,
                converter.get(op.getInput()));
}

Value GLSL::computeIntrinsic(IntrinsicOp op) {
  if (op.getInfo().isMatrixProduct())
    return converter.multiplyInReverse(op);
  if (op.getInfo().usesWave && !op.getInputs().empty())
    requireScalar(getScalarType(op.getOperand(0).getType()),
                  "subgroup_extended");
  return converter.computeCommon(op);
}

Value GLSL::computeMessage(Operation *op, StringRef format) {
  bool aborts = isa<AbortOp>(op);
  spelling.requireExtension(aborts ? "GL_EXT_abort" : "GL_EXT_debug_printf");
  SmallVector<Value> arguments{
      emitc::LiteralOp::create(b, b.getType<emitc::OpaqueType>("string"),
                               shader::getStringLiteral(format))};
  arguments.append(converter.get(op->getOperands()));
  return b.call(Type(), aborts ? "abortEXT" : "debugPrintfEXT", arguments);
}

/// The function that GLSL has in place of an operator on each component, if
/// any.
static StringRef getOperatorFunction(Operation *op) {
  // In the order of `Predicate`.
  static constexpr StringLiteral comparisons[] = {
      "equal",         "notEqual",    "lessThan",
      "lessThanEqual", "greaterThan", "greaterThanEqual"};
  if (!isa<CompareOp, MulOp, NotOp, XorOp>(op) ||
      !isAggregate(op->getResult(0).getType()))
    return "";
  Type type = op->getResult(0).getType();
  if (auto compare = dyn_cast<CompareOp>(op))
    return comparisons[llvm::to_underlying(compare.getPredicate())];
  if (isa<MulOp>(op))
    return isa<MatrixType>(type) ? "matrixCompMult" : "";
  return !getScalarType(type).isInteger(1) ? ""
         : isa<NotOp>(op)                  ? "not"
                                           : "notEqual";
}

Value GLSL::compute(Operation *op) {
  if (StringRef function = getOperatorFunction(op); !function.empty())
    return b.call(op->getResult(0).getType(), function,
                  converter.get(op->getOperands()));
  if (auto select = dyn_cast<SelectOp>(op);
      select && isAggregate(select.getCondition().getType()))
    return b.call(select.getType(), "mix",
                  converter.get({select.getFalseValue(), select.getTrueValue(),
                                 select.getCondition()}));
  if (auto bitcast = dyn_cast<BitcastOp>(op);
      bitcast && reinterpretsFloat(bitcast))
    return computeBitcast(bitcast);
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return computeIntrinsic(intrinsic);
  if (auto ray = dyn_cast<RayOp>(op))
    return computeRay(ray);
  if (auto atomic = dyn_cast<AtomicOp>(op))
    return computeAtomic(atomic);
  if (auto print = dyn_cast<PrintfOp>(op))
    return computeMessage(op, print.getFormat());
  if (auto stop = dyn_cast<AbortOp>(op))
    return computeMessage(op, stop.getFormat());
  if (auto index = dyn_cast<NonUniformOp>(op)) {
    spelling.requireExtension("GL_EXT_nonuniform_qualifier");
    return b.call(index.getType(), "nonuniformEXT",
                  converter.get(index.getInput()));
  }
  if (isa<DiscardOp>(op) && converter.demotes) {
    spelling.requireExtension("GL_EXT_demote_to_helper_invocation");
    return b.format(Type(), "demote", {});
  }
  if (auto length = dyn_cast<BufferLengthOp>(op)) {
    if (converter.isUsed(length.getStride()))
      converter.refuse(op, "GLSL cannot ask a buffer for its stride");
    if (Value count = length.getCount(); converter.hasVariable(count))
      converter.setOutput(count,
                          b.format(count.getType(), "uint($0.data.length())",
                                   converter.get(length.getBuffer())));
    return {};
  }
  return isTextureOp(op) ? computeTexture(op) : converter.computeCommon(op);
}

Value GLSL::getPlace(Operation *op) {
  Type pointee = stripReference(op->getResult(0).getType());
  if (auto deref = dyn_cast<DerefOp>(op)) {
    Value address = converter.get(deref.getPointer());
    Value block = emitc::CastOp::create(
        b, b.getType<emitc::OpaqueType>(getPointerBlock(pointee)), address);
    return emitsl::MemberOp::create(b, b.getPlaceType(pointee), block, "value");
  }
  if (auto access = dyn_cast<AccessOp>(op))
    if (Value place = getVertexPlace(access))
      return place;
  BufferRefOp element =
      getBufferPlace(op->getResult(0), BufferKind::Structured);
  if (!element)
    return Language::getPlace(op);
  Type type = b.getPlaceType(pointee);
  Value buffer = converter.get(element.getBuffer());
  Value data = emitsl::MemberOp::create(b, buffer.getType(), buffer, "data");
  return emitsl::IndexOp::create(b, type, data,
                                 converter.getIndex(element.getIndex()));
}

StringRef GLSL::spellLoopHint(Unrolling unrolling) {
  spelling.requireExtension("GL_EXT_control_flow_attributes");
  return Language::spellLoopHint(unrolling);
}

// The ops that HLSL spells in a way of its own, apart from those on textures.

#include "HLSL.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Layout/Heaps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Value HLSL::computeAtomic(AtomicOp op) {
  Type type = op.getType();
  std::string name = ("Interlocked" + getAtomicName(op.getKind())).str();
  bool exchanges = StringRef(name).ends_with("Exchange");
  if (isa<FloatType>(type) && (!exchanges || !type.isF32()))
    return converter.refuse(op, "HLSL has no atomic '" +
                                    stringifyAtomicKind(op.getKind()) +
                                    "' of '" + getDisplayName(type) + "'");
  if (isa<FloatType>(type) && op.getKind() == AtomicKind::CompareExchange)
    name += "FloatBitwise";
  // An exchange always has the `out` parameter.
  Value earlier =
      exchanges || converter.isUsed(op) ? converter.getOutput(op) : Value();

  BufferRefOp word = getBufferPlace(op.getRef(), BufferKind::ByteAddress);
  SmallVector<Value, 4> arguments =
      word ? converter.get(word->getOperands())
           : SmallVector<Value, 4>{
                 b.byReference(converter.getPlace(op.getRef()))};
  arguments.append(converter.getAtomicInputs(op));
  if (earlier)
    arguments.push_back(b.byReference(earlier));
  if (word)
    return b.method(Type(), type.isInteger(64) ? name + "64" : name, arguments);
  return b.call(Type(), name, arguments);
}

Value HLSL::computeBitcast(BitcastOp op) {
  Type type = op.getType(), to = getScalarType(type);
  if (to.isF64())
    return b.format(type, "asdouble($0.x, $1.y)",
                    converter.get({op.getInput(), op.getInput()}));
  if (!getScalarType(op.getInput().getType()).isF64())
    return b.call(type,
                  "as" + StringRef(spellScalar(to)).split('_').first.str(),
                  converter.get(op.getInput()));
  Value halves = converter.getOutput(op);
  return b.call(Type(), "asuint",
                {converter.get(op.getInput()),
                 b.byReference(converter.getPart(halves, type, PathStep(0))),
                 b.byReference(converter.getPart(halves, type, PathStep(1)))});
}

void HLSL::convertLength(BufferLengthOp op) {
  Value count = converter.getOutput(op.getCount()),
        stride = converter.getOutput(op.getStride());
  if (op.getBuffer().getType().getKind() != BufferKind::ByteAddress) {
    b.method(Type(), "GetDimensions",
             {converter.get(op.getBuffer()), b.byReference(count),
              b.byReference(stride)});
    return;
  }
  // Its elements are words, but it gives its size in bytes.
  Type type = op.getCount().getType();
  b.method(Type(), "GetDimensions",
           {converter.get(op.getBuffer()), b.byReference(count)});
  Value bytes = b.load(count);
  emitc::AssignOp::create(b, count,
                          emitc::DivOp::create(b, b.convertType(type), bytes,
                                               b.literal(type, "4u")));
  if (converter.isUsed(op.getStride()))
    emitc::AssignOp::create(b, stride, b.literal(type, "4u"));
}

/// The fields of a `cbuffer` are globals.
Value HLSL::getField(BufferRefOp block, int64_t index) {
  auto global = block.getBuffer()
                    .getDefiningOp<LoadOp>()
                    .getRef()
                    .getDefiningOp<GlobalRefOp>();
  auto fields = global ? cbufferFields.find(global.getGlobalAttr().getAttr())
                       : cbufferFields.end();
  if (fields == cbufferFields.end())
    return Language::getField(block, index);
  Type type = getElementTypeAt(block.getType().getValueType(), index);
  return emitsl::NameOp::create(b, b.getPlaceType(type), fields->second[index]);
}

/// The descriptor heap that `op` takes a resource from, or null.
GlobalOp HLSL::findHeap(Operation *op) const {
  auto load = dyn_cast<LoadOp>(op);
  auto root = load && isResource(load.getType())
                  ? getRootRef(load.getRef()).getDefiningOp<GlobalRefOp>()
                  : nullptr;
  if (!root)
    return {};
  auto global =
      converter.symbols.lookup<GlobalOp>(root.getGlobalAttr().getAttr());
  return global.getDecorations().getBinding().getRegisterSpace() ==
                 heapRegisterSpace
             ? global
             : nullptr;
}

Value HLSL::loadFromHeap(LoadOp op, GlobalOp heap) {
  Value entry = emitsl::IndexOp::create(
      b, b.getPlaceType(op.getType()),
      emitsl::NameOp::create(b, b.getPlaceType(heap.getType()),
                             heap.getSourceName()),
      converter.getIndex(
          op.getRef().getDefiningOp<AccessOp>().getPath().front()));
  return b.call(op.getType(), spelling.getType(op.getType()), b.load(entry));
}

Value HLSL::compute(Operation *op) {
  if (GlobalOp heap = findHeap(op))
    return loadFromHeap(cast<LoadOp>(op), heap);
  if (auto load = dyn_cast<LoadOp>(op))
    if (BufferRefOp word =
            getBufferPlace(load.getRef(), BufferKind::ByteAddress)) {
      Type type = load.getType();
      return b.method(type,
                      type.isUnsignedInteger(32)
                          ? "Load"
                          : ("Load<" + spelling.getType(type) + ">").str(),
                      converter.get(word->getOperands()));
    }
  if (auto store = dyn_cast<StoreOp>(op))
    if (BufferRefOp word =
            getBufferPlace(store.getRef(), BufferKind::ByteAddress))
      return b.method(
          Type(), "Store",
          converter.get({word.getBuffer(), word.getIndex(), store.getValue()}));
  if (auto bitcast = dyn_cast<BitcastOp>(op);
      bitcast && reinterpretsFloat(bitcast))
    return computeBitcast(bitcast);
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op);
      intrinsic && intrinsic.getIntrinsic() == Intrinsic::SetMeshOutputCounts &&
      !meshSizers.insert(op->getParentOfType<FuncOp>()).second)
    return converter.refuse(
        op, "HLSL allows only one call of 'SetMeshOutputCounts'");
  if (auto ray = dyn_cast<RayOp>(op))
    return computeRay(ray);
  if (auto atomic = dyn_cast<AtomicOp>(op))
    return computeAtomic(atomic);
  if (auto index = dyn_cast<NonUniformOp>(op))
    return b.call(index.getType(), "NonUniformResourceIndex",
                  converter.get(index.getInput()));
  if (auto length = dyn_cast<BufferLengthOp>(op)) {
    convertLength(length);
    return {};
  }
  return isTextureOp(op) ? computeTexture(op) : converter.computeCommon(op);
}

bool HLSL::needsStatement(Operation *op) const {
  // A statement that began with `T(heap[i])` would be read as a declaration.
  return isa<TextureSizeOp, TextureCountOp>(op) || findHeap(op) ||
         (isa<BitcastOp>(op) && op->getOperand(0).getType().isF64());
}

bool HLSL::repeatsOperand(OpOperand &operand) const {
  auto bitcast = dyn_cast<BitcastOp>(operand.getOwner());
  return bitcast ? bitcast.getType().isF64()
                 : Language::repeatsOperand(operand);
}

// Converts places, loads and stores.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

BufferRefOp Converter::getBufferPlace(Value ref, BufferKind kind) {
  auto op = ref.getDefiningOp<BufferRefOp>();
  return op && op.getBuffer().getType().getKind() == kind ? op : nullptr;
}

/// The global that a buffer is loaded from, unless it is one of an array.
static StringAttr getGlobalName(Value buffer) {
  auto global =
      buffer.getDefiningOp<LoadOp>().getRef().getDefiningOp<GlobalRefOp>();
  return global ? global.getGlobalAttr().getAttr() : nullptr;
}

/// A field of a constant buffer, which an HLSL `cbuffer` makes a global.
Value Converter::getField(BufferRefOp block, int64_t index) {
  Type type = block.getType().getValueType();
  Type field = getPlaceType(getElementTypeAt(type, index));
  if (StringAttr global = getGlobalName(block.getBuffer()))
    if (ArrayRef<StringRef> fields = globals[global].fields; !fields.empty())
      return emitsl::NameOp::create(b, field, fields[index]);
  Value buffer = get(block.getBuffer());
  return emitsl::MemberOp::create(
      b, field, buffer,
      spelling.getFieldNames(llvm::cast<StructType>(type))[index]);
}

Value Converter::getPlace(AccessOp op) {
  Path path = op.getPath();
  Type type = op.getBase().getType().getValueType();
  BufferRefOp block = getBufferPlace(op.getBase(), BufferKind::Constant);
  if (!block || path.empty())
    return getPart(getPlace(op.getBase()), type, path);
  return getPart(getField(block, path[0].index),
                 getElementTypeAt(type, path[0].index),
                 PathRef(path).drop_front());
}

Value Converter::getPlace(BufferRefOp op) {
  Type type = getPlaceType(op.getType().getValueType());
  if (op.getBuffer().getType().getKind() != BufferKind::Structured) {
    refuse(op.getBuffer().getDefiningOp(),
           "this buffer can only be read or written in parts");
    return emitsl::NameOp::create(b, type, "");
  }
  Value elements = get(op.getBuffer());
  if (!isHLSL())
    elements =
        emitsl::MemberOp::create(b, elements.getType(), elements, "data");
  return emitsl::IndexOp::create(b, type, elements, getIndex(op.getIndex()));
}

Value Converter::getPlace(Value ref) {
  Type pointee = llvm::cast<RefType>(ref.getType()).getValueType();
  if (const Variable *variable = variables->get(ref))
    return getPlace(variable);
  if (Value local = locals.lookup(ref))
    return isa<BlockArgument>(ref)
               ? emitc::DereferenceOp::create(b, getPlaceType(pointee), local)
               : local;
  return TypeSwitch<Operation *, Value>(ref.getDefiningOp())
      .Case<AccessOp, BufferRefOp>([&](auto op) { return getPlace(op); })
      .Case([&](GlobalRefOp op) {
        return emitsl::NameOp::create(
            b, getPlaceType(pointee),
            globals[op.getGlobalAttr().getAttr()].name);
      })
      .Case([&](DerefOp op) {
        Value address = get(op.getPointer());
        StringRef block = spelling.getPointerBlock(pointee);
        Value reference = emitc::CastOp::create(
            b, b.getType<emitc::OpaqueType>(block), address);
        return emitsl::MemberOp::create(b, getPlaceType(pointee), reference,
                                        "value");
      })
      .Default([&](Operation *op) {
        auto texel = llvm::cast<TexelRefOp>(op);
        Value texture = get(texel.getTexture());
        return emitsl::IndexOp::create(b, getPlaceType(pointee), texture,
                                       get(texel.getCoordinate()));
      });
}

Value Converter::compute(LoadOp op) {
  Type type = op.getType();
  if (BufferRefOp word = getBufferPlace(op.getRef(), BufferKind::ByteAddress))
    return method(type,
                  type.isUnsignedInteger(32)
                      ? "Load"
                      : ("Load<" + spelling.getType(type) + ">").str(),
                  get(word->getOperands()));
  // A block is no struct, so it cannot be read as one.
  if (BufferRefOp block = getBufferPlace(op.getRef(), BufferKind::Constant))
    return construct(type,
                     llvm::map_to_vector(llvm::seq(*getElementCount(type)),
                                         [&](int64_t index) {
                                           return load(getField(block, index));
                                         }));
  return load(getPlace(op.getRef()));
}

void Converter::convert(StoreOp op) {
  if (BufferRefOp word = getBufferPlace(op.getRef(), BufferKind::ByteAddress))
    method(Type(), "Store",
           get({word.getBuffer(), word.getIndex(), op.getValue()}));
  else if (const Variable *variable = variables->get(op.getRef()))
    assign(variable, op.getValue());
  else if (!isa_and_present<UndefAttr>(getConstant(op.getValue())))
    assignBuilt([&] { return getPlace(op.getRef()); },
                getInitializer(op.getValue()));
}

void Converter::convert(BufferLengthOp op) {
  if (!isHLSL()) {
    if (folding->isUsed(op.getStride()))
      refuse(op, "GLSL cannot ask a buffer for its stride");
    if (const Variable *count = variables->get(op.getCount()))
      assignBuilt(
          [&] { return getPlace(count); },
          format(count->type, "uint($0.data.length())", get(op.getBuffer())));
    return;
  }
  Value count = getOutput(op.getCount()), stride = getOutput(op.getStride());
  if (op.getBuffer().getType().getKind() != BufferKind::ByteAddress) {
    method(Type(), "GetDimensions",
           {get(op.getBuffer()), byReference(count), byReference(stride)});
    return;
  }
  // Its elements are words, but it gives its size in bytes.
  Type type = op.getCount().getType();
  method(Type(), "GetDimensions", {get(op.getBuffer()), byReference(count)});
  Value bytes = load(count);
  emitc::AssignOp::create(
      b, count,
      emitc::DivOp::create(b, getType(type), bytes, literal(type, "4u")));
  if (folding->isUsed(op.getStride()))
    emitc::AssignOp::create(b, stride, literal(type, "4u"));
}

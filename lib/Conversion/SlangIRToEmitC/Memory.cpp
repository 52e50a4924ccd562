// Converts places, loads and stores.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

BufferRefOp to_emitc::getBufferPlace(Value ref, BufferKind kind) {
  auto op = ref.getDefiningOp<BufferRefOp>();
  return op && op.getBuffer().getType().getKind() == kind ? op : nullptr;
}

Value Converter::getPlace(AccessOp op) {
  Path path = op.getPath();
  Type type = op.getBase().getType().getValueType();
  BufferRefOp block = getBufferPlace(op.getBase(), BufferKind::Constant);
  if (!block || path.empty())
    return getPart(getPlace(op.getBase()), type, path);
  return getPart(language->getField(block, path[0].index),
                 getElementTypeAt(type, path[0].index),
                 PathRef(path).drop_front());
}

Value Converter::getPlace(BufferRefOp op) {
  Type type = b.getPlaceType(op.getType().getValueType());
  if (op.getBuffer().getType().getKind() != BufferKind::Structured) {
    refuse(op.getBuffer().getDefiningOp(),
           "this buffer can only be read or written in parts");
    return emitsl::NameOp::create(b, type, "");
  }
  Value elements = get(op.getBuffer());
  return emitsl::IndexOp::create(b, type, elements, getIndex(op.getIndex()));
}

Value Converter::getPlace(Value ref) {
  Type pointee = llvm::cast<RefType>(ref.getType()).getValueType();
  if (const Variable *variable = variables->get(ref))
    return getPlace(variable);
  if (Value local = locals.lookup(ref))
    return isa<BlockArgument>(ref)
               ? emitc::DereferenceOp::create(b, b.getPlaceType(pointee), local)
               : local;
  return language->getPlace(ref.getDefiningOp());
}

Value Converter::getCommonPlace(Operation *op) {
  Type pointee = stripReference(op->getResult(0).getType());
  return TypeSwitch<Operation *, Value>(op)
      .Case<AccessOp, BufferRefOp>([&](auto typed) { return getPlace(typed); })
      .Case([&](GlobalRefOp ref) {
        return emitsl::NameOp::create(
            b, b.getPlaceType(pointee),
            globals[ref.getGlobalAttr().getAttr()].name);
      })
      .Default([&](Operation *) {
        auto texel = llvm::cast<TexelRefOp>(op);
        if (texel.getSample())
          refuse(*op->user_begin(),
                 language->traits.name +
                     " has no atomics on multisampled textures");
        Value texture = get(texel.getTexture());
        return emitsl::IndexOp::create(b, b.getPlaceType(pointee), texture,
                                       get(texel.getCoordinate()));
      });
}

Value Converter::compute(LoadOp op) {
  Type type = op.getType();
  // A constant buffer is not a struct in the language, so it is read by field.
  if (BufferRefOp block = getBufferPlace(op.getRef(), BufferKind::Constant))
    return b.construct(
        type, llvm::map_to_vector(
                  llvm::seq(*getElementCount(type)), [&](int64_t index) {
                    return b.load(language->getField(block, index));
                  }));
  return b.load(getPlace(op.getRef()));
}

Value Converter::compute(StoreOp op) {
  if (const Variable *variable = variables->get(op.getRef()))
    assign(variable, op.getValue());
  else if (!isa_and_present<UndefAttr>(getConstant(op.getValue())))
    assignBuilt([&] { return getPlace(op.getRef()); },
                getInitializer(op.getValue()));
  return {};
}

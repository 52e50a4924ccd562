// Variables, references, atomics and pointers.

#include "ShaderDialect/Dialect/MemoryOps.h"

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"
#include "Syntax.h"
#include "Verification.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

Value slangir::getRootRef(Value ref) {
  while (auto access = ref.getDefiningOp<AccessOp>())
    ref = access.getBase();
  return ref;
}

static bool holdsConstants(BufferType buffer) {
  return buffer.getKind() == BufferKind::Constant ||
         buffer.getKind() == BufferKind::ParameterBlock ||
         buffer.getKind() == BufferKind::Texture;
}

AddressSpace slangir::getAddressSpace(Value ref) {
  Operation *root = getRootRef(ref).getDefiningOp();
  if (!root)
    return AddressSpace::Function;
  return TypeSwitch<Operation *, AddressSpace>(root)
      .Case([](GlobalRefOp global) { return global.getSpace(); })
      .Case(
          [](DerefOp deref) { return deref.getPointer().getType().getSpace(); })
      .Case([](BufferRefOp place) {
        return holdsConstants(place.getBuffer().getType())
                   ? AddressSpace::Uniform
                   : AddressSpace::Storage;
      })
      .Case([](TexelRefOp) { return AddressSpace::Image; })
      .Default(AddressSpace::Function);
}

bool slangir::isReadOnly(Value ref) {
  if (auto place = getRootRef(ref).getDefiningOp<BufferRefOp>())
    return place.getBuffer().getType().getAccess() == Access::Read;
  return llvm::is_contained({AddressSpace::Uniform, AddressSpace::PushConstant,
                             AddressSpace::SpecializationConstant,
                             AddressSpace::Input},
                            getAddressSpace(ref));
}

void LoadOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (!isReadOnly(getRef()))
    effects.emplace_back(MemoryEffects::Read::get(), &getRefMutable());
}

void AccessOp::build(OpBuilder &builder, OperationState &state, Value base,
                     PathRef path) {
  SmallVector<int64_t, 4> staticPath;
  SmallVector<Value, 4> indices;
  splitPath(path, staticPath, indices);
  Type whole = cast<RefType>(base.getType()).getValueType();
  build(builder, state, RefType::get(getTypeAtPath(whole, path)), base,
        staticPath, indices);
}

LogicalResult AccessOp::verify() {
  return verifyPath(*this, getBase().getType().getValueType(), getStaticPath(),
                    getIndices(), getType().getValueType());
}

LogicalResult AtomicOp::verify() {
  size_t expected = 1;
  if (getKind() == AtomicKind::Load)
    expected = 0;
  else if (getKind() == AtomicKind::CompareExchange)
    expected = 2;
  if (getInputs().size() != expected ||
      !llvm::all_of(getInputs().getTypes(),
                    [&](Type type) { return type == getType(); }))
    return emitOpError("takes ") << expected << " inputs of type " << getType();
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/MemoryOps.cpp.inc"

void SlangIRDialect::registerMemoryOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/MemoryOps.cpp.inc"
      >();
}

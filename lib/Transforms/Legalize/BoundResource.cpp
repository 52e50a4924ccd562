// Finds and retypes the resources of a module whose parameters are bound.

#include "BoundResource.h"

#include "Editing.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

using namespace mlir;
using namespace mlir::slangir;

bool slangir::usesResource(Operation *op) {
  return isa<BufferRefOp, BufferLengthOp, AssemblyOp, RayOp, TargetCodeOp,
             TextureSampleOp, TextureGatherOp, TextureLevelOp, TextureLoadOp,
             TextureStoreOp, TexelRefOp, TextureSizeOp, TextureCountOp>(op);
}

bool slangir::comparesDepth(Operation *op) {
  if (auto sample = dyn_cast<TextureSampleOp>(op))
    return static_cast<bool>(sample.getReference());
  auto gather = dyn_cast<TextureGatherOp>(op);
  return gather && gather.getReference();
}

Type BoundResource::getType() {
  auto array = dyn_cast<ArrayType>(global.getType());
  return array ? array.getElementType() : global.getType();
}

SmallVector<Value> BoundResource::getHandles() {
  SmallVector<Value> handles;
  auto addLoads = [&](Value ref) {
    for (Operation *user : ref.getUsers())
      if (isa<LoadOp>(user))
        handles.push_back(user->getResult(0));
  };
  for (GlobalRefOp reference : references) {
    addLoads(reference);
    for (Operation *user : reference->getUsers())
      if (auto access = dyn_cast<AccessOp>(user))
        addLoads(access);
  }
  return handles;
}

SmallVector<Operation *> BoundResource::getUsers() {
  SmallVector<Operation *> users;
  for (Value handle : getHandles())
    llvm::append_range(users, handle.getUsers());
  return users;
}

void BoundResource::setType(Type type) {
  for (Value handle : getHandles()) {
    handle.setType(type);
    handle.getDefiningOp()->getOperand(0).setType(RefType::get(type));
  }
  if (auto array = dyn_cast<ArrayType>(global.getType()))
    type = ArrayType::get(type.getContext(), type, array.getSizeAttr());
  global.setType(type);
  for (GlobalRefOp reference : references)
    reference.getResult().setType(RefType::get(type));
}

Value slangir::loadMatchingHandle(OpBuilder &builder, Value handle,
                                  GlobalOp global) {
  Location loc = handle.getLoc();
  Value ref = GlobalRefOp::create(builder, loc, global);
  if (auto element =
          handle.getDefiningOp<LoadOp>().getRef().getDefiningOp<AccessOp>())
    ref = accessPath(builder, loc, ref, element.getPath());
  return LoadOp::create(builder, loc, ref);
}

SmallVector<BoundResource, 0> slangir::getBoundResources(ModuleOp module) {
  SmallVector<BoundResource, 0> resources;
  DenseMap<StringAttr, size_t> positions;
  for (auto global : module.getOps<GlobalOp>())
    if (BoundResource resource{global}; isResource(resource.getType())) {
      positions[global.getSymNameAttr()] = resources.size();
      resources.push_back(resource);
    }
  module.walk([&](GlobalRefOp reference) {
    auto found = positions.find(reference.getGlobalAttr().getAttr());
    if (found != positions.end())
      resources[found->second].references.push_back(reference);
  });
  return resources;
}

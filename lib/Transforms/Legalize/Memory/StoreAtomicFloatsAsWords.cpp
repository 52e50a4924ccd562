// Keeps the floats that atomics update in unsigned integers. Before Shader
// Model 6.6, HLSL can only compare and exchange integers.
//
// The element of an `RWStructuredBuffer<float>` becomes a struct with the one
// field `uint value_asuint`. The suffix lets a reader, or `shader-run`, tell
// that the words are floats.

#include "../BoundResource.h"
#include "../Editing.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_STOREATOMICFLOATSASWORDSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static constexpr StringLiteral wordSuffix = "_asuint";

namespace {

/// Reaches the parts of a place through `stored`, which has words for some of
/// its floats.
class WordMemory : public MemoryModel {
public:
  WordMemory(Operation *root, Value stored)
      : MemoryModel(root), stored(stored) {}

private:
  Type getStoredType(PathRef path) {
    return getTypeAtPath(cast<RefType>(stored.getType()).getValueType(), path);
  }
  bool isLeaf(PathRef path, Type type) override {
    return !isa<StructType, ArrayType>(type) || getStoredType(path) == type;
  }
  Value getRef(PathRef path, Type) override {
    return accessPath(builder, loc, stored, path);
  }
  Value loadLeaf(PathRef path, Type type) override {
    return builder.createOrFold<BitcastOp>(
        loc, type, LoadOp::create(builder, loc, getRef(path, type)));
  }
  void storeLeaf(PathRef path, Value value) override {
    value = builder.createOrFold<BitcastOp>(loc, getStoredType(path), value);
    StoreOp::create(builder, loc, value, getRef(path, value.getType()));
  }
  LogicalResult rewriteOther(OpOperand &use, PathRef path, Type type) override;

  Value stored;
};

struct StoreAtomicFloatsAsWords
    : slangir::impl::StoreAtomicFloatsAsWordsPassBase<
          StoreAtomicFloatsAsWords> {
  void runOnOperation() override;
};

} // namespace

LogicalResult WordMemory::rewriteOther(OpOperand &use, PathRef path,
                                       Type type) {
  auto atomic = dyn_cast<AtomicOp>(use.getOwner());
  if (!atomic || getStoredType(path) == type)
    return MemoryModel::rewriteOther(use, path, type);
  ImplicitLocOpBuilder b(loc, builder);
  if (Value old =
          buildAtomicLoop(b, atomic, [&] { return getRef(path, type); })) {
    atomic.replaceAllUsesWith(old);
    atomic.erase();
    return success();
  }
  retypeAtomic(atomic, getStoredType(path));
  use.set(getRef(path, type));
  return success();
}

/// `type` with words for the scalar or vector that `path` leads into. A matrix
/// stays, since not every compiler has matrices of integers.
static Type withWordsAt(Type type, PathRef path) {
  MLIRContext *context = type.getContext();
  if (auto array = dyn_cast<ArrayType>(type))
    return ArrayType::get(
        context, withWordsAt(array.getElementType(), path.drop_front()),
        array.getSizeAttr());
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isa<MatrixType>(type)
               ? type
               : withScalarType(type, getUnsignedType(context));
  SmallVector<FieldAttr> fields(record.getFields());
  FieldAttr &field = fields[path.front().index];
  Type held = withWordsAt(field.getType(), path.drop_front());
  bool isRenamed =
      held != field.getType() && !holdsType(held, llvm::IsaPred<StructType>);
  field = FieldAttr::get(
      context,
      StringAttr::get(context, field.getName().getValue() +
                                   (isRenamed ? wordSuffix : "")),
      held, field.getDecorations());
  return StructType::get(context, record.getName(), record.getArguments(),
                         fields, record.getDecorations());
}

/// Puts words in `stored` for the float atomics that use `ref`, which is at
/// `path`. Returns false if some op needs the place to keep its type.
static bool placeWords(Value ref, const Path &path, Type &stored) {
  return llvm::all_of(ref.getUsers(), [&](Operation *user) {
    if (auto access = dyn_cast<AccessOp>(user)) {
      Path longer = path;
      llvm::append_range(longer, access.getPath());
      return placeWords(access, longer, stored);
    }
    if (auto atomic = dyn_cast<AtomicOp>(user);
        atomic && atomic.getType().isF32())
      stored = withWordsAt(stored, path);
    return isa<LoadOp, StoreOp, AtomicOp>(user);
  });
}

static LogicalResult redirect(Operation *root, Value stored) {
  if (failed(WordMemory(root, stored).rewriteUses(root->getResult(0))))
    return failure();
  root->erase();
  return success();
}

static LogicalResult retypeBuffer(BoundResource &resource) {
  auto buffer = dyn_cast<BufferType>(resource.getType());
  if (!buffer || buffer.getKind() != BufferKind::Structured)
    return success();
  Type stored = buffer.getElementType();
  SmallVector<BufferRefOp> roots;
  for (Operation *user : resource.getUsers()) {
    auto root = dyn_cast<BufferRefOp>(user);
    if (root ? !placeWords(root, {}, stored) : !isa<BufferLengthOp>(user))
      return success();
    if (root)
      roots.push_back(root);
  }
  if (stored == buffer.getElementType())
    return success();

  OpBuilder builder(buffer.getContext());
  Path field;
  if (!isa<StructType>(stored)) {
    field.emplace_back(int64_t{0});
    stored = StructType::get(
        builder.getStringAttr(resource.global.getSourceName() + ".Element"),
        FieldAttr::get(builder.getStringAttr("value" + wordSuffix), stored));
  }
  resource.setType(BufferType::get(buffer.getContext(), buffer.getKind(),
                                   buffer.getAccess(), stored,
                                   buffer.getLayout()));
  for (BufferRefOp root : roots) {
    builder.setInsertionPoint(root);
    Value element =
        BufferRefOp::create(builder, root.getLoc(), RefType::get(stored),
                            root.getBuffer(), root.getIndex());
    if (failed(
            redirect(root, accessPath(builder, root.getLoc(), element, field))))
      return failure();
  }
  return success();
}

static LogicalResult retypeShared(GlobalOp global,
                                  ArrayRef<GlobalRefOp> roots) {
  Type stored = global.getType();
  if (!llvm::all_of(
          roots,
          [&](GlobalRefOp root) { return placeWords(root, {}, stored); }) ||
      stored == global.getType())
    return success();
  global.setType(stored);
  for (GlobalRefOp root : roots) {
    OpBuilder builder(root);
    if (failed(redirect(root,
                        GlobalRefOp::create(builder, root.getLoc(), global))))
      return failure();
  }
  return success();
}

void StoreAtomicFloatsAsWords::runOnOperation() {
  ModuleOp module = getOperation();
  for (BoundResource &resource : getBoundResources(module))
    if (failed(retypeBuffer(resource)))
      return signalPassFailure();
  DenseMap<StringAttr, SmallVector<GlobalRefOp>> shared;
  module.walk([&](GlobalRefOp root) {
    if (root.getSpace() == AddressSpace::Workgroup)
      shared[root.getGlobalAttr().getAttr()].push_back(root);
  });
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (failed(retypeShared(global, shared.lookup(global.getSymNameAttr()))))
      return signalPassFailure();
}

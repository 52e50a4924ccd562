// Gives buffers and `groupshared` memory the types of Storage.h, and rewrites
// their uses.

#include "../BoundResource.h"
#include "../Editing.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "Storage.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_ASSIGNSTORAGETYPESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// A buffer or a `groupshared` variable. The contents of a structured buffer
/// are one unsized array.
struct StoredGlobal {
  Value getRef(ImplicitLocOpBuilder &b, PathRef path) const;
  Value callLoop(ImplicitLocOpBuilder &b, AtomicOp op, PathRef path);
  FuncOp defineLoop(AtomicOp op, PathRef shape, TypeRange argumentTypes);

  GlobalOp global;
  const Storage &storage;
  SymbolTable &symbols;
  /// By the fields on the way to the cell, then the kind and type of the
  /// atomic.
  std::map<std::tuple<SmallVector<int64_t>, AtomicKind, bool>, FuncOp> loops;
};

class StoredMemory : public MemoryModel {
public:
  StoredMemory(Operation *root, StoredGlobal &stored)
      : MemoryModel(root), stored(stored) {
    if (auto element = dyn_cast<BufferRefOp>(root);
        element && element.getIndex())
      start.push_back(Value(element.getIndex()));
  }

private:
  Storage::Part locate(PathRef path) const {
    Path whole = start;
    llvm::append_range(whole, path);
    return stored.storage.locate(whole);
  }
  bool isLeaf(PathRef path, Type type) override {
    const Storage *storage = locate(path).storage;
    return storage && (storage->isPlain || !isAggregate(type) ||
                       isa<VecType, MatrixType>(storage->type));
  }
  Value getRef(PathRef path, Type) override {
    ImplicitLocOpBuilder b(loc, builder);
    return stored.getRef(b, locate(path).path);
  }
  Value loadLeaf(PathRef path, Type type) override {
    return translate(LoadOp::create(builder, loc, getRef(path, type)), type,
                     path);
  }
  void storeLeaf(PathRef path, Value value) override {
    Value ref = getRef(path, value.getType());
    StoreOp::create(builder, loc,
                    translate(value, stripReference(ref.getType()), path), ref);
  }
  LogicalResult rewriteOther(OpOperand &use, PathRef path, Type type) override;
  Value translate(Value value, Type type, PathRef path);

  StoredGlobal &stored;
  Path start;
};

struct AssignStorageTypes
    : slangir::impl::AssignStorageTypesPassBase<AssignStorageTypes> {
  void runOnOperation() override;
};

} // namespace

Value StoredGlobal::getRef(ImplicitLocOpBuilder &b, PathRef path) const {
  Value ref = GlobalRefOp::create(b, global);
  if (auto buffer = dyn_cast<BufferType>(stripReference(ref.getType()))) {
    Value index =
        isParameterGroup(buffer) ? Value() : path.consume_front().value;
    ref = BufferRefOp::create(b, RefType::get(buffer.getElementType()),
                              LoadOp::create(b, ref), index);
  }
  return accessPath(b, b.getLoc(), ref, path);
}

/// The function takes each dynamic step of `shape`, then the atomic's input.
FuncOp StoredGlobal::defineLoop(AtomicOp op, PathRef shape,
                                TypeRange argumentTypes) {
  ImplicitLocOpBuilder b(op.getLoc(), op.getContext());
  StringRef kind = stringifyAtomicKind(op.getKind());
  std::string name = ("atomic" + kind.take_front().upper() + kind.drop_front() +
                      "." + global.getSourceName())
                         .str();
  auto function =
      FuncOp::create(b, name, b.getFunctionType(argumentTypes, op.getType()));
  function.setSourceName(name);
  function.setValueForm(true);
  symbols.insert(function, op->getParentOfType<FuncOp>()->getIterator());
  b.setInsertionPointToEnd(function.addEntryBlock());
  Value input = function.getArguments().back();
  for (BlockArgument argument : function.getArguments())
    argument.setLoc(NameLoc::get(
        b.getStringAttr(argument == input ? "value" : "index"), b.getLoc()));

  Path path(shape);
  unsigned next = 0;
  for (PathStep &step : path)
    if (step.isDynamic())
      step.value = function.getArgument(next++);
  op.getInputsMutable().assign(input);
  Value earlier = buildAtomicLoop(b, op, [&] { return getRef(b, path); });
  b.setInsertionPointToEnd(&function.front());
  ReturnOp::create(b, earlier);
  return function;
}

/// A gradient may have hundreds of atomics, so they share their loops.
Value StoredGlobal::callLoop(ImplicitLocOpBuilder &b, AtomicOp op,
                             PathRef path) {
  Path shape(path);
  SmallVector<int64_t> fields;
  SmallVector<Value> arguments;
  Type type = storage.type;
  for (PathStep &step : shape) {
    if (isa<StructType>(type))
      fields.push_back(step.index);
    else
      step = arguments.emplace_back(
          toValue(b, b.getLoc(), step, getUnsignedType(b.getContext())));
    type = getElementTypeAt(type, step.index);
  }
  arguments.push_back(op.getInputs().front());
  FuncOp &loop = loops[{fields, op.getKind(), op.getType().isF32()}];
  if (!loop)
    loop = defineLoop(op, shape, ValueRange(arguments).getTypes());
  return CallOp::create(b, loop, arguments).getResult(0);
}

/// Converts a leaf to what memory holds, or back.
Value StoredMemory::translate(Value value, Type type, PathRef path) {
  const Storage &storage = *locate(path).storage;
  if (storage.isByColumns)
    return IntrinsicOp::create(builder, loc, type, Intrinsic::transpose, value)
        .getResult(0);
  return isAtomicCell(storage.type)
             ? builder.createOrFold<BitcastOp>(loc, type, value)
             : convert(builder, loc, value, type);
}

LogicalResult StoredMemory::rewriteOther(OpOperand &use, PathRef path,
                                         Type type) {
  auto atomic = dyn_cast<AtomicOp>(use.getOwner());
  if (!atomic)
    return MemoryModel::rewriteOther(use, path, type);
  Storage::Part cell = locate(path);
  Type held = getElementTypeAt(cell.storage->type, 0);
  if (held != type && llvm::is_contained({AtomicKind::Add, AtomicKind::Sub,
                                          AtomicKind::Min, AtomicKind::Max},
                                         atomic.getKind())) {
    ImplicitLocOpBuilder b(loc, builder);
    atomic.replaceAllUsesWith(stored.callLoop(b, atomic, cell.path));
    atomic.erase();
    return success();
  }
  retypeAtomic(atomic, held);
  use.set(getRef(path, type));
  return success();
}

/// Adds the atomics that use `ref`, which is at `path` within `contents`.
static LogicalResult findAtomicParts(Value ref, const Path &path, Type contents,
                                     std::optional<AtomicParts> &atomics) {
  for (Operation *user : ref.getUsers()) {
    if (auto access = dyn_cast<AccessOp>(user)) {
      Path longer = path;
      llvm::append_range(longer, access.getPath());
      if (failed(findAtomicParts(access, longer, contents, atomics)))
        return failure();
    } else if (auto atomic = dyn_cast<AtomicOp>(user)) {
      Type type = atomic.getType();
      if (!type.isF32() && !type.isInteger(32))
        return emitError(atomic.getLoc())
               << getTargetInfo(atomic->getParentOfType<ModuleOp>()).displayName
               << " has no atomic operations on '" << getDisplayName(type)
               << "'";
      (atomics ? *atomics : atomics.emplace()).add(contents, path);
    }
  }
  return success();
}

static LogicalResult redirectRoots(ArrayRef<Operation *> roots,
                                   StoredGlobal stored) {
  for (Operation *root : roots) {
    if (failed(StoredMemory(root, stored).rewriteUses(root->getResult(0))))
      return failure();
    root->erase();
  }
  return success();
}

/// `views` are one buffer, or the views of a byte-address buffer's memory. The
/// first takes over the uses of all.
static LogicalResult assignBuffer(ArrayRef<BoundResource *> views,
                                  SymbolTable &symbols,
                                  const shader::TargetInfo &target) {
  GlobalOp global = views.front()->global;
  MLIRContext *context = global.getContext();
  auto buffer = cast<BufferType>(global.getType());
  Type contents = global.getDecorations().getResource().getAliased()
                      ? getUnsignedType(context)
                      : buffer.getElementType();
  Path start;
  if (!isParameterGroup(buffer)) {
    contents = ArrayType::get(context, contents, Attribute());
    start.push_back(int64_t{0});
  }
  SmallVector<Operation *> roots;
  for (BoundResource *view : views)
    llvm::copy_if(view->getUsers(), std::back_inserter(roots),
                  llvm::IsaPred<BufferRefOp>);
  std::optional<AtomicParts> atomics;
  for (Operation *root : roots)
    if (failed(findAtomicParts(root->getResult(0), start, contents, atomics)))
      return failure();

  bool rowMajor =
      global.getDecorations().getLayout().getMajorness() == Majorness::Row;
  Storages storages(MemoryLayout(buffer.getLayout(), rowMajor, target.buffers));
  const Storage *storage =
      storages.get(contents, rowMajor, atomics ? &*atomics : nullptr);
  if (!storage)
    return emitError(global.getLoc())
           << "no padding gives '" << global.getSourceName()
           << "' its layout in " << target.displayName;
  if (storage->isPlain && views.size() == 1)
    return success();
  views.front()->setType(
      BufferType::get(context, buffer.getKind(), buffer.getAccess(),
                      getTypeAtPath(storage->type, start), buffer.getLayout()));
  return redirectRoots(roots, {global, *storage, symbols});
}

static LogicalResult assignShared(GlobalOp global, ArrayRef<Operation *> roots,
                                  SymbolTable &symbols) {
  std::optional<AtomicParts> atomics;
  for (Operation *root : roots)
    if (failed(
            findAtomicParts(root->getResult(0), {}, global.getType(), atomics)))
      return failure();
  if (!atomics)
    return success();
  Storages storages(std::nullopt);
  const Storage &storage =
      *storages.get(global.getType(), /*rowMajor=*/true, &*atomics);
  global.setType(storage.type);
  return redirectRoots(roots, {global, storage, symbols});
}

void AssignStorageTypes::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  SmallVector<BoundResource, 0> resources = getBoundResources(module);
  llvm::MapVector<Attribute, SmallVector<BoundResource *, 1>> buffers;
  for (BoundResource &resource : resources) {
    DecorationsAttr decorations = resource.global.getDecorations();
    if (isa<BufferType>(resource.global.getType()))
      buffers[decorations.getResource().getAliased()
                  ? Attribute(decorations.getBinding())
                  : resource.global.getSymNameAttr()]
          .push_back(&resource);
  }
  for (const auto &[key, views] : buffers)
    if (failed(assignBuffer(views, symbols, getTargetInfo(module))))
      return signalPassFailure();

  llvm::MapVector<StringAttr, SmallVector<Operation *>> shared;
  module.walk([&](GlobalRefOp root) {
    if (root.getSpace() == AddressSpace::Workgroup)
      shared[root.getGlobalAttr().getAttr()].push_back(root);
  });
  for (const auto &[name, roots] : shared)
    if (failed(assignShared(symbols.lookup<GlobalOp>(name), roots, symbols)))
      return signalPassFailure();
}

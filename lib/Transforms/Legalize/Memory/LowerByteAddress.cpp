// Splits each access to a byte-address buffer into accesses to its units.
//
// A target that has such buffers accesses them by words. On any other, the
// buffer becomes a structured one, whose unit is a word, or less if something
// narrower is stored; only an atomic or an intrinsic on another type needs a
// second, aliased view. Part of a unit is written with two atomics, since
// writing all of it would race with the neighbours.

#include "../BoundResource.h"
#include "../Editing.h"
#include "ByteOffset.h"
#include "Bytes.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERBYTEADDRESSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// The type of the place that `atomic` needs: unsigned, unless its kind depends
/// on the type.
static Type getAtomicUnit(AtomicOp atomic) {
  Type type = atomic.getType();
  AtomicKind kind = atomic.getKind();
  bool compares = kind == AtomicKind::Min || kind == AtomicKind::Max;
  bool adds = kind == AtomicKind::Add || kind == AtomicKind::Sub;
  if (compares || (adds && isFloatShaped(type)))
    return type;
  return getUnsignedType(type.getContext(), 8 * getScalarSize(type));
}

namespace {

/// What the code does with one buffer.
struct Survey {
  void add(Value ref);
  Type chooseUnit(MLIRContext *context) const;

  MemoryLayout &layout;
  uint64_t storedSizes = 0;
  uint64_t loadedSizes = 0;
  /// The types of the places that atomics and intrinsics work on.
  llvm::SetVector<Type> neededUnits;
};

/// A buffer, with the other views of its memory.
struct Views {
  Value getHandle(OpBuilder &builder, Value handle, Type wanted);

  SymbolTable &symbols;
  GlobalOp global;
  Type unit;
  /// Whether the buffer stays a byte-address one, which any type can index.
  bool isNative;
  DenseMap<Type, GlobalOp> aliases = DenseMap<Type, GlobalOp>();
};

class ByteMemory : public MemoryModel {
public:
  ByteMemory(BufferRefOp root, Views &views, MemoryLayout &layout)
      : MemoryModel(root), root(root), handle(root->getOperand(0)),
        views(views), layout(layout), unitSize(getScalarSize(views.unit)),
        word(getUnsignedType(root.getContext())) {}

private:
  bool isLeaf(PathRef, Type type) override { return !isAggregate(type); }
  Value getRef(PathRef path, Type type) override {
    return getUnit(getAddress(path), 0, type);
  }
  Value loadLeaf(PathRef path, Type type) override;
  void storeLeaf(PathRef path, Value value) override;
  LogicalResult rewriteOther(OpOperand &use, PathRef path, Type type) override;

  Value getAddress(PathRef path);
  Value getUnit(Value address, uint64_t offset, Type unit);
  Value getBitPosition(Value address);
  Value reinterpret(Value value, Type type);
  Value integer(uint64_t value) {
    return createInteger(builder, loc, word, static_cast<int64_t>(value));
  }

  BufferRefOp root;
  Value handle;
  Views &views;
  MemoryLayout &layout;
  uint64_t unitSize;
  Type word;
};

struct LowerByteAddress
    : slangir::impl::LowerByteAddressPassBase<LowerByteAddress> {
  void runOnOperation() override;
};

} // namespace

/// The sizes of the scalars in `type`, which are powers of two, joined by `|`.
static uint64_t getScalarSizes(Type type, MemoryLayout &layout) {
  if (auto array = dyn_cast<ArrayType>(type))
    return getScalarSizes(array.getElementType(), layout);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return layout.getExtent(getScalarType(type)).size;
  uint64_t sizes = 0;
  for (FieldAttr field : record.getFields())
    sizes |= getScalarSizes(field.getType(), layout);
  return sizes;
}

void Survey::add(Value ref) {
  Type type = cast<RefType>(ref.getType()).getValueType();
  for (Operation *user : ref.getUsers()) {
    if (auto access = dyn_cast<AccessOp>(user))
      add(access);
    else if (auto atomic = dyn_cast<AtomicOp>(user))
      neededUnits.insert(getAtomicUnit(atomic));
    else if (isa<IntrinsicOp>(user))
      neededUnits.insert(type);
    else
      (isa<StoreOp>(user) ? storedSizes : loadedSizes) |=
          getScalarSizes(type, layout);
  }
}

Type Survey::chooseUnit(MLIRContext *context) const {
  uint64_t sizes = storedSizes | loadedSizes;
  if (sizes == 1 && storedSizes != 0 && neededUnits.empty())
    return getUnsignedType(context, 8);
  // A byte among wider data is not worth splitting all of that into bytes.
  if (storedSizes & 1)
    return getUnsignedType(context);
  uint64_t widest = storedSizes & 2 ? 2 : sizes % 8 != 0 ? wordSize : 8;
  for (Type unit : neededUnits)
    if (!isAggregate(unit) && getScalarSize(unit) <= widest)
      return unit;
  return getUnsignedType(context, 8 * std::min(widest, wordSize));
}

static BufferType getStructured(BufferType buffer, Type unit) {
  return BufferType::get(unit.getContext(), BufferKind::Structured,
                         buffer.getAccess(), unit, LayoutRule::Std430);
}

Value Views::getHandle(OpBuilder &builder, Value handle, Type wanted) {
  if (wanted == unit || isNative)
    return handle;
  GlobalOp &alias = aliases[wanted];
  if (!alias) {
    global.editDecorations(
        [](Decorations &decorations) { decorations.resource.aliased = true; });
    alias = global.clone();
    symbols.insert(alias, std::next(global->getIterator()));
    BoundResource{alias}.setType(
        getStructured(cast<BufferType>(handle.getType()), wanted));
  }
  return loadMatchingHandle(builder, handle, alias);
}

Value ByteMemory::getAddress(PathRef path) {
  return ByteOffset(layout, root.getType().getValueType(), path)
      .addTo(builder, loc, convert(builder, loc, root.getIndex(), word));
}

/// The unit that holds the byte `offset` past `address`, a multiple of its
/// size.
Value ByteMemory::getUnit(Value address, uint64_t offset, Type unit) {
  uint64_t size = layout.getExtent(unit).size;
  Value index = address;
  if (!views.isNative) {
    index =
        builder.createOrFold<ShrOp>(loc, index, integer(llvm::Log2_64(size)));
    offset /= size;
  }
  if (offset != 0)
    index = builder.createOrFold<AddOp>(loc, index, integer(offset));
  return BufferRefOp::create(builder, loc, RefType::get(unit),
                             views.getHandle(builder, handle, unit), index);
}

/// Of the byte at `address`, within its unit.
Value ByteMemory::getBitPosition(Value address) {
  return builder.createOrFold<MulOp>(
      loc, builder.createOrFold<AndOp>(loc, address, integer(unitSize - 1)),
      integer(8));
}

Value ByteMemory::reinterpret(Value value, Type type) {
  Bytes bytes(builder, loc);
  bytes.append(0, value);
  return bytes.read(0, type);
}

Value ByteMemory::loadLeaf(PathRef path, Type type) {
  uint64_t size = layout.getExtent(type).size;
  Type stored = type.isSignlessInteger(1)
                    ? getUnsignedType(type.getContext(), 8 * size)
                    : type;
  Value address = getAddress(path);
  Bytes bytes(builder, loc);
  if (size < unitSize) {
    Value start = builder.createOrFold<AndOp>(loc, address, integer(-unitSize));
    Value whole = LoadOp::create(builder, loc, getUnit(start, 0, views.unit));
    bytes.append(0, ShrOp::create(builder, loc, reinterpret(whole, word),
                                  getBitPosition(address)));
  } else {
    for (uint64_t offset = 0; offset < size; offset += unitSize)
      bytes.append(
          offset,
          LoadOp::create(builder, loc, getUnit(address, offset, views.unit)));
  }
  return convert(builder, loc, bytes.read(0, stored), type);
}

void ByteMemory::storeLeaf(PathRef path, Value value) {
  uint64_t size = layout.getExtent(value.getType()).size;
  if (value.getType().isSignlessInteger(1))
    value = convert(builder, loc, value,
                    getUnsignedType(word.getContext(), 8 * size));
  Value address = getAddress(path);
  Bytes bytes(builder, loc);
  bytes.append(0, value);
  if (size >= unitSize) {
    for (uint64_t offset = 0; offset < size; offset += unitSize)
      StoreOp::create(builder, loc, bytes.read(offset, views.unit),
                      getUnit(address, offset, views.unit));
    return;
  }
  Value ref = getUnit(
      builder.createOrFold<AndOp>(loc, address, integer(-unitSize)), 0, word);
  Value position = getBitPosition(address);
  Value mask =
      ShlOp::create(builder, loc, integer(llvm::maxUIntN(8 * size)), position);
  Value kept = NotOp::create(builder, loc, mask);
  Value bits = ShlOp::create(builder, loc, bytes.read(0, word), position);
  AtomicOp::create(builder, loc, word, AtomicKind::And, ref, kept);
  AtomicOp::create(builder, loc, word, AtomicKind::Or, ref, bits);
}

LogicalResult ByteMemory::rewriteOther(OpOperand &use, PathRef path,
                                       Type type) {
  auto atomic = dyn_cast<AtomicOp>(use.getOwner());
  if (!atomic)
    return MemoryModel::rewriteOther(use, path, type);
  Type unit = getAtomicUnit(atomic);
  retypeAtomic(atomic, unit);
  use.set(getRef(path, unit));
  return success();
}

/// A byte-address buffer's length counts words.
static void countWords(BufferLengthOp length, uint64_t unitSize) {
  OpBuilder builder(length.getContext());
  builder.setInsertionPointAfter(length);
  Location loc = length.getLoc();
  auto integer = [&](uint64_t value) {
    return createInteger(builder, loc, length.getCount().getType(),
                         static_cast<int64_t>(value));
  };
  length.getStride().replaceAllUsesWith(integer(wordSize));
  auto bytes =
      MulOp::create(builder, loc, length.getCount(), integer(unitSize));
  length.getCount().replaceAllUsesExcept(
      DivOp::create(builder, loc, bytes, integer(wordSize)), bytes);
}

static LogicalResult lower(BoundResource &resource, SymbolTable &symbols,
                           const shader::LayoutOptions &options) {
  SmallVector<BufferRefOp> roots;
  SmallVector<BufferLengthOp> lengths;
  MemoryLayout layout(getByteAddressLayoutRule(options), options.rowMajor);
  Survey survey{layout};
  for (Operation *user : resource.getUsers()) {
    if (auto length = dyn_cast<BufferLengthOp>(user))
      lengths.push_back(length);
    if (auto root = dyn_cast<BufferRefOp>(user)) {
      roots.push_back(root);
      survey.add(root);
    }
  }

  MLIRContext *context = resource.global.getContext();
  Views views{symbols, resource.global, getUnsignedType(context),
              options.target->hasByteAddressBuffers};
  if (!views.isNative) {
    if (!options.target->hasOnlyWords)
      views.unit = survey.chooseUnit(context);
    resource.global.editDecorations([](Decorations &decorations) {
      decorations.resource.byteAddress = true;
    });
    resource.setType(
        getStructured(cast<BufferType>(resource.getType()), views.unit));
  }
  if (uint64_t size = getScalarSize(views.unit); size != wordSize)
    for (BufferLengthOp length : lengths)
      countWords(length, size);
  for (BufferRefOp root : roots) {
    if (failed(ByteMemory(root, views, layout).rewriteUses(root)))
      return failure();
    root.erase();
  }
  return success();
}

void LowerByteAddress::runOnOperation() {
  ModuleOp module = getOperation();
  auto options = shader::LayoutOptions::of(module);
  SymbolTable symbols(module);
  for (BoundResource &resource : getBoundResources(module)) {
    auto buffer = dyn_cast<BufferType>(resource.getType());
    if (buffer && buffer.getKind() == BufferKind::ByteAddress &&
        failed(lower(resource, symbols, options)))
      return signalPassFailure();
  }
}

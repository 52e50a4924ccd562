// Converts the ops that give a reference, and guards their indices.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::BoundsChecks;
using to_llvm::Place;
using KernelConverter = to_llvm::Converter;

/// An index is split into a part that many accesses share, and a constant or a
/// lane's step below this margin. The shared part alone may be negative, so it
/// is moved up by the margin while it is extended to 64 bits.
static constexpr int64_t indexMargin = 1 << 16;
/// That is exact for every 32-bit index below this one.
static constexpr int64_t indexLimit = (int64_t{1} << 32) - 3 * indexMargin;

static constexpr unsigned vectorAlignment = 64;

Value KernelConverter::getAddress(LLVM::GlobalOp global) {
  return LLVM::AddressOfOp::create(b, global);
}

Value KernelConverter::getString(StringRef text) {
  return getAddress(output.getData(text.str() + '\0', machine.globalSpace));
}

Extent KernelConverter::getExtent(GlobalOp global) {
  return output.getLayout().getExtent(global.getType());
}

//===----------------------------------------------------------------------===//
// Roots
//===----------------------------------------------------------------------===//

/// Each lane's own variable at `address`. One that a pointer may reach has its
/// lanes one after another, since a pointer knows nothing of interleaving.
Place KernelConverter::getVariable(Value address, Type type, bool escapes) {
  MemoryLayout &layout = output.getLayout();
  Extent extent = layout.getExtent(type);
  if (Type own = b.getPointerType(machine.stackSpace); own != address.getType())
    address = LLVM::AddrSpaceCastOp::create(b, own, address);
  Place place{type, &layout, layout.isRowMajor(), address};
  place.alignment = extent.alignment;
  place.isLocal = true;
  if (!escapes)
    place.interleave = b.lanes;
  else if (mask)
    place.laneStride = static_cast<int64_t>(extent.getStride());
  return place;
}

Place KernelConverter::createVariable(Type type, bool isVarying, bool escapes) {
  Extent extent = output.getLayout().getExtent(type);
  unsigned copies = isVarying ? b.lanes : 1;
  Place place =
      getVariable(b.allocate(extent.getStride() * copies,
                             copies > 1 ? vectorAlignment : extent.alignment),
                  type, escapes);
  if (!isVarying)
    place.interleave = 1;
  return place;
}

static void writeConstant(Attribute constant, const Place &place,
                          MutableArrayRef<char> bytes) {
  if (auto elements = dyn_cast_if_present<ArrayAttr>(constant)) {
    for (auto [index, element] : llvm::enumerate(elements))
      writeConstant(element, getPart(place, static_cast<int64_t>(index)),
                    bytes);
    return;
  }
  APInt bits;
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant))
    bits = integer.getValue();
  else if (auto real = dyn_cast_if_present<FloatAttr>(constant))
    bits = real.getValue().bitcastToAPInt();
  else
    return;
  llvm::StoreIntToMemory(bits,
                         reinterpret_cast<uint8_t *>(&bytes[place.offset]),
                         llvm::divideCeil(bits.getBitWidth(), 8));
}

Place KernelConverter::getConstantPlace(Attribute constant, Type type) {
  Place place = getParameterPlace(nullptr, type, {});
  SmallVector<char> bytes(place.layout->getExtent(type).size + 1);
  writeConstant(constant, place, bytes);
  place.base = getAddress(
      output.getData({bytes.data(), bytes.size()}, machine.globalSpace));
  return place;
}

Place KernelConverter::getGlobalPlace(GlobalRefOp op) {
  auto global =
      output.sourceSymbols.lookup<GlobalOp>(op.getGlobalAttr().getAttr());
  Type type = global.getType();
  if (std::optional<unsigned> index = output.findParameter(global))
    return getPart(getModuleParameters(), *index);
  if (global.getSpace() == AddressSpace::Workgroup) {
    Place place = getParameterPlace(getWorkgroupMemory(global), type, {});
    place.isReadOnly = false;
    place.isLocal = true;
    return place;
  }
  if (global.getSpace() == AddressSpace::Input) {
    Place place = createVariable(type, /*isVarying=*/true);
    store(place, getBuiltin(global), /*isMasked=*/false);
    return place;
  }
  if (Value address = privateGlobals.lookup(global))
    return getVariable(address, type, escaping.contains(global));
  return getConstantPlace(global.getValueAttr(), type);
}

Place KernelConverter::getPointee(Value address, Type type, LayoutRule rule,
                                  unsigned space) {
  MemoryLayout &layout = output.getLayout(rule);
  Place place{type, &layout, layout.isRowMajor()};
  place.alignment = layout.getExtent(type).alignment;
  if (auto lanes = b.getProgression(address); lanes && lanes->stride >= 0) {
    address = lanes->first;
    place.laneStride = lanes->stride;
  }
  place.base = LLVM::IntToPtrOp::create(
      b, b.getTypeLike(b.getPointerType(space), address), address);
  return place;
}

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

/// Takes a small constant off a sum, and returns it.
static int64_t takeAddend(Value &index) {
  auto sum = index.getDefiningOp<LLVM::AddOp>();
  APInt addend;
  if (!sum || !matchPattern(sum.getRhs(), m_ConstantInt(&addend)) ||
      addend.abs().uge(indexMargin / 2))
    return 0;
  index = sum.getLhs();
  return addend.getSExtValue();
}

void KernelConverter::addIndex(Place &place, Value index, bool isSigned,
                               uint64_t elementSize) {
  auto stride = static_cast<int64_t>(elementSize);
  place.alignment = llvm::MinAlign(place.alignment, elementSize);
  APInt constant;
  if (matchPattern(index, m_ConstantInt(&constant))) {
    place.offset +=
        stride * (isSigned ? constant.getSExtValue()
                           : static_cast<int64_t>(constant.getZExtValue()));
    return;
  }
  unsigned width = getElementTypeOrSelf(index).getIntOrFloatBitWidth();
  if (width < 32)
    index = b.resize(index, width = 32, isSigned);
  stride *= place.interleave;

  auto lanes = b.getProgression(index);
  if (!lanes || lanes->stride < 0 ||
      lanes->stride * b.lanes >= indexMargin / 2) {
    // A gather is faster with offsets of 32 bits, which suffice on the stack.
    Value bytes = b.resize(index, place.isLocal ? 32 : 64, isSigned);
    bytes = b.multiply(bytes, b.getInteger(bytes.getType(), stride));
    place.laneOffsets =
        place.laneOffsets ? b.add(place.laneOffsets, bytes) : bytes;
    return;
  }
  place.laneStride += lanes->stride * stride;
  Value shared = lanes->first;
  int64_t addend = takeAddend(shared);
  place.offset += addend * static_cast<int64_t>(elementSize);
  // A pointer's index may be negative, and one on the stack is small.
  isSigned |= place.isLocal;
  if (width == 32 && !isSigned) {
    shared = b.add(shared, b.getInt32(indexMargin));
    place.base = b.advance(place.base, -indexMargin * stride);
  }
  place.base = b.advance(place.base, b.multiply(b.resize(shared, 64, isSigned),
                                                b.getInt64(stride)));
}

void KernelConverter::addCheck(Place &place, Value holds, Value index,
                               Value limit, bool isSigned) {
  if (output.options.boundsChecks == BoundsChecks::Report)
    place.checks.push_back({b.getLoc(), holds, index, limit, isSigned});
}

/// `value` as an index that has one value, even if it was never set.
static Value freezeIndex(to_llvm::Builder &b, Value value, bool isSigned) {
  value = b.resize(
      value, std::max(getElementTypeOrSelf(value).getIntOrFloatBitWidth(), 32U),
      isSigned);
  auto lanes = b.getProgression(value);
  if (!lanes)
    return LLVM::FreezeOp::create(b, value);
  if (matchPattern(value, m_Constant()) ||
      value.getDefiningOp<LLVM::FreezeOp>())
    return value;
  int64_t addend = takeAddend(lanes->first);
  lanes->first = LLVM::FreezeOp::create(b, lanes->first);
  if (addend != 0)
    lanes->first =
        b.add(lanes->first, b.getInteger(lanes->first.getType(), addend));
  return b.createProgression(*lanes);
}

/// Indexes an array, a vector or a matrix of `count` elements, if that is
/// known.
void KernelConverter::addBoundedIndex(Place &place, Value source,
                                      uint64_t stride,
                                      std::optional<int64_t> count) {
  Value index = getScalar(source);
  bool isSigned = source.getType().isSignedInteger();
  if (!count || output.options.boundsChecks == BoundsChecks::None)
    return addIndex(place, index, isSigned, stride);
  index = freezeIndex(b, index, isSigned);
  Type type = getElementTypeOrSelf(index);
  Value limit = b.getInteger(type, *count);
  Value holds = b.compare(LLVM::ICmpPredicate::ult, index, limit);
  addCheck(place, holds, index, limit, isSigned);
  // A clamp would hide that the lanes are neighbours, and a mask costs no more.
  if (isVector(index))
    place.guard = b.both(place.guard, holds);
  else
    index = b.apply<LLVM::UMinOp>(index, b.getInteger(type, *count - 1));
  addIndex(place, index, isSigned, stride);
}

Place KernelConverter::getPlaceAt(Place place, PathRef path, bool isInBounds) {
  for (PathStep step : path) {
    if (!step.isDynamic()) {
      place = getPart(std::move(place), step.index);
      continue;
    }
    addBoundedIndex(place, step.value, getElementStride(place),
                    isInBounds ? std::nullopt : getElementCount(place.type));
    place = getPart(std::move(place), 0);
  }
  return place;
}

static bool isCoherent(Value handle, const SymbolTable &symbols) {
  auto load = handle.getDefiningOp<LoadOp>();
  auto global =
      load ? getRootRef(load.getRef()).getDefiningOp<GlobalRefOp>() : nullptr;
  return global && symbols.lookup<GlobalOp>(global.getGlobalAttr().getAttr())
                       .getDecorations()
                       .getResource()
                       .getCoherent();
}

Place KernelConverter::getBufferPlace(BufferRefOp op, Value index,
                                      int64_t count) {
  BufferType buffer = op.getBuffer().getType();
  bool countsBytes = buffer.getKind() == BufferKind::ByteAddress;
  Leaves handle = get(op.getBuffer());
  Place place = getPointee(handle[0], op.getType().getValueType(),
                           getLayoutRule(buffer, output.layoutOptions),
                           machine.globalSpace);
  place.isReadOnly = buffer.getAccess() == Access::Read;
  place.isVolatile = isCoherent(op.getBuffer(), output.sourceSymbols);
  if (!index)
    return place;

  Extent extent = place.layout->getExtent(place.type);
  uint64_t byteAlignment = std::min<uint64_t>(extent.alignment, 4);
  bool isSigned = op.getIndex().getType().isSignedInteger();
  if (output.options.boundsChecks != BoundsChecks::None) {
    index = freezeIndex(b, index, isSigned);
    Type type = getElementTypeOrSelf(index);
    // A GPU stops at an address that is not aligned.
    if (countsBytes && !machine.isHost)
      index = b.apply<LLVM::AndOp>(
          index, b.getInteger(type, -static_cast<int64_t>(byteAlignment)));
    Value limit = handle[1];
    if (int64_t reach =
            countsBytes ? count * static_cast<int64_t>(extent.size) : count;
        reach > 1)
      limit =
          b.callIntrinsic("usub.sat", limit.getType(),
                          {limit, b.getInteger(limit.getType(), reach - 1)});
    if (type.isInteger(32))
      limit = b.resize(
          b.apply<LLVM::UMinOp>(
              limit, b.getInt64(isSigned ? int64_t{1} << 31 : indexLimit)),
          32);
    place.guard = b.compare(LLVM::ICmpPredicate::ult, index, limit);
    addCheck(place, place.guard, index, handle[1], isSigned);
  }
  addIndex(place, index, isSigned, countsBytes ? 1 : extent.getStride());
  if (countsBytes)
    place.alignment = llvm::MinAlign(byteAlignment, place.offset);
  return place;
}

Place KernelConverter::convertReference(Operation *op) {
  Type type = stripReference(op->getResult(0).getType());
  if (auto variable = dyn_cast<VarOp>(op)) {
    Place place = createVariable(type, uniformity.isVarying(variable),
                                 escaping.contains(op));
    // A small one may yet go to registers, unless it shares its memory.
    constexpr uint64_t smallestShared = 16;
    if (countLeaves(type) >= smallestShared && !escaping.contains(op))
      planLifetime(variable, place.base);
    return place;
  }
  if (auto global = dyn_cast<GlobalRefOp>(op))
    return getGlobalPlace(global);
  if (auto access = dyn_cast<AccessOp>(op))
    return getPlaceAt(getPlace(access.getBase()), access.getPath(),
                      op->hasAttr(inBoundsAttrName));
  if (auto element = dyn_cast<BufferRefOp>(op))
    return getBufferPlace(
        element, element.getIndex() ? getScalar(element.getIndex()) : nullptr);

  auto deref = dyn_cast<DerefOp>(op);
  if (!deref) {
    for (Operation *atomic : op->getUsers())
      fail(atomic, "without -launch-block, an atomic on a texel");
    return createVariable(type, /*isVarying=*/true);
  }
  LayoutRule rule =
      getLayoutRule(deref.getPointer().getType(), output.layoutOptions);
  Place place = getPointee(getScalar(deref.getPointer()), type, rule, 0);
  if (Value index = deref.getIndex())
    addIndex(place, getScalar(index), index.getType().isSignedInteger(),
             place.layout->getExtent(type).getStride());
  return place;
}

to_llvm::Leaves KernelConverter::convertAddress(AddressOfOp op) {
  Place place = getPlace(op.getRef());
  // A pointer is generic, so that it can point into any kind of memory.
  Type generic = b.getTypeLike(b.getPointerType(), place.base);
  if (place.base.getType() != generic)
    place.base = LLVM::AddrSpaceCastOp::create(b, generic, place.base);
  int64_t laneStride = place.laneOffsets || isVector(place.base)
                           ? 0
                           : std::exchange(place.laneStride, 0);
  Value address =
      getAddresses(place, {b.getI8Type(), b.getI8Type(), place.offset});
  address = LLVM::PtrToIntOp::create(b, b.getTypeLike(b.getI64Type(), address),
                                     address);
  return {b.createProgression({address, laneStride})};
}

to_llvm::Leaves KernelConverter::convertLength(BufferLengthOp op) {
  BufferType buffer = op.getBuffer().getType();
  auto stride = static_cast<int64_t>(
      output.getLayout(getLayoutRule(buffer, output.layoutOptions))
          .getExtent(buffer.getElementType())
          .getStride());
  Value count = get(op.getBuffer())[1];
  if (buffer.getKind() == BufferKind::ByteAddress)
    count = b.apply<LLVM::UDivOp>(count, b.getInt64(stride));
  // A count that wrapped would make elements seem to be out of bounds.
  count = b.apply<LLVM::UMinOp>(count, b.getInt64(UINT32_MAX));
  return {b.resize(count, 32), b.getInt32(stride)};
}

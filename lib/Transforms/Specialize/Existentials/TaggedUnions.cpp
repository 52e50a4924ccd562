// The two forms that an existential takes: in registers, and in memory.

#include "TaggedUnions.h"

#include "../ValueTypes.h"

#include "ShaderDialect/Layout/MemoryLayout.h"
#include "ShaderDialect/Support/Limits.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

TaggedUnions::TaggedUnions(ModuleOp module) {
  for (Operation &op : *module.getBody()) {
    if (auto held = dyn_cast<ExistentialCaseOp>(op))
      getUnbuilt(held.getExistential()).cases.push_back({held});
    else if (auto interface = dyn_cast<InterfaceOp>(op))
      interfaces[interface.getSymNameAttr()] = interface;
    else if (auto type = dyn_cast<DifferentiableTypeOp>(op))
      differentiable[type.getType()] = type;
  }
}

TaggedUnion &TaggedUnions::getUnbuilt(ExistentialType type) {
  std::unique_ptr<TaggedUnion> &entry = unions[type];
  if (!entry)
    entry = std::make_unique<TaggedUnion>(TaggedUnion{type});
  return *entry;
}

/// The existential that `type` is, or is the tangent of.
static ExistentialType getExistential(Type type) {
  auto existential = dyn_cast<ExistentialType>(type);
  return existential ? existential : getExistentialOfTangent(type);
}

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

LogicalResult TaggedUnions::verifyFinite(Type type,
                                         DenseMap<Type, Visit> &visits,
                                         ExistentialCaseOp holder) {
  ExistentialType existential = getExistential(type);
  auto [visit, isNew] =
      visits.try_emplace(existential ? existential : type, Visit::Open);
  // A cycle is reported at its existential, so a revisited struct is followed.
  if (!isNew && visit->second == Visit::Closed)
    return success();
  if (!isNew && existential)
    return emitError(holder.getLoc())
           << "'" << getDisplayName(holder.getType())
           << "' contains a value of '" << getDisplayName(existential)
           << "', which may contain it in turn, so it has no finite size";

  bool isFinite = true;
  if (existential)
    for (const UnionCase &held : getUnbuilt(existential).cases)
      isFinite = isFinite &&
                 succeeded(verifyFinite(ExistentialCaseOp(held.op).getType(),
                                        visits, held.op));
  mapComponents(type, [&](Type part) {
    isFinite = isFinite && succeeded(verifyFinite(part, visits, holder));
    return part;
  });
  visits[existential ? existential : type] = Visit::Closed;
  return success(isFinite);
}

/// Gives each case without an id the smallest free one, dynamic cases first.
LogicalResult TaggedUnions::assignIds(TaggedUnion &entry) {
  std::map<int64_t, Type> owners;
  for (UnionCase &held : entry.cases) {
    if (!held.op.getId())
      continue;
    held.id = *held.op.getId();
    auto [owner, isNew] = owners.try_emplace(held.id, held.op.getType());
    if (!isNew)
      return emitError(held.op.getLoc())
             << "'" << getDisplayName(held.op.getType()) << "' and '"
             << getDisplayName(owner->second) << "' both have the id "
             << held.id << " for '" << getDisplayName(entry.existential) << "'";
  }
  int64_t next = 0;
  for (bool dynamic : {true, false}) {
    for (UnionCase &held : entry.cases) {
      if (held.op.getId() || held.op.getDynamic() != dynamic)
        continue;
      while (owners.contains(next))
        ++next;
      held.id = next++;
    }
  }
  return success();
}

LogicalResult TaggedUnions::verify() {
  auto types = llvm::map_to_vector(
      unions, [](auto &entry) { return entry.second->existential; });
  DenseMap<Type, Visit> visits;
  bool isValid = true;
  for (ExistentialType type : types)
    isValid &= succeeded(verifyFinite(type, visits, {})) &&
               succeeded(assignIds(getUnbuilt(type)));
  if (!isValid)
    return failure();
  // slangc does not check the size of an existential with only one case.
  for (ExistentialType type : types)
    isValid &=
        getUnbuilt(type).cases.size() < 2 || succeeded(verifySizes(type));
  return success(isValid);
}

LogicalResult TaggedUnions::verifySizes(ExistentialType type) {
  std::optional<uint64_t> limit = getDeclaredSize(type);
  bool allFit = true;
  for (UnionCase &held : getUnbuilt(type).cases) {
    uint64_t size = limit ? getStoredSize(held.op.getType()) : 0;
    if (size <= limit.value_or(0))
      continue;
    allFit = false;
    emitError(held.op.getLoc())
        << "'" << getDisplayName(held.op.getType()) << "' takes " << size
        << " bytes, but '" << getDisplayName(type) << "' has [anyValueSize("
        << *limit << ")]";
  }
  return success(allFit);
}

//===----------------------------------------------------------------------===//
// In registers
//===----------------------------------------------------------------------===//

bool TaggedUnions::isSplit(Type type) const {
  auto record = dyn_cast<StructType>(type);
  if (!record || record.hasOpaqueDerivative())
    return false;
  DifferentiableTypeOp info = getDifferentiable(type);
  return !info || (!info.getAdd() && !info.getPointer());
}

Type TaggedUnions::getDifferential(Type type) const {
  return specialize::getDifferential(type, [&](Type record) {
    DifferentiableTypeOp info = getDifferentiable(record);
    return info && !info.getPointer() ? info.getDifferential() : Type();
  });
}

bool TaggedUnions::holdsResource(Type type) {
  if (isResource(type))
    return true;
  if (auto known = resourceHolders.find(type); known != resourceHolders.end())
    return known->second;
  bool holds = false;
  if (auto existential = dyn_cast<ExistentialType>(type))
    for (UnionCase &held : getUnbuilt(existential).cases)
      holds |= holdsResource(held.op.getType());
  mapComponents(type, [&](Type part) {
    holds |= holdsResource(part);
    return part;
  });
  return resourceHolders[type] = holds;
}

void TaggedUnions::collectLeaves(Type type,
                                 SmallVectorImpl<Type> &leaves) const {
  if (!isSplit(type))
    return leaves.push_back(type);
  for (FieldAttr field : cast<StructType>(type).getFields())
    collectLeaves(field.getType(), leaves);
}

void TaggedUnions::assignSlots(TaggedUnion &entry) {
  entry.slotTypes.push_back({});
  DenseMap<Type, SmallVector<int64_t>> pools;
  for (UnionCase &held : entry.cases) {
    SmallVector<Type> leaves;
    collectLeaves(held.op.getType(), leaves);
    DenseMap<Type, size_t> taken;
    for (Type leaf : leaves) {
      // Resources get a slot each, so that its origin can be found statically.
      SmallVector<int64_t> &pool = pools[leaf];
      size_t index = holdsResource(leaf) ? pool.size() : taken[leaf]++;
      if (index == pool.size()) {
        pool.push_back(entry.slotTypes.size());
        entry.slotTypes.push_back(leaf);
      }
      held.slots.push_back(pool[index]);
    }
  }
}

void TaggedUnions::buildTypes(TaggedUnion &entry) {
  Builder builder(entry.existential.getContext());
  bool isDifferentiable = differentiable.contains(entry.existential);
  SmallVector<FieldAttr> tangents,
      fields{FieldAttr::get(builder.getStringAttr("tag"),
                            builder.getIntegerType(32, false))};
  for (auto [index, slot] :
       llvm::enumerate(llvm::drop_begin(entry.slotTypes))) {
    std::string name = "slot" + std::to_string(index);
    Type differential = getDifferential(slot);
    if (differential)
      tangents.push_back(getDifferentiableField(name, lower(differential)));
    fields.push_back(
        differential && isDifferentiable
            ? getDifferentiableField(name, lower(slot))
            : FieldAttr::get(builder.getStringAttr(name), lower(slot)));
  }
  std::string name = getDisplayName(entry.existential);
  // Two interfaces may differ only in what the name leaves out.
  ArrayAttr arguments =
      entry.existential.getInterfaces().size() == 1
          ? entry.existential.getInterfaces()[0].getArguments()
          : builder.getArrayAttr({});
  name = name.substr(0, arguments.empty() ? name.size() : name.find('<'));
  entry.type = builder.getType<StructType>(
      builder.getStringAttr(name), arguments, fields,
      StructDecorationsAttr::get(builder.getContext(),
                                 {.kind = StructKind::TaggedUnion}));
  entry.tangent =
      builder.getType<StructType>(builder.getStringAttr(name + ".Differential"),
                                  arguments, tangents, StructDecorationsAttr());
}

const TaggedUnion &TaggedUnions::get(ExistentialType type) {
  TaggedUnion &entry = getUnbuilt(type);
  if (entry.slotTypes.empty()) {
    assignSlots(entry);
    buildTypes(entry);
  }
  return entry;
}

Type TaggedUnions::lower(Type type) {
  if (isa<IntegerType, FloatType, VecType, MatrixType>(type))
    return type;
  if (Type known = lowered.lookup(type))
    return known;
  Type result;
  if (ExistentialType existential = getExistential(type))
    result =
        existential == type ? get(existential).type : get(existential).tangent;
  else if (isa<BufferType>(type))
    result = lowerStored(type);
  else
    result = mapComponents(type, [&](Type part) { return lower(part); });
  return lowered[type] = result;
}

//===----------------------------------------------------------------------===//
// In memory
//===----------------------------------------------------------------------===//

std::optional<uint64_t>
specialize::getAnyValueSize(ExistentialType type,
                            function_ref<InterfaceOp(InstanceAttr)> lookup) {
  std::optional<uint64_t> least;
  for (InstanceAttr instance : type.getInterfaces())
    if (InterfaceOp interface = lookup(instance))
      if (std::optional<uint64_t> size = interface.getAnyValueSize())
        least = std::min(*size, least.value_or(*size));
  return least;
}

StructType specialize::getStoredExistential(ExistentialType type,
                                            uint64_t payloadSize) {
  Builder builder(type.getContext());
  auto field = [&](const Twine &name, Type fieldType) {
    return FieldAttr::get(builder.getStringAttr(name), fieldType);
  };
  // Fields, since an array's stride would depend on the buffer's layout.
  Type word = builder.getIntegerType(32, /*isSigned=*/false);
  SmallVector<FieldAttr> words;
  for (uint64_t index = 0; index * 4 < payloadSize; ++index)
    words.push_back(field("word" + Twine(index), word));
  auto payload = StructType::get(
      builder.getStringAttr("AnyValue" + Twine(words.size() * 4)), words);
  return StructType::get(
      builder.getStringAttr(getDisplayName(type) + ".Stored"),
      {field("typeInfo", VecType::get(word, 2)),
       field("id", VecType::get(word, 2)), field("payload", payload)});
}

std::optional<uint64_t>
TaggedUnions::getDeclaredSize(ExistentialType type) const {
  return getAnyValueSize(type, [&](InstanceAttr interface) {
    return interfaces.lookup(interface.getSymbol().getAttr());
  });
}

uint64_t TaggedUnions::getStoredSize(Type type) {
  return MemoryLayout(LayoutRule::Scalar, /*rowMajorByDefault=*/true)
      .getExtent(lowerStored(type))
      .size;
}

uint64_t TaggedUnions::getPayloadSize(ExistentialType type) {
  if (std::optional<uint64_t> declared = getDeclaredSize(type))
    return *declared;
  uint64_t largest = 0;
  for (UnionCase &held : getUnbuilt(type).cases) {
    uint64_t size = getStoredSize(held.op.getType());
    if (size <= shader::limits::existentialBytes) {
      largest = std::max(largest, size);
      continue;
    }
    hasOversizedCase = true;
    emitError(held.op.getLoc())
        << "'" << getDisplayName(held.op.getType()) << "' takes " << size
        << " bytes, but a stored '" << getDisplayName(type)
        << "' holds at most " << shader::limits::existentialBytes;
  }
  return largest;
}

Type TaggedUnions::lowerStored(Type type) {
  if (Type known = stored.lookup(type))
    return known;
  Type result;
  if (auto existential = dyn_cast<ExistentialType>(type))
    result = getStoredExistential(existential, getPayloadSize(existential));
  else if (getExistentialOfTangent(type))
    result = lower(type);
  else
    result = mapComponents(type, [&](Type part) { return lowerStored(part); });
  return stored[type] = result;
}

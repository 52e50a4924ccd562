// Gives each buffer a type that the target can store, with slangc's layout.
//
// A matrix that the target lacks, or whose majorness it cannot spell, becomes
// an array of its rows, or a struct with an array of its columns. SPIR-V also
// has no Booleans in memory, and forbids a struct with offsets outside of
// buffers, so there every struct gets a twin and values move between the two
// leaf by leaf. HLSL has every type, but not as a structured buffer's element.

#include "../BoundResource.h"
#include "../Editing.h"
#include "CheckOffsets.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

#include <map>

namespace mlir::slangir {
#define GEN_PASS_DEF_LAYOUTBUFFERSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::BufferModel;

namespace {

/// The types in memory, under one rule and one default majorness.
class StorageTypes {
public:
  StorageTypes(LayoutRule rule, bool rowMajor, BufferModel model)
      : layout(rule, rowMajor, model),
        isExplicit(model == BufferModel::ExplicitOffsets) {}

  Type get(Type type, bool rowMajor);
  /// Adds the strides and the majorness of a field of type `type`.
  void describe(Type type, bool rowMajor, MemoryLayoutAttr::Values &field);

  MemoryLayout layout;
  /// Whether offsets and strides are spelled out, as in SPIR-V.
  bool isExplicit;

private:
  Type getStruct(StructType record);
  bool isNative(MatrixType matrix, bool rowMajor) const;

  DenseMap<Type, Type> structs;
};

class BufferMemory : public MemoryModel {
public:
  BufferMemory(BufferRefOp root, StorageTypes &types)
      : MemoryModel(root), types(types), element(root.getType().getValueType()),
        stored(BufferRefOp::create(
            builder, loc,
            RefType::get(root.getBuffer().getType().getElementType()),
            root.getBuffer(), root.getIndex())) {}

private:
  std::optional<Path> translate(PathRef path);

  bool isLeaf(PathRef path, Type type) override {
    std::optional<Path> target = translate(path);
    if (!target)
      return false;
    Type held = getTypeAtPath(stored.getType().getValueType(), *target);
    return types.isExplicit ? !isa<StructType, ArrayType>(held) : held == type;
  }

  Value getRef(PathRef path, Type) override {
    return accessPath(builder, loc, stored, *translate(path));
  }

  StorageTypes &types;
  Type element;
  BufferRefOp stored;
};

struct LayOutBuffers : slangir::impl::LayOutBuffersPassBase<LayOutBuffers> {
  void runOnOperation() override;
};

} // namespace

bool StorageTypes::isNative(MatrixType matrix, bool rowMajor) const {
  return isNativeMatrix(matrix) &&
         (isExplicit || rowMajor == layout.isRowMajor());
}

/// What holds a matrix that is not native. The struct's name lets a reader, or
/// `shader-run`, tell that its vectors are not rows.
static Type getStandIn(MatrixType matrix, bool rowMajor) {
  Type vectors = getMatrixStorage(matrix, rowMajor);
  if (rowMajor)
    return vectors;
  Builder builder(matrix.getContext());
  return StructType::get(
      builder.getStringAttr(getDisplayName(matrix) + "_ColumnMajor"),
      FieldAttr::get(builder.getStringAttr("columns"), vectors));
}

void StorageTypes::describe(Type type, bool rowMajor,
                            MemoryLayoutAttr::Values &field) {
  field.arrayStrides.clear();
  while (isa<ArrayType, MatrixType>(type)) {
    if (auto array = dyn_cast<ArrayType>(type)) {
      field.arrayStrides.push_back(
          static_cast<int64_t>(layout.getArrayStride(array, rowMajor)));
      type = array.getElementType();
    } else if (auto matrix = cast<MatrixType>(type);
               !isNative(matrix, rowMajor)) {
      type = getStandIn(matrix, rowMajor);
    } else {
      field.matrixStride = layout.getMatrixStride(matrix, rowMajor);
      field.majorness = getMajorness(rowMajor);
      break;
    }
  }
}

Type StorageTypes::getStruct(StructType record) {
  if (Type known = structs.lookup(record))
    return known;
  MLIRContext *context = record.getContext();
  SmallVector<FieldAttr> fields;
  for (auto [field, offset] :
       llvm::zip_equal(record.getFields(), layout.getOffsets(record))) {
    bool rowMajor = layout.isRowMajor(field.getDecorations());
    FieldAttr stored = field.withType(get(field.getType(), rowMajor));
    if (isExplicit) {
      MemoryLayoutAttr::Values place{
          .offset =
              IntegerExprAttr::get(context, static_cast<int64_t>(offset))};
      describe(field.getType(), rowMajor, place);
      stored =
          FieldAttr::get(field.getName(), stored.getType(), {.layout = place});
    }
    fields.push_back(stored);
  }
  StructDecorationsAttr::Values decorations =
      record.getDecorations().getValues();
  decorations.explicitLayout |= isExplicit;
  return structs[record] = StructType::get(
             context, record.getName(), record.getArguments(), fields,
             StructDecorationsAttr::get(context, decorations));
}

Type StorageTypes::get(Type type, bool rowMajor) {
  if (auto record = dyn_cast<StructType>(type))
    return getStruct(record);
  if (auto array = dyn_cast<ArrayType>(type))
    return ArrayType::get(type.getContext(),
                          get(array.getElementType(), rowMajor),
                          array.getSizeAttr());
  if (auto matrix = dyn_cast<MatrixType>(type))
    return isNative(matrix, rowMajor)
               ? type
               : get(getStandIn(matrix, rowMajor), rowMajor);
  Type scalar = getScalarType(type);
  if (!isExplicit || !scalar.isSignlessInteger(1))
    return type;
  return withScalarType(
      type,
      getUnsignedType(type.getContext(), 8 * layout.getExtent(scalar).size));
}

/// The path in memory. A row of a matrix that is held by columns has none.
std::optional<Path> BufferMemory::translate(PathRef path) {
  Type type = element;
  Type held = stored.getType().getValueType();
  for (auto [position, step] : llvm::enumerate(path)) {
    if (isa<MatrixType>(type) && isa<StructType>(held)) {
      if (position + 1 == path.size())
        return std::nullopt;
      Path target(path.take_front(position));
      target.append({PathStep(int64_t{0}), path[position + 1], step});
      return target;
    }
    type = getElementTypeAt(type, step.index);
    held = getElementTypeAt(held, step.index);
  }
  return Path(path);
}

/// GLSL cannot ask a buffer for its stride.
static void foldStrides(BoundResource &resource, uint64_t stride) {
  for (Operation *user : resource.getUsers())
    if (auto length = dyn_cast<BufferLengthOp>(user)) {
      OpBuilder builder(length);
      length.getStride().replaceAllUsesWith(
          createInteger(builder, length.getLoc(), length.getStride().getType(),
                        static_cast<int64_t>(stride)));
    }
}

static BufferType withElement(BufferType buffer, Type element) {
  return BufferType::get(buffer.getContext(), buffer.getKind(),
                         buffer.getAccess(), element, buffer.getLayout());
}

static LogicalResult layOut(BoundResource &resource, BufferType buffer,
                            StorageTypes &types) {
  MLIRContext *context = buffer.getContext();
  Type element = buffer.getElementType();
  bool rowMajor = types.layout.isRowMajor();
  auto elements = ArrayType::get(context, element, Attribute());
  if (types.isExplicit && !isParameterGroup(buffer)) {
    resource.global.editDecorations([&](Decorations &decorations) {
      types.describe(elements, rowMajor, decorations.layout);
    });
  } else if (!isParameterGroup(buffer)) {
    foldStrides(resource, types.layout.getArrayStride(elements, rowMajor));
  }
  // `slangir-assign-storage-types` follows, once the atomics are final.
  if (types.layout.getModel() == BufferModel::Padding)
    return success();
  Type stored = types.get(element, rowMajor);
  if (stored == element && !(types.isExplicit && isa<ArrayType>(element)))
    return success();

  resource.setType(withElement(buffer, stored));
  for (Operation *user : resource.getUsers())
    if (auto root = dyn_cast<BufferRefOp>(user)) {
      if (failed(BufferMemory(root, types).rewriteUses(root)))
        return failure();
      root.erase();
    }
  return success();
}

/// DXC stores a matrix that is a structured buffer's element by columns,
/// whatever the source says (its issue 1803), and glslang takes no array there.
/// Both do as they are told with a struct's field.
static void wrapElement(BoundResource &resource, BufferType buffer,
                        bool rowMajor, bool rowMajorByDefault) {
  Type element = buffer.getElementType();
  if (!isa<ArrayType>(element) &&
      !(isa<MatrixType>(element) && (rowMajor || rowMajorByDefault)))
    return;
  OpBuilder builder(buffer.getContext());
  auto wrapper = StructType::get(
      builder.getStringAttr(resource.global.getSourceName() + ".Element"),
      FieldAttr::get(builder.getStringAttr("value"), element,
                     {.layout = {.majorness = getMajorness(rowMajor)}}));
  resource.setType(withElement(buffer, wrapper));
  resource.global.editDecorations([&](Decorations &decorations) {
    decorations.layout.majorness = getMajorness(rowMajorByDefault);
  });

  for (Operation *user : resource.getUsers())
    if (auto root = dyn_cast<BufferRefOp>(user)) {
      root.getResult().setType(RefType::get(wrapper));
      builder.setInsertionPointAfter(root);
      auto field =
          AccessOp::create(builder, root.getLoc(), root, PathStep(int64_t{0}));
      root.getResult().replaceAllUsesExcept(field, field);
    }
}

void LayOutBuffers::runOnOperation() {
  auto options = shader::LayoutOptions::of(getOperation());
  std::map<std::pair<LayoutRule, bool>, StorageTypes> known;
  for (BoundResource &resource : getBoundResources(getOperation())) {
    auto buffer = dyn_cast<BufferType>(resource.getType());
    if (!buffer)
      continue;
    bool rowMajor =
        resource.global.getDecorations().getLayout().getMajorness() ==
        Majorness::Row;
    StorageTypes &types =
        known
            .try_emplace({buffer.getLayout(), rowMajor}, buffer.getLayout(),
                         rowMajor, options.target->buffers)
            .first->second;
    if (failed(checkOffsets(resource.global, buffer, types.layout,
                            *options.target)))
      return signalPassFailure();
    if (options.target->buffers == BufferModel::FixedRule)
      wrapElement(resource, buffer, rowMajor, options.rowMajor);
    else if (failed(layOut(resource, buffer, types)))
      return signalPassFailure();
  }
}

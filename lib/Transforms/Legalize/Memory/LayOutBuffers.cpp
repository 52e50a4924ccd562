// Gives each buffer a type that the target can store, with slangc's layout.
//
// A matrix that the target lacks, or whose majorness it cannot spell, becomes
// an array of vectors. SPIR-V also has no Booleans in memory, and forbids a
// struct with offsets outside of buffers, so there every struct gets a twin and
// values move between the two leaf by leaf.

#include "../BoundResource.h"
#include "../Editing.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Decorations.h"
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
using shader::Target;

namespace {

/// The types in memory, under one rule and one default majorness.
class StorageTypes {
public:
  StorageTypes(LayoutRule rule, bool rowMajor, bool isExplicit)
      : layout(rule, rowMajor), isExplicit(isExplicit) {}

  Type get(Type type, bool rowMajor);
  /// Adds the strides and the majorness of a field of type `type`.
  void describe(Type type, bool rowMajor, NamedAttrList &decorations);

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

void StorageTypes::describe(Type type, bool rowMajor,
                            NamedAttrList &decorations) {
  Builder builder(type.getContext());
  SmallVector<int64_t> strides;
  while (isa<ArrayType, MatrixType>(type)) {
    if (auto array = dyn_cast<ArrayType>(type)) {
      strides.push_back(
          static_cast<int64_t>(layout.getArrayStride(array, rowMajor)));
      type = array.getElementType();
    } else if (auto matrix = cast<MatrixType>(type);
               !isNative(matrix, rowMajor)) {
      type = getMatrixStorage(matrix, rowMajor);
    } else {
      decorations.set(decoration::matrixStride,
                      builder.getI64IntegerAttr(static_cast<int64_t>(
                          layout.getMatrixStride(matrix, rowMajor))));
      decorations.set(rowMajor ? decoration::rowMajor : decoration::columnMajor,
                      builder.getUnitAttr());
      break;
    }
  }
  if (!strides.empty())
    decorations.set(decoration::arrayStrides,
                    builder.getDenseI64ArrayAttr(strides));
}

Type StorageTypes::getStruct(StructType record) {
  if (Type known = structs.lookup(record))
    return known;
  MLIRContext *context = record.getContext();
  SmallVector<FieldAttr> fields;
  for (auto [field, offset] :
       llvm::zip_equal(record.getFields(), layout.getOffsets(record))) {
    DictionaryAttr decorations = field.getDecorations();
    bool rowMajor = layout.isRowMajor(decorations);
    if (isExplicit) {
      NamedAttrList list;
      list.set(decoration::offset,
               getCompileTimeInteger(context, static_cast<int64_t>(offset)));
      describe(field.getType(), rowMajor, list);
      decorations = list.getDictionary(context);
    }
    fields.push_back(FieldAttr::get(
        context, field.getName(), get(field.getType(), rowMajor), decorations));
  }
  DictionaryAttr decorations = record.getDecorations();
  if (isExplicit)
    decorations = withDecoration(
        decorations, StringAttr::get(context, decoration::explicitLayout),
        UnitAttr::get(context));
  return structs[record] =
             StructType::get(context, record.getName(), record.getArguments(),
                             fields, decorations);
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
               : get(getMatrixStorage(matrix, rowMajor), rowMajor);
  Type scalar = getScalarType(type);
  if (!isExplicit || !scalar.isSignlessInteger(1))
    return type;
  return withScalarType(
      type,
      getUnsignedType(type.getContext(), 8 * layout.getExtent(scalar).size));
}

/// The path in memory. A row of an array of columns has none.
std::optional<Path> BufferMemory::translate(PathRef path) {
  Type type = element;
  Type held = stored.getType().getValueType();
  bool rowMajor = types.layout.isRowMajor();
  Path target(path);
  for (auto [position, step] : llvm::enumerate(path)) {
    if (isa<MatrixType>(type) && isa<ArrayType>(held) && !rowMajor) {
      if (position + 1 == path.size())
        return std::nullopt;
      std::swap(target[position], target[position + 1]);
      break;
    }
    if (auto record = dyn_cast<StructType>(type))
      rowMajor = types.layout.isRowMajor(
          record.getFields()[step.index].getDecorations());
    type = getElementTypeAt(type, step.index);
    held = getElementTypeAt(held, step.index);
  }
  return target;
}

/// The first field within `type` that has an `offset`, or null.
static FieldAttr findPlacedField(Type type) {
  FieldAttr found;
  type.walk([&](FieldAttr field) {
    if (!found && hasDecoration(field.getDecorations(), decoration::offset))
      found = field;
  });
  return found;
}

/// GLSL names a rule, and places only the members of a block itself.
static LogicalResult checkGLSL(GlobalOp global, BufferType buffer) {
  if (buffer.getLayout() == LayoutRule::C ||
      buffer.getLayout() == LayoutRule::D3DConstant)
    return emitError(global.getLoc())
           << "GLSL cannot lay out '" << global.getSourceName() << "' as "
           << (buffer.getLayout() == LayoutRule::C ? "C" : "Direct3D")
           << " does";
  SmallVector<Type> nested{buffer.getElementType()};
  if (auto block = dyn_cast<StructType>(nested.front());
      block && isParameterGroup(buffer))
    nested = llvm::map_to_vector(
        block.getFields(), [](FieldAttr field) { return field.getType(); });
  for (Type type : nested)
    if (FieldAttr field = findPlacedField(type))
      return emitError(global.getLoc())
             << "GLSL cannot place '" << field.getName().getValue()
             << "' at an offset, as it is no member of a block";
  return success();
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

static LogicalResult layOut(BoundResource &resource, BufferType buffer,
                            StorageTypes &types) {
  MLIRContext *context = buffer.getContext();
  Type element = buffer.getElementType();
  bool rowMajor = types.layout.isRowMajor();
  auto elements = ArrayType::get(context, element, Attribute());
  if (types.isExplicit && !isParameterGroup(buffer)) {
    NamedAttrList decorations(resource.global.getDecorationsAttr());
    types.describe(elements, rowMajor, decorations);
    resource.global.setDecorationsAttr(decorations.getDictionary(context));
  } else if (!isParameterGroup(buffer)) {
    foldStrides(resource, types.layout.getArrayStride(elements, rowMajor));
  }
  Type stored = types.get(element, rowMajor);
  if (stored == element && !(types.isExplicit && isa<ArrayType>(element)))
    return success();

  resource.setType(BufferType::get(context, buffer.getKind(),
                                   buffer.getAccess(), stored,
                                   buffer.getLayout()));
  for (Operation *user : resource.getUsers())
    if (auto root = dyn_cast<BufferRefOp>(user)) {
      if (failed(BufferMemory(root, types).rewriteUses(root)))
        return failure();
      root.erase();
    }
  return success();
}

void LayOutBuffers::runOnOperation() {
  Target target = shader::LayoutOptions::of(getOperation()).target;
  if (target == Target::HLSL)
    return;
  std::map<std::pair<LayoutRule, bool>, StorageTypes> known;
  for (BoundResource &resource : getBoundResources(getOperation())) {
    auto buffer = dyn_cast<BufferType>(resource.getType());
    if (!buffer)
      continue;
    bool rowMajor = hasDecoration(resource.global.getDecorationsAttr(),
                                  decoration::rowMajor);
    StorageTypes &types =
        known
            .try_emplace({buffer.getLayout(), rowMajor}, buffer.getLayout(),
                         rowMajor, target == Target::SPIRV)
            .first->second;
    if ((target == Target::GLSL &&
         failed(checkGLSL(resource.global, buffer))) ||
        failed(layOut(resource, buffer, types)))
      return signalPassFailure();
  }
}

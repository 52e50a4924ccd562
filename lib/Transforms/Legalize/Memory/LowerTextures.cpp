// Replaces the places of texels with loads and stores. Where the target needs
// it, texels become four components of at least 32 bits, and a combined texture
// becomes a texture and a sampler.

#include "../BoundResource.h"
#include "../Editing.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Dialect/TextureOps.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERTEXTURESPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using shader::CombinedSamplers;

namespace {

class TexelMemory : public MemoryModel {
public:
  explicit TexelMemory(TexelRefOp root) : MemoryModel(root), root(root) {}

private:
  bool isLeaf(PathRef, Type) override { return true; }

  Value getRef(PathRef path, Type) override {
    if (!path.empty())
      return {};
    return TexelRefOp::create(builder, loc, root.getType(), root.getTexture(),
                              getPosition(), root.getSample());
  }

  Value getPosition() {
    Value position = root.getCoordinate();
    return convert(
        builder, loc, position,
        withScalarType(position.getType(),
                       builder.getIntegerType(32, /*isSigned=*/true)));
  }

  Value loadLeaf(PathRef path, Type) override {
    auto load = TextureLoadOp::create(
        builder, loc, root.getType().getValueType(), root.getTexture(),
        getPosition(), /*level=*/Value(), root.getSample());
    return extractPath(builder, loc, load.getResult(), path);
  }

  void storeLeaf(PathRef path, Value value) override {
    if (!path.empty())
      value = InsertOp::create(builder, loc, value, loadLeaf({}, Type()), path);
    TextureStoreOp::create(builder, loc, root.getTexture(), getPosition(),
                           root.getSample(), value);
  }

  TexelRefOp root;
};

struct LowerTextures : slangir::impl::LowerTexturesPassBase<LowerTextures> {
  using Base::Base;

  void runOnOperation() override;
};

} // namespace

static VecType getWideTexel(Type texel) {
  Type scalar = getScalarType(texel);
  if (isa<FloatType>(scalar))
    scalar = Float32Type::get(texel.getContext());
  else if (scalar.getIntOrFloatBitWidth() < 32)
    scalar = IntegerType::get(texel.getContext(), 32,
                              scalar.isSignedInteger() ? IntegerType::Signed
                                                       : IntegerType::Unsigned);
  return VecType::get(scalar, 4);
}

static void widenResult(Operation *op, Type wide) {
  Value result = op->getResult(0);
  Type narrow = result.getType();
  if (narrow == wide)
    return;
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
  result.setType(wide);
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  Value narrowed = resize(builder, op->getLoc(), result, narrow);
  for (OpOperand *use : uses)
    use->set(narrowed);
}

static bool readsTexels(Operation *op) {
  return isa<TextureSampleOp, TextureGatherOp, TextureLoadOp>(op) &&
         !comparesDepth(op);
}

static TextureType rebuild(TextureType texture, Type texel, bool isShadow,
                           bool isCombined) {
  return TextureType::get(texture.getContext(), texture.getShape(),
                          texture.getAccess(), texel, texture.getArrayed(),
                          texture.getMultisampled(), isShadow, isCombined);
}

/// In GLSL a combined sampler's type says whether it compares, so one that does
/// both is declared twice.
static void separateComparisons(BoundResource &resource, SymbolTable &symbols) {
  SmallVector<Operation *> users = resource.getUsers();
  auto texture = cast<TextureType>(resource.getType());
  auto withShadow = [&](bool isShadow) {
    return rebuild(texture, texture.getElementType(), isShadow,
                   /*isCombined=*/true);
  };
  bool anyCompares = llvm::any_of(users, comparesDepth);
  bool anyReads = llvm::any_of(users, readsTexels);
  resource.setType(withShadow(anyCompares && !anyReads));
  if (!anyCompares || !anyReads)
    return;
  GlobalOp twin = resource.global.clone();
  symbols.insert(twin, std::next(resource.global->getIterator()));
  BoundResource{twin}.setType(withShadow(true));
  for (Operation *user : llvm::make_filter_range(users, comparesDepth)) {
    OpBuilder builder(user);
    user->setOperand(0, loadMatchingHandle(builder, user->getOperand(0), twin));
  }
}

static void widen(BoundResource &resource, TextureType texture) {
  VecType wide = getWideTexel(texture.getElementType());
  for (Operation *user : resource.getUsers()) {
    if (readsTexels(user)) {
      widenResult(user, wide);
    } else if (auto store = dyn_cast<TextureStoreOp>(user)) {
      OpBuilder builder(store);
      store.getValueMutable().assign(
          resize(builder, store.getLoc(), store.getValue(), wide));
    } else if (isa<TexelRefOp>(user) && resource.global.getDecorations()
                                            .getResource()
                                            .getImageFormat()
                                            .empty()) {
      // An atomic needs a format, and allows only that of its own scalar.
      resource.global.editDecorations([&](Decorations &decorations) {
        decorations.resource.imageFormat =
            getExactFormat(wide.getElementType());
      });
    }
  }
  resource.setType(
      rebuild(texture, wide, texture.getShadow(), texture.getCombined()));
}

static void splitOffSampler(BoundResource &resource, TextureType texture,
                            SymbolTable &symbols) {
  GlobalOp global = resource.global;
  Builder builder(global);
  Decorations decorations = global.getDecorations().getValues();
  BindingAttr::Values &binding = decorations.binding;
  std::optional<int64_t> index = std::exchange(binding.samplerIndex, {});
  global.setDecorationsAttr(
      DecorationsAttr::get(global.getContext(), decorations));
  if (binding.index) {
    binding.index = IntegerExprAttr::get(
        builder.getContext(),
        index.value_or(binding.index.getKnown().value_or(0) + 1));
  } else {
    binding.registerClass = RegisterClass::Sampler;
    binding.registerIndex = index.value_or(binding.registerIndex.value_or(0));
  }
  GlobalOp sampler =
      addGlobal(symbols, global->getNextNode(), global.getLoc(),
                global.getSourceName() + ".sampler", AddressSpace::Uniform,
                global.getType(), decorations);

  SmallVector<Operation *> users = resource.getUsers();
  BoundResource{sampler}.setType(SamplerType::get(
      builder.getContext(), llvm::any_of(users, comparesDepth)));
  for (Operation *user : users)
    TypeSwitch<Operation *>(user)
        .Case<TextureSampleOp, TextureGatherOp, TextureLevelOp>([&](auto op) {
          OpBuilder before(op);
          op.getSamplerMutable().assign(
              loadMatchingHandle(before, op.getTexture(), sampler));
        });
  resource.setType(rebuild(texture, texture.getElementType(),
                           texture.getShadow(), /*isCombined=*/false));
}

static LogicalResult replaceTexelPlaces(ArrayRef<Operation *> users) {
  for (Operation *user : users)
    if (auto root = dyn_cast<TexelRefOp>(user)) {
      if (failed(TexelMemory(root).rewriteUses(root)))
        return failure();
      root.erase();
    }
  return success();
}

static LogicalResult checkTexel(Location loc, Type texel) {
  Type scalar = getScalarType(texel);
  if (!isa<MatrixType>(texel) && scalar.isIntOrFloat() && !scalar.isF64())
    return success();
  return emitError(loc) << "a texel cannot have the type '"
                        << getDisplayName(texel) << "'";
}

static LogicalResult checkComparisons(ArrayRef<Operation *> users, Type texel) {
  if (isFloatShaped(texel))
    return success();
  for (Operation *user : users)
    if (comparesDepth(user))
      return emitError(user->getLoc())
             << "texels of type '" << getDisplayName(texel)
             << "' cannot be compared with a depth";
  return success();
}

/// Vulkan wants a format and a texel to be one kind of number.
static LogicalResult checkFormat(GlobalOp global, Type texel) {
  StringRef format = global.getDecorations().getResource().getImageFormat();
  Type scalar = getWideTexel(texel).getElementType();
  bool fits = format.ends_with("ui")  ? scalar.isUnsignedInteger()
              : format.ends_with("i") ? scalar.isSignedInteger()
                                      : scalar.isF32();
  if (format.empty() || (fits && format.contains("64") == scalar.isInteger(64)))
    return success();
  return emitError(global.getLoc())
         << "an image in the format '" << format
         << "' cannot have texels of type '" << getDisplayName(texel) << "'";
}

static void startAtFirstLevel(TextureSampleOp sample) {
  OpBuilder builder(sample);
  Value level = sample.getBias();
  if (!level)
    level = createZero(builder, sample.getLoc(), builder.getF32Type());
  sample.getBiasMutable().clear();
  sample.getLevelMutable().assign(level);
}

/// Where a handle is data, any op may have any texture, and none is sparse.
static LogicalResult lowerAddressedTextures(ModuleOp module,
                                            bool takesNoGradients) {
  for (Operation *op : findTextureOps(module)) {
    Type texel =
        cast<TextureType>(op->getOperand(0).getType()).getElementType();
    if (auto sample = dyn_cast<TextureSampleOp>(op);
        sample && sample.hasImplicitLevel() && takesNoGradients)
      startAtFirstLevel(sample);
    if (Value status = getUsedStatus(op)) {
      OpBuilder builder(op);
      status.replaceAllUsesWith(
          createInteger(builder, op->getLoc(), status.getType(), 1));
    }
    if (failed(checkTexel(op->getLoc(), texel)) ||
        failed(checkComparisons(op, texel)) || failed(replaceTexelPlaces(op)))
      return failure();
  }
  module.walk([](IntrinsicOp op) {
    if (op.getIntrinsic() != Intrinsic::CheckAccessFullyMapped)
      return;
    OpBuilder builder(op);
    op.getResult(0).replaceAllUsesWith(convert(
        builder, op.getLoc(), op.getOperand(0), op.getResult(0).getType()));
    op.erase();
  });
  return success();
}

void LowerTextures::runOnOperation() {
  const shader::TargetInfo &target = getTargetInfo(getOperation());
  if (target.bindings == shader::BindingModel::Addresses) {
    if (failed(lowerAddressedTextures(getOperation(), takesNoGradients)))
      signalPassFailure();
    return;
  }
  SymbolTable symbols(getOperation());
  for (BoundResource &resource : getBoundResources(getOperation())) {
    auto texture = dyn_cast<TextureType>(resource.getType());
    if (!texture)
      continue;
    Type texel = texture.getElementType();
    if (failed(checkTexel(resource.global.getLoc(), texel)) ||
        failed(checkComparisons(resource.getUsers(), texel)) ||
        (!target.hasTypedTexels &&
         failed(checkFormat(resource.global, texel))) ||
        failed(replaceTexelPlaces(resource.getUsers())))
      return signalPassFailure();
    if (!target.hasTypedTexels)
      widen(resource, texture);
    if (texture.getCombined() &&
        target.combinedSamplers == CombinedSamplers::None)
      splitOffSampler(resource, texture, symbols);
    if (texture.getCombined() &&
        target.combinedSamplers == CombinedSamplers::SeparateShadow)
      separateComparisons(resource, symbols);
  }
}

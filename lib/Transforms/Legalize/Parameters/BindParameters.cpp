// Gives each resource and each block of uniforms a global and a binding.
//
// A parameter may mix data and resources at any depth, which no target allows:
//
//   struct Material { float3 tint; Texture2D maps[2]; };
//   ParameterBlock<Material> material;
//
// becomes a constant buffer `material` and an array `material.maps`. The pass
// follows each reference from its parameter until it reaches plain data or one
// resource, and rebuilds it from there.

#include "../BoundResource.h"
#include "../Editing.h"
#include "DeclareHeaps.h"
#include "NarrowLoads.h"
#include "ParameterTree.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Layout/Workgroups.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "SpecializationConstants.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_BINDPARAMETERSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// A part of a parameter.
struct Place {
  Type type;
  /// Stays at the outermost part that is plain data.
  ParameterNode *node;
  /// Into the arrays around `node`.
  Path indices;
  /// The block with the place's data, and the way from its start.
  ParameterNode *block;
  Path path;
};

class Rewriter {
public:
  explicit Rewriter(MLIRContext *context) : builder(context) {}

  /// Replaces the uses of `ref`, a parameter's place, and erases its op.
  void rewrite(Operation *ref, Place place);

  bool isValid = true;

private:
  void rewriteLoad(LoadOp load, const Place &place);
  Value loadWhole(Location loc, const Place &place);
  Value loadHandle(Location loc, ParameterNode &node, PathRef indices);
  Value getDataRef(Location loc, const Place &place);

  OpBuilder builder;
};

struct BindParameters : slangir::impl::BindParametersPassBase<BindParameters> {
  void runOnOperation() override;
};

} // namespace

static Place enterGroup(const Place &group) {
  ParameterNode &node = group.node->getChild(0);
  Place contents{node.layout->type, &node, group.indices, group.node};
  if (group.node->wrapsContents())
    contents.path.push_back(int64_t{0});
  return contents;
}

static Place descend(Place place, PathRef steps) {
  for (PathStep step : steps) {
    place.path.push_back(step);
    place.type = getElementTypeAt(place.type, step.index);
    const TypeLayout &layout = *place.node->layout;
    if (layout.isPlainData)
      continue;
    if (layout.element)
      place.indices.push_back(step);
    place.node = &place.node->getChild(layout.element ? 0 : step.index);
  }
  return place;
}

static PathStep flattenIndices(OpBuilder &builder, Location loc,
                               ArrayRef<int64_t> dimensions, PathRef indices) {
  PathStep flat = indices.front();
  Type type = getUnsignedType(builder.getContext());
  auto value = [&](PathStep step) { return toValue(builder, loc, step, type); };
  for (auto [size, step] : llvm::drop_begin(llvm::zip(dimensions, indices)))
    flat = builder.createOrFold<AddOp>(
        loc, builder.createOrFold<MulOp>(loc, value(flat), value(size)),
        value(step));
  return flat;
}

Value Rewriter::loadHandle(Location loc, ParameterNode &node, PathRef indices) {
  Value ref = GlobalRefOp::create(builder, loc, node.getGlobal());
  ArrayRef<int64_t> dimensions = node.getDimensions();
  if (!dimensions.empty())
    ref = accessPath(builder, loc, ref,
                     flattenIndices(builder, loc, dimensions,
                                    indices.take_front(dimensions.size())));
  return LoadOp::create(builder, loc, ref);
}

Value Rewriter::getDataRef(Location loc, const Place &place) {
  const TypeLayout &layout = *place.node->layout;
  if (layout.isPlainData && layout.extent.isEmpty())
    return VarOp::create(builder, loc, RefType::get(place.type));
  Value block = loadHandle(loc, *place.block, place.indices);
  Type contents = cast<BufferType>(block.getType()).getElementType();
  Value ref =
      BufferRefOp::create(builder, loc, RefType::get(contents), block, Value());
  return accessPath(builder, loc, ref, place.path);
}

/// The whole value at `place`, for code that stores it or passes it on.
Value Rewriter::loadWhole(Location loc, const Place &place) {
  const TypeLayout &layout = *place.node->layout;
  if (layout.isPlainData)
    return LoadOp::create(builder, loc, getDataRef(loc, place));
  const TypeLayout *contents = layout.contents.type;
  // A group that holds nothing has no binding.
  if (contents && contents->usage.empty())
    return createUndef(builder, loc, place.type);
  std::optional<int64_t> count = getElementCount(place.type);
  if (contents ? !contents->isPlainData : isAggregate(place.type) && !count) {
    emitError(loc) << "a '" << getDisplayName(place.type)
                   << "' cannot be stored or chosen at run time";
    isValid = false;
    return createUndef(builder, loc, place.type);
  }
  if (!count)
    return BitcastOp::create(builder, loc, place.type,
                             loadHandle(loc, *place.node, place.indices));
  SmallVector<Value> parts;
  for (int64_t index : llvm::seq(*count))
    parts.push_back(loadWhole(loc, descend(place, PathStep(index))));
  return ConstructOp::create(builder, loc, place.type, parts);
}

void Rewriter::rewriteLoad(LoadOp load, const Place &place) {
  Location loc = load.getLoc();
  Value handle;
  Value whole;
  for (OpOperand &use : llvm::make_early_inc_range(load->getUses())) {
    Operation *user = use.getOwner();
    builder.setInsertionPoint(load);
    if (place.node->layout->contents.type && isa<BufferRefOp>(user))
      rewrite(user, enterGroup(place));
    else if (usesResource(user) && isResource(place.type))
      use.set(handle ? handle
                     : handle = loadHandle(loc, *place.node, place.indices));
    else
      use.set(whole ? whole : whole = loadWhole(loc, place));
  }
  if (load.use_empty())
    load.erase();
}

void Rewriter::rewrite(Operation *ref, Place place) {
  Value result = ref->getResult(0);
  // A push constant may be declared without its buffer.
  if (RefType::get(place.type) != result.getType() &&
      place.node->layout->contents.type)
    place = enterGroup(place);

  if (place.node->layout->isPlainData && !result.use_empty()) {
    builder.setInsertionPoint(ref);
    result.replaceAllUsesWith(getDataRef(ref->getLoc(), place));
  }
  for (Operation *user : llvm::make_early_inc_range(result.getUsers())) {
    if (auto access = dyn_cast<AccessOp>(user)) {
      rewrite(access, descend(place, access.getPath()));
    } else if (auto load = dyn_cast<LoadOp>(user)) {
      rewriteLoad(load, place);
    } else {
      emitError(user->getLoc(), "a shader parameter can only be read");
      isValid = false;
    }
  }
  if (result.use_empty())
    ref->erase();
}

/// Makes the uniform parameters of `entryPoint` globals, in order.
static SmallVector<GlobalOp> hoistUniforms(FuncOp entryPoint,
                                           SymbolTable &symbols) {
  SmallVector<GlobalOp> globals;
  auto builder = OpBuilder::atBlockBegin(&entryPoint.getBody().front());
  eraseFromSignature(entryPoint, [&](SourceParameter parameter) {
    if (!parameter.attribute ||
        !isUniformParameter(entryPoint, parameter.attribute, parameter.type))
      return false;
    Location loc = parameter.location;
    globals.push_back(addGlobal(symbols, entryPoint, loc, "uniform",
                                AddressSpace::Uniform, parameter.type));
    parameter.argument.replaceAllUsesWith(LoadOp::create(
        builder, loc, GlobalRefOp::create(builder, loc, globals.back())));
    return true;
  });
  return globals;
}

static bool isPushConstant(Operation *op) {
  auto global = dyn_cast<GlobalOp>(op);
  return global && global.getDecorations().getBinding().getPushConstant();
}

static LogicalResult checkPushConstants(const ProgramLayout &program,
                                        SymbolTable &symbols) {
  auto globals = cast<ModuleOp>(symbols.getOp()).getOps<GlobalOp>();
  if (llvm::count_if(globals, isPushConstant) < 2)
    return success();
  for (const EntryPointLayout &entryPoint : program.entryPoints) {
    FuncOp function = entryPoint.function;
    auto blocks = llvm::filter_to_vector(
        getReachedSymbols(function.getOperation(), symbols), isPushConstant);
    if (blocks.size() > 1)
      return emitError(function.getLoc())
             << "Vulkan allows one block of push constants, but '"
             << function.getDisplayName() << "' uses '"
             << cast<GlobalOp>(blocks[0]).getSourceName() << "' and '"
             << cast<GlobalOp>(blocks[1]).getSourceName() << "'";
  }
  return success();
}

void BindParameters::runOnOperation() {
  ModuleOp module = getOperation();
  if (failed(declareHeaps(module)))
    return signalPassFailure();
  FailureOr<ProgramLayout> program = ProgramLayout::compute(module);
  if (failed(program))
    return signalPassFailure();
  auto functions = module.getOps<FuncOp>();
  if (functions.empty())
    return;

  SymbolTable symbols(module);
  const shader::TargetInfo &target = *program->options.target;
  ParameterNode::Module shared{symbols, program->options, *functions.begin()};
  std::deque<ParameterNode> roots;
  llvm::MapVector<StringAttr, std::pair<ParameterNode *, int64_t>> parameters;
  Rewriter rewriter(&getContext());
  auto addScope = [&](const ScopeLayout &scope, StringRef name, Location loc,
                      ArrayRef<GlobalOp> globals) {
    ParameterNode &root = roots.emplace_back(shared, scope, name, loc);
    for (size_t index : llvm::seq(globals.size())) {
      GlobalOp global = globals[index];
      root.getChild(index).location = global.getLoc();
      if (global.getSpace() == AddressSpace::SpecializationConstant)
        rewriter.isValid &= succeeded(bindSpecializationConstant(
            global, scope.parameters.fields[index], symbols));
      if (global.getSpace() == AddressSpace::Uniform ||
          !target.hasSpecializationConstants)
        parameters[global.getSymNameAttr()] = {&root, index};
    }
  };
  addScope(program->globalScope, "globalParams", module.getLoc(),
           program->globals);
  for (const EntryPointLayout &entryPoint : program->entryPoints) {
    FuncOp function = entryPoint.function;
    addScope(entryPoint.uniforms, "entryPointParams", function.getLoc(),
             hoistUniforms(function, symbols));
    if (failed(checkThreadCounts(function, target)))
      return signalPassFailure();
  }

  narrowLoads(module);
  SmallVector<GlobalRefOp> references;
  module.walk([&](GlobalRefOp reference) { references.push_back(reference); });
  for (StringAttr name : llvm::make_first_range(parameters))
    symbols.erase(symbols.lookup(name));
  for (GlobalRefOp reference : references) {
    auto [root, index] = parameters.lookup(reference.getGlobalAttr().getAttr());
    if (!root)
      continue;
    ParameterNode &node = root->getChild(index);
    rewriter.rewrite(reference, {node.layout->type, &node, {}, root, {index}});
  }
  if (!rewriter.isValid || failed(checkPushConstants(*program, symbols)))
    signalPassFailure();
}

// Gives the parameters of a target without bindings the types that the host
// fills in: plain data, buffers and handles.
//
//   A specialization constant    is a uniform.
//   A loose push constant        is in a constant buffer.
//   An unsized array             is a structured buffer.

#include "../Editing.h"
#include "NarrowLoads.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Layout/Workgroups.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_ADDRESSPARAMETERSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct AddressParameters
    : slangir::impl::AddressParametersPassBase<AddressParameters> {
  void runOnOperation() override;
};
} // namespace

/// The place of what `buffer` holds, at `index` if it has many elements.
static Value enter(OpBuilder &builder, Location loc, Value buffer,
                   Value index = {}) {
  Type element = cast<BufferType>(buffer.getType()).getElementType();
  return BufferRefOp::create(builder, loc, RefType::get(element), buffer,
                             index);
}

/// Follows `path` from a place or a value, through the buffers that were arrays
/// when the path was made. Past a buffer, the result is a place.
static Value follow(OpBuilder &builder, Location loc, Value base,
                    PathRef path) {
  auto place = dyn_cast<RefType>(base.getType());
  Type type = place ? place.getValueType() : base.getType();
  size_t length = 0;
  for (; length < path.size() && !isa<BufferType>(type); ++length)
    type = getElementTypeAt(type, path[length].index);
  Value part = (place ? accessPath : extractPath)(builder, loc, base,
                                                  path.take_front(length));
  if (length == path.size())
    return part;
  if (place)
    part = LoadOp::create(builder, loc, part);
  PathStep step = path[length];
  Value index = step.isDynamic() ? step.value
                                 : toValue(builder, loc, step,
                                           getUnsignedType(loc.getContext()));
  return follow(builder, loc, enter(builder, loc, part, index),
                path.drop_front(length + 1));
}

static void retrace(Operation *op, PathRef path) {
  OpBuilder builder(op);
  Value part = follow(builder, op->getLoc(), op->getOperand(0), path);
  if (part.getType() != op->getResult(0).getType())
    part = LoadOp::create(builder, op->getLoc(), part);
  op->getResult(0).replaceAllUsesWith(part);
  op->erase();
}

/// Makes `reference` refer to what its global has become.
static LogicalResult redirect(GlobalRefOp reference, GlobalOp global) {
  OpBuilder builder(reference);
  Location loc = reference.getLoc();
  Value place = GlobalRefOp::create(builder, loc, global);
  auto buffer = dyn_cast<BufferType>(global.getType());
  if (buffer && isParameterGroup(buffer))
    place = enter(builder, loc, LoadOp::create(builder, loc, place));
  else if (buffer &&
           !llvm::all_of(reference->getUsers(), llvm::IsaPred<AccessOp>))
    return emitError(loc) << "'" << global.getSourceName()
                          << "' has no size, so it can only be used element "
                             "by element";
  reference.replaceAllUsesWith(place);
  reference.erase();
  return success();
}

static void replaceUnsizedArrays(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](ArrayType array) -> std::optional<Type> {
    if (!isResourceTable(array))
      return std::nullopt;
    return getElementBuffer(array);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](Operation *op) {
    if (auto access = dyn_cast<AccessOp>(op))
      retrace(op, access.getPath());
    else if (auto extract = dyn_cast<ExtractOp>(op))
      retrace(op, extract.getPath());
  });
}

static bool holdsUnsizedArray(const TypeLayout &layout) {
  auto array = dyn_cast<ArrayType>(layout.type);
  return array && isResourceTable(array);
}

void AddressParameters::runOnOperation() {
  ModuleOp module = getOperation();
  FailureOr<ProgramLayout> program = ProgramLayout::compute(module);
  if (failed(program))
    return signalPassFailure();
  for (const EntryPointLayout &entryPoint : program->entryPoints)
    if (failed(
            checkThreadCounts(entryPoint.function, *program->options.target)))
      return signalPassFailure();

  // Only sizes named these, and they are settled.
  for (GlobalOp global : llvm::make_early_inc_range(module.getOps<GlobalOp>()))
    if (getDerivation(global))
      global.erase();

  narrowLoads(module);
  DenseMap<StringAttr, GlobalOp> changed;
  for (auto [global, variable] : llvm::zip_equal(
           program->globals, program->globalScope.parameters.fields)) {
    if (global.getSpace() == AddressSpace::Uniform &&
        global.getType() == variable.type->type)
      continue;
    global.setSpace(AddressSpace::Uniform);
    global.setType(variable.type->type);
    global.removeInitializerAttr();
    global.removeValueAttr();
    changed[global.getSymNameAttr()] = global;
  }
  auto visit = [&](GlobalRefOp reference) -> WalkResult {
    GlobalOp global = changed.lookup(reference.getGlobalAttr().getAttr());
    return global ? redirect(reference, global) : success();
  };
  if (!changed.empty() && module.walk(visit).wasInterrupted())
    return signalPassFailure();
  if (!changed.empty() || llvm::any_of(program->types, holdsUnsizedArray))
    replaceUnsizedArrays(module);
}

// The library makes a resource with a `bitcast`, of a `__HeapEntry` or of a
// `__DynamicResource`. Each type of resource then gets a parameter of its own,
// which shares the binding of the heap or of the dynamic resource.

#include "DeclareHeaps.h"

#include "../BoundResource.h"
#include "../Editing.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/TextureOps.h"
#include "ShaderDialect/Layout/Heaps.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {
class HeapDeclarer {
public:
  HeapDeclarer(ModuleOp module, const ProgramLayout &program)
      : program(program), symbols(module), builder(module.getContext()) {}

  LogicalResult rewriteEntry(BitcastOp op);
  LogicalResult rewriteDynamic(BitcastOp op);

private:
  GlobalOp getView(Operation *user, StringRef name, Type type,
                   const Decorations &decorations);
  Value loadFromHeap(BitcastOp op, Type resource, int64_t word);
  LogicalResult splitCombined(BitcastOp op, TextureType texture);
  Decorations getDescriptor(int64_t index, int64_t set);

  const ProgramLayout &program;
  SymbolTable symbols;
  OpBuilder builder;
  DenseMap<std::pair<Type, Attribute>, GlobalOp> views;
};
} // namespace

static bool isHeapEntry(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && record.getName() == "__HeapEntry" &&
         record.getFields().size() == 1 && record.getArguments().size() == 1 &&
         isa<IntegerAttr>(record.getArguments()[0]);
}

/// That of the heap of `op` on Vulkan; negative under SPV_EXT_descriptor_heap.
static int64_t getHeapBinding(BitcastOp op) {
  auto entry = cast<StructType>(op.getInput().getType());
  return cast<IntegerAttr>(entry.getArguments()[0]).getInt();
}

static RegisterClass getHeapRegisterClass(Type resource) {
  if (isa<SamplerType>(resource))
    return RegisterClass::Sampler;
  if (isa<AccelerationStructureType>(resource))
    return RegisterClass::ShaderResource;
  auto buffer = dyn_cast<BufferType>(resource);
  if (buffer && isParameterGroup(buffer))
    return static_cast<RegisterClass>(SlotKind::ConstantBuffer);
  Access access =
      buffer ? buffer.getAccess() : cast<TextureType>(resource).getAccess();
  return static_cast<RegisterClass>(access == Access::Read
                                        ? SlotKind::ShaderResource
                                        : SlotKind::UnorderedAccess);
}

Decorations HeapDeclarer::getDescriptor(int64_t index, int64_t set) {
  MLIRContext *context = builder.getContext();
  return {.binding = {.index = IntegerExprAttr::get(context, index),
                      .set = IntegerExprAttr::get(context, set)}};
}

GlobalOp HeapDeclarer::getView(Operation *user, StringRef name, Type type,
                               const Decorations &decorations) {
  GlobalOp &view =
      views[{type, DecorationsAttr::get(builder.getContext(), decorations)}];
  if (!view)
    view = addGlobal(symbols, user->getParentOfType<FuncOp>(), user->getLoc(),
                     name, AddressSpace::Uniform, type, decorations);
  return view;
}

/// The `resource` that one `word` of the handle of `op` is the index of.
Value HeapDeclarer::loadFromHeap(BitcastOp op, Type resource, int64_t word) {
  Decorations decorations;
  if (program.options.usesRegisters()) {
    decorations.binding = {.registerClass = getHeapRegisterClass(resource),
                           .registerIndex = 0,
                           .registerSpace = heapRegisterSpace};
  } else if (int64_t binding = getHeapBinding(op); binding >= 0) {
    decorations = getDescriptor(binding, program.firstFreeSpace);
  } else {
    decorations = getDescriptor(0, heapRegisterSpace);
  }
  GlobalOp heap = getView(
      op,
      isa<SamplerType>(resource) ? "SamplerDescriptorHeap"
                                 : "ResourceDescriptorHeap",
      ArrayType::get(builder.getContext(), resource, Attribute()), decorations);
  Location loc = op.getLoc();
  Value index =
      extractPath(builder, loc, op.getInput(), Path{int64_t{0}, word});
  return LoadOp::create(builder, loc,
                        accessPath(builder, loc,
                                   GlobalRefOp::create(builder, loc, heap),
                                   PathStep(index)));
}

/// Where samplers have their own heap, the second word of a handle is the index
/// of the texture's sampler.
LogicalResult HeapDeclarer::splitCombined(BitcastOp op, TextureType texture) {
  MLIRContext *context = builder.getContext();
  for (Operation *user : op->getUsers()) {
    if (!usesResource(user))
      return emitError(
          user->getLoc(),
          "with this heap, a texture with a sampler cannot be stored or "
          "chosen once it is taken from a handle; keep the handle");
    TypeSwitch<Operation *>(user)
        .Case<TextureSampleOp, TextureGatherOp, TextureLevelOp>([&](auto use) {
          use.getSamplerMutable().assign(loadFromHeap(
              op, SamplerType::get(context, comparesDepth(use)), 1));
        });
  }
  op.getResult().setType(
      TextureType::get(context, texture.getShape(), texture.getAccess(),
                       texture.getElementType(), texture.getArrayed(),
                       texture.getMultisampled(), texture.getShadow(),
                       /*combined=*/false));
  return success();
}

LogicalResult HeapDeclarer::rewriteEntry(BitcastOp op) {
  builder.setInsertionPoint(op);
  constexpr unsigned firstModel = 606;
  bool usesRegisters = program.options.usesRegisters();
  if (unsigned model = program.options.shaderModel;
      usesRegisters && model && model < firstModel)
    return emitError(op.getLoc(), "a descriptor heap needs Shader Model 6.6");
  if (auto texture = dyn_cast<TextureType>(op.getType());
      texture && texture.getCombined() &&
      (usesRegisters || getHeapBinding(op) < 0) &&
      failed(splitCombined(op, texture)))
    return failure();
  op.replaceAllUsesWith(loadFromHeap(op, op.getType(), 0));
  op.erase();
  return success();
}

static Type withResource(Type type, Type resource) {
  auto array = dyn_cast<ArrayType>(type);
  return array ? ArrayType::get(type.getContext(),
                                withResource(array.getElementType(), resource),
                                array.getSizeAttr())
               : resource;
}

/// The global that `value` is or is an element of, with the `path` from there.
static GlobalRefOp traceElement(Value value, Path &path) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<LoadOp, AccessOp, ExtractOp>(op))
    return dyn_cast_if_present<GlobalRefOp>(op);
  GlobalRefOp root = traceElement(op->getOperand(0), path);
  TypeSwitch<Operation *>(op).Case<AccessOp, ExtractOp>(
      [&](auto part) { path.append(part.getPath()); });
  return root;
}

LogicalResult HeapDeclarer::rewriteDynamic(BitcastOp op) {
  Location loc = op.getLoc();
  if (program.options.usesRegisters())
    return emitError(loc, "HLSL has no '__DynamicResource'");
  Path path;
  GlobalRefOp root = traceElement(op.getInput(), path);
  auto global =
      root ? symbols.lookup<GlobalOp>(root.getGlobalAttr().getAttr()) : nullptr;
  const GlobalOp *position = llvm::find(program.globals, global);
  if (position == program.globals.end() ||
      withResource(global.getType(), op.getInput().getType()) !=
          global.getType())
    return emitError(loc, "a '__DynamicResource' must come straight from a "
                          "global, or from a global array");

  // An automatic binding would move away from the view, so it is written down.
  Slot slot =
      program.globalScope.parameters.fields[position - program.globals.begin()]
          .slots.front();
  Decorations decorations = getDescriptor(slot.index, slot.space);
  global.editDecorations(
      [&](Decorations &own) { own.binding = decorations.binding; });
  GlobalOp view =
      getView(op, global.getSourceName(),
              withResource(global.getType(), op.getType()), decorations);
  builder.setInsertionPoint(op);
  Value place =
      accessPath(builder, loc, GlobalRefOp::create(builder, loc, view), path);
  op.replaceAllUsesWith(LoadOp::create(builder, loc, place).getResult());
  op.erase();
  return success();
}

LogicalResult slangir::declareHeaps(ModuleOp module) {
  SmallVector<BitcastOp> casts;
  module.walk([&](BitcastOp op) {
    Type from = op.getInput().getType();
    if (isResource(op.getType()) &&
        (isHeapEntry(from) || isDynamicResource(from)))
      casts.push_back(op);
  });
  if (casts.empty())
    return success();
  FailureOr<ProgramLayout> program = ProgramLayout::compute(module);
  if (failed(program))
    return failure();
  HeapDeclarer declarer(module, *program);
  for (BitcastOp op : casts)
    if (failed(isHeapEntry(op.getInput().getType())
                   ? declarer.rewriteEntry(op)
                   : declarer.rewriteDynamic(op)))
      return failure();
  return success();
}

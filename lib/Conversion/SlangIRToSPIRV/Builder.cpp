// Builds ops of the spirv dialect, and records what they require.

#include "Builder.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
namespace extras = spirv::extras;

namespace mlir::slangir::to_spirv {

Builder::Builder(Location loc, Block *parent, spirv::Version version)
    : ImplicitLocOpBuilder(loc, parent, parent->end()), requirements(version),
      module(spirv::ModuleOp::create(*this, spirv::AddressingModel::Logical,
                                     spirv::MemoryModel::GLSL450)) {}

void Builder::finishModule() {
  auto op = cast<spirv::ModuleOp>(module);
  if (requirements.has(spirv::Capability::PhysicalStorageBufferAddresses))
    op.setAddressingModel(spirv::AddressingModel::PhysicalStorageBuffer64);
  if (requirements.has(spirv::Capability::VulkanMemoryModel))
    useVulkanMemoryModel();

  // The triple only holds what upstream knows.
  setInsertionPointToStart(op.getBody());
  SmallVector<spirv::Capability> capabilities;
  for (spirv::Capability capability : requirements.getCapabilities())
    if (spirv::symbolizeCapability(llvm::to_underlying(capability)))
      capabilities.push_back(capability);
    else
      words("Capability", {literal(llvm::to_underlying(capability))});
  SmallVector<spirv::Extension> extensions;
  for (StringRef name : requirements.getExtensions())
    if (std::optional<spirv::Extension> known = spirv::symbolizeExtension(name))
      extensions.push_back(*known);
    else
      words("Extension", {getStringAttr(name)});
  op.setVceTripleAttr(spirv::VerCapExtAttr::get(
      requirements.getVersion(), capabilities, extensions, context));
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// A builder that inserts before `next`, or at the module's end.
static OpBuilder atModuleLevel(Operation *module, Operation *next = nullptr) {
  return next ? OpBuilder(next)
              : OpBuilder::atBlockEnd(&module->getRegion(0).front());
}

Operation *Builder::addGlobal(StringAttr symbol, Type type,
                              spirv::StorageClass storage) {
  OpBuilder builder = atModuleLevel(module, firstFunction);
  return spirv::GlobalVariableOp::create(
      builder, getLoc(), TypeAttr::get(spirv::PointerType::get(type, storage)),
      symbol);
}

Operation *Builder::addSpecConstant(StringAttr symbol, TypedAttr value) {
  OpBuilder builder = atModuleLevel(module, firstFunction);
  return spirv::SpecConstantOp::create(builder, getLoc(), symbol, value);
}

void Builder::addStructNames(Type type, StringRef name,
                             ArrayRef<StringRef> members) {
  OpBuilder builder = atModuleLevel(module, firstFunction);
  extras::StructNamesOp::create(builder, getLoc(), name,
                                getStrArrayAttr(members), type);
}

Operation *Builder::addFunction(StringAttr symbol, FunctionType type,
                                ArrayRef<Location> argumentLocs,
                                spirv::FunctionControl control) {
  OpBuilder builder = atModuleLevel(module);
  auto function =
      spirv::FuncOp::create(builder, getLoc(), symbol, type, control);
  if (!firstFunction)
    firstFunction = function;
  entryBlock =
      createBlock(&function.getBody(), {}, type.getInputs(), argumentLocs);
  lastConstant = nullptr;
  constants.clear();
  return function;
}

void Builder::addEntryPoint(spirv::ExecutionModel model, StringAttr function,
                            ArrayRef<Attribute> interface) {
  OpBuilder builder = atModuleLevel(module);
  spirv::EntryPointOp::create(
      builder, getLoc(), spirv::ExecutionModelAttr::get(context, model),
      FlatSymbolRefAttr::get(function), getArrayAttr(interface));
}

void Builder::addExecutionMode(StringAttr function, spirv::ExecutionMode mode,
                               ArrayRef<int32_t> values) {
  OpBuilder builder = atModuleLevel(module);
  spirv::ExecutionModeOp::create(builder, getLoc(), function.getValue(), mode,
                                 getI32ArrayAttr(values));
}

void Builder::addExecutionMode(StringAttr function, StringRef mode) {
  OpBuilder builder = atModuleLevel(module);
  extras::ExtendedModeOp::create(builder, getLoc(), function.getValue(), mode);
}

void Builder::addExecutionMode(StringAttr function, ArrayAttr mode) {
  SmallVector<Attribute> layout(mode.getValue());
  layout.front() = FlatSymbolRefAttr::get(function);
  OpBuilder builder = atModuleLevel(module);
  extras::WordsOp::create(builder, getLoc(),
                          cast<StringAttr>(mode[0]).getValue(),
                          getArrayAttr(layout), ValueRange());
}

void Builder::addLocalSize(StringAttr function, ArrayRef<Attribute> sizes) {
  requirements.add(spirv::Version::V_1_2);
  OpBuilder builder = atModuleLevel(module);
  extras::LocalSizeOp::create(builder, getLoc(), function.getValue(),
                              getArrayAttr(sizes));
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

std::optional<RegisteredOperationName> Builder::findUpstreamOp(StringRef name) {
  auto [entry, isNew] = upstreamOps.try_emplace(name);
  if (isNew) {
    requirements.addInstruction(name);
    // Upstream puts the vendor first: `spirv.EXT.AtomicFAdd`.
    StringRef prefix = name.consume_back("EXT") ? "spirv.EXT." : "spirv.";
    entry->second =
        RegisteredOperationName::lookup((prefix + name).str(), context);
  }
  return entry->second;
}

static Value getResultOrNull(Operation *op) {
  return op->getNumResults() ? op->getResult(0) : Value();
}

Value Builder::op(StringRef name, Type type, ValueRange operands) {
  std::optional<RegisteredOperationName> upstream = findUpstreamOp(name);
  if (!upstream || !upstream->getAttributeNames().empty())
    return instruction(name, type, operands);
  OperationState state(getLoc(), *upstream);
  state.addOperands(operands);
  if (type)
    state.addTypes(type);
  return getResultOrNull(OpBuilder::create(state));
}

Value Builder::instruction(StringRef name, Type type, ValueRange leading,
                           ArrayRef<int32_t> literals, ValueRange trailing) {
  requirements.addInstruction(name);
  return extras::InstructionOp::create(
             *this, type, name, leading,
             literals.empty() ? nullptr : getDenseI32ArrayAttr(literals),
             trailing)
      .getResult();
}

/// Upstream's form of a scalar or a vector, or null.
static Attribute getUpstreamConstant(Type type, Attribute value) {
  if (type.isIntOrFloat())
    return value;
  auto vector = dyn_cast<VectorType>(type);
  auto elements = dyn_cast<ArrayAttr>(value);
  if (!vector || !elements)
    return {};
  return DenseElementsAttr::get(vector, elements.getValue());
}

Value Builder::constant(Type type, Attribute value) {
  Value &known = constants[{type, value}];
  if (known)
    return known;
  OpBuilder builder = OpBuilder::atBlockBegin(entryBlock);
  if (lastConstant)
    builder.setInsertionPointAfter(lastConstant);
  Location loc = getUnknownLoc();
  if (!value)
    known = spirv::UndefOp::create(builder, loc, type);
  else if (Attribute upstream = getUpstreamConstant(type, value))
    known = spirv::ConstantOp::create(builder, loc, type, upstream);
  else
    known = extras::CompositeConstantOp::create(builder, loc, type, value);
  lastConstant = known.getDefiningOp();
  return known;
}

Value Builder::unsignedConstant(uint32_t value) {
  return splatConstant(getIntegerType(32, /*isSigned=*/false), value);
}

Value Builder::splatConstant(Type type, int64_t value) {
  Type scalar = getElementTypeOrSelf(type);
  Attribute element = isa<FloatType>(scalar)
                          ? Attribute(getFloatAttr(scalar, value))
                          : getIntegerAttr(scalar, value);
  if (auto vector = dyn_cast<VectorType>(type))
    element = getArrayAttr(
        SmallVector<Attribute, 4>(vector.getNumElements(), element));
  return constant(type, element);
}

Value Builder::extract(Value composite, ArrayRef<int32_t> indices) {
  Type type = composite.getType();
  for (int32_t index : indices)
    type = cast<spirv::CompositeType>(type).getElementType(index);
  return spirv::CompositeExtractOp::create(*this, type, composite,
                                           getI32ArrayAttr(indices));
}

Value Builder::insertInto(Value part, Value composite,
                          ArrayRef<int32_t> indices) {
  return spirv::CompositeInsertOp::create(*this, part, composite, indices);
}

Value Builder::shuffle(Value vector, ArrayRef<int32_t> components) {
  auto type = VectorType::get(components.size(), getElementTypeOrSelf(vector));
  return spirv::VectorShuffleOp::create(*this, type, vector, vector,
                                        getI32ArrayAttr(components));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

Value Builder::variable(Type type) {
  constexpr auto storage = spirv::StorageClass::Function;
  return spirv::VariableOp::create(*this,
                                   spirv::PointerType::get(type, storage),
                                   storage, /*initializer=*/nullptr);
}

Value Builder::addressOf(StringAttr symbol, Type pointerType) {
  return spirv::AddressOfOp::create(*this, pointerType,
                                    FlatSymbolRefAttr::get(symbol));
}

Value Builder::referenceOf(StringAttr symbol, Type type) {
  return spirv::ReferenceOfOp::create(*this, type,
                                      FlatSymbolRefAttr::get(symbol));
}

/// Every access to a device address must state its alignment.
template <typename Op>
static void alignToScalar(Op access) {
  spirv::PointerType type = getPointerType(access.getPtr());
  Type scalar = getElementTypeOrSelf(type.getPointeeType());
  if (type.getStorageClass() != spirv::StorageClass::PhysicalStorageBuffer ||
      !scalar.isIntOrFloat())
    return;
  access.setMemoryAccess(spirv::MemoryAccess::Aligned);
  access.setAlignment(llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8));
}

Value Builder::load(Value pointer) {
  auto load = spirv::LoadOp::create(*this, pointer);
  alignToScalar(load);
  return load;
}

void Builder::store(Value pointer, Value value) {
  alignToScalar(spirv::StoreOp::create(*this, pointer, value));
}

Value Builder::atomic(StringRef name, spirv::Scope scope, Value pointer,
                      ValueRange inputs) {
  Type type = getPointerType(pointer).getPointeeType();
  constexpr auto relaxed = spirv::MemorySemantics::None;
  if (name == "AtomicCompareExchange")
    return spirv::AtomicCompareExchangeOp::create(
        *this, type, pointer, scope, relaxed, relaxed, inputs[1], inputs[0]);
  if (std::optional<RegisteredOperationName> upstream =
          isa<VectorType>(type) ? std::nullopt : findUpstreamOp(name)) {
    OperationState state(getLoc(), *upstream);
    state.addTypes(type);
    state.addOperands({pointer, inputs[0]});
    state.addAttribute("memory_scope", getAttr<spirv::ScopeAttr>(scope));
    state.addAttribute("semantics",
                       getAttr<spirv::MemorySemanticsAttr>(relaxed));
    return OpBuilder::create(state)->getResult(0);
  }
  SmallVector<Value, 4> operands{
      pointer, unsignedConstant(llvm::to_underlying(scope)),
      unsignedConstant(llvm::to_underlying(relaxed))};
  llvm::append_range(operands, inputs);
  if (!isa<VectorType>(type))
    return instruction(name, name == "AtomicStore" ? Type() : type, operands);
  // The grammar would ask for the capability and the extension of a scalar.
  return extras::InstructionOp::create(*this, type, name, operands, nullptr,
                                       ValueRange())
      .getResult();
}

Value Builder::call(StringAttr callee, Type type, ValueRange arguments) {
  return getResultOrNull(spirv::FunctionCallOp::create(
      *this, type, FlatSymbolRefAttr::get(callee), arguments));
}

void Builder::print(StringAttr format, ValueRange values) {
  requirements.add(spirv::Extension::SPV_KHR_non_semantic_info);
  extras::PrintfOp::create(*this, format, values);
}

//===----------------------------------------------------------------------===//
// Words
//===----------------------------------------------------------------------===//

Value Builder::id(Type type) {
  return extras::IdOp::create(*this, type ? type : getI32Type());
}

void Builder::words(StringRef name, ArrayRef<Word> operands, bool distinct) {
  requirements.addInstruction(name);
  SmallVector<Attribute> layout;
  SmallVector<Value> ids;
  for (auto [value, attribute] : operands) {
    layout.push_back(value ? getUnitAttr() : attribute);
    if (value)
      ids.push_back(value);
  }
  extras::WordsOp::create(*this, name, getArrayAttr(layout), ids, distinct);
}

void Builder::ended() { extras::EndedOp::create(*this); }

Value Builder::declare(StringRef name, ArrayRef<Word> operands, Type type) {
  Value result = id();
  SmallVector<Word> all;
  if (type)
    all.push_back(type);
  all.push_back(result);
  llvm::append_range(all, operands);
  words(name, all);
  return result;
}

void Builder::decorate(Value target, StringRef decoration, Word value) {
  uint32_t code = extras::lookupEnumerant("Decoration", decoration)->code;
  words(value.id ? "DecorateId" : "Decorate", {target, literal(code), value});
}

Value Builder::importInstructions(StringRef set) {
  if (set.starts_with("NonSemantic."))
    requirements.add(spirv::Extension::SPV_KHR_non_semantic_info);
  else if (set.starts_with("SPV_"))
    requirements.addExtension(set);
  return declare("ExtInstImport", {getStringAttr(set)});
}

Attribute Builder::literal(uint32_t word) {
  return getI32IntegerAttr(static_cast<int32_t>(word));
}

Attribute Builder::constantID(uint32_t value) {
  return getUI32IntegerAttr(value);
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void Builder::addMergeBlock(Operation *construct) {
  SmallVector<Location> locs(construct->getNumResults(), getLoc());
  Region &region = construct->getRegion(0);
  Block *merge =
      createBlock(&region, region.end(), construct->getResultTypes(), locs);
  spirv::MergeOp::create(*this, merge->getArguments());
}

Operation *Builder::selection(TypeRange resultTypes) {
  auto op = spirv::SelectionOp::create(*this, resultTypes,
                                       spirv::SelectionControl::None);
  addMergeBlock(op);
  createBlock(op.getMergeBlock());
  return op;
}

Operation *Builder::loop(TypeRange resultTypes, ValueRange inits,
                         ArrayRef<Location> locs, spirv::LoopControl control) {
  auto op = spirv::LoopOp::create(*this, resultTypes, control);
  addMergeBlock(op);
  Block *latch = createBlock(op.getMergeBlock(), inits.getTypes(), locs);
  Block *body = createBlock(latch);
  Block *header = createBlock(body, inits.getTypes(), locs);
  branch(body, {});
  createBlock(header);
  branch(header, inits);
  setInsertionPointToEnd(latch);
  branch(header, latch->getArguments());
  setInsertionPointToEnd(body);
  return op;
}

void Builder::branch(Block *target, ValueRange arguments) {
  spirv::BranchOp::create(*this, target, arguments);
}

void Builder::branchIf(Value condition, Block *ifTrue, Block *ifFalse) {
  spirv::BranchConditionalOp::create(*this, condition, ifTrue, ValueRange(),
                                     ifFalse, ValueRange());
}

void Builder::branchOn(Value selector, ArrayRef<int64_t> labels,
                       BlockRange targets, Block *otherwise) {
  unsigned width = selector.getType().getIntOrFloatBitWidth();
  auto literals = llvm::map_to_vector(labels, [&](int64_t label) {
    return APInt(width, label, /*isSigned=*/true, /*implicitTrunc=*/true);
  });
  spirv::SwitchOp::create(*this, selector, otherwise, ValueRange(),
                          ArrayRef<APInt>(literals), targets,
                          SmallVector<ValueRange>(targets.size()));
}

void Builder::breakLoop(ValueRange values) {
  extras::BreakOp::create(*this, values);
}

void Builder::continueLoop(ValueRange values) {
  extras::ContinueOp::create(*this, values);
}

void Builder::terminate(StringRef name) {
  requirements.addInstruction(name);
  extras::TerminatorOp::create(*this, name);
}

} // namespace mlir::slangir::to_spirv

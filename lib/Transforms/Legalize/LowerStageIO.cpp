// Turns an entry point's varying parameters and results into globals.
//
// Structs are flattened, because a built-in cannot be a member of one. The
// inputs are read at the start, and the outputs written at each `return`.

#include "Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/SystemValues.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERSTAGEIOPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using Shape = SystemValue::Shape;

static constexpr StringLiteral interpolations[] = {
    decoration::noInterpolation, decoration::noPerspective,
    decoration::centroid, decoration::sample};

namespace {

/// A part of a parameter that is one global, or a run of a built-in array.
struct Leaf {
  /// Its position in the signature, and the way from there.
  unsigned parameter;
  Path path;
  const TypeLayout *layout;
  std::string name;
  int64_t location = 0;
  int64_t semanticIndex = 0;
  NamedAttrList decorations;
  GlobalOp global;
  /// Its first element in a joined array.
  int64_t first = 0;
};

/// The inputs or the outputs of one entry point.
class Interface {
public:
  Interface(FuncOp function, SymbolTable &symbols, SlotKind kind)
      : function(function), symbols(symbols), kind(kind), builder(function),
        loc(function.getLoc()), signature(getSignature(function)) {}

  void add(unsigned parameter, const VariableLayout &variable, StringRef name);
  void createGlobals();
  LogicalResult redirectRereads();
  void readInputs();
  void writeOutputs(ReturnOp exit);

private:
  void flatten(Leaf leaf, const VariableLayout &variable);
  void flatten(Leaf leaf);
  GlobalOp getBuiltin(const SystemValue &value, const Leaf &leaf);
  GlobalOp createVarying(const Leaf &leaf);
  Value read(const Leaf &leaf);
  Value reread(IntrinsicOp op, Leaf &leaf);
  Value reread(IntrinsicOp op, Value value, PathRef path);
  void write(const Leaf &leaf, Value value);
  Value getRef(GlobalOp global, std::optional<int64_t> element = {});

  AddressSpace getSpace() const {
    return kind == SlotKind::Input ? AddressSpace::Input : AddressSpace::Output;
  }

  FuncOp function;
  SymbolTable &symbols;
  SlotKind kind;
  OpBuilder builder;
  Location loc;
  SmallVector<SourceParameter> signature;
  SmallVector<Leaf, 0> leaves;
  llvm::StringMap<GlobalOp> builtins;
};

struct LowerStageIO : slangir::impl::LowerStageIOPassBase<LowerStageIO> {
  void runOnOperation() override;
};

} // namespace

static bool isBoolean(Type type) { return type.isSignlessInteger(1); }

/// Whether one global can hold the type, perhaps as another scalar.
static bool fitsOneGlobal(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return !isa<ArrayType, StructType>(array.getElementType()) &&
           !isBoolean(array.getElementType()) && array.getSize() != 0;
  return !isa<StructType>(type);
}

void Interface::flatten(Leaf leaf, const VariableLayout &variable) {
  leaf.layout = variable.type;
  leaf.semanticIndex = variable.semanticIndex;
  if (const Slot *slot = variable.find(kind))
    leaf.location += slot->index;
  for (StringRef key : llvm::concat<const StringLiteral>(
           interpolations, ArrayRef(decoration::index)))
    if (hasDecoration(variable.decorations, key))
      leaf.decorations.set(key, variable.decorations.get(key));
  flatten(std::move(leaf));
}

void Interface::flatten(Leaf leaf) {
  const TypeLayout &layout = *leaf.layout;
  if (layout.systemValue || fitsOneGlobal(layout.type)) {
    leaves.push_back(std::move(leaf));
    return;
  }
  for (int64_t index : llvm::seq(*getElementCount(layout.type))) {
    Leaf part = leaf;
    part.path.push_back(index);
    if (layout.element) {
      part.name += "." + std::to_string(index);
      part.layout = layout.element;
      part.location += index * layout.element->count(kind);
      flatten(std::move(part));
    } else {
      part.name += "." + layout.fields[index].name.str();
      flatten(std::move(part), layout.fields[index]);
    }
  }
}

void Interface::add(unsigned parameter, const VariableLayout &variable,
                    StringRef name) {
  if (variable.type)
    flatten({parameter, {}, nullptr, name.str()}, variable);
}

static int64_t countScalars(Type type) {
  return getElementCount(type).value_or(1);
}

GlobalOp Interface::getBuiltin(const SystemValue &value, const Leaf &leaf) {
  StringRef builtin = value.builtin;
  StringRef name = value.glslName;
  if (builtin == "BaryCoordKHR" &&
      leaf.decorations.get(decoration::noPerspective)) {
    builtin = "BaryCoordNoPerspKHR";
    name = "gl_BaryCoordNoPerspEXT";
  }
  GlobalOp &global = builtins[builtin];
  if (global)
    return global;

  NamedAttrList decorations;
  decorations.set(decoration::builtin, builder.getStringAttr(builtin));
  if (!value.glslExtension.empty())
    decorations.set(decoration::extension,
                    builder.getStringAttr(value.glslExtension));
  Type type = value.getType(builder.getContext());
  if (value.shape != Shape::Plain)
    type = ArrayType::get(type, value.shape == Shape::Wrapped ? 1 : 0);
  if (builtin == "FragDepth") {
    StringRef bound = value.semantic.ends_with("GreaterEqual") ? "greater"
                      : value.semantic.ends_with("LessEqual")  ? "less"
                                                               : "any";
    function.setDecorationsAttr(
        withDecoration(function.getDecorationsAttr(),
                       builder.getStringAttr(decoration::depthReplacing),
                       builder.getStringAttr(bound)));
  }
  return global = addGlobal(symbols, function, loc, name, getSpace(), type,
                            decorations);
}

GlobalOp Interface::createVarying(const Leaf &leaf) {
  NamedAttrList decorations = leaf.decorations;
  decorations.set(decoration::location,
                  builder.getI64IntegerAttr(leaf.location));
  bool isRasterized =
      (function.getStage() == Stage::Vertex) == (kind == SlotKind::Output);
  if (!isRasterized)
    for (StringRef key : interpolations)
      decorations.erase(key);
  Type type = leaf.layout->type;
  return addGlobal(symbols, function, signature[leaf.parameter].location,
                   leaf.name, getSpace(),
                   isBoolean(type) ? getUnsignedType(type.getContext()) : type,
                   decorations);
}

void Interface::createGlobals() {
  SmallVector<Leaf *> joined;
  for (Leaf &leaf : leaves) {
    const SystemValue *value = leaf.layout->systemValue;
    leaf.global = value ? getBuiltin(*value, leaf) : createVarying(leaf);
    if (value && value->shape == Shape::Joined)
      joined.push_back(&leaf);
  }
  llvm::sort(joined, [](const Leaf *lhs, const Leaf *rhs) {
    return std::pair(lhs->semanticIndex, lhs) <
           std::pair(rhs->semanticIndex, rhs);
  });
  for (Leaf *leaf : joined) {
    auto array = cast<ArrayType>(leaf->global.getType());
    leaf->first = array.getSize();
    leaf->global.setType(
        ArrayType::get(array.getElementType(),
                       leaf->first + countScalars(leaf->layout->type)));
  }
}

Value Interface::getRef(GlobalOp global, std::optional<int64_t> element) {
  Value ref = GlobalRefOp::create(builder, loc, global);
  return element ? accessPath(builder, loc, ref, PathStep(*element)) : ref;
}

static bool isPerVertex(GlobalOp global) {
  return hasDecoration(global.getDecorationsAttr(), decoration::perVertex);
}

static void makePerVertex(GlobalOp global) {
  NamedAttrList decorations(global.getDecorationsAttr());
  for (StringRef key : interpolations)
    decorations.erase(key);
  decorations.set(decoration::perVertex, UnitAttr::get(global.getContext()));
  global.setDecorationsAttr(decorations.getDictionary(global.getContext()));
  global.setType(ArrayType::get(global.getType(), 3));
}

Value Interface::read(const Leaf &leaf) {
  Type type = leaf.layout->type;
  const SystemValue *system = leaf.layout->systemValue;
  auto load = [&](GlobalOp global, std::optional<int64_t> element = {}) {
    return LoadOp::create(builder, loc, getRef(global, element)).getResult();
  };
  // A flat value is that of the first vertex.
  if (isPerVertex(leaf.global))
    return convert(builder, loc, load(leaf.global, 0), type);
  if (!system)
    return convert(builder, loc, load(leaf.global), type);
  if (system->shape != Shape::Plain && !isAggregate(type))
    return convert(builder, loc, load(leaf.global, leaf.first), type);
  if (system->shape != Shape::Plain) {
    SmallVector<Value> parts;
    for (int64_t index : llvm::seq(countScalars(type)))
      parts.push_back(convert(builder, loc,
                              load(leaf.global, leaf.first + index),
                              getElementTypeAt(type, 0)));
    return ConstructOp::create(builder, loc, type, parts);
  }
  Value value = load(leaf.global);
  if (const SystemValue *base = lookupSystemValue(
          system->relativeTo, system->stage, /*isOutput=*/false))
    value = SubOp::create(builder, loc, value, load(getBuiltin(*base, leaf)));
  return resize(builder, loc, value, type);
}

/// What `op` gives for all of `leaf`, or null if it cannot take that.
Value Interface::reread(IntrinsicOp op, Leaf &leaf) {
  Type type = leaf.layout->type;
  if (leaf.layout->systemValue || isa<ArrayType>(type))
    return {};
  bool isFlat = leaf.decorations.get(decoration::noInterpolation) != nullptr;
  if (op.getInfo().name == "GetAttributeAtVertex") {
    if (!isFlat)
      return {};
    if (!isPerVertex(leaf.global))
      makePerVertex(leaf.global);
    Value ref = accessPath(builder, loc, getRef(leaf.global),
                           PathStep(op.getOperand(1)));
    return convert(builder, loc, LoadOp::create(builder, loc, ref), type);
  }
  if (isa<MatrixType>(type))
    return {};
  // A flat input is the same everywhere.
  if (isFlat)
    return extractPath(builder, loc, signature[leaf.parameter].argument,
                       leaf.path);
  Value input = read(leaf);
  Operation *whole = builder.clone(*op);
  whole->setOperand(0, input);
  whole->getResult(0).setType(type);
  return whole->getResult(0);
}

/// What `op` gives for the part of `value` at `path`; null unless that comes
/// straight from the inputs.
Value Interface::reread(IntrinsicOp op, Value value, PathRef path) {
  if (auto extract = value.getDefiningOp<ExtractOp>()) {
    Path longer = extract.getPath();
    llvm::append_range(longer, path);
    return reread(op, extract.getAggregate(), longer);
  }
  if (Operation *source = value.getDefiningOp()) {
    if (!isa<SwizzleOp, ConstructOp, SplatOp>(source))
      return {};
    SmallVector<Value, 4> parts;
    for (Value operand : source->getOperands())
      if (!parts.emplace_back(reread(op, operand, {})))
        return {};
    Operation *copy = builder.clone(*source);
    copy->setOperands(parts);
    return extractPath(builder, loc, copy->getResult(0), path);
  }
  for (Leaf &leaf : leaves) {
    if (signature[leaf.parameter].argument != value ||
        path.take_front(leaf.path.size()) != PathRef(leaf.path))
      continue;
    Value whole = reread(op, leaf);
    return whole ? extractPath(builder, loc, whole,
                               path.drop_front(leaf.path.size()))
                 : Value();
  }
  return {};
}

/// Points the intrinsics that evaluate an input elsewhere at its global.
LogicalResult Interface::redirectRereads() {
  SmallVector<IntrinsicOp> ops;
  function.walk([&](IntrinsicOp op) {
    if (rereadsInput(op.getInfo()))
      ops.push_back(op);
  });
  for (IntrinsicOp op : ops) {
    builder.setInsertionPoint(op);
    loc = op.getLoc();
    Value value = function.getStage() == Stage::Fragment
                      ? reread(op, op.getOperand(0), {})
                      : Value();
    if (!value)
      return emitError(loc,
                       op.getInfo().name == "GetAttributeAtVertex"
                           ? "only a 'nointerpolation' input of a fragment "
                             "shader has a value at each vertex"
                           : "only an input of a fragment shader can be "
                             "evaluated elsewhere in the pixel");
    op.getResult(0).replaceAllUsesWith(value);
    op.erase();
  }
  return success();
}

void Interface::readInputs() {
  builder.setInsertionPointToStart(&function.getBody().front());
  loc = function.getLoc();
  DenseMap<unsigned, Value> values;
  for (const Leaf &leaf : leaves) {
    const SourceParameter &parameter = signature[leaf.parameter];
    Value part = read(leaf);
    Value &whole = values[leaf.parameter];
    if (!whole && !leaf.path.empty())
      whole = createUndef(builder, loc, parameter.type);
    whole = leaf.path.empty()
                ? part
                : InsertOp::create(builder, loc, part, whole, leaf.path);
  }
  for (auto [index, value] : values)
    signature[index].argument.replaceAllUsesWith(value);
}

void Interface::write(const Leaf &leaf, Value value) {
  const SystemValue *system = leaf.layout->systemValue;
  auto store = [&](Value part, std::optional<int64_t> element) {
    Value ref = getRef(leaf.global, element);
    Type type = cast<RefType>(ref.getType()).getValueType();
    StoreOp::create(builder, loc,
                    system ? resize(builder, loc, part, type)
                           : convert(builder, loc, part, type),
                    ref);
  };
  if (!system || system->shape == Shape::Plain)
    return store(value, std::nullopt);
  if (!isAggregate(value.getType()))
    return store(value, leaf.first);
  for (int64_t index : llvm::seq(countScalars(value.getType())))
    store(extractPath(builder, loc, value, PathStep(index)),
          leaf.first + index);
}

void Interface::writeOutputs(ReturnOp exit) {
  builder.setInsertionPoint(exit);
  loc = exit.getLoc();
  for (const Leaf &leaf : leaves) {
    Value whole = exit.getOperand(*signature[leaf.parameter].result);
    write(leaf, extractPath(builder, loc, whole, leaf.path));
  }
}

static LogicalResult lower(const EntryPointLayout &layout,
                           SymbolTable &symbols) {
  FuncOp function = layout.function;
  Interface inputs(function, symbols, SlotKind::Input);
  Interface outputs(function, symbols, SlotKind::Output);
  for (auto [index, varying] : llvm::enumerate(layout.varyings)) {
    if (varying.input.type)
      inputs.add(index, varying.input, varying.input.name);
    if (varying.output.type)
      outputs.add(index, varying.output,
                  (varying.input.type ? "out." : "") +
                      varying.output.name.str());
  }
  outputs.add(layout.varyings.size(), layout.result, "result");

  inputs.createGlobals();
  outputs.createGlobals();
  function.walk([&](ReturnOp exit) { outputs.writeOutputs(exit); });
  if (failed(inputs.redirectRereads()))
    return failure();
  inputs.readInputs();

  auto isVarying = [&](const SourceParameter &parameter) {
    return !parameter.attribute ||
           !isUniformParameter(function, parameter.attribute, parameter.type);
  };
  // What is still used has no leaves, and so holds nothing.
  auto builder = OpBuilder::atBlockBegin(&function.getBody().front());
  for (SourceParameter parameter : getSignature(function))
    if (parameter.argument && !parameter.argument.use_empty() &&
        isVarying(parameter))
      parameter.argument.replaceAllUsesWith(
          createUndef(builder, parameter.location, parameter.type));
  eraseFromSignature(function, isVarying);
  function.removeResultDecorationsAttr();
  return success();
}

void LowerStageIO::runOnOperation() {
  FailureOr<ProgramLayout> program = ProgramLayout::compute(getOperation());
  if (failed(program))
    return signalPassFailure();
  if (!program->options.isVulkan())
    return;
  SymbolTable symbols(getOperation());
  for (const EntryPointLayout &entryPoint : program->entryPoints)
    if (failed(lower(entryPoint, symbols)))
      return signalPassFailure();
}

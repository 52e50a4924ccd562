// Moves the input and output globals into the entry points' signatures, for a
// target where each parameter and each field of the result is one scalar or
// vector with a location or a built-in.
//
// The parameters are not gathered into a struct, since WGSL would then take the
// workgroup's id for as divergent as the thread's.

#include "../Editing.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_GATHERSTAGEIOPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// A part of an input or an output that is a parameter or a field of its own.
struct Port {
  Path path;
  FieldAttr field;
};

class EntrySignature {
public:
  EntrySignature(FuncOp entry, SymbolTable &symbols)
      : entry(entry), symbols(symbols),
        b(ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front())),
        parameters(llvm::to_vector_of<Attribute>(entry.getSourceParameters())) {
  }

  LogicalResult run();
  /// The parameter for a built-in, which is added if it is new.
  Value getBuiltin(StringRef builtin, Type type);
  void finish();

private:
  Value addParameter(FieldAttr field, Location loc);
  Value readInput(GlobalOp global);
  void returnOutputs(ArrayRef<GlobalOp> outputs);
  GlobalOp findGlobal(Value ref, Path &path);

  FuncOp entry;
  SymbolTable &symbols;
  /// Near the start of the function.
  ImplicitLocOpBuilder b;
  SmallVector<Attribute> parameters;
  llvm::StringMap<Value> builtins;
  SmallVector<Type, 1> results;
};

struct GatherStageIO : slangir::impl::GatherStageIOPassBase<GatherStageIO> {
  void runOnOperation() override;
};

} // namespace

static FieldAttr getBuiltinField(StringRef builtin, Type type) {
  MLIRContext *context = type.getContext();
  if (getScalarType(type).isSignedInteger())
    type = withScalarType(type, getUnsignedType(context));
  return FieldAttr::get(StringAttr::get(context, builtin.take_front().lower() +
                                                     builtin.drop_front()),
                        type, {.varying = {.builtin = builtin}});
}

static void addPorts(SmallVectorImpl<Port> &ports, const Path &path, Type type,
                     const std::string &name, VaryingAttr::Values &varying) {
  if (!isa<ArrayType, MatrixType>(type)) {
    MLIRContext *context = type.getContext();
    ports.push_back({path, FieldAttr::get(StringAttr::get(context, name), type,
                                          {.varying = varying})});
    varying.location = IntegerExprAttr::get(
        context, varying.location.getKnown().value_or(0) + 1);
    return;
  }
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0))) {
    Path longer = path;
    longer.push_back(index);
    addPorts(ports, longer, getElementTypeAt(type, index),
             name + "." + std::to_string(index), varying);
  }
}

static SmallVector<Port> getPorts(GlobalOp global) {
  VaryingAttr::Values varying =
      global.getDecorations().getVarying().getValues();
  Type type = global.getType();
  if (!varying.builtin.empty()) {
    // Vulkan has the mask of samples as an array of one word.
    if (auto array = dyn_cast<ArrayType>(type);
        array && array.getElementType().isInteger())
      return {{{PathStep(int64_t{0})},
               getBuiltinField(varying.builtin, array.getElementType())}};
    return {{{}, getBuiltinField(varying.builtin, type)}};
  }
  StringRef name = global.getSourceName();
  name.consume_front("result.");
  SmallVector<Port> ports;
  addPorts(ports, {}, type, name.str(), varying);
  return ports;
}

Value EntrySignature::addParameter(FieldAttr field, Location loc) {
  parameters.push_back(ParameterAttr::get(b.getContext(), field.getName(),
                                          Direction::In, /*noDiff=*/true,
                                          field.getDecorations()));
  Value argument = entry.front().addArgument(field.getType(), loc);
  builtins[field.getDecorations().getVarying().getBuiltin()] = argument;
  return argument;
}

Value EntrySignature::getBuiltin(StringRef builtin, Type type) {
  Value known = builtins.lookup(builtin);
  return known ? known
               : addParameter(getBuiltinField(builtin, type), entry.getLoc());
}

Value EntrySignature::readInput(GlobalOp global) {
  Type type = global.getType();
  Value whole = createUndef(b, b.getLoc(), type);
  for (auto [path, field] : getPorts(global)) {
    Value part = convert(b, b.getLoc(), addParameter(field, global.getLoc()),
                         getTypeAtPath(type, path));
    whole = path.empty() ? part : InsertOp::create(b, part, whole, path);
  }
  return whole;
}

/// The input or output that `ref` is the part at `path` of, or null.
GlobalOp EntrySignature::findGlobal(Value ref, Path &path) {
  if (auto access = ref.getDefiningOp<AccessOp>()) {
    GlobalOp global = findGlobal(access.getBase(), path);
    llvm::append_range(path, access.getPath());
    return global;
  }
  auto root = ref.getDefiningOp<GlobalRefOp>();
  if (!root || !llvm::is_contained({AddressSpace::Input, AddressSpace::Output},
                                   root.getSpace()))
    return {};
  return symbols.lookup<GlobalOp>(root.getGlobalAttr().getAttr());
}

/// Each `return` gives what the stores in its block have left in the outputs.
void EntrySignature::returnOutputs(ArrayRef<GlobalOp> outputs) {
  SmallVector<FieldAttr> fields;
  for (GlobalOp global : outputs)
    for (const Port &port : getPorts(global))
      fields.push_back(port.field);
  if (fields.size() == 1) {
    results.push_back(fields.front().getType());
    entry.setResultDecorationsAttr(fields.front().getDecorations());
  } else {
    results.push_back(StructType::get(
        b.getStringAttr(entry.getDisplayName() + ".Output"), fields));
  }

  entry.walk([&](ReturnOp exit) {
    ImplicitLocOpBuilder at(exit.getLoc(), exit);
    DenseMap<Operation *, Value> values;
    for (GlobalOp global : outputs)
      values[global] = createUndef(at, at.getLoc(), global.getType());
    for (StoreOp store :
         llvm::make_early_inc_range(exit->getBlock()->getOps<StoreOp>())) {
      Path path;
      if (GlobalOp global = findGlobal(store.getRef(), path)) {
        Value &whole = values[global];
        whole = path.empty()
                    ? Value(store.getValue())
                    : InsertOp::create(at, store.getValue(), whole, path);
        store.erase();
      }
    }
    SmallVector<Value> parts;
    for (GlobalOp global : outputs)
      for (auto [path, field] : getPorts(global))
        parts.push_back(convert(
            at, at.getLoc(), extractPath(at, at.getLoc(), values[global], path),
            field.getType()));
    exit->setOperands(fields.size() == 1
                          ? parts.front()
                          : ConstructOp::create(at, results.front(), parts));
  });
}

static bool eraseIfUnread(Operation *ref) {
  for (Operation *user : llvm::make_early_inc_range(ref->getUsers()))
    if (!isa<AccessOp>(user) || !eraseIfUnread(user))
      return false;
  ref->erase();
  return true;
}

LogicalResult EntrySignature::run() {
  SmallVector<GlobalRefOp> roots;
  SmallVector<LoadOp> loads;
  SmallVector<GlobalOp> inputs, outputs;
  DenseSet<Operation *> seen;
  entry.walk([&](Operation *op) {
    Path path;
    if (auto load = dyn_cast<LoadOp>(op);
        load && findGlobal(load.getRef(), path))
      loads.push_back(load);
    auto root = dyn_cast<GlobalRefOp>(op);
    GlobalOp global = root ? findGlobal(root, path) : GlobalOp();
    if (!global)
      return;
    roots.push_back(root);
    if (seen.insert(global).second)
      (root.getSpace() == AddressSpace::Input ? inputs : outputs)
          .push_back(global);
  });

  DenseMap<Operation *, Value> values;
  llvm::sort(inputs, [](GlobalOp lhs, GlobalOp rhs) {
    return lhs->isBeforeInBlock(rhs);
  });
  for (GlobalOp global : inputs)
    values[global] = readInput(global);
  for (LoadOp load : loads) {
    Path path;
    if (Value whole = values.lookup(findGlobal(load.getRef(), path))) {
      OpBuilder at(load);
      load.replaceAllUsesWith(extractPath(at, load.getLoc(), whole, path));
      load.erase();
    }
  }
  if (!outputs.empty())
    returnOutputs(outputs);
  for (GlobalRefOp root : roots)
    if (!eraseIfUnread(root))
      return root.emitOpError(
          "must be an input that is loaded, or an output that is stored just "
          "before a 'return'");
  return success();
}

void EntrySignature::finish() {
  entry.setParametersAttr(b.getArrayAttr(parameters));
  if (results.empty())
    llvm::append_range(results, entry.getResultTypes());
  entry.setFunctionType(
      b.getFunctionType(entry.front().getArgumentTypes(), results));
}

/// The built-in that answers `op`, or an empty string.
static StringRef getQueriedBuiltin(IntrinsicOp op) {
  switch (op.getIntrinsic()) {
  case Intrinsic::WorkgroupCount:
    return "NumWorkgroups";
  case Intrinsic::WaveGetLaneCount:
    return "SubgroupSize";
  case Intrinsic::WaveGetLaneIndex:
    return "SubgroupLocalInvocationId";
  case Intrinsic::WaveGetWaveIndex:
    return "SubgroupId";
  case Intrinsic::WaveGetNumWaves:
    return "NumSubgroups";
  default:
    return "";
  }
}

/// Replaces each query in `function` with what `answer` builds before it.
static void
answerQueries(FuncOp function,
              function_ref<Value(OpBuilder &, StringRef, Type)> answer) {
  function.walk([&](IntrinsicOp op) {
    StringRef builtin = getQueriedBuiltin(op);
    if (builtin.empty() || op.getNumResults() != 1)
      return;
    OpBuilder at(op);
    Type type = op.getResult(0).getType();
    op.getResult(0).replaceAllUsesWith(
        convert(at, op.getLoc(), answer(at, builtin, type), type));
    op.erase();
  });
}

void GatherStageIO::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  auto functions = llvm::to_vector(module.getOps<FuncOp>());

  // Other functions read a built-in from a variable that the entry point fills.
  llvm::MapVector<StringRef, GlobalOp> copies;
  for (FuncOp function : functions) {
    if (function.getStage())
      continue;
    answerQueries(function, [&](OpBuilder &at, StringRef builtin, Type type) {
      Location loc = function.getLoc();
      FieldAttr field = getBuiltinField(builtin, type);
      GlobalOp &copy = copies[builtin];
      if (!copy)
        copy = addGlobal(symbols, functions.front(), loc,
                         field.getName().getValue(), AddressSpace::Private,
                         field.getType());
      return LoadOp::create(at, loc, GlobalRefOp::create(at, loc, copy));
    });
  }

  for (FuncOp entry : functions) {
    if (!entry.getStage() || entry.isDeclaration())
      continue;
    EntrySignature signature(entry, symbols);
    if (failed(signature.run()))
      return signalPassFailure();
    answerQueries(entry, [&](OpBuilder &, StringRef builtin, Type type) {
      return signature.getBuiltin(builtin, type);
    });
    SetVector<Operation *> reached;
    if (!copies.empty())
      reached = getReachedSymbols(entry.getOperation(), symbols);
    auto b = ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
    for (auto [builtin, copy] : copies)
      if (reached.contains(copy))
        StoreOp::create(b, signature.getBuiltin(builtin, copy.getType()),
                        GlobalRefOp::create(b, copy));
    signature.finish();
  }
  for (GlobalOp global : llvm::make_early_inc_range(module.getOps<GlobalOp>()))
    if (global.getSpace() == AddressSpace::Input ||
        global.getSpace() == AddressSpace::Output)
      symbols.erase(global);
}

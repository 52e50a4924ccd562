// Moves the input and output globals into the entry points' signatures, for a
// target where each parameter and each field of the result is one scalar or
// vector with a location or a built-in.
//
// Inputs stay apart, and reach other functions as arguments. In a struct or a
// global, WGSL would take even the workgroup's id for divergent, and refuse a
// barrier that depends on it.

#include "../Editing.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/SystemValues.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_GATHERSTAGEIOPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// A part of an input or an output that is a parameter or a field of its own.
struct GatheredPort {
  Path path;
  FieldAttr field;
};

/// The built-ins that each function takes after its own parameters.
using QueryMap = DenseMap<StringAttr, SmallVector<FieldAttr, 0>>;

class Signature {
public:
  Signature(FuncOp function, SymbolTable &symbols)
      : function(function), symbols(symbols),
        b(ImplicitLocOpBuilder::atBlockBegin(function.getLoc(),
                                             &function.front())),
        parameters(function.getSourceParameters()),
        results(function.getResultTypes()) {}

  LogicalResult gatherGlobals();
  /// Takes the built-ins that the function and its callees ask for.
  void passQueries(const QueryMap &queries);
  /// Returns the new parameters.
  SmallVector<FieldAttr, 0> finish();

private:
  Value addParameter(FieldAttr field, Location loc);
  Value getBuiltin(FieldAttr field);
  Value readInput(GlobalOp global);
  void returnOutputs(ArrayRef<GlobalOp> outputs);
  GlobalOp findGlobal(Value ref, Path &path);

  FuncOp function;
  SymbolTable &symbols;
  /// Near the start of the function.
  ImplicitLocOpBuilder b;
  SmallVector<ParameterAttr> parameters;
  SmallVector<Type, 1> results;
  SmallVector<FieldAttr, 0> added;
  DenseMap<Attribute, Value> arguments;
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

static void addPorts(SmallVectorImpl<GatheredPort> &ports, const Path &path,
                     Type type, const std::string &name,
                     VaryingAttr::Values &varying) {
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

static SmallVector<GatheredPort> getPorts(GlobalOp global) {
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
  SmallVector<GatheredPort> ports;
  addPorts(ports, {}, type, name.str(), varying);
  return ports;
}

Value Signature::addParameter(FieldAttr field, Location loc) {
  added.push_back(field);
  return arguments[field] = function.front().addArgument(field.getType(), loc);
}

Value Signature::getBuiltin(FieldAttr field) {
  Value known = arguments.lookup(field);
  return known ? known : addParameter(field, function.getLoc());
}

Value Signature::readInput(GlobalOp global) {
  Type type = global.getType();
  Value whole = createUndef(b, b.getLoc(), type);
  for (const auto &[path, field] : getPorts(global)) {
    Value part = convert(b, b.getLoc(), addParameter(field, global.getLoc()),
                         getTypeAtPath(type, path));
    whole = path.empty() ? part : InsertOp::create(b, part, whole, path);
  }
  return whole;
}

/// The input or output that `ref` is the part at `path` of, or null.
GlobalOp Signature::findGlobal(Value ref, Path &path) {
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
void Signature::returnOutputs(ArrayRef<GlobalOp> outputs) {
  results.clear();
  SmallVector<FieldAttr> fields;
  for (GlobalOp global : outputs)
    for (const GatheredPort &port : getPorts(global))
      fields.push_back(port.field);
  if (fields.size() == 1) {
    results.push_back(fields.front().getType());
    function.setResultDecorationsAttr(fields.front().getDecorations());
  } else {
    results.push_back(StructType::get(
        b.getStringAttr(function.getDisplayName() + ".Output"), fields));
  }

  function.walk([&](ReturnOp exit) {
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
      for (const auto &[path, field] : getPorts(global))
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

LogicalResult Signature::gatherGlobals() {
  SmallVector<GlobalRefOp> roots;
  SmallVector<LoadOp> loads;
  SmallVector<GlobalOp> inputs, outputs;
  DenseSet<Operation *> seen;
  function.walk([&](Operation *op) {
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

SmallVector<FieldAttr, 0> Signature::finish() {
  auto all = llvm::to_vector_of<Attribute>(parameters);
  for (FieldAttr field : added)
    all.push_back(ParameterAttr::get(
        b.getContext(), field.getName(), Direction::In, /*noDiff=*/true,
        function.getStage() ? field.getDecorations() : nullptr));
  if (!added.empty())
    function.setParametersAttr(b.getArrayAttr(all));
  function.setFunctionType(
      b.getFunctionType(function.front().getArgumentTypes(), results));
  return added;
}

void Signature::passQueries(const QueryMap &queries) {
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op))
      for (FieldAttr field : queries.lookup(call.getCalleeAttr().getAttr()))
        call.getArgumentsMutable().append(getBuiltin(field));
    auto query = dyn_cast<IntrinsicOp>(op);
    StringRef builtin = query ? getQueriedBuiltin(query.getIntrinsic()) : "";
    if (builtin.empty() || op->getNumResults() != 1)
      return;
    OpBuilder at(op);
    Type type = op->getResult(0).getType();
    op->getResult(0).replaceAllUsesWith(convert(
        at, op->getLoc(), getBuiltin(getBuiltinField(builtin, type)), type));
    op->erase();
  });
}

void GatherStageIO::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  QueryMap queries;
  for (FuncOp function : CallGraph(module, symbols).getDefinitions()) {
    Signature signature(function, symbols);
    if (function.getStage() && failed(signature.gatherGlobals()))
      return signalPassFailure();
    signature.passQueries(queries);
    queries[function.getSymNameAttr()] = signature.finish();
  }
  for (GlobalOp global : llvm::make_early_inc_range(module.getOps<GlobalOp>()))
    if (global.getSpace() == AddressSpace::Input ||
        global.getSpace() == AddressSpace::Output)
      symbols.erase(global);
}

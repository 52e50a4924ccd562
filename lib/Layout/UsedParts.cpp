// Follows each parameter through the ops that only pick a part of it or pass it
// on. Any other op uses all that it is given.

#include "UsedParts.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

class UseTracer {
public:
  explicit UseTracer(SymbolTable &symbols) : symbols(symbols) {}

  /// `value` is the part at `path`, or refers to it.
  void trace(Value value, const FieldPath &path);

  std::set<FieldPath> used;

private:
  void pick(Operation *op, PathRef steps, FieldPath path);
  bool follow(OpOperand &use, const FieldPath &path);

  SymbolTable &symbols;
  std::set<std::pair<void *, FieldPath>> visited;
};

} // namespace

void UseTracer::pick(Operation *op, PathRef steps, FieldPath path) {
  Type type = op->getOperand(0).getType();
  if (auto place = dyn_cast<RefType>(type))
    type = place.getValueType();
  for (PathStep step : steps) {
    if (isa<StructType>(type))
      path.push_back(step.index);
    type = getTypeAtPath(type, step);
  }
  trace(op->getResult(0), path);
}

bool UseTracer::follow(OpOperand &use, const FieldPath &path) {
  Operation *op = use.getOwner();
  if (auto call = dyn_cast<CallOp>(op)) {
    auto callee = symbols.lookup<FuncOp>(call.getCallee());
    if (!callee || callee.isDeclaration())
      return false;
    trace(callee.getArgument(use.getOperandNumber()), path);
    return true;
  }
  if (use.getOperandNumber() != 0)
    return false;
  auto buffer = dyn_cast<BufferType>(use.get().getType());
  if (auto access = dyn_cast<AccessOp>(op))
    pick(op, access.getPath(), path);
  else if (auto extract = dyn_cast<ExtractOp>(op))
    pick(op, extract.getPath(), path);
  else if (isa<LoadOp>(op) ||
           (isa<BufferRefOp>(op) && buffer && isParameterGroup(buffer)))
    trace(op->getResult(0), path);
  else
    return false;
  return true;
}

void UseTracer::trace(Value value, const FieldPath &path) {
  if (!visited.emplace(value.getAsOpaquePointer(), path).second)
    return;
  // What a pointer points to is no part of the parameter.
  bool isPointer = isa<PointerType>(value.getType());
  for (OpOperand &use : value.getUses())
    if (isPointer || !follow(use, path))
      used.insert(path);
}

std::set<FieldPath> slangir::findUsedParts(const ProgramLayout &program,
                                           FuncOp entryPoint,
                                           SymbolTable &symbols) {
  UseTracer tracer(symbols);
  DenseMap<Operation *, int64_t> indices;
  for (auto [index, global] : llvm::enumerate(program.globals))
    indices[global] = index;
  for (Operation *symbol :
       getReachedSymbols(entryPoint.getOperation(), symbols))
    symbol->walk([&](GlobalRefOp reference) {
      auto found =
          indices.find(symbols.lookup(reference.getGlobalAttr().getAttr()));
      if (found != indices.end())
        tracer.trace(reference, {found->second});
    });

  int64_t index = program.globals.size();
  for (const SourceParameter &parameter : getSignature(entryPoint)) {
    if (parameter.argument)
      tracer.trace(parameter.argument, {index});
    ++index;
  }
  return std::move(tracer.used);
}

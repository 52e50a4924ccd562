// Compiles a one-line Slang function for each routine, and moves what results
// into the program.

#include "Routines.h"

#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Frontend.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Link/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::slangir;

static OwningOpRef<ModuleOp>
importRoutines(MLIRContext *context, StringRef source, std::string &log) {
  namespace frontend = shader::frontend;
  frontend::FrontendOptions options;
  options.inputs = {"<routines>"};
  options.emitAllFunctions = true;
  frontend::SourceManager sources;
  sources.addMemoryFile(options.inputs.front(), source);
  llvm::raw_string_ostream os(log);
  frontend::DiagnosticPrinter printer(os);
  frontend::DiagnosticEngine diags(sources, printer);
  return frontend::importSlang(options, sources, diags, *context);
}

LogicalResult Routines::define(MLIRContext *context, StringRef name,
                               StringRef definition) {
  if (std::string log; !importRoutines(context, definition, log))
    return failure();
  names.insert(name);
  source += (definition + "\n").str();
  return success();
}

CallOp Routines::callDefined(ImplicitLocOpBuilder &b, TypeRange results,
                             StringRef name, ValueRange arguments) {
  return calls.emplace_back(CallOp::create(
      b, results, FlatSymbolRefAttr::get(b.getContext(), name), arguments));
}

Value Routines::call(ImplicitLocOpBuilder &b, Type result, StringRef name,
                     StringRef callee, ValueRange arguments) {
  if (names.insert(name).second) {
    SmallVector<std::string, 3> declared, passed;
    for (auto [index, type] : llvm::enumerate(arguments.getTypes())) {
      passed.push_back("x" + std::to_string(index));
      declared.push_back(getDisplayName(type) + " " + passed.back());
    }
    source += llvm::formatv(result ? "{0} {1}({2}) {{ return {0}({3}({4})); }\n"
                                   : "{0} {1}({2}) {{ {3}({4}); }\n",
                            result ? getDisplayName(result) : "void", name,
                            llvm::join(declared, ", "), callee,
                            llvm::join(passed, ", "));
  }
  CallOp op = callDefined(b, result ? result : TypeRange(), name, arguments);
  return result ? op.getResult(0) : Value();
}

Value Routines::callOnEach(ImplicitLocOpBuilder &b, Type result, StringRef name,
                           StringRef callee, ValueRange arguments) {
  std::optional<int64_t> count = getElementCount(result);
  if (!count)
    return call(b, result, name, callee, arguments);
  SmallVector<Value, 4> parts;
  for (int64_t index : llvm::seq(*count)) {
    auto elements = llvm::map_to_vector<3>(arguments, [&](Value argument) {
      return b.createOrFold<ExtractOp>(argument, PathRef(PathStep(index)));
    });
    parts.push_back(
        callOnEach(b, getElementTypeAt(result, index), name, callee, elements));
  }
  return ConstructOp::create(b, result, parts);
}

OwningOpRef<ModuleOp> Routines::compile(MLIRContext *context,
                                        StringRef target) {
  std::string log;
  OwningOpRef<ModuleOp> library = importRoutines(context, source, log);
  if (!library) {
    emitError(calls.front().getLoc(), "the core library has no such routine: ")
        << log;
    return nullptr;
  }
  for (FuncOp function : library->getOps<FuncOp>())
    function.setExported(names.contains(function.getDisplayName()));
  // Like the rest of the core library, these lines are in no file.
  library->walk([&](Operation *op) {
    if (isa<FileLineColLoc>(op->getLoc()))
      op->setLoc(UnknownLoc::get(context));
  });

  PassManager pm(context);
  pm.enableVerifier(false);
  pm.addPass(createLinkPass({target.str()}));
  pm.addPass(createSpecializePass());
  if (form != Form::Source) {
    pm.addPass(createMarkPrecisePass({.all = form == Form::Precise}));
    pm.addPass(createPromotePass());
    pm.addPass(createOptimizePass());
  }
  return succeeded(pm.run(*library)) ? std::move(library) : nullptr;
}

/// Inlines each routine that is tiny, or whose copies add little in all.
static void inlineSmall(ArrayRef<CallOp> calls, SymbolTable &symbols) {
  constexpr size_t tinyOps = 40, copiedOps = 2048;
  llvm::MapVector<FuncOp, SmallVector<CallOp>> sites;
  for (CallOp call : calls)
    sites[call.lookupCallee(symbols)].push_back(call);
  for (auto &[routine, uses] : sites) {
    size_t ops = 0;
    routine.walk([&](Operation *op) { ops += !isa<ConstantOp>(op); });
    if (ops > tinyOps && ops * uses.size() > copiedOps)
      continue;
    for (CallOp call : uses)
      inlineCall(call, routine);
    symbols.erase(routine);
  }
}

LogicalResult Routines::link(ModuleOp module, bool inlines) {
  if (calls.empty())
    return success();
  OwningOpRef<ModuleOp> library =
      compile(module.getContext(), getTargetInfo(module).name);
  if (!library)
    return failure();

  // A name that the program has taken gets a number.
  SymbolTable symbols(module);
  DenseMap<StringAttr, StringAttr> renamed;
  SmallVector<Operation *> added;
  for (Operation &op : llvm::make_early_inc_range(*library->getBody())) {
    if (!isa<FuncOp, GlobalOp>(op))
      continue;
    if (auto function = dyn_cast<FuncOp>(op))
      function.setExported(false);
    StringAttr name = SymbolTable::getSymbolName(&op);
    op.remove();
    if (symbols.insert(added.emplace_back(&op)) != name)
      renamed[name] = SymbolTable::getSymbolName(&op);
  }
  if (!renamed.empty()) {
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](FlatSymbolRefAttr symbol) {
      return FlatSymbolRefAttr::get(
          renamed.lookup_or(symbol.getAttr(), symbol.getAttr()));
    });
    llvm::append_range(added, calls);
    for (Operation *op : added)
      replacer.recursivelyReplaceElementsIn(op);
  }
  if (inlines)
    inlineSmall(calls, symbols);
  return success();
}

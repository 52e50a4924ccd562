// Walks over the globals and the functions of a module.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"

#include <map>

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Converter::Converter(ModuleOp input, Block &output,
                     LanguageFactory createLanguage, bool demotes)
    : input(input), output(output), demotes(demotes), symbols(input),
      language(createLanguage(*this)), names(*language),
      spelling(*language, names, input.getContext(), output),
      b(input.getLoc(), spelling, language->traits.initializesWithBraces) {}

void Converter::report(Operation *op, const Twine &message) {
  emitError(op->getLoc(), message);
  failedAnOp = true;
}

Value Converter::refuse(Operation *op, const Twine &message) {
  report(op, message);
  return op->getNumResults() ? b.literal(op->getResult(0).getType(), "0")
                             : Value();
}

static bool isOnlyRead(Value ref) {
  return llvm::all_of(ref.getUsers(), [](Operation *user) {
    auto access = dyn_cast<AccessOp>(user);
    return access ? isOnlyRead(access) : isa<LoadOp>(user);
  });
}

/// Returns the globals in the order of their declarations.
SmallVector<GlobalOp> Converter::nameGlobals() {
  // Resources come first, so that they keep the names that hosts look for.
  std::multimap<std::pair<bool, unsigned>, GlobalOp> sorted;
  for (GlobalOp op : input.getOps<GlobalOp>()) {
    bool isResource = op.getSpace() == AddressSpace::Uniform;
    auto source = op.getLoc()->findInstanceOf<FileLineColLoc>();
    sorted.emplace(
        std::pair(!isResource, isResource && source ? source.getLine() : 0),
        op);
  }
  auto globalOps = llvm::to_vector(llvm::make_second_range(sorted));
  for (GlobalOp op : globalOps)
    globals[op.getSymNameAttr()].name =
        !op.getDecorations().getVarying().getBuiltin().empty()
            ? op.getSourceName()
            : names.addGlobal(op.getSourceName());
  input.walk([&](GlobalRefOp op) {
    if (op.getSpace() == AddressSpace::Private && !isOnlyRead(op))
      globals[op.getGlobalAttr().getAttr()].isWritten = true;
  });
  return globalOps;
}

void Converter::nameEntryPoints(ArrayRef<FuncOp> entries) {
  for (FuncOp entry : entries)
    functionNames[entry.getSymNameAttr()] =
        language->traits.hasOnlyMain || entry.getDisplayName() == "main"
            ? "main"
            : names.addGlobal(entry.getDisplayName());
}

/// Blames `op` if it is the first to ask for a type that the language lacks.
void Converter::checkSpelledTypes(Operation *op) {
  if (!spelling.missingType || std::exchange(lacksType, true))
    return;
  emitError(op->getLoc(), language->traits.name)
      << " has no type '" << getDisplayName(spelling.missingType) << "'";
}

std::string Converter::getInitializer(GlobalOp op) {
  std::optional<Derivation> derivation = Derivation::of(op);
  if (!derivation) {
    Attribute value = op.getValueAttr();
    if (!value && op.getSpace() == AddressSpace::SpecializationConstant)
      value = getZeroConstant(op.getType());
    return value && !isa<UndefAttr>(value)
               ? spelling.getConstant(value, op.getType())
               : "";
  }
  Words operands;
  for (Attribute operand : derivation->operands) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(operand);
    operands.push_back(
        symbol ? globals[symbol.getAttr()].name.str()
               : spelling.getConstant(operand, derivation->operandType));
  }
  return language->spellDerivation(derivation->operation, operands,
                                   op.getType());
}

void Converter::declareGlobals(ArrayRef<GlobalOp> ops) {
  // A specialization constant precedes the arrays that it sizes.
  SetVector<GlobalOp> ordered;
  for (GlobalOp op : ops)
    if (op.getSpace() == AddressSpace::SpecializationConstant)
      ordered.insert(op);
  ordered.insert_range(ops);
  for (GlobalOp op : ordered) {
    language->declareGlobal(op);
    checkSpelledTypes(op);
  }
}

LogicalResult Converter::run() {
  // Shading languages need a function's definition before its calls.
  CallGraph graph(input, symbols);
  if (failed(graph.verifyAcyclic()))
    return failure();
  SmallVector<FuncOp> functions = graph.getDefinitions();
  auto entries = llvm::filter_to_vector(
      functions, [](FuncOp op) { return op.getStage().has_value(); });
  if (language->traits.hasOnlyMain && entries.size() > 1)
    return emitError(entries[1].getLoc(), "a ")
           << language->traits.name
           << " file holds one entry point; pick one with -entry";

  // The host looks for entry points and resources, so they pick names first.
  nameEntryPoints(entries);
  SmallVector<GlobalOp> globalOps = nameGlobals();
  for (FuncOp function : functions)
    if (!function.getStage())
      functionNames[function.getSymNameAttr()] =
          names.addGlobal(function.getDisplayName());

  language->beginModule(entries);
  declareGlobals(globalOps);
  EffectAnalysis effects(symbols);
  for (FuncOp function : functions)
    convertFunction(function, effects);
  language->finishModule();
  return failure(failedAnOp || lacksType);
}

// Gives `__intrinsic_asm` a meaning where no C compiler reads it. A call of a C
// function or a CUDA built-in is nearly Slang already, so it is respelled as a
// routine whose names come from stdlib/cuda.slang.

#include "Routines.h"

#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Transforms/Link/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_TRANSLATETARGETCODEPASS
#include "ShaderDialect/Transforms/Link/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

namespace {
/// Respells calls, placeholders, numbers and members. It refuses operators and
/// casts, whose rules differ between the two languages.
class Translator {
public:
  explicit Translator(TargetCodeOp op) : op(op) {}

  /// Returns the routine's definition, with `{0}` for its name.
  FailureOr<std::string> translate();
  /// The inputs that the routine takes.
  ArrayRef<Value> getArguments() const { return arguments.getArrayRef(); }

private:
  LogicalResult translateToken();
  LogicalResult translatePlaceholder(bool mustBeReference);
  void addInputs(ValueRange inputs);
  /// Removes a match of `pattern` from the front of the text, and returns it.
  StringRef take(const llvm::Regex &pattern);

  TargetCodeOp op;
  StringRef text;
  std::string expression;
  SetVector<Value> arguments;
};
} // namespace

StringRef Translator::take(const llvm::Regex &pattern) {
  SmallVector<StringRef> match;
  if (!pattern.match(text, &match))
    return {};
  text = text.drop_front(match[0].size());
  return match[0];
}

void Translator::addInputs(ValueRange inputs) {
  llvm::ListSeparator comma;
  for (Value input : inputs) {
    arguments.insert(input);
    expression += llvm::formatv(
        "{0}x{1}", StringRef(comma),
        std::distance(arguments.begin(), llvm::find(arguments, input)));
  }
}

LogicalResult Translator::translatePlaceholder(bool mustBeReference) {
  bool takesRest = text.consume_front("*");
  unsigned index = 0;
  if (text.consumeInteger(10, index) ||
      index >= op.getInputs().size() + takesRest)
    return failure();
  ValueRange inputs = op.getInputs().drop_front(index);
  addInputs(takesRest ? inputs : inputs.take_front());
  return success(!mustBeReference ||
                 (!takesRest && isa<RefType>(inputs.front().getType())));
}

LogicalResult Translator::translateToken() {
  // Slang's prelude has each function under a prefix for each type.
  static const llvm::Regex prefix("^(\\$P_|[FIU](16|32|64)_|(std)?::)");
  static const llvm::Regex real("^-?([0-9]+\\.[0-9]*|\\.[0-9]+|[0-9]+[eE]-?"
                                "[0-9]+)([eE][-+]?[0-9]+)?f?");
  static const llvm::Regex verbatim("^([(),]|\\.[xyzw]|-?[0-9][0-9a-zA-Z]*)");
  take(prefix);
  // In C, a parameter that is passed by reference is a pointer.
  if (text.consume_front("&$") || text.consume_front("*$"))
    return translatePlaceholder(/*mustBeReference=*/true);
  if (text.consume_front("$"))
    return translatePlaceholder(/*mustBeReference=*/false);
  if (StringRef number = take(real); !number.empty()) {
    expression += (number + (number.ends_with("f") ? " " : "l ")).str();
    return success();
  }
  if (StringRef token = take(verbatim); !token.empty()) {
    expression += (token + " ").str();
    return success();
  }
  StringRef name = text.take_while(isNameCharacter);
  text = text.drop_front(name.size()).ltrim();
  if (name == "true" || name == "false")
    expression += name;
  else // A built-in variable is a function in the library.
    expression +=
        ("__cuda." + name + (text.starts_with("(") ? "" : "()")).str();
  return success(!name.empty());
}

FailureOr<std::string> Translator::translate() {
  std::string code = op.getText().trim().rtrim(';').str();
  // A bare name is a function to call with all the inputs.
  if (!StringRef(code)
           .drop_front(StringRef(code).starts_with("$P_"))
           .contains('$') &&
      code.find_first_of("(.") == std::string::npos)
    code += "($*0)";
  for (text = code; !text.empty(); text = text.ltrim())
    if (failed(translateToken()))
      return failure();

  SmallVector<std::string> parameters;
  for (auto [index, argument] : llvm::enumerate(arguments))
    parameters.push_back(llvm::formatv(
        "{0}{1} x{2}", isa<RefType>(argument.getType()) ? "__ref " : "",
        getDisplayName(argument.getType()), index));
  std::string result = "void";
  if (op.getNumResults()) {
    result = getDisplayName(op.getResult(0).getType());
    expression = "return (" + result + ")(" + expression + ")";
  }
  return result + " {0}(" + llvm::join(parameters, ", ") + ") {{ " +
         expression + "; }";
}

/// An atomic operation must reach the caller's place, never a copy of it.
static void passByReference(FuncOp function) {
  auto parameters = llvm::map_to_vector(
      function.getSourceParameters(), [](ParameterAttr parameter) -> Attribute {
        if (parameter.getDirection() != Direction::InOut)
          return parameter;
        return ParameterAttr::get(parameter.getContext(), parameter.getName(),
                                  Direction::Ref, parameter.getNoDiff(),
                                  parameter.getDecorations());
      });
  function.setParametersAttr(ArrayAttr::get(function.getContext(), parameters));
}

namespace {
struct TranslateTargetCode
    : slangir::impl::TranslateTargetCodePassBase<TranslateTargetCode> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Routines routines(Routines::Form::Source);
    // The routine for each definition, or empty if that does not compile.
    llvm::StringMap<std::string> names;
    SmallVector<std::pair<CallOp, StringAttr>> calls;
    module.walk([&](TargetCodeOp op) {
      Translator translator(op);
      FailureOr<std::string> definition = translator.translate();
      if (failed(definition))
        return;
      auto [entry, isNew] = names.try_emplace(*definition);
      std::string &name = entry->second;
      if (isNew) {
        name = "targetCode" + std::to_string(names.size());
        if (failed(routines.define(
                &getContext(), name,
                llvm::formatv(definition->c_str(), name).str())))
          name.clear();
      }
      if (name.empty())
        return;
      if (op.getText().contains("atomic"))
        passByReference(op->getParentOfType<FuncOp>());
      ImplicitLocOpBuilder b(op.getLoc(), op);
      CallOp call = routines.callDefined(b, op.getResultTypes(), name,
                                         translator.getArguments());
      // The derivative of a routine's bit tricks is not that of its function.
      call.setDerivativeFlow(DerivativeFlow::Unavailable);
      calls.emplace_back(call, op.getTextAttr());
      op->replaceAllUsesWith(call);
      op.erase();
    });
    if (calls.empty())
      return;
    if (failed(routines.link(module)))
      return signalPassFailure();
    // Diagnostics then quote the source.
    SymbolTable symbols(module);
    for (auto [call, text] : calls)
      call.lookupCallee(symbols).setSourceNameAttr(text);
  }
};
} // namespace

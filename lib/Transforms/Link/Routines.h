// Lets a pass call functions of the core library, long after the import.
//
// Autodiff creates operations that the source never named, so the frontend
// cannot know which routines a target will need. They are compiled on their
// own, on demand, and a program that needs none pays nothing.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LINK_ROUTINES_H
#define SHADERDIALECT_LIB_TRANSFORMS_LINK_ROUTINES_H

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::slangir {

class Routines {
public:
  enum class Form : uint8_t {
    /// Optimized and `precise`, as routines that recover rounding errors need.
    Precise,
    /// Optimized like any other code.
    Fast,
    /// Only specialized, for a program that has come no further itself.
    Source,
  };

  explicit Routines(Form form = Form::Precise) : form(form) {}

  /// Adds the Slang `definition` of a function `name`, if it compiles.
  LogicalResult define(MLIRContext *context, StringRef name,
                       StringRef definition);
  CallOp callDefined(ImplicitLocOpBuilder &b, TypeRange results, StringRef name,
                     ValueRange arguments);

  /// Calls a function `name` that returns what the Slang function `callee`
  /// does, as a `result`, which is null for `void`. One name stands for one
  /// signature.
  Value call(ImplicitLocOpBuilder &b, Type result, StringRef name,
             StringRef callee, ValueRange arguments);
  /// The same for each component of vectors or matrices.
  Value callOnEach(ImplicitLocOpBuilder &b, Type result, StringRef name,
                   StringRef callee, ValueRange arguments);

  bool isEmpty() const { return calls.empty(); }
  /// Adds the functions that were called to `module`, with what they use.
  /// If `inlines` is set, the small ones replace their calls instead.
  LogicalResult link(ModuleOp module, bool inlines = false);

private:
  OwningOpRef<ModuleOp> compile(MLIRContext *context, StringRef target);

  Form form;
  llvm::StringSet<> names;
  std::string source;
  SmallVector<CallOp> calls;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LINK_ROUTINES_H

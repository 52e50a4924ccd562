// The option through which a pass learns its target.

#ifndef SHADERDIALECT_SUPPORT_TARGET_TD
#define SHADERDIALECT_SUPPORT_TARGET_TD

include "mlir/Pass/PassBase.td"

class TargetOption<string default, list<string> targets>
    : Option<"target", "target", "::shader::Target",
             "::shader::Target::" # default, "The target language",
             "::llvm::cl::values(" # !interleave(!foreach(name, targets,
               "clEnumValN(::shader::Target::" # name # ", \"" # !tolower(name) #
               "\", \"\")"), ", ") # ")">;

#endif // SHADERDIALECT_SUPPORT_TARGET_TD

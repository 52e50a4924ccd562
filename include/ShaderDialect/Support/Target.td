// The options that set a module's `slangir.target` when a pass runs alone.

#ifndef SHADERDIALECT_SUPPORT_TARGET_TD
#define SHADERDIALECT_SUPPORT_TARGET_TD

include "mlir/Pass/PassBase.td"

class TargetOption : Option<"targetName", "target", "std::string", "",
  "The target, such as hlsl; by default the module's, or else spirv">;

class ShaderModelOption : Option<"shaderModel", "shader-model", "unsigned", "0",
  "The profile's shader model, such as 606 for 6.6">;

#endif // SHADERDIALECT_SUPPORT_TARGET_TD

// Makes MLIR's optimizer driver read IR of earlier formats.

#ifndef SHADERDIALECT_TOOLS_SHADEROPT_UPGRADEONLOAD_H
#define SHADERDIALECT_TOOLS_SHADEROPT_UPGRADEONLOAD_H

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace shader {

/// Changes `config` to upgrade and verify each module before the first pass.
void upgradeOnLoad(mlir::MlirOptMainConfig &config);

} // namespace shader

#endif // SHADERDIALECT_TOOLS_SHADEROPT_UPGRADEONLOAD_H

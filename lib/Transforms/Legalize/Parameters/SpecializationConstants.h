// Gives specialization constants their ids and their defaults.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_SPECIALIZATIONCONSTANTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_SPECIALIZATIONCONSTANTS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

LogicalResult bindSpecializationConstant(GlobalOp global,
                                         const VariableLayout &layout,
                                         SymbolTable &symbols);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_SPECIALIZATIONCONSTANTS_H

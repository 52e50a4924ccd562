// Diagnostics about reading files and splitting them into tokens.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error cannotRead{1, "cannot read '{0}': {1}"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H

// Finds the comment that documents a declaration.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_COMMENTS_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_COMMENTS_H

#include "Analysis.h"

namespace shader::server {

/// The comment just above the token at `loc`, or else the one that ends its
/// line, without its markers.
std::string findComment(Analysis &analysis, SourceLoc loc);
/// The same for a whole declaration.
std::string findComment(Analysis &analysis, Decl *decl);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_COMMENTS_H

// The protocol's life cycle, and which function answers which message.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_SERVER_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_SERVER_H

#include <string>
#include <vector>

namespace shader::server {

/// Serves standard input and output until the editor leaves. `flags` are the
/// compiler's, for every file. Returns whether the editor shut it down first.
bool serve(std::vector<std::string> flags);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_SERVER_H

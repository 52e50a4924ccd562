shader_dialect_tool(shader-lsp
  Analysis.cpp
  Features/Comments.cpp
  Features/Completion.cpp
  Features/Definition.cpp
  Features/Diagnostics.cpp
  Features/Hover.cpp
  Features/Outline.cpp
  Features/QuickFixes.cpp
  Features/References.cpp
  Features/SignatureHelp.cpp
  Features/Spelling.cpp
  Features/Usages.cpp
  Features/Word.cpp
  Index.cpp
  Library.cpp
  Locator.cpp
  Passes.cpp
  Protocol.cpp
  Server.cpp
  Settings.cpp
  Text.cpp
  Tokens.cpp
  Workspace.cpp
  shader-lsp.cpp
  LINK
  ShaderDialectDriver
  LLVMSupportLSP
)
target_include_directories(shader-lsp PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(Server.cpp shader-lsp.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADER_DIALECT_VERSION="${PROJECT_VERSION}")

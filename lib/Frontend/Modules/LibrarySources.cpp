// Traces the library's tokens to their source, by preprocessing it again.

#include "ShaderDialect/Frontend/Modules/LibrarySources.h"

#include "EmbeddedLibrary.h"

#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Frontend/Lex/Lexer.h"
#include "ShaderDialect/Frontend/Lex/Preprocessor.h"

#include "llvm/Support/Path.h"

using namespace shader::frontend;
using llvm::StringRef;

std::map<StringRef, StringRef> LibrarySources::getTexts() {
  std::map<StringRef, StringRef> texts;
  for (auto files : {embedded::coreSources, embedded::modules})
    for (const embedded::File &file : files)
      texts.emplace(file.name, file.text);
  return texts;
}

std::vector<StringRef> LibrarySources::getModuleNames() {
  std::vector<StringRef> names;
  for (const embedded::File &module : embedded::modules)
    names.push_back(llvm::sys::path::stem(module.name));
  return names;
}

LibrarySources::Origins LibrarySources::traceTokens(const SourceFile &file) {
  std::map<StringRef, StringRef> texts = getTexts();
  SourceManager sources;
  for (auto [path, text] : texts)
    sources.addMemoryFile(path, text);
  FrontendOptions options;
  IdentifierTable identifiers;
  DiagnosticPrinter silence(llvm::nulls());
  DiagnosticEngine diags(sources, silence);
  PreprocessedFile written = preprocess(**sources.open(file.path),
                                        {options, sources, identifiers, diags});

  Origins result;
  Lexer lexer(file.text, SourceLoc(), identifiers);
  for (const Token &token : written.tokens) {
    uint32_t offset = lexer.lex().loc.getOffset();
    const SourceFile &source = sources.getFile(token.loc);
    if (auto found = texts.find(source.path); found != texts.end())
      result[offset] = {found->first,
                        SourceRange{source.start, token.loc}.size()};
  }
  return result;
}

LibrarySources::Origin LibrarySources::findOrigin(const SourceFile &file,
                                                  uint32_t offset) {
  for (const embedded::File &module : embedded::modules)
    if (module.name == file.path)
      return {module.name, offset};
  auto [entry, isNew] = origins.try_emplace(file.path);
  if (isNew)
    entry->second = traceTokens(file);
  return entry->second.lookup(offset);
}

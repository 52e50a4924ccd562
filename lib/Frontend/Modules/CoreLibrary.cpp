// Finds declarations in the embedded index, and parses them on first use.

#include "ShaderDialect/Frontend/Modules/CoreLibrary.h"

#include "EmbeddedLibrary.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Lex/Lexer.h"

#include <algorithm>

using namespace shader::frontend;

static std::span<const embedded::IndexEntry>
findEntries(std::string_view name) {
  auto first = std::ranges::lower_bound(embedded::index, name, {},
                                        &embedded::IndexEntry::name);
  auto last = std::find_if(
      first, embedded::index.end(),
      [&](const embedded::IndexEntry &entry) { return entry.name != name; });
  return {first, last};
}

CoreLibrary::CoreLibrary(ASTContext &ast, const SourceContext &context)
    : ast(ast), context(context), module(ast.create<ModuleDecl>(SourceLoc())),
      parsedChunks(embedded::chunks.size()) {
  module->name = "core";
  module->isCore = true;
  module->loadMembers = [this](StringRef name) { load(name); };
  for (const embedded::File &file : embedded::coreFiles)
    files.push_back(
        &context.sources.addText(file.name, file.text, /*isBuiltin=*/true));
}

NameClass CoreLibrary::classify(StringRef name) {
  NameClass result = NameClass::Unknown;
  for (const embedded::IndexEntry &entry : findEntries(name))
    result = std::max(result, static_cast<NameClass>(entry.nameClass));
  return result;
}

void CoreLibrary::load(StringRef name) {
  for (const embedded::IndexEntry &entry : findEntries(name))
    parseChunk(entry.chunk);
}

void CoreLibrary::loadAll() {
  for (unsigned index = 0; index != embedded::chunks.size(); ++index)
    parseChunk(index);
}

void CoreLibrary::parseChunk(unsigned index) {
  if (parsedChunks.test(index))
    return;
  parsedChunks.set(index);
  const embedded::Chunk &chunk = embedded::chunks[index];
  const SourceFile &file = *files[chunk.file];
  Lexer lexer(file.text.substr(chunk.offset, chunk.size),
              file.start + chunk.offset, context.identifiers);
  PreprocessedFile tokens;
  lexer.lexAll(tokens.tokens);
  tokens.tokens.push_back({.loc = lexer.getLoc()});
  parseFile(std::move(tokens), module, {ast, context.diags, classify});
}

const SourceFile *CoreLibrary::openModule(StringRef name) {
  for (const embedded::File &file : embedded::modules)
    if (StringRef(file.name).rsplit('/').second == name)
      return &context.sources.addText(file.name, file.text, /*isBuiltin=*/true);
  return nullptr;
}

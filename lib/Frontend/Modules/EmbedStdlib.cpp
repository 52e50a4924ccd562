// Writes the standard library as the C++ tables of EmbeddedLibrary.h:
//
//   embed-stdlib TABLES.cpp SOURCES.cpp CORE.slang... --modules MODULE.slang...
//
// Preprocessing and indexing here leave the compiler nothing to do at start-up.

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"
#include "ShaderDialect/Frontend/Modules/LibrarySources.h"
#include "ShaderDialect/Frontend/Parse/Parse.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace shader::frontend;

namespace {
/// Tokens as text again, with each token's offset and then the text's size.
struct Respelled {
  std::string text;
  std::vector<size_t> offsets;
};

class Embedder {
public:
  void addCoreFile(StringRef path);
  void addModule(StringRef path);
  bool hasErrors() const { return diags.hasErrors(); }
  void writeTables(llvm::raw_ostream &os) const;
  void writeSources(llvm::raw_ostream &os) const;

private:
  Respelled respell(ArrayRef<Token> tokens, const SourceFile &file) const;
  void addKey(StringRef name, NameClass nameClass = NameClass::Unknown);
  void addKeys(Decl *decl);

  FrontendOptions options;
  SourceManager sources;
  IdentifierTable identifiers;
  DiagnosticPrinter printer{llvm::errs()};
  DiagnosticEngine diags{sources, printer};
  SourceContext context{options, sources, identifiers, diags};
  ASTContext ast;
  std::vector<std::string> files, chunks, modules, coreSources;
  std::set<std::tuple<StringRef, size_t, NameClass>> index;
};
} // namespace

static std::string quote(StringRef text) {
  std::string result;
  llvm::raw_string_ostream os(result);
  os << "\"";
  os.write_escaped(text);
  os << "\"sv";
  return result;
}

static std::string describeFile(StringRef name, StringRef text) {
  return quote((LibrarySources::folder + name).str()) + ", " + quote(text);
}

/// The name that a type expression starts with.
static StringRef getHeadName(Expr *type) {
  if (auto *application = dyn_cast<GenericAppExpr>(type))
    return getHeadName(application->base);
  if (isa<IndexExpr>(type))
    return getName(Builtin::Array);
  if (isa<PointerTypeExpr>(type))
    return getName(Builtin::Ptr);
  auto *name = dyn_cast<NameExpr>(type);
  return name ? name->name : "";
}

static bool extendsOwnParameter(ExtensionDecl *extension) {
  return extension->generics &&
         llvm::any_of(extension->generics->params, [&](Decl *param) {
           return param->name == getHeadName(extension->targetExpr);
         });
}

/// Keeps the lines of `file`, so that notes about the library can show them.
Respelled Embedder::respell(ArrayRef<Token> tokens,
                            const SourceFile &file) const {
  Respelled result;
  unsigned line = 1;
  SourceLoc previousEnd;
  for (const Token &token : tokens.drop_back()) {
    PresumedLoc position = sources.getPresumedLoc(token.loc);
    if (position.path == file.path && position.line > line) {
      result.text.append(position.line - line, '\n');
      result.text.append(position.column - 1, ' ');
      line = position.line;
    } else if (token.loc != previousEnd) {
      result.text += ' ';
    }
    result.offsets.push_back(result.text.size());
    result.text += token.getSpelling();
    previousEnd = token.loc + token.getSpelling().size();
  }
  result.offsets.push_back(result.text.size());
  return result;
}

void Embedder::addKey(StringRef name, NameClass nameClass) {
  if (!name.empty())
    index.emplace(name, chunks.size() - 1, nameClass);
}

void Embedder::addKeys(Decl *decl) {
  // An overload for a rare type costs nothing until that type is named.
  if (auto *attribute = decl->findAttribute("__loadedWith"))
    return addKey(getWord(attribute));
  addKey(decl->name, getNameClass(decl));
  if (auto *enumeration = dyn_cast<EnumDecl>(decl);
      enumeration && decl->findAttribute("UnscopedEnum"))
    for (Decl *member : enumeration->members)
      addKey(member->name, NameClass::Value);

  auto *extension = dyn_cast<ExtensionDecl>(decl);
  if (!extension)
    return;
  if (!extendsOwnParameter(extension))
    return addKey(getHeadName(extension->targetExpr));
  addKey(extensionsOfAnyType);
  for (Decl *member : extension->members)
    addKey(member->name);
  for (ConstraintDecl *base : extension->bases)
    addKey(getHeadName(base->boundExpr));
}

void Embedder::addCoreFile(StringRef path) {
  size_t readBefore = sources.getFilesRead().size();
  const SourceFile *file = context.openFile(path, {});
  if (!file)
    return;
  PreprocessedFile tokens = preprocess(*file, context);
  Respelled respelled = respell(tokens.tokens, *file);
  auto *module = ast.create<ModuleDecl>(file->start);
  auto classify = [](StringRef) { return NameClass::Unknown; };
  ParsedFile parsed =
      parseFile(std::move(tokens), module, {ast, diags, classify});

  std::pair<unsigned, unsigned> previous;
  for (auto [decl, range] :
       llvm::zip_equal(module->members, parsed.memberTokens)) {
    size_t offset = respelled.offsets[range.first];
    if (std::exchange(previous, range) != range)
      chunks.push_back(llvm::formatv("{0}, {1}, {2}", files.size(), offset,
                                     respelled.offsets[range.second] - offset));
    addKeys(decl);
  }
  StringRef name = llvm::sys::path::filename(path);
  files.push_back(describeFile(name, respelled.text));
  for (StringRef read : sources.getFilesRead().drop_front(readBefore))
    coreSources.push_back(
        describeFile(read.drop_front(path.size() - name.size()),
                     (*sources.open(read))->text));
}

void Embedder::addModule(StringRef path) {
  if (const SourceFile *file = context.openFile(path, {}))
    modules.push_back(
        describeFile(llvm::sys::path::filename(path), file->text));
}

static void writeTable(llvm::raw_ostream &os, StringRef type, StringRef name,
                       ArrayRef<std::string> rows) {
  os << llvm::formatv("static constexpr std::array<{0}, {1}> {2}Rows{{{{\n",
                      type, rows.size(), name);
  for (const std::string &row : rows)
    os << "    {" << row << "},\n";
  os << "}};\n"
     << llvm::formatv("constinit const std::span<const {0}> {1}({1}Rows);\n\n",
                      type, name);
}

void Embedder::writeTables(llvm::raw_ostream &os) const {
  std::vector<std::string> entries;
  for (auto [name, chunk, nameClass] : index)
    entries.push_back(llvm::formatv("{0}, {1}, {2}", quote(name), chunk,
                                    static_cast<int>(nameClass)));
  writeTable(os, "File", "coreFiles", files);
  writeTable(os, "Chunk", "chunks", chunks);
  writeTable(os, "IndexEntry", "index", entries);
  writeTable(os, "File", "modules", modules);
}

void Embedder::writeSources(llvm::raw_ostream &os) const {
  writeTable(os, "File", "coreSources", coreSources);
}

static void writeFile(StringRef path,
                      llvm::function_ref<void(llvm::raw_ostream &)> writeBody) {
  llvm::ExitOnError("embed-stdlib: ")(
      llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
        os << "// Generated by embed-stdlib.\n\n#include "
              "\"EmbeddedLibrary.h\"\n\n#include <array>\n\n"
              "using namespace std::string_view_literals;\n\n"
              "namespace shader::frontend::embedded {\n\n";
        writeBody(os);
        os << "} // namespace shader::frontend::embedded\n";
        return llvm::Error::success();
      }));
}

int main(int argc, char **argv) {
  if (argc < 3) {
    llvm::errs()
        << "usage: embed-stdlib TABLES SOURCES CORE... --modules MODULE...\n";
    return 1;
  }
  Embedder embedder;
  bool isModule = false;
  for (StringRef argument : llvm::make_range(argv + 3, argv + argc)) {
    if (argument == "--modules")
      isModule = true;
    else if (isModule)
      embedder.addModule(argument);
    else
      embedder.addCoreFile(argument);
  }
  if (embedder.hasErrors())
    return 1;
  writeFile(argv[1], [&](llvm::raw_ostream &os) { embedder.writeTables(os); });
  writeFile(argv[2], [&](llvm::raw_ostream &os) { embedder.writeSources(os); });
  return 0;
}

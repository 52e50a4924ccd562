// Macro definitions, and their expansion by the rules of C.

#ifndef SHADERDIALECT_LIB_FRONTEND_LEX_MACROS_H
#define SHADERDIALECT_LIB_FRONTEND_LEX_MACROS_H

#include "ShaderDialect/Frontend/Lex/Preprocessor.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace shader::frontend {

struct Macro {
  enum class Kind : uint8_t { Object, Function, Line, File };

  Kind kind = Kind::Object;
  /// The last parameter takes all remaining arguments.
  bool isVariadic = false;
  bool isExpanding = false;
  SourceLoc loc;
  llvm::SmallVector<Identifier, 2> parameters;
  std::vector<Token> body;

  std::optional<unsigned> findParameter(const Token &token) const;
};

/// The macros of one file, and what their expansion has cost so far.
class MacroTable {
public:
  explicit MacroTable(const SourceContext &context);

  Macro *lookup(Identifier name) const { return macros.lookup(name); }
  /// The same, for a word of the source that then counts as a use.
  Macro *use(const Token &name) const;
  void define(Identifier name, Macro macro);
  bool undefine(Identifier name) { return macros.erase(name); }

  const SourceContext &context;
  /// The last token read from a file, which `__LINE__` describes.
  SourceLoc currentLoc;
  unsigned depth = 0;
  size_t cost = 0;
  /// A limit was passed: all expanders are at their end.
  bool isAborted = false;

private:
  struct Initial {};
  MacroTable(const SourceContext &context, Initial);
  void predefine(llvm::StringRef name, llvm::StringRef value);

  llvm::DenseMap<Identifier, Macro *> macros;
  /// Outlives `#undef`, which can occur among a macro's own arguments.
  std::deque<Macro> storage;
};

/// Expands the macros in a stream of tokens.
class MacroExpander {
public:
  MacroExpander(MacroTable &table, llvm::function_ref<Token()> source)
      : table(table), source(source) {}
  MacroExpander(const MacroExpander &) = delete;
  MacroExpander &operator=(const MacroExpander &) = delete;
  ~MacroExpander();

  Token next();
  Token nextUnexpanded();

private:
  using Tokens = std::vector<Token>;
  struct Expansion {
    Macro *macro;
    Tokens tokens;
    size_t position = 0;
  };

  bool charge(SourceLoc loc, size_t cost);
  void popExpansion();
  bool readArguments(const Token &name, const Macro &macro,
                     std::vector<Tokens> &arguments);
  Tokens substitute(const Macro &macro, llvm::ArrayRef<Tokens> arguments);
  Tokens instantiate(const Token &name, const Macro &macro);
  Token stringize(llvm::ArrayRef<Token> tokens, SourceLoc loc);
  void paste(Tokens &result, const Token &right);

  MacroTable &table;
  llvm::function_ref<Token()> source;
  llvm::SmallVector<Expansion, 4> expansions;
  std::optional<Token> lookahead;
};

/// Expands `tokens` on their own.
std::vector<Token> expandAll(llvm::ArrayRef<Token> tokens, MacroTable &table);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_LEX_MACROS_H

// The parser's view of its tokens: lookahead, errors and recovery.
//
// The parser never backtracks. After an error the cursor shows the end of the
// file, which ends every loop and unwinds the descent without further messages,
// until a list of statements or declarations calls `recover`.

#ifndef SHADERDIALECT_LIB_FRONTEND_PARSE_TOKENCURSOR_H
#define SHADERDIALECT_LIB_FRONTEND_PARSE_TOKENCURSOR_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Lex/Keywords.h"
#include "ShaderDialect/Frontend/Lex/Preprocessor.h"

namespace shader::frontend {

/// A file's tokens, with its brackets matched.
class TokenBuffer {
public:
  explicit TokenBuffer(PreprocessedFile file);

  /// The EndOfFile token for any index past the end.
  const Token &operator[](unsigned index) const {
    return file.tokens[std::min<size_t>(index, file.tokens.size() - 1)];
  }
  /// The index after the token at `index`, and after its group if it opens one.
  unsigned skip(unsigned index) const {
    return index < groupEnds.size() ? groupEnds[index] + 1 : index;
  }
  unsigned size() const { return file.tokens.size(); }
  unsigned getLanguageVersion() const { return file.languageVersion; }
  bool hasUnscopedEnums() const { return file.hasUnscopedEnums; }

private:
  PreprocessedFile file;
  /// Each opening bracket's partner; any other token's own index.
  std::vector<uint32_t> groupEnds;
};

/// Where a function's body starts.
struct DeferredBody {
  const TokenBuffer *tokens;
  unsigned position;
};

class TokenCursor {
public:
  TokenCursor(const TokenBuffer &tokens, unsigned position,
              DiagnosticEngine &diags)
      : tokens(tokens), diags(diags), token(tokens[position]),
        position(position) {}

  /// Whether any syntax error has lost code.
  bool hadError() const { return hasFailedBefore; }
  bool expect(TokenKind kind);

protected:
  /// Counts one level of nesting while alive, and more with `deepen`.
  class NestingScope {
  public:
    explicit NestingScope(TokenCursor &cursor)
        : cursor(cursor), outer(cursor.depth) {
      deepen();
    }
    NestingScope(const NestingScope &) = delete;
    NestingScope &operator=(const NestingScope &) = delete;
    ~NestingScope() { cursor.depth = outer; }
    void deepen();

  private:
    TokenCursor &cursor;
    unsigned outer;
  };

  const Token &peek(unsigned ahead = 1) const {
    return tokens[position + ahead];
  }
  Keyword getKeyword() const { return token.text.getKeyword(); }
  Token consume();
  bool consumeIf(TokenKind kind);
  bool consumeIf(Keyword keyword);
  /// Consumes a word that is special in one place only.
  bool consumeIf(llvm::StringRef word);
  /// Consumes the token, and its whole group if it opens one.
  void consumeGroup();
  /// Consumes a name; on failure the result has no text.
  Token expectName();
  void expectSemicolon();
  /// Consumes one `>`, even out of `>>` or `>=`.
  void expectCloseAngle();
  /// Whether a list that ends with `closer` has more to read.
  bool isBefore(TokenKind closer) const {
    return !token.is(closer) && !token.is(TokenKind::EndOfFile);
  }

  /// Reports at the current token and stops reading.
  template <typename... Args>
  void fail(const DiagnosticKind &kind, const Args &...args) {
    if (!isFailing)
      diags.report(token.loc, kind, args...);
    stop();
  }
  void failExpected(llvm::StringRef what);
  void stop();
  std::string describeToken() const;
  /// After a failure, marks the statement or declaration that began at `start`
  /// as broken, and resumes behind it. Does nothing otherwise.
  void recover(unsigned start);

  const TokenBuffer &tokens;
  DiagnosticEngine &diags;
  Token token;
  unsigned position;
  bool isFailing = false;

private:
  void seek(unsigned index);
  unsigned findResumption(unsigned start) const;
  void markBroken(unsigned start, unsigned end);

  unsigned depth = 0;
  bool hasFailedBefore = false;
  /// A limit was passed, and nothing more is read.
  bool isAborted = false;
  /// Once nothing more is read: where the tokens marked as broken begin.
  std::optional<unsigned> brokenTail;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_PARSE_TOKENCURSOR_H

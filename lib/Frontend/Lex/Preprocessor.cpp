// Reads a file and its includes, executing directives and skipping the branches
// of conditionals that are not taken.

#include "ShaderDialect/Frontend/Lex/Preprocessor.h"

#include "Directive.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Diagnostics/Lex.h"
#include "ShaderDialect/Frontend/Diagnostics/Preprocessor.h"
#include "ShaderDialect/Frontend/Lex/Lexer.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace shader;
using namespace shader::frontend;
using llvm::StringRef;

namespace {
struct Conditional {
  Token opener;
  /// The current branch is being compiled.
  bool isActive;
  /// No later branch may be: one was taken, or the whole is being skipped.
  bool isSettled;
  bool sawElse = false;
};

struct OpenFile {
  const SourceFile *source;
  Lexer lexer;
  Token next;
  std::vector<Conditional> conditionals;
  unsigned tokenCount = 0;
  /// The macro of an `#ifndef` that begins the file, until that has another
  /// branch.
  Identifier guard;
};

class Preprocessor {
public:
  explicit Preprocessor(const SourceContext &context)
      : context(context), diags(context.diags), macros(context),
        warnings(context) {}

  PreprocessedFile run(const SourceFile &file);

private:
  void enter(const SourceFile &file);
  void leave();
  Token advance();
  Token nextFromFiles();
  bool isSkipping() const;
  void reportInvalid(const Token &token);

  void readDirective();
  bool executeConditional(Directive &directive);
  void trackGuard(const Directive &directive);
  bool isAlreadyIncluded(StringRef path) const;
  bool testCondition(Directive &directive);
  void executeInclude(Directive &directive);
  void executeDefine(Directive &directive) { defineMacro(directive, macros); }
  void executeUndef(Directive &directive);
  void executeMessage(Directive &directive);
  void executeLine(Directive &directive);
  void executePragma(Directive &directive);
  void executeLanguage(Directive &directive);
  void importGLSL(SourceLoc loc);
  void executeOther(Directive &directive);

  const SourceContext &context;
  DiagnosticEngine &diags;
  MacroTable macros;
  WarningPragmaStack warnings;
  std::vector<OpenFile> files;
  llvm::StringSet<> pragmaOnceFiles;
  /// For a file that lies wholly within one `#ifndef`, its macro.
  llvm::StringMap<Identifier> guards;
  unsigned includeCount = 0;
  /// The tokens read from all files, skipped or not.
  unsigned tokenCount = 0;
  PreprocessedFile result;
};
} // namespace

void Preprocessor::enter(const SourceFile &file) {
  Lexer lexer(file.text, file.start, context.identifiers);
  Token first = lexer.lex();
  files.push_back({&file, lexer, first, {}});
  warnings.resumeAt(file.start);
}

void Preprocessor::leave() {
  if (!files.back().conditionals.empty()) {
    const Token &opener = files.back().conditionals.back().opener;
    diags.report(opener.loc, diag::unterminatedConditional, opener.text);
    result.isComplete = false;
  }
  files.pop_back();
  if (!files.empty())
    warnings.resumeAt(files.back().next.loc);
}

bool Preprocessor::isSkipping() const {
  const std::vector<Conditional> &conditionals = files.back().conditionals;
  return !conditionals.empty() && !conditionals.back().isActive;
}

/// Returns the next token of the current file, and reads the one after it.
Token Preprocessor::advance() {
  OpenFile &file = files.back();
  ++file.tokenCount;
  if (++tokenCount == limits::fileTokens) {
    diags.report(file.next.loc, diag::tooManyTokens, limits::fileTokens);
    macros.isAborted = true;
  }
  return std::exchange(file.next, file.lexer.lex());
}

Token Preprocessor::nextFromFiles() {
  while (!files.empty() && !macros.isAborted) {
    Token token = advance();
    if (token.is(TokenKind::EndOfFile)) {
      leave();
    } else if (token.is(TokenKind::Hash) && token.startsLine) {
      readDirective();
    } else if (!isSkipping()) {
      macros.currentLoc = token.loc;
      return token;
    }
  }
  return {};
}

void Preprocessor::readDirective() {
  OpenFile &file = files.back();
  if (file.next.startsLine)
    return;
  SourceLoc end = file.lexer.getLoc();
  Token name = advance();
  std::vector<Token> tokens;
  while (!file.next.startsLine) {
    end = file.lexer.getLoc();
    tokens.push_back(advance());
  }
  macros.currentLoc = name.loc;
  Directive directive(name, std::move(tokens), end, diags);
  trackGuard(directive);
  if (executeConditional(directive) || isSkipping())
    return;

  using Handler = void (Preprocessor::*)(Directive &);
  Handler handler =
      llvm::StringSwitch<Handler>(name.text.str())
          .Case("include", &Preprocessor::executeInclude)
          .Case("define", &Preprocessor::executeDefine)
          .Case("undef", &Preprocessor::executeUndef)
          .Cases({"error", "warning"}, &Preprocessor::executeMessage)
          .Case("line", &Preprocessor::executeLine)
          .Case("pragma", &Preprocessor::executePragma)
          .Cases({"language", "lang"}, &Preprocessor::executeLanguage)
          .Default(&Preprocessor::executeOther);
  (this->*handler)(directive);
}

/// Recognizes include guards, so that a header is only lexed once.
void Preprocessor::trackGuard(const Directive &directive) {
  OpenFile &file = files.back();
  StringRef name = directive.name.text.str();
  constexpr unsigned guardTokens = 3; // `#`, `ifndef` and the macro.
  if (name == "ifndef" && file.tokenCount == guardTokens)
    file.guard = directive.peek().text;
  if (!file.guard || file.conditionals.size() != 1)
    return;
  if (name == "endif" && file.next.is(TokenKind::EndOfFile))
    guards[context.sources.getIdentity(file.source->path)] = file.guard;
  else if (name == "endif" || name == "else" || name == "elif")
    file.guard = {};
}

bool Preprocessor::isAlreadyIncluded(StringRef path) const {
  std::string identity = context.sources.getIdentity(path);
  Identifier guard = guards.lookup(identity);
  return pragmaOnceFiles.contains(identity) || (guard && macros.lookup(guard));
}

bool Preprocessor::testCondition(Directive &directive) {
  StringRef name = directive.name.text.str();
  if (name == "if" || name == "elif")
    return evaluateCondition(directive, macros);
  bool holds = name == "else";
  if (!holds)
    if (std::optional<Token> macro = directive.expect(TokenKind::Identifier))
      holds = (macros.use(*macro) != nullptr) == (name == "ifdef");
  directive.expectEnd();
  return holds;
}

/// Returns false for any other kind of directive.
bool Preprocessor::executeConditional(Directive &directive) {
  std::vector<Conditional> &conditionals = files.back().conditionals;
  StringRef name = directive.name.text.str();
  if (name == "if" || name == "ifdef" || name == "ifndef") {
    bool isActive = !isSkipping() && testCondition(directive);
    conditionals.push_back(
        {directive.name, isActive, isActive || isSkipping()});
    return true;
  }
  if (name != "elif" && name != "else" && name != "endif")
    return false;

  if (conditionals.empty()) {
    diags.report(directive.name.loc, diag::directiveWithoutIf, name);
  } else if (name == "endif") {
    conditionals.pop_back();
    if (!isSkipping())
      directive.expectEnd();
  } else {
    Conditional &conditional = conditionals.back();
    if (conditional.sawElse)
      diags.report(directive.name.loc, diag::directiveAfterElse, name);
    conditional.sawElse |= name == "else";
    conditional.isActive = !conditional.isSettled && testCondition(directive);
    conditional.isSettled |= conditional.isActive;
  }
  return true;
}

/// Takes the path literally: a backslash in it separates folders.
static std::optional<std::string> readIncludePath(Directive &directive) {
  if (directive.peek().is(TokenKind::String)) {
    StringRef quoted = directive.consume().text.str();
    directive.expectEnd();
    return quoted.drop_front().drop_back().str();
  }
  if (directive.consumeIf(TokenKind::Less)) {
    std::string text = directive.spellRest();
    if (text.ends_with('>'))
      return text.substr(0, text.size() - 1);
  }
  directive.reportExpected("\"FILE\" or <FILE>");
  return std::nullopt;
}

void Preprocessor::executeInclude(Directive &directive) {
  if (directive.peek().is(TokenKind::Identifier))
    directive.expand(macros);
  SourceLoc loc = directive.peek().loc;
  std::optional<std::string> name = readIncludePath(directive);
  std::optional<std::string> path =
      name ? context.findFile(*name, directive.name.loc) : std::nullopt;
  if (!path) {
    if (name)
      diags.report(loc, diag::includeNotFound, *name);
    result.isComplete = false;
    return;
  }
  if (isAlreadyIncluded(*path))
    return;

  if (files.size() > limits::includeDepth) {
    diags.report(loc, diag::includeTooDeep, limits::includeDepth, *name);
  } else if (++includeCount > limits::includes) {
    diags.report(loc, diag::tooManyIncludes, limits::includes);
  } else if (const SourceFile *file = context.openFile(*path, loc)) {
    enter(*file);
    return;
  }
  macros.isAborted = true;
}

void Preprocessor::executeUndef(Directive &directive) {
  std::optional<Token> name = directive.expect(TokenKind::Identifier);
  if (name && !macros.undefine(name->text))
    diags.report(name->loc, diag::macroNotDefined, name->text);
  directive.expectEnd();
}

void Preprocessor::executeMessage(Directive &directive) {
  if (directive.name.text.str() == "error")
    diags.report(directive.name.loc, diag::userError, directive.spellRest());
  else
    diags.report(directive.name.loc, diag::userWarning, directive.spellRest());
}

void Preprocessor::executeLine(Directive &directive) {
  SourceManager &sources = context.sources;
  if (directive.atEnd() || directive.peek().text.str() == "default") {
    sources.addLineDirective(directive.end, files.back().source->path,
                             sources.getPhysicalLine(directive.end) + 1);
    return;
  }
  directive.expand(macros);
  std::optional<Token> line = directive.expect(TokenKind::Number);
  if (!line)
    return;
  std::string path(sources.getPresumedLoc(directive.name.loc).path);
  if (directive.peek().is(TokenKind::String)) {
    // Tools write Windows paths here both with and without escapes.
    DiagnosticEngine::MuteScope mute(diags);
    Token quoted = directive.consume();
    path = readString(quoted, diags);
    if (mute.hadError())
      path = quoted.text.str().drop_front().drop_back();
  } else if (directive.peek().is(TokenKind::Number)) {
    path = directive.consume().text.str();
  }
  directive.expectEnd();
  sources.addLineDirective(directive.end, path,
                           readNumber(*line, diags).integer);
}

void Preprocessor::executePragma(Directive &directive) {
  Token name = directive.consume();
  if (name.text.str() == "once") {
    pragmaOnceFiles.insert(
        context.sources.getIdentity(files.back().source->path));
  } else if (name.text.str() == "warning") {
    directive.expand(macros);
    warnings.execute(directive);
  } else {
    diags.report(name.loc, diag::unknownPragma, name.getSpelling());
  }
}

unsigned shader::frontend::getLanguageVersion(std::string_view name) {
  return llvm::StringSwitch<unsigned>(name)
      .Cases({"2018", "legacy", "default"}, 2018)
      .Case("2025", 2025)
      .Cases({"2026", "latest"}, 2026)
      .Default(0);
}

void Preprocessor::executeLanguage(Directive &directive) {
  if (directive.peek().text.str().equals_insensitive("slang"))
    directive.consume();
  Token version = directive.consume();
  result.languageVersion = getLanguageVersion(version.text.str());
  if (result.languageVersion == 0)
    diags.report(version.loc, diag::unknownLanguage, version.getSpelling());
  else
    directive.expectEnd();
}

void Preprocessor::importGLSL(SourceLoc loc) {
  std::vector<Token> import;
  Lexer("import glsl;", loc, context.identifiers).lexAll(import);
  for (Token &token : import)
    token.loc = loc;
  llvm::append_range(result.tokens, import);
}

void Preprocessor::executeOther(Directive &directive) {
  StringRef name = directive.name.getSpelling();
  // GLSL's `#version` stands for its names. Its extensions need no asking for.
  if (name == "version")
    importGLSL(directive.name.loc);
  else if (name != "extension")
    diags.report(directive.name.loc, diag::unknownDirective, name);
}

void Preprocessor::reportInvalid(const Token &token) {
  StringRef text = token.text.str();
  if (text == "/*") {
    diags.report(token.loc, diag::unterminatedComment);
    result.isComplete = false;
  } else if (StringRef("\"'R").contains(text.front())) {
    diags.report(token.loc, diag::unterminatedLiteral);
  } else {
    // A stray character of several bytes is valid UTF-8.
    bool isPrintable = text.size() > 1 || llvm::isPrint(text.front());
    diags.report(token.loc, diag::strayCharacter,
                 isPrintable ? text.str() : "\\x" + llvm::toHex(text));
  }
  // The parser stumbles over it without a second message.
  diags.markBroken(token.loc);
}

PreprocessedFile Preprocessor::run(const SourceFile &file) {
  if (file.isBuiltin) {
    // A macro such as `-DT=half` would rename what the library declares.
    for (const MacroDefinition &definition : context.options.defines)
      macros.undefine(context.identifiers.get(definition.name));
  } else {
    result.languageVersion = context.options.languageVersion;
    result.hasUnscopedEnums = context.options.hasUnscopedEnums;
    if (context.options.importsGLSL)
      importGLSL(file.start);
  }
  enter(file);
  auto source = [this] { return nextFromFiles(); };
  MacroExpander expander(macros, source);
  for (Token token = expander.next(); !token.is(TokenKind::EndOfFile);
       token = expander.next()) {
    if (result.tokens.size() == limits::fileTokens) {
      diags.report(token.loc, diag::tooManyTokens, limits::fileTokens);
      macros.isAborted = true;
      continue;
    }
    if (token.is(TokenKind::Invalid))
      reportInvalid(token);
    result.tokens.push_back(token);
  }
  result.tokens.push_back({.loc = file.start + file.text.size()});
  result.isComplete &= !macros.isAborted;
  return std::move(result);
}

PreprocessedFile shader::frontend::preprocess(const SourceFile &file,
                                              const SourceContext &context) {
  return Preprocessor(context).run(file);
}

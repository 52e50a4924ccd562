// Formats and filters diagnostics, and hands them to a consumer.
//
// The table of diagnostics is the folder Frontend/Diagnostics, one header per
// topic. A row is a constant, and only the sources that report it include it:
//
//   inline constexpr Error undefinedName{30015, "undefined name '{0}'"};
//   diags.report(loc, diag::undefinedName, name);

#ifndef SHADERDIALECT_FRONTEND_BASIC_DIAGNOSTICS_H
#define SHADERDIALECT_FRONTEND_BASIC_DIAGNOSTICS_H

#include "ShaderDialect/Frontend/Basic/SourceManager.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <string>

namespace shader::frontend {

enum class Severity : uint8_t { Note, Warning, Error };

/// A row of the table. `{0}` to `{9}` in the text stand for arguments.
struct DiagnosticKind {
  Severity severity;
  /// What `-warnings-disable` takes; slangc's number where it has the same
  /// diagnostic. Zero for none.
  unsigned code;
  const char *text;
};

namespace diag {
struct Error : DiagnosticKind {
  constexpr Error(unsigned code, const char *text)
      : DiagnosticKind{Severity::Error, code, text} {}
};
struct Warning : DiagnosticKind {
  constexpr Warning(unsigned code, const char *text)
      : DiagnosticKind{Severity::Warning, code, text} {}
};
/// Belongs to the error or warning reported last, and is dropped with it.
struct Note : DiagnosticKind {
  constexpr Note(const char *text) : DiagnosticKind{Severity::Note, 0, text} {}
};
} // namespace diag

enum class WarningAction : uint8_t { Default, Disable, Once, Error };
/// What `#pragma warning` has said about each code.
using WarningPragmas = std::map<unsigned, WarningAction>;

struct Diagnostic {
  Severity severity;
  /// Such as "W30081"; empty for none.
  std::string code;
  std::string message;
  /// The token that it is about, whose extent `getTokenRange` gives. Nowhere if
  /// `position` lies in no source that this compilation has read.
  SourceLoc loc;
  PresumedLoc position;
};

class DiagnosticConsumer {
public:
  virtual ~DiagnosticConsumer() = default;
  /// A note follows the error or the warning that it belongs to.
  virtual void handle(const Diagnostic &diagnostic,
                      const SourceManager &sources) = 0;
};

class DiagnosticEngine {
public:
  DiagnosticEngine(const SourceManager &sources, DiagnosticConsumer &consumer)
      : sources(sources), consumer(consumer) {}

  /// Reports `kind`. An argument is anything that a raw_ostream can print.
  template <typename... Args>
  void report(SourceLoc loc, const DiagnosticKind &kind, const Args &...args) {
    if (!swallow(kind.severity))
      reportWithArguments(loc, kind, {toString(args)...});
  }
  /// Reports a finished message, such as one from a pass. The position need not
  /// lie in a source that this compilation has read. A note that `standsAlone`
  /// is shown whatever became of the diagnostic before it.
  void reportMessage(const PresumedLoc &position, Severity severity,
                     unsigned code, llvm::StringRef message, bool standsAlone);

  unsigned getErrorCount() const { return errorCount; }
  bool hasErrors() const { return errorCount != 0; }
  /// Forgets what has been reported, so that it may be said again.
  void reset() {
    errorCount = 0;
    shown.clear();
  }

  // Checking goes on after a syntax error, and must not report what follows
  // from it.

  /// Drops all further diagnostics at `token`, which is part of broken code.
  void markBroken(SourceLoc token) { brokenTokens.insert(token.getOffset()); }
  /// Records that broken code may have been meant to declare `name`.
  void markLost(llvm::StringRef name) { lostNames.insert(name); }
  /// The same for any name, when some code could not be read at all.
  void markAllLost() { isAllLost = true; }
  /// Whether an error may have cost a declaration called `name`.
  bool mayBeLost(llvm::StringRef name) const {
    return isAllLost || lostNames.contains(name);
  }

  void disableWarning(unsigned code) { disabled.insert(code); }
  void treatWarningAsError(unsigned code) { promoted.insert(code); }
  void treatAllWarningsAsErrors() { promoteAll = true; }
  /// Applies `pragmas` from `loc` to the next such call or the file's end.
  void setWarningPragmas(SourceLoc loc, WarningPragmas pragmas);

  /// While alive, discards diagnostics so that something can be tried. With
  /// `mute` false it lifts enclosing scopes instead, for work whose result is
  /// kept, such as checking a declaration on demand.
  class MuteScope {
  public:
    explicit MuteScope(DiagnosticEngine &engine, bool mute = true);
    MuteScope(const MuteScope &) = delete;
    MuteScope &operator=(const MuteScope &) = delete;
    ~MuteScope();
    /// Whether this scope has discarded an error.
    bool hadError() const { return sawError; }

  private:
    friend class DiagnosticEngine;
    DiagnosticEngine &engine;
    MuteScope *enclosing;
    bool sawError = false;
  };

private:
  template <typename T>
  static std::string toString(const T &value) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    stream << value;
    return text;
  }

  bool swallow(Severity severity);
  void reportWithArguments(SourceLoc loc, const DiagnosticKind &kind,
                           llvm::ArrayRef<std::string> arguments);
  void emit(SourceLoc loc, const PresumedLoc &position, Severity severity,
            unsigned code, llvm::StringRef message);
  WarningAction getAction(SourceLoc loc, unsigned code) const;
  bool admit(SourceLoc loc, const PresumedLoc &position, Severity &severity,
             unsigned code, llvm::StringRef message);

  const SourceManager &sources;
  DiagnosticConsumer &consumer;
  MuteScope *muteScope = nullptr;
  unsigned errorCount = 0;
  bool lastWasShown = true;
  bool promoteAll = false;
  llvm::DenseSet<uint64_t> disabled, promoted, shownOnce;
  std::map<SourceLoc, WarningPragmas> pragmaRegions;
  /// Location and text of everything shown, so that nothing is said twice.
  llvm::StringSet<> shown;
  llvm::DenseSet<uint32_t> brokenTokens;
  llvm::StringSet<> lostNames;
  bool isAllLost = false;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_BASIC_DIAGNOSTICS_H

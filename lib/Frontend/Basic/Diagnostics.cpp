// Decides which diagnostics are shown.

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace shader::frontend;
using llvm::StringRef;

DiagnosticEngine::MuteScope::MuteScope(DiagnosticEngine &engine, bool mute)
    : engine(engine), enclosing(engine.muteScope) {
  engine.muteScope = mute ? this : nullptr;
}

DiagnosticEngine::MuteScope::~MuteScope() { engine.muteScope = enclosing; }

bool DiagnosticEngine::swallow(Severity severity) {
  if (muteScope && severity == Severity::Error)
    muteScope->sawError = true;
  return muteScope != nullptr;
}

void DiagnosticEngine::reportWithArguments(
    SourceLoc loc, const DiagnosticKind &kind,
    llvm::ArrayRef<std::string> arguments) {
  std::string message;
  for (const char *c = kind.text; *c; ++c) {
    if (c[0] == '{' && llvm::isDigit(c[1]) && c[2] == '}') {
      message += arguments[c[1] - '0'];
      c += 2;
    } else {
      message += *c;
    }
  }
  emit(loc, sources.getPresumedLoc(loc), kind.severity, kind.code, message);
}

void DiagnosticEngine::reportMessage(const PresumedLoc &position,
                                     Severity severity, unsigned code,
                                     StringRef message, bool standsAlone) {
  lastWasShown |= standsAlone;
  emit(sources.find(position), position, severity, code, message);
}

void DiagnosticEngine::setWarningPragmas(SourceLoc loc,
                                         WarningPragmas pragmas) {
  pragmaRegions[loc] = std::move(pragmas);
}

WarningAction DiagnosticEngine::getAction(SourceLoc loc, unsigned code) const {
  auto after = pragmaRegions.upper_bound(loc);
  if (after != pragmaRegions.begin()) {
    const auto &[start, pragmas] = *std::prev(after);
    auto found = pragmas.find(code);
    if (start >= sources.getFile(loc).start && found != pragmas.end() &&
        found->second != WarningAction::Default)
      return found->second;
  }
  if (disabled.contains(code))
    return WarningAction::Disable;
  return promoteAll || promoted.contains(code) ? WarningAction::Error
                                               : WarningAction::Default;
}

/// Applies the warning options and the error limit to an error or a warning.
bool DiagnosticEngine::admit(SourceLoc loc, const PresumedLoc &position,
                             Severity &severity, unsigned code,
                             StringRef message) {
  if (loc && brokenTokens.contains(loc.getOffset()))
    return false;
  if (severity == Severity::Warning) {
    WarningAction action = getAction(loc, code);
    if (action == WarningAction::Disable ||
        (action == WarningAction::Once && !shownOnce.insert(code).second) ||
        (loc && sources.getFile(loc).isBuiltin))
      return false;
    if (action == WarningAction::Error)
      severity = Severity::Error;
  }
  std::string key = (position.path + ":" + llvm::Twine(position.line) + ":" +
                     llvm::Twine(position.column) + message)
                        .str();
  if (errorCount > limits::errors || !shown.insert(key).second)
    return false;
  if (severity == Severity::Error && ++errorCount > limits::errors) {
    consumer.handle({.severity = Severity::Error,
                     .message = "too many errors; the rest are not shown"},
                    sources);
    return false;
  }
  return true;
}

void DiagnosticEngine::emit(SourceLoc loc, const PresumedLoc &position,
                            Severity severity, unsigned code,
                            StringRef message) {
  char prefix = severity == Severity::Warning ? 'W' : 'E';
  if (severity != Severity::Note)
    lastWasShown = admit(loc, position, severity, code, message);
  if (lastWasShown)
    consumer.handle({severity, code ? prefix + std::to_string(code) : "",
                     message.str(), loc, position},
                    sources);
}

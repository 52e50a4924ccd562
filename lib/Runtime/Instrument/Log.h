// The storage buffer through which added code reports to the host.

#ifndef SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LOG_H
#define SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LOG_H

#include "../SPIRV/Editor.h"

namespace shader::runtime {

/// The words at the start of the log. Those of `printf` follow.
enum LogWord : uint32_t {
  LogNumPrinted,
  LogOverflowed,
  /// Takes the words that do not fit.
  LogWaste,
  LogLoopWasCut,
  /// A trip count that no compiler can see.
  LogProbeLength,
  LogHeaderSize
};

/// The size of the log, in words.
inline constexpr uint32_t logSize = 1 << 22;

/// The log, as one module sees it.
class LogVariable {
public:
  /// Declares the log at `binding` of set 0.
  LogVariable(Editor &editor, uint32_t binding);

  /// Emits a pointer to the word whose index is the value `index`.
  uint32_t emitPointer(uint32_t index);
  uint32_t emitPointer(LogWord word) {
    return emitPointer(editor.getWord(word));
  }

private:
  Editor &editor;
  uint32_t variable;
  uint32_t pointerType;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LOG_H

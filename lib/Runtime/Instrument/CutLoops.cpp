// Lavapipe gives each subgroup one budget of 65,535 iterations for all its
// loops. Once that is spent, every loop ends after one iteration. So a thread
// that can still finish a short loop as its last act has had no loop cut.

#include "Lavapipe.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

static void beginFunction(Editor &editor, uint32_t function, uint32_t label) {
  uint32_t none = editor.getType(Op::OpTypeVoid);
  editor.emitValue(Op::OpFunction, none,
                   {0, editor.getType(Op::OpTypeFunction, none)}, function);
  editor.emit(Op::OpLabel, label);
}

static void endFunction(Editor &editor) {
  editor.emit(Op::OpReturn);
  editor.emit(Op::OpFunctionEnd);
}

static void emitCall(Editor &editor, uint32_t function) {
  editor.emitValue(Op::OpFunctionCall, editor.getType(Op::OpTypeVoid),
                   function);
}

/// count = 0; do ++count; while (count < length); if (count != length) report;
static void emitProbe(Editor &editor, LogVariable &log, uint32_t function) {
  uint32_t word = editor.getWordType();
  uint32_t boolean = editor.getBoolType();
  uint32_t start = editor.makeId();
  uint32_t loop = editor.makeId();
  uint32_t after = editor.makeId();
  uint32_t report = editor.makeId();
  uint32_t end = editor.makeId();
  uint32_t next = editor.makeId();

  beginFunction(editor, function, start);
  uint32_t length =
      editor.emitValue(Op::OpLoad, word, log.emitPointer(LogProbeLength));
  editor.emit(Op::OpBranch, loop);

  editor.emit(Op::OpLabel, loop);
  uint32_t count =
      editor.emitValue(Op::OpPhi, word, {editor.getWord(0), start, next, loop});
  editor.emitValue(Op::OpIAdd, word, {count, editor.getWord(1)}, next);
  uint32_t goesOn = editor.emitValue(Op::OpULessThan, boolean, {next, length});
  editor.emit(Op::OpLoopMerge, {after, loop, 0});
  editor.emit(Op::OpBranchConditional, {goesOn, loop, after});

  // The driver's optimizer knows that `goesOn` is false here, but not this.
  editor.emit(Op::OpLabel, after);
  uint32_t wasCut = editor.emitValue(Op::OpINotEqual, boolean, {next, length});
  editor.emit(Op::OpSelectionMerge, {end, 0});
  editor.emit(Op::OpBranchConditional, {wasCut, report, end});

  editor.emit(Op::OpLabel, report);
  editor.emit(Op::OpStore, {log.emitPointer(LogLoopWasCut), editor.getWord(1)});
  editor.emit(Op::OpBranch, end);

  editor.emit(Op::OpLabel, end);
  endFunction(editor);
}

void shader::runtime::detectCutLoops(Editor &editor, LogVariable &log,
                                     uint32_t entry) {
  uint32_t probe = editor.makeId();
  editor.rewrite([&](const Instruction &instruction) {
    if (instruction.opcode == Op::OpKill ||
        instruction.opcode == Op::OpTerminateInvocation ||
        instruction.opcode == Op::OpDemoteToHelperInvocation)
      emitCall(editor, probe);
    return false;
  });
  emitProbe(editor, log, probe);

  // A probe at each return would spend the budget of the loops around it.
  uint32_t wrapper = editor.makeId();
  beginFunction(editor, wrapper, editor.makeId());
  emitCall(editor, entry);
  emitCall(editor, probe);
  endFunction(editor);
  for (auto &[opcode, operands] : editor.preamble) {
    size_t place = opcode == Op::OpEntryPoint ? 1 : 0;
    if ((opcode == Op::OpEntryPoint || opcode == Op::OpExecutionMode ||
         opcode == Op::OpExecutionModeId) &&
        operands[place] == entry)
      operands[place] = wrapper;
  }
}

// Without AVX-512, lavapipe rounds a `double` as if it were a `float`: `trunc`
// and `round` leave anything above 2^24 alone, and `round` breaks ties toward
// zero. Its remainders use that `trunc`, and so does `double(int(x))`.

#include "Lavapipe.h"

#include "llvm/ADT/bit.h"

#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

namespace {

/// Emits arithmetic on one type: a `double`, or a vector of them.
class DoubleMath {
public:
  DoubleMath(Editor &editor, uint32_t type);

  bool isDouble() const { return scalarType != 0; }
  uint32_t emitTrunc(uint32_t x);
  uint32_t emitRound(uint32_t x);
  uint32_t emitRemainder(uint32_t x, uint32_t y);

private:
  uint32_t getConstant(double value);
  uint32_t emit(Op opcode, ArrayRef<uint32_t> operands) {
    return editor.emitValue(opcode, type, operands);
  }
  uint32_t emitTest(Op opcode, uint32_t left, uint32_t right);
  uint32_t emitFloor(uint32_t x) {
    return emit(Op::OpExtInst,
                {editor.getImport("GLSL.std.450"), GLSLstd450Floor, x});
  }

  Editor &editor;
  uint32_t type;
  uint32_t scalarType = 0;
  uint32_t count = 1;
};

} // namespace

DoubleMath::DoubleMath(Editor &editor, uint32_t type)
    : editor(editor), type(type) {
  const Instruction *declaration = &editor.getDeclaration(type);
  if (declaration->opcode == Op::OpTypeVector) {
    count = declaration->operands[2];
    declaration = &editor.getDeclaration(declaration->operands[1]);
  }
  if (declaration->opcode == Op::OpTypeFloat && declaration->operands[1] == 64)
    scalarType = declaration->operands[0];
}

uint32_t DoubleMath::getConstant(double value) {
  uint32_t scalar = editor.addGlobal(Op::OpConstant, scalarType,
                                     bit_cast<std::array<uint32_t, 2>>(value));
  return count == 1 ? scalar
                    : editor.addGlobal(Op::OpConstantComposite, type,
                                       SmallVector<uint32_t>(count, scalar));
}

uint32_t DoubleMath::emitTest(Op opcode, uint32_t left, uint32_t right) {
  uint32_t result = editor.getBoolType();
  if (count != 1)
    result = editor.getType(Op::OpTypeVector, {result, count});
  return editor.emitValue(opcode, result, {left, right});
}

uint32_t DoubleMath::emitTrunc(uint32_t x) {
  uint32_t ceiling = emit(Op::OpFNegate, emitFloor(emit(Op::OpFNegate, x)));
  return emit(Op::OpSelect, {emitTest(Op::OpFOrdLessThan, x, getConstant(0)),
                             ceiling, emitFloor(x)});
}

uint32_t DoubleMath::emitRound(uint32_t x) {
  uint32_t half = getConstant(0.5);
  uint32_t low = emitFloor(x);
  uint32_t fraction = emit(Op::OpFSub, {x, low});
  uint32_t halved = emit(Op::OpFMul, {low, half});
  uint32_t isOdd = emitTest(Op::OpFOrdLessThan, emitFloor(halved), halved);
  uint32_t goesUp =
      emitTest(Op::OpLogicalOr, emitTest(Op::OpFOrdGreaterThan, fraction, half),
               emitTest(Op::OpLogicalAnd,
                        emitTest(Op::OpFOrdEqual, fraction, half), isOdd));
  return emit(Op::OpSelect,
              {goesUp, emit(Op::OpFAdd, {low, getConstant(1)}), low});
}

uint32_t DoubleMath::emitRemainder(uint32_t x, uint32_t y) {
  uint32_t quotient = emitTrunc(emit(Op::OpFDiv, {x, y}));
  return emit(Op::OpFSub, {x, emit(Op::OpFMul, {y, quotient})});
}

void shader::runtime::mendDoubleRounding(Editor &editor) {
  uint32_t library = editor.findImport("GLSL.std.450");
  editor.rewrite([&](const Instruction &instruction) {
    const auto &[opcode, operands] = instruction;
    bool converts = opcode == Op::OpConvertFToS || opcode == Op::OpConvertFToU;
    uint32_t function = opcode == Op::OpExtInst && operands[2] == library
                            ? operands[3]
                            : uint32_t{GLSLstd450Bad};
    bool rounds =
        function == GLSLstd450Round || function == GLSLstd450RoundEven;
    if (!converts && !rounds && function != GLSLstd450Trunc &&
        opcode != Op::OpFRem)
      return false;
    DoubleMath math(editor, editor.getTypeOf(operands.back()));
    if (!math.isDouble())
      return false;
    uint32_t value = opcode == Op::OpFRem
                         ? math.emitRemainder(operands[2], operands[3])
                     : rounds ? math.emitRound(operands.back())
                              : math.emitTrunc(operands.back());
    editor.emitValue(converts ? opcode : Op::OpCopyObject, operands[0], value,
                     operands[1]);
    return true;
  });
}

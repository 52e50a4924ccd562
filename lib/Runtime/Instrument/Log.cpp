// Declares the log in a module.

#include "Log.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Decoration;
using spv::Op;

LogVariable::LogVariable(Editor &editor, uint32_t binding) : editor(editor) {
  constexpr uint32_t storage = to_underlying(spv::StorageClass::StorageBuffer);
  uint32_t word = editor.getWordType();
  uint32_t array = editor.addType(Op::OpTypeRuntimeArray, word);
  uint32_t block = editor.addType(Op::OpTypeStruct, array);
  pointerType = editor.addType(Op::OpTypePointer, {storage, word});
  variable = editor.addGlobal(
      Op::OpVariable, editor.addType(Op::OpTypePointer, {storage, block}),
      storage);
  append_values(
      editor.preamble,
      Instruction{Op::OpDecorate,
                  {array, to_underlying(Decoration::ArrayStride), 4}},
      Instruction{Op::OpDecorate, {block, to_underlying(Decoration::Block)}},
      Instruction{Op::OpMemberDecorate,
                  {block, 0, to_underlying(Decoration::Offset), 0}},
      Instruction{Op::OpDecorate,
                  {variable, to_underlying(Decoration::DescriptorSet), 0}},
      Instruction{Op::OpDecorate,
                  {variable, to_underlying(Decoration::Binding), binding}});
  if (editor.getVersion() < 0x10300)
    editor.addExtension("SPV_KHR_storage_buffer_storage_class");
  for (Instruction &instruction : editor.preamble)
    if (instruction.opcode == Op::OpEntryPoint &&
        editor.getVersion() >= 0x10400)
      instruction.operands.push_back(variable);
}

uint32_t LogVariable::emitPointer(uint32_t index) {
  return editor.emitValue(Op::OpAccessChain, pointerType,
                          {variable, editor.getWord(0), index});
}

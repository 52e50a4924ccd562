// Serializes a function: flattens its regions into blocks, and turns block
// arguments into phis.

#include "Serializer.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include <spirv/unified1/NonSemanticDebugPrintf.h>

using namespace mlir;
using namespace shader;
using llvm::to_underlying;
using spirv::Opcode;
namespace extras = spirv::extras;

void Serializer::appendIDs(Words &words, ValueRange values) {
  for (Value value : values)
    words.push_back(getValueID(value));
}

void Serializer::nameValue(Value value, Location loc) {
  if (auto name = dyn_cast<NameLoc>(loc); name && debugInfo)
    binary.addName(getValueID(value), name.getName());
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

uint32_t Serializer::getLabel(Block *block) {
  uint32_t &label = blocks[block].label;
  if (!label)
    label = binary.createID();
  return label;
}

uint32_t Serializer::addEdge(Block *target, ValueRange arguments) {
  if (!arguments.empty()) {
    Words edge{currentLabel};
    appendIDs(edge, arguments);
    blocks[target].edges.push_back(std::move(edge));
  }
  return getLabel(target);
}

void Serializer::startBlock(Block *block, bool allEdgesKnown) {
  currentLabel = getLabel(block);
  currentLine = {};
  binary.add(functionBody, Opcode::OpLabel, currentLabel);
  if (block->args_empty())
    return;
  ArrayRef<Words> edges = blocks[block].edges;
  if (allEdgesKnown && edges.size() == 1) {
    for (auto [argument, id] :
         llvm::zip(block->getArguments(), llvm::drop_begin(edges.front())))
      valueIDMap[argument] = id;
    return;
  }
  phiPositions.emplace_back(block, functionBody.size());
  for (BlockArgument argument : block->getArguments()) {
    valueIDMap[argument] = binary.createID();
    nameValue(argument, argument.getLoc());
  }
}

void Serializer::appendBodyWithPhis(Words &words) {
  size_t copied = 0;
  for (auto [block, position] : phiPositions) {
    words.append(functionBody.begin() + copied,
                 functionBody.begin() + position);
    copied = position;
    ArrayRef<Words> edges = blocks[block].edges;
    for (BlockArgument argument : block->getArguments()) {
      Words operands{binary.getType(argument.getType()), getValueID(argument)};
      for (const Words &edge : edges)
        operands.append({edge[argument.getArgNumber() + 1], edge[0]});
      binary.add(words, edges.empty() ? Opcode::OpUndef : Opcode::OpPhi,
                 operands);
    }
  }
  words.append(functionBody.begin() + copied, functionBody.end());
}

LogicalResult Serializer::addOps(Block &block) {
  for (Operation &op : block)
    if (failed(addOp(&op)))
      return failure();
  return success();
}

LogicalResult Serializer::addBlocks(Region::iterator begin,
                                    Region::iterator end) {
  for (Block &block : llvm::make_range(begin, end)) {
    startBlock(&block, /*allEdgesKnown=*/false);
    if (failed(addOps(block)))
      return failure();
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void Serializer::addBranch(Location loc, Block *target, ValueRange arguments) {
  emitDebugLine(functionBody, loc);
  binary.add(functionBody, Opcode::OpBranch, addEdge(target, arguments));
}

void Serializer::addSwitch(spirv::SwitchOp op) {
  Words operands{getValueID(op.getSelector()),
                 addEdge(op.getDefaultTarget(), op.getDefaultOperands())};
  binary.check(universal::cases, op.getTargets().size());
  Type type = op.getSelector().getType();
  for (auto [index, target] : llvm::enumerate(op.getTargets())) {
    APInt literal = op.getLiteralsAttr().getValues<APInt>()[index];
    uint64_t bits = type.isSignedInteger() ? literal.getSExtValue()
                                           : literal.getZExtValue();
    operands.push_back(llvm::Lo_32(bits));
    if (type.getIntOrFloatBitWidth() > 32)
      operands.push_back(llvm::Hi_32(bits));
    operands.push_back(addEdge(target, op.getTargetOperands(index)));
  }
  emitDebugLine(functionBody, op.getLoc());
  functionBody.append(std::exchange(pendingMerge, {}));
  binary.add(functionBody, Opcode::OpSwitch, operands);
}

/// The ops after `construct` go on in its merge block.
void Serializer::addMergeBlock(Operation *construct) {
  Block &merge = construct->getRegion(0).back();
  startBlock(&merge, /*allEdgesKnown=*/true);
  for (auto [result, value] :
       llvm::zip(construct->getResults(), merge.front().getOperands())) {
    uint32_t id = getValueID(value);
    valueIDMap[result] = id;
  }
}

LogicalResult Serializer::addSelection(spirv::SelectionOp selection) {
  Region &region = selection.getBody();
  if (region.empty() ||
      !isa<spirv::BranchConditionalOp, spirv::SwitchOp>(region.front().back()))
    return selection.emitOpError("must begin with a conditional branch");
  llvm::SaveAndRestore inside(nesting, nesting + 1);
  binary.check(universal::nesting, nesting);
  for (Operation &op : region.front().without_terminator())
    if (failed(addOp(&op)))
      return failure();
  binary.add(pendingMerge, Opcode::OpSelectionMerge,
             {getLabel(&region.back()),
              to_underlying(selection.getSelectionControl())});
  if (failed(addOp(&region.front().back())) ||
      failed(addBlocks(std::next(region.begin()), std::prev(region.end()))))
    return failure();
  addMergeBlock(selection);
  return success();
}

LogicalResult Serializer::addLoop(spirv::LoopOp loop) {
  Region &region = loop.getBody();
  if (region.empty())
    return loop.emitOpError("must have a body");
  llvm::SaveAndRestore inside(nesting, nesting + 1);
  binary.check(universal::nesting, nesting);
  if (failed(addOps(region.front())))
    return failure();
  Block *header = loop.getHeaderBlock(), *latch = loop.getContinueBlock();
  startBlock(header, /*allEdgesKnown=*/false);
  for (Operation &op : header->without_terminator())
    if (failed(addOp(&op)))
      return failure();
  emitDebugLine(functionBody, header->back().getLoc());
  binary.add(functionBody, Opcode::OpLoopMerge,
             {getLabel(&region.back()), getLabel(latch),
              to_underlying(loop.getLoopControl())});
  if (failed(addOp(&header->back())) ||
      failed(addBlocks(std::next(header->getIterator()), latch->getIterator())))
    return failure();
  startBlock(latch, /*allEdgesKnown=*/true);
  if (failed(addOps(*latch)))
    return failure();
  addMergeBlock(loop);
  return success();
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

LogicalResult Serializer::addPlain(Operation *op, StringRef set,
                                   uint32_t opcode,
                                   ArrayRef<uint32_t> operands) {
  Words words;
  Value result = op->getNumResults() ? op->getResult(0) : Value();
  // These have a result even where it is `void`.
  if (result || !set.empty() || isa<spirv::FunctionCallOp>(op))
    words = {binary.getType(result ? result.getType() : Type()),
             binary.createID()};
  if (result)
    valueIDMap[result] = words[1];
  if (!set.empty())
    words.append({binary.getInstructionSet(set), opcode});
  llvm::append_range(words, operands);
  emitDebugLine(functionBody, op->getLoc());
  binary.add(functionBody, set.empty() ? asOpcode(opcode) : Opcode::OpExtInst,
             words);
  return result ? addDecorations(op, words[1]) : success();
}

LogicalResult Serializer::addInstruction(extras::InstructionOp op) {
  Words operands;
  appendIDs(operands, op.getLeading());
  llvm::append_range(operands, op.getLiterals().value_or(ArrayRef<int32_t>()));
  appendIDs(operands, op.getTrailing());
  const extras::InstructionInfo &info =
      *extras::lookupInstruction(op.getInstruction());
  return addPlain(op, info.isExtended ? "GLSL.std.450" : "", info.code,
                  operands);
}

LogicalResult Serializer::addOp(Operation *op) {
  auto define = [&](uint32_t id) {
    valueIDMap[op->getResult(0)] = id;
    return success();
  };
  auto named = [&](LogicalResult result) {
    if (succeeded(result) && op->getNumResults() == 1)
      nameValue(op->getResult(0), op->getLoc());
    return result;
  };
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<spirv::ConstantOp, extras::CompositeConstantOp>([&](auto constant) {
        return define(
            binary.getConstant(constant.getType(), constant.getValue()));
      })
      .Case([&](spirv::UndefOp undef) {
        return define(binary.getUndef(undef.getType()));
      })
      .Case([&](spirv::AddressOfOp address) {
        return define(getSymbolID(address.getVariableAttr().getAttr()));
      })
      .Case([&](spirv::ReferenceOfOp reference) {
        return define(getSymbolID(reference.getSpecConstAttr().getAttr()));
      })
      .Case([&](spirv::VariableOp variable) {
        Words operands{binary.getType(variable.getType()), binary.createID(),
                       to_underlying(variable.getStorageClass())};
        appendIDs(operands, variable->getOperands());
        binary.check(universal::locals, ++localCount);
        binary.add(variables, Opcode::OpVariable, operands);
        return named(define(operands[1]));
      })
      .Case(
          [&](spirv::SelectionOp selection) { return addSelection(selection); })
      .Case([&](spirv::LoopOp loop) { return addLoop(loop); })
      .Case([&](spirv::BranchOp branch) {
        addBranch(op->getLoc(), branch.getTarget(), op->getOperands());
        return success();
      })
      .Case<extras::BreakOp, extras::ContinueOp>([&](auto exit) {
        addBranch(op->getLoc(), exit.getTarget(), op->getOperands());
        return success();
      })
      .Case([&](spirv::BranchConditionalOp branch) {
        emitDebugLine(functionBody, op->getLoc());
        functionBody.append(std::exchange(pendingMerge, {}));
        binary.add(
            functionBody, Opcode::OpBranchConditional,
            {getValueID(branch.getCondition()),
             addEdge(branch.getTrueBlock(), branch.getTrueBlockArguments()),
             addEdge(branch.getFalseBlock(), branch.getFalseBlockArguments())});
        return success();
      })
      .Case([&](spirv::SwitchOp branch) {
        addSwitch(branch);
        return success();
      })
      .Case([&](spirv::FunctionCallOp call) {
        Words operands{getSymbolID(call.getCalleeAttr().getAttr())};
        appendIDs(operands, call.getArguments());
        return named(
            addPlain(op, "", to_underlying(Opcode::OpFunctionCall), operands));
      })
      .Case([&](extras::PrintfOp print) {
        Words operands{binary.getString(print.getFormat())};
        appendIDs(operands, print.getValues());
        binary.check(universal::arguments, operands.size());
        return addPlain(op, "NonSemantic.DebugPrintf",
                        NonSemanticDebugPrintfDebugPrintf, operands);
      })
      .Case([&](extras::TerminatorOp end) {
        return addPlain(
            op, "", extras::lookupInstruction(end.getInstruction())->code, {});
      })
      .Case([&](extras::InstructionOp instruction) {
        return named(addInstruction(instruction));
      })
      .Case([&](extras::IdOp) {
        uint32_t id = binary.createID();
        return failure(failed(define(id)) || failed(addDecorations(op, id)));
      })
      .Case([&](extras::WordsOp words) { return addWords(words); })
      .Case([](extras::EndedOp) { return success(); })
      .Default([&](Operation *) {
        return named(dispatchToAutogenSerialization(op));
      });
}

LogicalResult Serializer::addFunction(spirv::FuncOp function) {
  if (function.isExternal())
    return function.emitOpError("needs a body to be serialized");
  valueIDMap.clear();
  blocks.clear();
  functionBody.clear();
  variables.clear();
  phiPositions.clear();
  localCount = 0;

  FunctionType type = function.getFunctionType();
  Words &words = binary.getSection(Section::Functions);
  binary.add(words, Opcode::OpFunction,
             {binary.getType(type.getNumResults() ? type.getResult(0) : Type()),
              defineSymbol(function, function.getSymNameAttr()),
              to_underlying(function.getFunctionControl()),
              binary.getType(type)});
  for (BlockArgument argument : function.getArguments()) {
    uint32_t id = valueIDMap[argument] = binary.createID();
    binary.add(words, Opcode::OpFunctionParameter,
               {binary.getType(argument.getType()), id});
    nameValue(argument, argument.getLoc());
  }

  Region &body = function.getBody();
  currentLabel = getLabel(&body.front());
  currentLine = {};
  binary.add(words, Opcode::OpLabel, currentLabel);
  if (failed(addOps(body.front())) ||
      failed(addBlocks(std::next(body.begin()), body.end())))
    return failure();
  words.append(variables);
  appendBodyWithPhis(words);
  binary.add(words, Opcode::OpFunctionEnd, {});
  return success();
}

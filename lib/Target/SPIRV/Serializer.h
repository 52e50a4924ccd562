// Encodes the ops of a `spirv.module`.
//
// Upstream's serializer cannot be extended with ops, so this class replaces it.
// It still uses upstream's generated code for every op that is one instruction.

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_SERIALIZER_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_SERIALIZER_H

#include "Binary.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace mlir::spirv {
class FuncOp;
class GlobalVariableOp;
class LoopOp;
class ModuleOp;
class SelectionOp;
class SpecConstantOp;
class SwitchOp;
namespace extras {
class InstructionOp;
class LocalSizeOp;
class WordsOp;
struct InstructionInfo;
} // namespace extras
} // namespace mlir::spirv

namespace shader {

class Serializer {
public:
  explicit Serializer(bool debugInfo) : debugInfo(debugInfo) {}

  llvm::FailureOr<Words> serialize(mlir::spirv::ModuleOp module);

private:
  using LogicalResult = llvm::LogicalResult;

  // Module.cpp

  void addHeader(mlir::spirv::ModuleOp module);
  LogicalResult addDeclaration(mlir::Operation *op);
  LogicalResult addGlobal(mlir::spirv::GlobalVariableOp global);
  LogicalResult addSpecConstant(mlir::spirv::SpecConstantOp constant);
  LogicalResult addLocalSize(mlir::spirv::extras::LocalSizeOp op);
  /// Names and decorates a symbol, and returns its id.
  uint32_t defineSymbol(mlir::Operation *op, mlir::StringAttr symbol);
  uint32_t getSymbolID(mlir::StringAttr symbol);
  LogicalResult addDecorations(mlir::Operation *op, uint32_t id);

  // Function.cpp

  /// What an `OpPhi` needs. A back edge is seen after its target, so the phis
  /// are put in once the function is complete.
  struct BlockInfo {
    uint32_t label = 0;
    /// For each incoming edge: the predecessor's label, then the arguments.
    llvm::SmallVector<Words, 2> edges;
  };

  LogicalResult addFunction(mlir::spirv::FuncOp function);
  LogicalResult addOps(mlir::Block &block);
  LogicalResult addBlocks(mlir::Region::iterator begin,
                          mlir::Region::iterator end);
  LogicalResult addOp(mlir::Operation *op);
  LogicalResult addSelection(mlir::spirv::SelectionOp selection);
  LogicalResult addLoop(mlir::spirv::LoopOp loop);
  void addSwitch(mlir::spirv::SwitchOp op);
  void addBranch(mlir::Location loc, mlir::Block *target,
                 mlir::ValueRange arguments);
  void addMergeBlock(mlir::Operation *construct);
  LogicalResult addInstruction(mlir::spirv::extras::InstructionOp op);
  uint32_t getLabel(mlir::Block *block);
  uint32_t addEdge(mlir::Block *target, mlir::ValueRange arguments);
  void startBlock(mlir::Block *block, bool allEdgesKnown);
  void appendBodyWithPhis(Words &words);
  void nameValue(mlir::Value value, mlir::Location loc);
  void appendIDs(Words &words, mlir::ValueRange values);
  /// Adds `op` as an instruction of `set`, or a core one if that is empty.
  LogicalResult addPlain(mlir::Operation *op, llvm::StringRef set,
                         uint32_t opcode, llvm::ArrayRef<uint32_t> operands);

  // Words.cpp

  Words encodeLayout(mlir::spirv::extras::WordsOp op);
  LogicalResult addWords(mlir::spirv::extras::WordsOp op);
  LogicalResult
  addDeclaredWords(mlir::spirv::extras::WordsOp op,
                   const mlir::spirv::extras::InstructionInfo &info,
                   llvm::ArrayRef<uint32_t> words);

  // Generated.cpp: upstream's generated code, and the members that it expects.

  template <typename Op>
  LogicalResult processOp(Op op);
  LogicalResult dispatchToAutogenSerialization(mlir::Operation *op);
  LogicalResult processOpWithoutGrammarAttr(mlir::Operation *op,
                                            llvm::StringRef set,
                                            uint32_t opcode);
  LogicalResult encodeExtensionInstruction(mlir::Operation *op,
                                           llvm::StringRef set, uint32_t opcode,
                                           llvm::ArrayRef<uint32_t> operands);
  LogicalResult processType(mlir::Location, mlir::Type type, uint32_t &id);
  LogicalResult processDecoration(mlir::Location loc, uint32_t id,
                                  mlir::NamedAttribute attribute);
  uint32_t prepareConstantInt(mlir::Location, mlir::IntegerAttr value);
  void emitDebugLine(Words &words, mlir::Location loc);
  uint32_t getValueID(mlir::Value value);
  uint32_t getNextID() { return binary.createID(); }
  void encodeInstructionInto(Words &words, mlir::spirv::Opcode opcode,
                             llvm::ArrayRef<uint32_t> operands) {
    binary.add(words, opcode, operands);
  }

  bool debugInfo;
  Binary binary;
  llvm::DenseMap<mlir::StringAttr, uint32_t> symbols;
  size_t globalCount = 0;

  // The function in progress.

  llvm::DenseMap<mlir::Value, uint32_t> valueIDMap;
  llvm::DenseMap<mlir::Block *, BlockInfo> blocks;
  /// Everything after the variables, which must open the first block.
  Words functionBody;
  Words variables;
  /// The blocks that need phis, and where in `functionBody` those belong.
  llvm::SmallVector<std::pair<mlir::Block *, size_t>> phiPositions;
  /// A selection's merge instruction, which goes just before its branch.
  Words pendingMerge;
  size_t localCount = 0;
  /// The selections and loops around the current op.
  size_t nesting = 0;
  uint32_t currentLabel = 0;
  mlir::FileLineColLoc currentLine;
};

} // namespace shader

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_SERIALIZER_H

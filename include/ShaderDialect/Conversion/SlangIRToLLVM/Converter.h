// Converts one entry point, and what it calls, to the LLVM dialect. A target
// derives from this class, in its folder under lib/Backends.
//
// Each value becomes its scalars. With several lanes, a varying scalar is a
// vector, and divergent control flow becomes masks. Code then runs only while
// some lane is active, so a uniform op needs no mask.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_CONVERTER_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_CONVERTER_H

#include "ShaderDialect/Conversion/SlangIRToLLVM/Builder.h"
#include "ShaderDialect/Conversion/SlangIRToLLVM/Output.h"
#include "ShaderDialect/Conversion/SlangIRToLLVM/Place.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Support/LaunchBlock.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/Uniformity.h"

namespace mlir::slangir::to_llvm {

/// What the shared conversion must know of a machine.
struct Machine {
  SubgroupShape subgroup;
  /// The lanes of a vector; 1 where the hardware runs a subgroup's threads.
  unsigned lanes = 1;
  /// The address space of buffers and constant data.
  unsigned globalSpace = 0;
  /// That of the stack, in which LLVM gives variables generic addresses.
  unsigned stackSpace = 0;
  /// The scope of atomics on buffers, as LLVM names it.
  StringRef atomicScope;
  /// Whether a workgroup is one thread of the host.
  bool isHost = false;
};

class Converter {
public:
  virtual ~Converter() = default;
  LogicalResult run();

protected:
  Converter(Output &output, FuncOp entryPoint, const Machine &machine);

  /// Builds the kernel, and calls `runEntryPoint` within it.
  virtual void buildKernel() = 0;
  virtual void configure(LLVM::LLVMFuncOp function) {}
  virtual Value getGroupID(unsigned axis) = 0;
  virtual Value getGroupCount(unsigned axis) = 0;
  virtual Value getThreadID(unsigned axis) = 0;
  virtual Value getDispatchID(unsigned axis) = 0;
  /// `SV_GroupIndex`.
  virtual Value getThreadIndex() = 0;
  virtual Value getLaneIndex() = 0;
  /// The address of the launch block, and that of the module's parameters.
  virtual Value getLaunchBlock() = 0;
  virtual Place getModuleParameters();
  virtual Value getWorkgroupMemory(GlobalOp global) = 0;
  virtual void convertPrintf(PrintfOp op) = 0;
  virtual Leaves convertWaveOp(IntrinsicOp op) = 0;
  /// Converts another op that only the target knows, or reports it.
  virtual Leaves convertTargetOp(Operation *op);
  /// Converts an elementwise op or a bitcast, if the target can do so for
  /// several scalars at once. Otherwise returns nothing.
  virtual Leaves convertPacked(Operation *op) { return {}; }
  /// Whether calls of `function` must be converted in place.
  virtual bool mustInline(FuncOp function) { return false; }
  /// Converts the branch, loop or call `op` with `convert`, and adds what the
  /// target needs around it.
  virtual void surround(Operation *op, function_ref<void()> convert) {
    convert();
  }
  virtual void startIteration(LoopOp loop) {}
  /// Makes an addition that `isAccumulation`, if the target has a faster way
  /// than atomics.
  virtual bool accumulate(const Place &place, Value addresses, Value active,
                          Value addend) {
    return false;
  }

  // Functions.cpp
  /// Starts the body of a kernel, or of another function without parameters
  /// from the source.
  void startFunction(LLVM::LLVMFuncOp function);
  /// Runs the entry point for the lanes of `mask`.
  void runEntryPoint(ArrayRef<Place> parameters);
  /// A block that gives up on the current function.
  Block *getAbortBlock();

  // Converter.cpp
  Leaves fail(Operation *op, const Twine &what);
  /// The results of the clock `op`, from its 64 bits.
  Leaves splitClock(Operation *op, Value time);

  // Parameters.cpp
  /// A struct with a field for each of the entry point's parameters.
  StructType getEntryParameters();
  uint64_t getLaunchBlockSize();
  /// The entry point's parameters within the launch block.
  SmallVector<Place> getBlockParameters();
  Place getParameterPlace(Value address, Type type,
                          DecorationsAttr decorations);
  Value loadFromHeader(Type type, size_t offset);

  // Values.cpp
  Leaves get(Value value);
  Leaves get(ValueRange values);
  Value getScalar(Value value) { return get(value).front(); }
  /// `value` as a vector or, if it is known to be uniform, as a scalar.
  Value conform(Value value, Type type);

  // Arithmetic.cpp
  Value convertOperator(Operation *op, ArrayRef<Value> in);
  Value convertMath(IntrinsicOp op, ArrayRef<Value> in);

  // Places.cpp
  Place getPlace(Value ref) { return places.at(ref); }
  Value getAddress(LLVM::GlobalOp global);
  /// The address of `text`, which ends in a zero.
  Value getString(StringRef text);
  Extent getExtent(GlobalOp global);

  Output &output;
  FuncOp entryPoint;
  const Machine machine;
  const CallGraph graph;
  const Uniformity uniformity;
  Builder b;
  /// The active lanes; null with one lane.
  Value mask;
  /// The target's values that every function takes before its own.
  SmallVector<Value> ambient;
  /// Where `getAbortBlock` leads within the kernel, if not to a plain return.
  Block *abortBlock = nullptr;

private:
  /// Where exits meet. Lanes that arrive together branch to `block` with their
  /// values. Lanes that arrive apart leave them in `slots` and their bits in
  /// `arrived`, and `block` runs when none is left.
  struct Join {
    Block *block = nullptr;
    SmallVector<Type> types;
    Value arrived;
    SmallVector<Value> slots;
  };

  /// Loads, or stores, of neighbouring scalars, in the order of their
  /// addresses.
  struct Run {
    SmallVector<Operation *> accesses;
    /// The first that is likely aligned to 16 bytes, if that is of use.
    std::optional<int64_t> firstAligned;
  };

  // Converter.cpp
  Leaves convertLoad(LoadOp op);
  void convertOp(Operation *op);

  // Functions.cpp
  void surveyVariables();
  SmallVector<Type> getReturnedTypes(FuncOp function);
  LLVM::LLVMFuncOp declare(FuncOp function);
  void define(FuncOp function);
  void convertCall(CallOp op);

  // Parameters.cpp
  Value getWaveIndex();
  Leaves getBuiltin(GlobalOp global);

  // ControlFlow.cpp
  SmallVector<Type> getTypes(ValueRange values);
  Join createJoin(SmallVector<Type> types, bool isMasked);
  void reset(const Join &join);
  void deposit(const Join &join, Leaves values);
  void leave(const Join &join, Leaves values);
  /// Goes on after `join`, and returns its values.
  Leaves enter(const Join &join, Operation *owner, Value maskBefore);
  void convertBlock(Block &block);
  void convertExit(Operation *op);
  Leaves convertBody(FuncOp function);
  SmallVector<Value> getCaseMasks(ConditionalOpInterface op, Value selector);
  void convertConditional(ConditionalOpInterface op);
  void convertMaskedArms(ConditionalOpInterface op, const Join &join);
  void convertLoop(LoopOp op);

  // Values.cpp
  void bind(ValueRange sources, ValueRange leaves);
  Leaves convertConstant(Attribute constant, Type type);
  Leaves extract(ArrayRef<Value> whole, Type type, PathRef path);
  void insert(MutableArrayRef<Value> whole, Type type, PathRef path,
              ArrayRef<Value> part, Value condition);
  Leaves convertValueOp(Operation *op);

  // LargeValues.cpp
  bool holdLargeValue(Operation *op);
  void forEachPart(ArrayRef<Place> places,
                   function_ref<void(ArrayRef<Place>, int64_t)> visit);
  void copy(const Place &from, const Place &to, bool isMasked);
  void storeConstant(Attribute constant, const Place &to, bool isMasked);
  void storeValue(Value value, const Place &to, bool isMasked);

  // Arithmetic.cpp
  Leaves convertElementwise(Operation *op);
  Value convertDivision(Operation *op, Value lhs, Value rhs);
  Value convertComparison(CompareOp op, Value lhs, Value rhs);
  Value convertCast(Value value, Type from, Type to);
  Leaves convertBitcast(BitcastOp op);
  Leaves convertIntrinsic(IntrinsicOp op);

  // Places.cpp
  Place createVariable(Type type, bool isVarying, bool escapes = false);
  Place getVariable(Value address, Type type, bool escapes);
  Place getConstantPlace(Attribute constant, Type type);
  Place getGlobalPlace(GlobalRefOp op);
  Place getPointee(Value address, Type type, LayoutRule rule, unsigned space);
  void addIndex(Place &place, Value index, bool isSigned, uint64_t stride);
  void addBoundedIndex(Place &place, Value index, uint64_t stride,
                       std::optional<int64_t> count);
  void addCheck(Place &place, Value holds, Value index, Value limit,
                bool isSigned);
  Place getPlaceAt(Place place, PathRef path, bool isInBounds = false);
  /// The element `index` of the buffer of `op`. It is within bounds only if
  /// `count` elements from there on are.
  Place getBufferPlace(BufferRefOp op, Value index, int64_t count = 1);
  Place convertReference(Operation *op);
  Leaves convertAddress(AddressOfOp op);
  Leaves convertLength(BufferLengthOp op);

  // Accesses.cpp
  Value getAddresses(const Place &place, const Cell &cell);
  Value getActiveLanes(const Place &place);
  bool isWideVector(const Place &place, ArrayRef<Cell> cells);
  Leaves load(Place place);
  void store(Place place, ArrayRef<Value> leaves, bool isMasked = true);
  void loadVectors(const Place &place, ArrayRef<Cell> cells, Leaves &leaves);
  void storeVectors(const Place &place, ArrayRef<Cell> cells,
                    ArrayRef<Value> leaves);

  // Rows.cpp
  /// Loads the first few of `cells`, or none if gathers do as well.
  Leaves loadRows(const Place &place, ArrayRef<Cell> cells, Value active);

  // Lifetimes.cpp
  void planLifetime(VarOp variable, Value address);
  void convertWithLifetimes(Operation *op);

  // Runs.cpp
  void findRuns(Block &block);
  void addRuns(ArrayRef<Operation *> neighbours);
  Value isMisaligned(const Place &place, int64_t first);
  Leaves loadWide(const Place &place, int64_t first);
  void storeWide(const Place &place, int64_t first, ArrayRef<Value> leaves);
  void convertRun(Operation *leader, const Run &run);

  // Atomics.cpp
  Value update(AtomicOp op, const Place &place, Value address,
               ArrayRef<Value> inputs);
  Value convertAtomic(AtomicOp op, const Place &place, const Cell &cell,
                      Leaves inputs);
  Leaves convertAtomic(AtomicOp op);

  // Faults.cpp
  void report(const BoundsCheck &check,
              shader::Fault::Kind kind = shader::Fault::Kind::OutOfBounds);
  void defineReporter();
  Value convertIndexCheck(IntrinsicOp op);

  DenseMap<Value, Leaves> values;
  DenseMap<Value, Place> places;
  /// Parameters and large values, which stay in memory until they are used.
  DenseMap<Value, Place> held;
  DenseMap<Operation *, Value> privateGlobals;
  DenseMap<Operation *, SmallVector<GlobalOp>> usedGlobals;
  /// The variables and private globals that a pointer may point into, and the
  /// functions that take the address of a parameter.
  DenseSet<Operation *> escaping;

  /// The run of each load that is the first of its run to execute, and of each
  /// store that is the last. The other ops of the run have an empty one.
  DenseMap<Operation *, Run> runs;
  /// The variables that each op is the first, or the last, to use.
  DenseMap<Operation *, SmallVector<Value, 1>> startingLives, endingLives;

  DenseMap<Operation *, const Join *> ends, iterations;
  /// Where control goes when all the active lanes have left.
  Block *whenEmpty = nullptr;

  LLVM::LLVMFuncOp current, reporter;
  DenseMap<Operation *, LLVM::LLVMFuncOp> declared;
  SmallVector<FuncOp> undefined;
  bool hasFailed = false;
};

template <typename Kernel>
std::unique_ptr<Converter> createConverter(Output &output, FuncOp entryPoint,
                                           const SubgroupShape &workgroup) {
  return std::make_unique<Kernel>(output, entryPoint, workgroup);
}

/// Replaces the module's contents with a kernel for each entry point.
LogicalResult convertModule(ModuleOp module, const Options &options,
                            ConverterFactory create);

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_CONVERTER_H

// Emits the body of one function. Each group of members below has its own file.

#ifndef SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_FUNCTIONEMITTER_H
#define SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_FUNCTIONEMITTER_H

#include "../Module/ModuleEmitter.h"
#include "Place.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Frontend/AST/Stmt.h"

#include "llvm/Support/SaveAndRestore.h"

namespace shader::frontend {

struct AssemblyExpr;
struct AssemblyOperand;

class FunctionEmitter {
public:
  FunctionEmitter(ModuleEmitter &module, ir::FuncOp op,
                  const Definition &definition);

  /// `prologue` is evaluated first.
  void emitBody(FunctionDecl *decl, ArrayRef<Expr *> prologue = {});
  void emitInitializer(VarDecl *variable);

private:
  using Value = mlir::Value;
  using Values = SmallVector<Value, 4>;
  /// Copies to store back into their places after a call.
  using Writebacks = SmallVector<std::pair<Place, Value>, 0>;

  /// What lies between a statement and the function's body, innermost first.
  struct Scope {
    const Scope *outer;
    /// A DeferStmt, or the loop, switch or `catch` that a jump may leave for.
    Stmt *statement;
    /// The op that such a jump breaks out of.
    ir::LoopOp loop;
    /// Where a `catch` takes its error.
    Value error;
    /// If set, `continue` breaks out of this, and the loop's step follows it.
    ir::LoopOp iteration;
  };

  /// While alive, new ops have this location, unless it is in the core library.
  class LocationScope {
  public:
    LocationScope(FunctionEmitter &emitter, SourceLoc loc);

  private:
    llvm::SaveAndRestore<SourceLoc> saved;
  };

  template <typename Op, typename... Args>
  Op create(Args &&...args) {
    return Op::create(builder, getLoc(), std::forward<Args>(args)...);
  }

  // FunctionEmitter.cpp
  mlir::Location getLoc();
  mlir::Location getNamedLoc(StringRef name);
  template <typename T>
  T *resolve(T *val) {
    return static_cast<T *>(module.resolve(val, substitution));
  }
  DeclRef resolve(DeclRef ref) { return module.resolve(ref, substitution); }
  mlir::Type lowerType(Val *type) { return module.lowerType(resolve(type)); }
  mlir::Attribute lower(Val *val) {
    return module.lower(val ? resolve(val) : nullptr);
  }
  Value createZero(mlir::Type type) {
    return ir::createZero(builder, getLoc(), type);
  }
  Value createInteger(mlir::Type type, int64_t value) {
    return ir::createInteger(builder, getLoc(), type, value);
  }
  Value createVar(mlir::Type type, StringRef name = {});
  Value createVar(mlir::Type type, VarDeclBase *variable);
  Value reportUnsupported(const llvm::Twine &what, mlir::Type type);
  /// Whether more code may be emitted in place of its use; reports if not.
  bool mayInline();
  void bindParams(FunctionDecl *decl);
  void emitDefaultBody(FunctionDecl *decl);
  void finish();

  // EmitStmt.cpp
  bool isTerminated() const;
  /// Runs `emit` at the end of `block`, which then yields if it is still open.
  /// Returns whether it does.
  bool emitInto(mlir::Block *block, llvm::function_ref<void()> emit);
  void emitIf(Value condition, llvm::function_ref<void()> emitThen,
              llvm::function_ref<void()> emitElse = {});
  Value emitChoice(Value condition, llvm::function_ref<Value()> emitThen,
                   llvm::function_ref<Value()> emitElse);
  void emitStmt(Stmt *statement);
  void emitStatements(ArrayRef<Stmt *> statements);
  void emitScoped(Stmt *statement) { emitStatements(statement); }
  void emitLocal(VarDecl *variable);
  void emitStaticLocal(VarDecl *variable);
  void emitLoop(LoopStmt *statement);
  void emitLoopBody(LoopStmt *statement, Scope &target);
  void emitLoopTest(LoopStmt *statement, ir::LoopOp loop);
  void emitTargetCases(TargetSwitchStmt *statement);
  void emitStageCases(ArrayRef<TargetSwitchStmt::Case> cases,
                      BlockStmt *otherwise);
  void emitStageCases(TargetSwitchStmt *statement);
  void emitTargetSwitch(TargetSwitchStmt *statement);

  // EmitSwitch.cpp
  struct Case;
  void emitSwitch(SwitchStmt *statement);
  SmallVector<Case, 0> collectCases(SwitchStmt *statement);
  void emitCase(Case &branch, ir::LoopOp exit);
  ir::SwitchOp createSwitch(Value selector, llvm::MutableArrayRef<Case> cases,
                            mlir::TypeRange types);
  Value emitFirstCase(Value selector, llvm::MutableArrayRef<Case> cases);
  static bool hasConstantLabels(ArrayRef<Case> cases);
  bool joinByFallingThrough(Value selector, llvm::MutableArrayRef<Case> cases);
  bool joinBySwitch(Value selector, llvm::MutableArrayRef<Case> cases,
                    ir::LoopOp exit);

  // EmitJump.cpp
  const Scope *unwindTo(const Stmt *target);
  void emitDeferred(const Scope *scope);
  void createBreak(ir::LoopOp loop);
  bool isBrokenOutOf(ir::LoopOp loop) const {
    return breakCounts.lookup(loop) != 0;
  }
  void emitContinue(LoopStmt *target);
  void emitReturn(Value value);
  void emitReturnStmt(ReturnStmt *statement);
  void emitThrow(Value error, CatchStmt *handler);
  void emitCatch(CatchStmt *statement);
  Value emitTry(TryExpr *expr);

  // EmitExpr.cpp
  /// Null if `expr` has no value.
  Value emitExpr(Expr *expr);
  /// The empty struct if `expr` has no value.
  Value emitValue(Expr *expr);
  Value dispatch(Expr *expr);
  Value emitCompileTime(mlir::Attribute value, mlir::Type type);
  Value emitInteger(Val *value, Type *type);
  Value emitAssign(AssignExpr *expr);
  Value emitUpdate(UpdateExpr *expr);
  Value emitConditional(ConditionalExpr *expr);
  Value emitOperator(BuiltinOpExpr *expr);
  Value emitBinary(Operator op, Value lhs, Value rhs);

  // EmitAggregate.cpp
  Value emitPaddedArray(mlir::Type type, ArrayRef<Expr *> leading,
                        Expr *filler);
  Value emitConstruct(ConstructExpr *expr);
  Value construct(mlir::Type type, ArrayRef<Value> parts);
  Value createOptional(Type *type, Value value);
  Value emitSwizzle(SwizzleExpr *expr);
  Values getElements(Value value);
  Value emitReshape(Value value, mlir::Type type);
  Value emitConvert(ConvertExpr *expr, Value operand);

  Value convertIfNeeded(Value value, mlir::Type type);
  Value retype(Value value, mlir::Type type);
  Value emitExpansion(mlir::Attribute count, mlir::Type type,
                      llvm::function_ref<Value()> emitPattern);
  Value emitPackQuery(QueryExpr *expr);
  Value getPackIndex(mlir::Attribute index);

  // EmitPlace.cpp
  Place emitPlace(Expr *expr, Use use);
  Value load(const Place &place);
  void store(Value value, const Place &place);
  Place project(Place base, ir::PathStep step, mlir::Type type);
  Place gather(std::vector<Place> parts, mlir::Type type);
  Place emitNamedPlace(DeclRefExpr *expr);
  Value emitGlobalRef(DeclRef ref, Form form = Form::Plain);
  Value emitConstant(DeclRefExpr *expr);
  Place emitElementPlace(ElementExpr *expr, Use use);
  Place emitSwizzlePlace(SwizzleExpr *expr, Use use);
  Place emitBufferedSwizzle(SwizzleExpr *expr, Place base);
  Place selectComponents(SwizzleExpr *expr, Place base, mlir::Type whole,
                         mlir::Type type);
  Place emitConvertedPlace(ConvertExpr *expr, Use use);
  Place emitExpandedPlace(ExpandExpr *expr);

  // EmitCall.cpp
  Value pass(const Place &place, Direction direction, mlir::Type type,
             Writebacks &writebacks);
  Value emitArgument(Expr *argument, Direction direction,
                     Writebacks &writebacks);
  Value emitInitialValue(VarDeclBase *variable, DeclRef owner);
  Value emitDefaultArgument(DeclRef callee, size_t index);
  Value createIndirectCall(Value callee, ArrayRef<Value> arguments,
                           ir::DerivativeFlow flow);
  void writeBack(const Writebacks &writebacks);
  Value emitInvoke(InvokeExpr *call);
  Value emitCall(DeclRef callee, Values arguments);
  Value emitFunctionValue(DeclRef ref, Form form = Form::Plain);
  Value createCall(DeclRef callee, Form form, ArrayRef<Value> arguments,
                   ir::DerivativeFlow flow);

  // EmitAccessor.cpp
  Place emitStoragePlace(StorageExpr *expr, Use use);
  Value callAccessor(DeclRef accessor, const Place &self, Values arguments);
  Place emitRefAccessor(DeclRef accessor, const Place &self,
                        const Values &arguments);

  // EmitExistential.cpp
  Value open(Value existential, Val *openedType);
  Place openPlace(const Place &existential, Val *openedType);
  void bindOpenedType(VarDeclBase *variable);
  Place emitOpenPlace(OpenExpr *expr, Use use);
  Value emitToExistential(Value value, Type *type, Type *existential,
                          ArrayRef<Witness *> witnesses);
  Value emitTypeTest(TypeTestExpr *expr);

  // EmitDerivative.cpp
  void annotate(Val *type);
  void annotateResolved(Type *type);
  Value emitCallee(Expr *callee, bool hidesThis);
  Value emitDifferentiate(DifferentiateExpr *expr, bool hidesThis);
  Value emitPropagate(DeclRef callee, ArrayRef<Value> arguments);
  SmallVector<bool> getActivity(DifferentiateExpr *expr, bool hidesThis);

  // EmitIntrinsic.cpp
  /// With `givesPlace`, the result is a reference.
  Value emitIntrinsic(DeclRef callee, Values operands, bool givesPlace = false);
  Value keepMajorness(Value value, Expr *source);
  Value emitMemoryIntrinsic(StringRef name, mlir::Type type,
                            ArrayRef<Value> operands);
  Value emitValueIntrinsic(StringRef name, mlir::Type type,
                           ArrayRef<Value> operands);
  Value emitTableIntrinsic(StringRef name, mlir::Type type,
                           ArrayRef<Value> operands);
  bool emitTextIntrinsic(StringRef name, ArrayRef<Value> operands);
  Value emitString(StringRef text);

  // EmitUserIntrinsic.cpp
  Value emitUserIntrinsic(FunctionDecl *decl, mlir::Type type,
                          ArrayRef<Value> operands);

  // EmitTargetCode.cpp
  void emitTargetIntrinsics(FunctionDecl *decl);
  void emitTargetChoice(ArrayRef<StringRef> targets,
                        llvm::function_ref<void(size_t)> emitCase);
  void emitTargetCode(StringRef text);
  void emitExtension(StringRef name);
  void emitInstruction(uint32_t opcode, StringRef set);
  void emitDeclaredInstruction(uint32_t opcode, StringRef set);
  Value emitAssembly(AssemblyExpr *block);
  Value emitAssemblyInput(const AssemblyOperand &operand,
                          Writebacks &writebacks);

  ModuleEmitter &module;
  Context &checker;
  ir::FuncOp op;
  mlir::OpBuilder builder;
  /// Null in an initializer.
  FunctionDecl *function = nullptr;
  /// Applies to the code being emitted, which may be another declaration's.
  DeclRef substitution;
  SourceLoc cachedSourceLoc;
  mlir::Location cachedLoc;

  Place thisPlace;
  /// A reference, or the value of what cannot change.
  llvm::DenseMap<Decl *, Value> locals;
  /// Expressions that an enclosing one has already evaluated.
  llvm::SmallDenseMap<Expr *, Value> computed;
  /// The contents of the variables that are opened where they are declared.
  llvm::DenseMap<Val *, Place> openedPlaces;
  unsigned openings = 0;
  llvm::DenseMap<Value, StringRef> strings;

  const Scope *scope = nullptr;
  /// The loop that each `break` and `continue` leaves for; depths come last.
  llvm::DenseMap<mlir::Operation *, ir::LoopOp> jumpTargets;
  llvm::DenseMap<ir::LoopOp, unsigned> breakCounts;

  /// Derivatives flow through this function's body.
  bool isDifferentiable = false;
  bool needsAnnotations = false;
  bool isUnderNoDiff = false;
  unsigned expansionDepth = 0;
  unsigned inliningDepth = 0;
  /// The expressions that have been emitted within such code.
  unsigned inlinedExprs = 0;
  llvm::DenseSet<Val *> annotatedTypes;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_IRGEN_FUNCTION_FUNCTIONEMITTER_H

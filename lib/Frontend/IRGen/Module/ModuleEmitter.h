// Emits one module on demand: naming a declaration schedules its definition, so
// the module holds only what the entry points reach. Each group of members
// below has its own file.

#ifndef SHADERDIALECT_LIB_FRONTEND_IRGEN_MODULE_MODULEEMITTER_H
#define SHADERDIALECT_LIB_FRONTEND_IRGEN_MODULE_MODULEEMITTER_H

#include "../Queries.h"

#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Frontend/Check/Checker.h"
#include "ShaderDialect/Frontend/Diagnostics/IRGen.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <deque>

namespace shader::frontend {

namespace ir = mlir::slangir;

class Program;
struct ConformanceRequest;
struct EntryPointRequest;
struct FrontendOptions;

/// Which of a declaration's definitions is meant.
enum class Form : uint8_t {
  /// A function, a global or a witness table.
  Plain,
  /// A copy of a function that nothing calls, so its signature may be lowered.
  EntryPoint,
  /// The copy that differentiable code calls of a function that
  /// `hasImpliedDerivative`.
  Differentiable,
  /// A `void` function that returns the empty struct, as a requirement with a
  /// generic result does.
  ReturnsUnit,
  /// The function that computes a variable's initial value.
  Initializer,
  /// The global that tells whether a static local has been initialized.
  Guard,
  /// A generic witness table with all its arguments chosen, and no parameters.
  Instantiated,
};

struct Definition {
  Decl *decl;
  Form form;
  /// A buffer's layout is no compile-time value in the IR, so a generic over
  /// one is defined once for each choice. This is the Pack of its arguments,
  /// with those chosen, or null.
  Val *chosenArgs;
  mlir::StringAttr symbol;

  DeclRef getSubstitution() const {
    return chosenArgs ? DeclRef{decl, chosenArgs->operands} : DeclRef();
  }
};

/// The fields of the struct that a throwing function returns.
enum OutcomeField : uint8_t { OutcomeValue, OutcomeError, OutcomeFailed };

/// The address space of the global that `variable` becomes.
ir::AddressSpace getAddressSpace(const VarDecl *variable);

/// `type` if it is an array, what it refers to if that is one, or else null.
inline ir::ArrayType getArrayType(mlir::Type type) {
  return dyn_cast<ir::ArrayType>(ir::stripReference(type));
}

class ModuleEmitter {
public:
  ModuleEmitter(Program &program, mlir::MLIRContext &context);

  // ModuleEmitter.cpp
  mlir::OwningOpRef<mlir::ModuleOp> run();

  /// Each string literal with its hash, for reflection.
  mlir::NamedAttrList hashedStrings;
  /// Unknown for a location in the standard library.

  mlir::Location getLoc(SourceLoc loc);
  bool shortCircuitsAt(SourceLoc loc);
  void reportUnsupported(const llvm::Twine &what);
  /// `val` under `substitution`, which may be empty.
  Val *resolve(Val *val, DeclRef substitution);
  DeclRef resolve(DeclRef ref, DeclRef substitution);

  // Symbols.cpp
  /// Names the definition of `ref`, and schedules it.
  ir::InstanceAttr getInstance(DeclRef ref, Form form = Form::Plain);
  /// The same for a member whose own generic arguments a lookup will supply.
  ir::InstanceAttr getLeadingInstance(DeclRef ref, Form form);
  /// The arguments for the parameters that `ref.decl` itself declares.
  mlir::ArrayAttr getOwnArguments(DeclRef ref);
  mlir::StringAttr getParamName(Decl *param);

  // Types.cpp
  mlir::Type lowerType(Val *type);
  mlir::Type getScalarType(ScalarKind kind);
  ir::StructType getOutcomeType(Val *result, Val *error);
  /// The type of a function, or of a variable's initializer.
  mlir::FunctionType lowerSignature(DeclRef ref, Form form = Form::Plain);
  unsigned getFieldIndex(VarDecl *field);

  // CompileTimeValues.cpp
  mlir::Attribute lower(Val *val);
  mlir::Attribute apply(StringRef name, ArrayRef<mlir::Attribute> operands);
  /// The index of the nearest expansion.
  ir::ParamAttr getExpansionIndex();
  mlir::Attribute getCount(Val *pack);
  /// The part of `pack` that `query` selects.
  mlir::Attribute selectFromPack(Query query, mlir::Attribute pack);
  ir::ParamAttr getOpenedWitness(StringRef openedName, DeclType *interface);

  // WitnessTables.cpp
  ir::InstanceAttr lowerInterface(DeclType *interface);
  bool isDifferentiableInterface(Type *existential);
  /// The key of `requirement`, for which every table then gets an entry.
  mlir::StringAttr useRequirement(Decl *requirement);
  /// A function's instance, or its lookup if it is a requirement.
  mlir::Attribute lowerFunction(DeclRef ref);

  // Dispatch.cpp
  /// Records that values of `type` may come from outside the shader.
  void noteExternalType(Val *type);

  // Linkage.cpp
  /// The declaration that defines `decl`: the body of a prototype, what another
  /// module exports for it, or the first of its target-specific variants.
  Decl *getDefiningDecl(Decl *decl);

  // Decorations.cpp
  ir::DecorationsAttr getDecorations(VarDeclBase *variable);

  // Derivatives.cpp
  bool carriesDerivative(Val *type);
  ir::ContextType getContextType(DeclRef primal);

  Program &program;
  Context &checker;
  ASTContext &ast;
  DiagnosticEngine &diags;
  mlir::MLIRContext *context;
  /// Where a problem with the current type or value is reported.
  SourceLoc currentLoc;
  /// The parameter names of the opened existentials that are in scope.
  llvm::DenseMap<Val *, mlir::StringAttr> openedNames;
  bool asksForDerivatives = false;
  bool annotatesTypes = false;

private:
  struct Table {
    Definition definition;
    ir::WitnessTableOp op;
    mlir::NamedAttrList entries;
    size_t requirementsDone = 0;
  };
  struct Interface {
    ir::InterfaceOp op;
    llvm::MapVector<Decl *, mlir::StringAttr> keys;
    SmallVector<Table *> tables;
    llvm::StringMap<unsigned> takenKeys;
  };

  // ModuleEmitter.cpp
  void surveyModules();
  void addRoots();
  void emitScheduled();
  void emitDefinition(const Definition &definition);

  // Symbols.cpp
  mlir::StringAttr getSymbol(Decl *decl, Form form, Val *chosenArgs);
  mlir::StringAttr claimName(llvm::StringMap<unsigned> &taken,
                             std::string name);
  ArrayRef<Decl *> getSlots(Decl *decl);
  size_t countLeadingSlots(Decl *decl);
  mlir::ArrayAttr lowerSlots(DeclRef ref, size_t first, size_t end);
  Val *chooseArgs(DeclRef ref);
  bool choosesOwnLayout(DeclRef ref);
  /// Points `builder` at the place for `definition`, within a new generic if it
  /// needs one. Returns the symbol that its op should have, or null.
  mlir::StringAttr prepareFor(const Definition &definition, mlir::Location loc);

  // Types.cpp
  mlir::Type lowerArgumentType(Val *argument);
  mlir::StringAttr getTypeName(Decl *decl);
  mlir::Type buildType(Val *type);
  mlir::Type buildDeclType(DeclType *type);
  mlir::Type buildStruct(DeclType *type);
  ir::StructType buildOutline(DeclType *type, ArrayRef<ir::FieldAttr> fields,
                              ir::StructDecorationsAttr decorations);
  mlir::Type buildPointer(Val *pointee,
                          ir::LayoutRule layout = ir::LayoutRule::Default);
  mlir::Type lowerParam(Val *type, Direction direction);
  ArrayRef<VarDecl *> getStoredFields(StructDecl *decl);

  // ResourceTypes.cpp
  static ir::LayoutRule getLayoutRule(const Val *marker);
  mlir::Type buildIntrinsicType(DeclType *type);
  mlir::Type buildBuffer(DeclType *type, ir::BufferKind kind,
                         ir::Access access);
  mlir::Type buildTexture(DeclType *type, Attribute *attribute);

  // CompileTimeValues.cpp
  mlir::Attribute buildValue(Val *val);
  mlir::Attribute buildInteger(IntVal *val);
  mlir::Attribute buildOperation(OperatorInt *val);
  mlir::Attribute buildNamedInteger(DeclRef ref);
  mlir::Attribute buildWitness(Witness *witness);
  mlir::Attribute buildPack(Val *shape, ArrayRef<Val *> parts);
  mlir::Attribute getInteger(int64_t value);

  // WitnessTables.cpp
  Interface &getInterface(InterfaceDecl *decl);
  void emitTable(const Definition &definition);
  bool fillTables();
  mlir::Attribute getEntry(const Table &table, Decl *requirement);
  bool isFieldwise(ConstraintDecl *table);
  void addDifferentialEntries(Table &table);
  void addPartEntries(Table &table);

  // Dispatch.cpp
  void addConformance(const ConformanceRequest &request);
  void markDynamic(Witness *witness, std::optional<int64_t> id);
  void addDynamicConformances();
  mlir::Attribute buildDynamicWitness(Witness *witness);

  // Linkage.cpp
  void noteLinkage(Decl *decl);
  SmallVector<Decl *, 1> findExports(Decl *decl);
  void checkLink(Decl *decl);
  SmallVector<FunctionDecl *> getTargetVariants(FunctionDecl *function);
  /// What an `extern` or aliased struct stands for; null for any other type.
  Type *getLinkedType(Val *type);

  // Globals.cpp
  void emitGlobal(const Definition &definition);
  void setInitialValue(ir::GlobalOp global, VarDecl *variable);

  // Functions.cpp
  void emitInitializer(const Definition &definition);
  void emitFunction(const Definition &definition);
  mlir::FunctionType sizeArrayParams(mlir::FunctionType type,
                                     FunctionDecl *function);
  ir::FuncOp createFunction(const Definition &definition);
  mlir::ArrayAttr describeParams(FunctionDecl *function);

  // Derivatives.cpp
  bool passesAnyDerivative(FunctionDecl *function);
  void describeResult(ir::FuncOp op, FunctionDecl *function);
  void describeDerivatives(ir::FuncOp op, const Definition &definition);
  void attachCustomDerivatives(ir::FuncOp op, const Definition &definition);

  // EntryPoints.cpp
  void addEntryPoints();
  FunctionDecl *findEntryPoint(StringRef name);
  Val *getEntryPointArgs(FunctionDecl *function, StringRef name);
  void addEntryPoint(FunctionDecl *function, const EntryPointRequest &request);
  void checkVarying(Decl *holder, Val *type, llvm::DenseSet<Val *> &seen);
  void describeEntryPoint(ir::FuncOp op, const Definition &definition);

  // PrimitiveModes.cpp
  mlir::FlatSymbolRefAttr addPatchFunction(FunctionDecl *hull);
  ir::PrimitiveModesAttr::Values
  getPrimitiveModes(const Definition &definition);

  // Decorations.cpp
  ir::DecorationsAttr getResultDecorations(FunctionDecl *function);
  ir::StructDecorationsAttr getStructDecorations(StructDecl *decl);
  SmallVector<ir::UserAttributeAttr, 0> getUserAttributes(Decl *decl);
  void addAttributes(ir::Decorations &decorations, Decl *decl);
  StringRef getDerivativeMember(VarDecl *field);
  bool hasOpaqueDerivative(StructDecl *decl);

  const FrontendOptions &options;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::OpBuilder builder;
  mlir::StringAttr lastPath;

  std::deque<Definition> scheduled;
  llvm::DenseMap<std::tuple<Decl *, unsigned, Val *>, mlir::StringAttr> symbols;
  llvm::StringMap<unsigned> takenSymbols, takenTypeNames;
  llvm::DenseMap<Decl *, mlir::StringAttr> names;
  llvm::DenseMap<Decl *, ArrayRef<Decl *>> slots;

  llvm::DenseMap<Val *, mlir::Type> types;
  llvm::DenseMap<Val *, mlir::Attribute> values;
  /// Within a pointee, whose structs have no fields.
  bool isOutlining = false;
  llvm::DenseSet<Val *> openStructs;
  llvm::DenseMap<StructDecl *, ArrayRef<VarDecl *>> storedFields;
  llvm::DenseMap<VarDecl *, unsigned> fieldIndices;
  llvm::DenseMap<VarDeclBase *, ir::DecorationsAttr> variableDecorations;
  llvm::DenseMap<StructDecl *, ir::StructDecorationsAttr> structDecorations;

  llvm::MapVector<InterfaceDecl *, std::unique_ptr<Interface>> interfaces;
  std::deque<Table> tables;
  llvm::SetVector<Table *> unfilledTables;
  size_t differentialTablesDone = 0;
  llvm::DenseMap<mlir::StringAttr, std::optional<int64_t>> dynamicIDs;
  llvm::SetVector<Val *> externalTypes;
  llvm::DenseSet<StructDecl *> externalStructsInProgress;
  size_t externalTypesDone = 0;
  llvm::DenseSet<Val *> requestedInterfaces;

  llvm::StringMap<SmallVector<Decl *, 1>> exports;
  bool hasTargetVariants = false;
  /// The `static_assert`s outside functions that wait for a layout or a link.
  /// Each entry point begins with them.
  SmallVector<Expr *> lateAssertions;
  llvm::DenseMap<FunctionDecl *, ir::Stage> entryPoints;
  /// The entry points that compute the patch constants of another.
  llvm::DenseSet<FunctionDecl *> patchFunctions;
  /// Functions of the core library whose custom derivatives wait until some
  /// derivative is asked for.
  SmallVector<std::pair<ir::FuncOp, Definition>> withheldDerivatives;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_IRGEN_MODULE_MODULEEMITTER_H

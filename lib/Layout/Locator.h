// The state of laying out one side of an entry point's signature.

#ifndef SHADERDIALECT_LIB_LAYOUT_LOCATOR_H
#define SHADERDIALECT_LIB_LAYOUT_LOCATOR_H

#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Layout/Roles.h"
#include "ShaderDialect/Layout/SystemValues.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace mlir::slangir::varyings {

struct Semantic {
  StringRef name;
  int64_t index = 0;
};

/// What a variable passes on to its parts.
struct Context {
  Location location;
  /// The semantic in force, whose index each part advances.
  Semantic *semantic = nullptr;
  bool hasExplicitLocation = false;
};

/// Lays out either the inputs or the outputs of one entry point.
class Locator {
public:
  Locator(ProgramLayout &program, FuncOp function, SlotKind kind)
      : program(program), function(function),
        stage(getStageInfo(*function.getStage())), kind(kind) {}

  VariableLayout addParameter(StringAttr name, Type type,
                              DecorationsAttr decorations, Location location);
  /// The location after the last one that is taken.
  int64_t getEnd() const { return taken.empty() ? 0 : *taken.rbegin() + 1; }
  /// Begins another of Direct3D's signatures, at `location`.
  void beginSignature(int64_t location);

  bool isValid = true;

private:
  VariableLayout addElement(StringAttr name, Type type,
                            DecorationsAttr decorations, Location location);
  const TypeLayout *layOutPayload(Type type);
  VariableLayout layOut(StringAttr name, Type type, DecorationsAttr decorations,
                        int64_t start, Context context);
  void layOutStruct(TypeLayout &layout, int64_t start, Context context);
  void layOutArray(TypeLayout &layout, int64_t start, Context context);
  void layOutLeaf(TypeLayout &layout, Location location);
  bool isConditional(Type type, StringRef semantic) const;
  const SystemValue *resolve(StringRef semantic, Type type, Location location);
  std::optional<int64_t> getWrittenLocation(DecorationsAttr decorations,
                                            Location location);
  int64_t countLocations(Type type) const;
  void claim(Semantic semantic, Type type, Location location);
  void occupy(int64_t start, int64_t count);
  InFlightDiagnostic error(Location location);

  bool isOutput() const { return kind == SlotKind::Output; }
  bool usesSemantics() const {
    return program.options.target->stageIO == shader::StageIOModel::Semantics;
  }
  StringRef getTargetName() const {
    return program.options.target->displayName;
  }
  StringRef getSide() const { return isOutput() ? "output" : "input"; }
  Port getPort() const;

  ProgramLayout &program;
  FuncOp function;
  const StageInfo &stage;
  SlotKind kind;
  /// That of the parameter in progress.
  VaryingRole role = VaryingRole::None;
  int64_t next = 0;
  std::set<int64_t> taken;
  llvm::StringSet<> builtins, semantics;
};

/// The hull shader whose patch function `function` is, or null.
const EntryPointLayout *findHull(const ProgramLayout &program, FuncOp function);

} // namespace mlir::slangir::varyings

#endif // SHADERDIALECT_LIB_LAYOUT_LOCATOR_H

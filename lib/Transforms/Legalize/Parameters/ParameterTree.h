// The parts of a scope's parameters that become globals of their own.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_PARAMETERTREE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_PARAMETERTREE_H

#include "ShaderDialect/Layout/ProgramLayout.h"

#include <array>

namespace mlir::slangir {

/// A parameter, or a part of one that holds resources. Children and globals are
/// made on first use, so only what the code names is declared.
class ParameterNode {
public:
  struct Module {
    SymbolTable &symbols;
    const shader::LayoutOptions &options;
    /// New globals go in front of this.
    Operation *position;
  };

  /// The root, whose fields are the scope's parameters.
  ParameterNode(const Module &module, const ScopeLayout &scope,
                StringRef blockName, Location location);

  /// A struct's field, an array's element, or the contents of a group.
  ParameterNode &getChild(int64_t index);

  /// The resource or the block, or the array of them, flattened.
  GlobalOp getGlobal();

  /// Whether the block's data is the one field of a struct made for it.
  bool wrapsContents() const;
  /// The sizes of the arrays around this node, outermost first. The outermost
  /// is 0 if it has none.
  ArrayRef<int64_t> getDimensions() const { return dimensions; }

  const TypeLayout *layout;
  Location location;

private:
  ParameterNode(const ParameterNode &parent, const TypeLayout *layout);

  void advance(const VariableLayout &variable);
  Slot &getSlot(SlotKind kind) { return slots[static_cast<unsigned>(kind)]; }
  Slot getOwnSlot();
  Type getResourceType();
  Decorations getDecorations(Type type);

  const Module &module;
  /// Set on the root alone.
  const ScopeLayout *scope = nullptr;
  std::string name;
  /// What the node inherits from the variables around it.
  Decorations decorations;
  /// Where the node starts, absolutely.
  std::array<Slot, slotKindCount> slots;
  SmallVector<int64_t, 1> dimensions;
  /// The size of the only array around this node, which may be late.
  Attribute onlySize;
  DenseMap<int64_t, std::unique_ptr<ParameterNode>> children;
  GlobalOp global;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_PARAMETERTREE_H

// How many slots of each kind a uniform parameter's type uses.

#ifndef SHADERDIALECT_LIB_LAYOUT_TYPELAYOUTS_H
#define SHADERDIALECT_LIB_LAYOUT_TYPELAYOUTS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

#include <map>

namespace mlir::slangir {

class TypeLayouts {
public:
  explicit TypeLayouts(ProgramLayout &program) : program(program) {}

  /// `decorations` are those of the field or parameter.
  const TypeLayout &get(Type type, LayoutRule rule,
                        DecorationsAttr decorations);
  const TypeLayout &getSpecializationConstant(Type type);

  /// The kind of slot that a resource of this register class takes.
  SlotKind getBindingKind(SlotKind registerClass) const;

private:
  /// `blockKind` says what a constant buffer is: that, push constants, or a
  /// shader record.
  const TypeLayout &get(Type type, LayoutRule rule, bool rowMajor,
                        SlotKind blockKind);
  void layOutStruct(TypeLayout &layout, LayoutRule rule);
  void layOutArray(TypeLayout &layout, LayoutRule rule, bool rowMajor);
  void layOutMatrix(TypeLayout &layout, LayoutRule rule, bool rowMajor);
  void layOutBuffer(TypeLayout &layout, bool rowMajor);
  void layOutGroup(TypeLayout &layout, bool rowMajor, SlotKind blockKind);
  void layOutTexture(TypeLayout &layout);
  void addBinding(TypeLayout &layout, SlotKind registerClass) const;
  MemoryLayout &getMemory(LayoutRule rule);

  ProgramLayout &program;
  std::map<LayoutRule, MemoryLayout> memories;
  DenseMap<std::pair<Type, unsigned>, const TypeLayout *> known;
};

/// Adds to what `layout` uses, and returns where the new slots start.
int64_t addUsage(TypeLayout &layout, SlotKind kind, int64_t count);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_TYPELAYOUTS_H

// The JSON of types, variables and their slots, in slangc's schema.

#ifndef SHADERDIALECT_LIB_LAYOUT_TYPEREFLECTION_H
#define SHADERDIALECT_LIB_LAYOUT_TYPEREFLECTION_H

#include "ShaderDialect/Layout/ProgramLayout.h"
#include "llvm/Support/JSON.h"

namespace mlir::slangir {

class TypeReflection {
public:
  explicit TypeReflection(llvm::json::OStream &json) : json(json) {}

  /// Each of these writes attributes of the current object.
  void describe(const VariableLayout &variable);
  void describeBindings(const VariableLayout &variable,
                        std::optional<bool> isUsed = {});
  void describeAttributes(ArrayRef<UserAttributeAttr> attributes);
  void describeName(StringRef qualifiedName);

  /// That of the entry point whose inputs and outputs are described.
  StringRef stage;
  bool isForRuntime = false;

private:
  void describeSlots(ArrayRef<Slot> slots, const TypeLayout *type,
                     std::optional<bool> isUsed);
  void writeSlot(Slot slot, const TypeLayout *type, std::optional<bool> isUsed);
  void writeType(StringRef key, const TypeLayout &layout);
  void writeType(StringRef key, Type type);
  void describeNumeric(Type type);
  void describeStruct(const TypeLayout &layout);
  void describeArray(const TypeLayout &layout);
  void describeGroup(const TypeLayout &layout);
  void describeBuffer(const TypeLayout &layout, StringRef access);
  void describeTexture(TextureType texture);
  void describeStream(const TypeLayout &vertex);
  void describeOpaque(const TypeLayout &layout);
  void describeSizes(const TypeLayout &layout);
  void describeCount(StringRef key, int64_t count);

  llvm::json::OStream &json;
  /// What the slots of the next struct's fields count from.
  ArrayRef<Slot> fieldOrigin;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_TYPEREFLECTION_H

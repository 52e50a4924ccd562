// The symbols of the generic module, and the values of their parameters.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_TEMPLATES_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_TEMPLATES_H

#include "ShaderDialect/Dialect/GenericOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir::specialize {

/// A function, global, interface or witness table, generic or not.
struct Template {
  /// The module's op: `definition`, or the generic around it.
  Operation *symbol = nullptr;
  Operation *definition = nullptr;
  ArrayRef<Attribute> parameters;

  template <typename OpType>
  OpType as() const {
    return dyn_cast_if_present<OpType>(definition);
  }
};

class Templates {
public:
  explicit Templates(ModuleOp module);

  /// Has no definition where the module lacks the symbol.
  Template lookup(InstanceAttr instance) const {
    return byName.lookup(instance.getSymbol().getAttr());
  }
  /// In the module's order.
  ArrayRef<Template> getAll() const { return all; }
  /// The witness tables for any instance of an interface.
  ArrayRef<Template> getTables(InstanceAttr interface) const;

private:
  SmallVector<Template> all;
  DenseMap<StringAttr, Template> byName;
  DenseMap<Attribute, SmallVector<Template, 2>> tables;
};

InstanceAttr getInstance(Operation *symbol, ArrayRef<Attribute> arguments = {});
/// `instance` with more arguments after its own.
InstanceAttr appendArguments(InstanceAttr instance, ArrayRef<Attribute> more);

/// A pack type if there are elements and they are types; otherwise an array.
Attribute getPack(MLIRContext *context, ArrayRef<Attribute> elements);
/// The elements of either kind of pack.
std::optional<SmallVector<Attribute>> getPackElements(Attribute pack);

/// The name of a `param` attribute or type, or null.
StringAttr getParameterName(Attribute parameter);

/// What the parameters in scope stand for. A later binding hides an earlier.
class Bindings {
public:
  Bindings() = default;
  Bindings(ArrayRef<Attribute> parameters, ArrayAttr arguments);

  /// A copy to add bindings to, before anything is evaluated with it.
  Bindings fork() const;
  void bind(StringAttr name, Attribute value) {
    values.emplace_back(name, value);
  }
  bool empty() const { return values.empty(); }
  /// Null where `name` is not bound.
  Attribute lookup(StringAttr name) const;

private:
  friend class Evaluator;

  SmallVector<std::pair<StringAttr, Attribute>> values;
  /// The types and attributes that were evaluated with these bindings.
  DenseMap<const void *, const void *> evaluated;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_TEMPLATES_H

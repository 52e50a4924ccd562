// Declares the derivatives that the program asks for, and pulls in all that
// autodiff will need to define them, so that specialization runs only once.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_DERIVATIVES_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_DERIVATIVES_H

#include "Templates.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::slangir::specialize {

struct Instance;
class Specializer;

class Derivatives {
public:
  Derivatives(Specializer &specializer, const Templates &templates)
      : specializer(specializer), templates(templates) {}

  /// The declaration of a derivative of `primal`; null after an error.
  Instance *declare(Instance &primal, DerivativeMode mode,
                    DenseBoolArrayAttr active, FunctionType type);
  /// The specialized form of `type`, whose function is concrete. Null after an
  /// error.
  Type declareContext(ContextType type);
  /// Notes that a derivative reaches `instance`, and so all that it calls.
  void markDifferentiated(Instance &instance);
  /// Notes a concrete `IDifferentiable` witness, or a pack of them.
  void annotate(Attribute witness, bool isPointer);
  /// Keeps the functions of a type that an earlier specialization recorded.
  void keep(DifferentiableTypeOp type);
  /// An entry of the `IDifferentiable` witness of an existential or its
  /// tangent.
  Attribute lookupInExistential(Type type, StringAttr key);

  /// Pulls in what one instance or annotation needs, unless none is left.
  bool pullInNext();
  void emit(OpBuilder &builder);

private:
  struct Annotation {
    Location loc;
    bool isPointer;
  };
  struct DifferentiableType {
    Annotation origin;
    Type differential;
    FlatSymbolRefAttr zero, add;
  };

  void pullInRules(Instance &instance);
  FlatSymbolRefAttr pullInFunction(Attribute key);
  void record(Attribute witness, Annotation origin);
  void recordTable(InstanceAttr witness, Annotation origin);
  void annotateParts(ArrayRef<Attribute> values, WitnessTableOp whole,
                     Annotation origin);
  void recordFieldwise(Type type, Type differential, Annotation origin);
  void recordPacks();
  Instance &getTangentFunction(Type tangent, StringAttr key);

  Specializer &specializer;
  const Templates &templates;
  DenseMap<std::pair<Attribute, Type>, Instance *> declarations;
  SmallVector<Instance *> unruled;
  /// Those from `nextAnnotation` on wait until some derivative is asked for.
  llvm::MapVector<Attribute, Annotation> annotations;
  size_t nextAnnotation = 0;
  bool isAnyDifferentiated = false;
  llvm::MapVector<Type, DifferentiableType> types;
  llvm::MapVector<ContextType, Location> contexts;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_DERIVATIVES_H

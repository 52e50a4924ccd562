// Checks that the verifiers of several topics share.

#include "Verification.h"

#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Dialect/StructureOps.h"

using namespace mlir;
using namespace mlir::slangir;

/// The first type within `definition` that has a size below zero, or that names
/// a parameter which nothing binds; else null.
static Type findMalformedType(Operation *definition) {
  DenseSet<Attribute> bound;
  if (auto generic = dyn_cast_if_present<GenericOp>(definition->getParentOp()))
    bound.insert_range(generic.getParameters());
  Type malformed;
  AttrTypeWalker walker;
  walker.addWalk([&](Type type) {
    if (!malformed &&
        (isa<ParamType>(type) ? !bound.contains(TypeAttr::get(type))
                              : getElementCount(type).value_or(0) < 0))
      malformed = type;
  });
  if (auto function = dyn_cast<FuncOp>(definition))
    walker.walk(function.getFunctionType());
  else if (auto global = dyn_cast<GlobalOp>(definition))
    walker.walk(global.getType());
  definition->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (Type type : op->getResultTypes()) {
      if (isa<OpenExistentialOp>(op))
        bound.insert(TypeAttr::get(type));
      walker.walk(type);
    }
  });
  return malformed;
}

LogicalResult slangir::verifyDefinition(Operation *op, StringAttr name) {
  Operation *parent = op->getParentOp();
  if (parent && !isa<ModuleOp, GenericOp>(parent))
    return op->emitOpError("must be in a module or a generic");
  if (isa_and_present<GenericOp>(parent) == static_cast<bool>(name))
    return op->emitOpError("must have a symbol unless it is in a generic");
  if (Type type = findMalformedType(op))
    return op->emitOpError("mentions ")
           << type
           << (isa<ParamType>(type) ? ", which nothing binds"
                                    : ", whose size is negative");
  return success();
}

LogicalResult slangir::verifyPath(Operation *op, Type whole,
                                  ArrayRef<int64_t> staticPath,
                                  ValueRange indices, Type part) {
  if (static_cast<size_t>(llvm::count(staticPath, PathStep::dynamicIndex)) !=
      indices.size())
    return op->emitOpError("needs one operand for each dynamic index");
  if (llvm::any_of(staticPath, [](int64_t index) {
        return index < PathStep::dynamicIndex;
      }))
    return op->emitOpError("has a negative index");
  Type type = whole;
  for (int64_t index : staticPath) {
    if (isGenericType(type) ||
        (isa<PackType>(type) && index == PathStep::dynamicIndex))
      return success();
    type = getElementTypeAt(type, index);
    if (!type)
      return op->emitOpError("has a path that leads out of ") << whole;
  }
  if (type != part)
    return op->emitOpError("has a path that leads to ")
           << type << ", not to " << part;
  return success();
}

// The verifiers of the types: each part is of the kind that passes expect.

#include "ShaderDialect/Dialect/Types.h"

using namespace mlir;
using namespace mlir::slangir;

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

static LogicalResult verifyHeld(ErrorEmitter emitError, Type type) {
  if (!isValueType(type))
    return emitError() << "expected the type of a value, but got " << type;
  return success();
}

static LogicalResult verifySize(ErrorEmitter emitError, Attribute size) {
  if (!mayBeCompileTimeInteger(size))
    return emitError() << "expected a size, but got " << size;
  return success();
}

LogicalResult VecType::verify(ErrorEmitter emitError, Type elementType,
                              Attribute sizeAttr) {
  return success(succeeded(verifyHeld(emitError, elementType)) &&
                 succeeded(verifySize(emitError, sizeAttr)));
}

LogicalResult MatrixType::verify(ErrorEmitter emitError, Type elementType,
                                 Attribute rowsAttr, Attribute columnsAttr) {
  return success(
      succeeded(VecType::verify(emitError, elementType, columnsAttr)) &&
      succeeded(verifySize(emitError, rowsAttr)));
}

LogicalResult ArrayType::verify(ErrorEmitter emitError, Type elementType,
                                Attribute sizeAttr) {
  return success(succeeded(verifyHeld(emitError, elementType)) &&
                 (!sizeAttr || succeeded(verifySize(emitError, sizeAttr))));
}

LogicalResult StructType::verify(ErrorEmitter emitError, StringAttr name,
                                 ArrayAttr arguments,
                                 ArrayRef<FieldAttr> fields,
                                 StructDecorationsAttr decorations) {
  return success(llvm::all_of(fields, [&](FieldAttr field) {
    return succeeded(verifyHeld(emitError, field.getType()));
  }));
}

LogicalResult CooperativeMatrixType::verify(ErrorEmitter emitError,
                                            Type elementType,
                                            Attribute rowsAttr,
                                            Attribute columnsAttr,
                                            Attribute useAttr) {
  auto use = dyn_cast<IntegerAttr>(useAttr);
  if (use ? use.getValue().ugt(2) : !mayBeCompileTimeInteger(useAttr))
    return emitError() << "expected a use of 0, 1 or 2, but got " << useAttr;
  return MatrixType::verify(emitError, elementType, rowsAttr, columnsAttr);
}

LogicalResult PackType::verify(ErrorEmitter emitError, ArrayRef<Type> types) {
  return success(llvm::all_of(types, [&](Type type) {
    return succeeded(verifyHeld(emitError, type));
  }));
}

LogicalResult RefType::verify(ErrorEmitter emitError, Type valueType) {
  return verifyHeld(emitError, valueType);
}

LogicalResult BufferType::verify(ErrorEmitter emitError, BufferKind kind,
                                 Access access, Type elementType,
                                 LayoutRule layout) {
  return verifyHeld(emitError, elementType);
}

LogicalResult TextureType::verify(ErrorEmitter emitError, TextureShape shape,
                                  Access access, Type elementType, bool arrayed,
                                  bool multisampled, bool shadow,
                                  bool combined) {
  return verifyHeld(emitError, elementType);
}

// Buffers, and output to the host.

#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

LogicalResult BufferRefOp::verify() {
  BufferType buffer = getBuffer().getType();
  bool byBytes = buffer.getKind() == BufferKind::ByteAddress;
  bool indexed = byBytes || buffer.getKind() == BufferKind::Structured;
  if (indexed != static_cast<bool>(getIndex()))
    return emitOpError(indexed ? "needs an index" : "takes no index");
  if (!byBytes && getType().getValueType() != buffer.getElementType())
    return emitOpError("must refer to ") << buffer.getElementType();
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ResourceOps.cpp.inc"

void SlangIRDialect::registerResourceOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/ResourceOps.cpp.inc"
      >();
}

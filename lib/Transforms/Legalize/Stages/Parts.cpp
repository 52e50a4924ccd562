// Finds the parts of a parameter that an entry point reads or writes.

#include "Parts.h"

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Layout/Roles.h"

using namespace mlir;
using namespace mlir::slangir;

static Path extendPath(PathRef start, PathRef steps) {
  Path path(start);
  llvm::append_range(path, steps);
  return path;
}

static void readPartsOf(Value value, PathRef path, PartReader read) {
  if (isa<ArrayType, StructType>(value.getType()))
    for (Operation *user : llvm::to_vector(value.getUsers()))
      if (auto extract = dyn_cast<ExtractOp>(user)) {
        readPartsOf(extract, extendPath(path, extract.getPath()), read);
        extract.erase();
      }
  if (value.use_empty())
    return;
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  value.replaceAllUsesWith(
      read(builder, value.getLoc(), path, value.getType()));
}

void slangir::readInParts(BlockArgument argument, PartReader read) {
  readPartsOf(argument, {}, read);
}

static bool isStreamOperation(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         intrinsic.getInfo().stages == IntrinsicStages::WithStreams;
}

static LogicalResult
writePartsOf(Value ref, PathRef path, ParameterAttr parameter,
             function_ref<void(Operation *, PathRef)> rewrite) {
  bool isStream = getRoleInfo(getRole(parameter.getDecorations())).form ==
                  RoleInfo::Form::Stream;
  for (Operation *user :
       SetVector<Operation *>(ref.user_begin(), ref.user_end())) {
    if (auto access = dyn_cast<AccessOp>(user); access && !isStream) {
      if (failed(writePartsOf(access, extendPath(path, access.getPath()),
                              parameter, rewrite)))
        return failure();
    } else if (isStream ? isStreamOperation(user) : isa<StoreOp>(user)) {
      rewrite(user, path);
    } else {
      return emitError(user->getLoc())
             << "'" << parameter.getName().getValue()
             << (isStream ? "' is a stream, which cannot be copied or assigned"
                          : "' is an output of a mesh shader, which can only "
                            "be assigned, not read");
    }
    user->erase();
  }
  return success();
}

LogicalResult
slangir::writeInParts(const SourceParameter &parameter,
                      function_ref<void(Operation *, PathRef)> rewrite) {
  return writePartsOf(parameter.argument, {}, parameter.attribute, rewrite);
}

// Loads only the parts of an aggregate that are used. A struct that holds
// resources cannot be loaded at all, and a large array should not be.

#include "NarrowLoads.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

/// The number of leading steps that lead through structs and arrays.
static size_t countOuterSteps(Type type, PathRef path) {
  size_t count = 0;
  for (; count < path.size() && isa<StructType, ArrayType>(type); ++count)
    type = getElementTypeAt(type, path[count].index);
  return count;
}

static bool isStaticExtract(Operation *op) {
  auto extract = dyn_cast<ExtractOp>(op);
  return extract && extract.getIndices().empty();
}

static void narrow(LoadOp load, SmallVectorImpl<LoadOp> &worklist) {
  // Memory that may change must be read at the same point as before.
  bool canMove = isReadOnly(load.getRef());
  if (!canMove && !llvm::all_of(load->getUsers(), isStaticExtract))
    return;
  for (Operation *user : llvm::make_early_inc_range(load->getUsers())) {
    auto extract = dyn_cast<ExtractOp>(user);
    if (!extract)
      continue;
    Location loc = extract.getLoc();
    Path path = extract.getPath();
    size_t outer = countOuterSteps(load.getType(), path);
    OpBuilder builder(canMove ? user : load.getOperation());
    auto part = LoadOp::create(builder, loc,
                               accessPath(builder, loc, load.getRef(),
                                          PathRef(path).take_front(outer)));
    extract.replaceAllUsesWith(
        extractPath(builder, loc, part, PathRef(path).drop_front(outer)));
    extract.erase();
    worklist.push_back(part);
  }
  if (load.use_empty())
    load.erase();
}

void slangir::narrowLoads(Operation *scope) {
  SmallVector<LoadOp> worklist;
  scope->walk([&](LoadOp load) { worklist.push_back(load); });
  while (!worklist.empty()) {
    LoadOp load = worklist.pop_back_val();
    if (isa<StructType, ArrayType>(load.getType()) &&
        llvm::is_contained({AddressSpace::Uniform, AddressSpace::Storage,
                            AddressSpace::Device},
                           getAddressSpace(load.getRef())))
      narrow(load, worklist);
  }
}

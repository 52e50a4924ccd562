// Paths into aggregates.

#include "ShaderDialect/Dialect/Path.h"

#include "ShaderDialect/Dialect/Types.h"

using namespace mlir;
using namespace mlir::slangir;

Path slangir::joinPath(ArrayRef<int64_t> staticPath, ValueRange indices) {
  Path path;
  unsigned next = 0;
  for (int64_t index : staticPath)
    path.push_back(index == PathStep::dynamicIndex ? PathStep(indices[next++])
                                                   : PathStep(index));
  return path;
}

void slangir::splitPath(PathRef path, SmallVectorImpl<int64_t> &staticPath,
                        SmallVectorImpl<Value> &indices) {
  for (const PathStep &step : path) {
    staticPath.push_back(step.index);
    if (step.isDynamic())
      indices.push_back(step.value);
  }
}

Type slangir::getTypeAtPath(Type type, PathRef path) {
  for (const PathStep &step : path)
    if (type)
      type = getElementTypeAt(type, step.index);
  return type;
}

// What an entry point does with each of its buffers.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_BUFFERUSES_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_BUFFERUSES_H

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Whether `op` is an atomic addition of floats whose result is unused.
bool isUnusedSum(Operation *op);

/// A `memory` is that of an `Address`.
class BufferUses {
public:
  BufferUses(const CallGraph &graph, const SymbolTable &symbols);

  /// Whether the only uses of `memory` are unused sums.
  bool isOnlySummed(Attribute memory) const;
  bool isOnlyRead(Attribute memory) const;
  /// Whether a thread might read what another has written.
  bool mayCommunicate() const;

private:
  enum Use : uint8_t { Read = 1, Write = 2, Sum = 4 };
  /// Those of `memory`, and those whose memory is not known.
  unsigned getUses(Attribute memory) const;

  DenseMap<Attribute, unsigned> uses;
  unsigned pointerUses = 0;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_BUFFERUSES_H

// The cheapest set of edges that separates a source from a sink.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_MINCUT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_MINCUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::slangir::autodiff {

class MinCut {
public:
  using Node = unsigned;
  static constexpr Node source = 0;
  static constexpr Node sink = 1;
  /// A capacity that no cut includes.
  static constexpr int64_t unbounded = int64_t(1) << 60;

  Node addNode();
  void addEdge(Node from, Node to, int64_t capacity);

  /// Returns the capacity of the cut. Among equal cuts, it takes the one with
  /// the fewest nodes on the source's side.
  int64_t solve();
  bool isOnSourceSide(Node node) const { return levels[node] != unreached; }

private:
  static constexpr unsigned unreached = ~0U;

  /// An edge's reverse has its index with the lowest bit flipped.
  struct Edge {
    Node to;
    int64_t capacity;
  };

  bool assignLevels();
  int64_t saturateShortestPaths();

  SmallVector<Edge, 0> edges;
  SmallVector<SmallVector<unsigned, 4>, 0> outgoing = {{}, {}};
  SmallVector<unsigned, 0> levels;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_MINCUT_H

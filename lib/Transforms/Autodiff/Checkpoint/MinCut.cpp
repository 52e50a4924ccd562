// A minimum cut, by Dinic's algorithm for the maximum flow.

#include "MinCut.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::slangir::autodiff {

MinCut::Node MinCut::addNode() {
  outgoing.emplace_back();
  return outgoing.size() - 1;
}

void MinCut::addEdge(Node from, Node to, int64_t capacity) {
  outgoing[from].push_back(edges.size());
  edges.push_back({to, capacity});
  outgoing[to].push_back(edges.size());
  edges.push_back({from, 0});
}

/// Finds each node's distance from the source, and whether the sink has one.
bool MinCut::assignLevels() {
  levels.assign(outgoing.size(), unreached);
  levels[source] = 0;
  SmallVector<Node> queue{source};
  for (size_t next = 0; next < queue.size(); ++next) {
    Node node = queue[next];
    for (unsigned index : outgoing[node]) {
      auto [to, capacity] = edges[index];
      if (capacity > 0 && levels[to] == unreached) {
        levels[to] = levels[node] + 1;
        queue.push_back(to);
      }
    }
  }
  return levels[sink] != unreached;
}

int64_t MinCut::saturateShortestPaths() {
  int64_t total = 0;
  SmallVector<unsigned> tried(outgoing.size());
  SmallVector<unsigned> path;
  while (true) {
    Node node = path.empty() ? source : edges[path.back()].to;
    if (node == sink) {
      int64_t flow = unbounded;
      for (unsigned index : path)
        flow = std::min(flow, edges[index].capacity);
      for (unsigned index : path) {
        edges[index].capacity -= flow;
        edges[index ^ 1].capacity += flow;
      }
      total += flow;
      path.clear();
    } else if (tried[node] < outgoing[node].size()) {
      unsigned index = outgoing[node][tried[node]];
      auto [to, capacity] = edges[index];
      if (capacity > 0 && levels[to] == levels[node] + 1)
        path.push_back(index);
      else
        ++tried[node];
    } else if (path.empty()) {
      return total;
    } else {
      ++tried[edges[path.pop_back_val() ^ 1].to];
    }
  }
}

int64_t MinCut::solve() {
  int64_t flow = 0;
  while (assignLevels())
    flow += saturateShortestPaths();
  return flow;
}

} // namespace mlir::slangir::autodiff

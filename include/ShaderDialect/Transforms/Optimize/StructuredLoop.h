// A view of a loop that is left only through a test at its top.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_STRUCTUREDLOOP_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_STRUCTUREDLOOP_H

#include "ShaderDialect/Dialect/Ops.h"

#include <optional>

namespace mlir::slangir {

/// An induction variable: an integer that each iteration advances by `step`.
struct Induction {
  BlockArgument variable;
  /// Both are constants or come from outside the loop.
  Value init, step;
};

/// The form that `structureControlFlow` gives every loop:
///
///     loop (arguments) {
///       header
///       if %condition { yield } else { break results }
///       body
///       continue next
///     }
///
/// The header is pure, has no regions, and only tests integer and Boolean
/// arguments. Each result is an argument or comes from outside the loop. The
/// body has no exit; after `simplify` it may use the header's values.
class StructuredLoop {
public:
  /// Looks only at the header, the test and the terminator. A loop that never
  /// ends has no test once simplified, and does not match.
  static std::optional<StructuredLoop> match(LoopOp loop);

  LoopOp getLoop() const { return loop; }
  IfOp getTest() const { return test; }
  Value getCondition() const { return getTest().getCondition(); }
  BreakOp getBreak() const;
  ContinueOp getContinue() const;
  /// The ops before the test.
  llvm::iterator_range<Block::iterator> getHeader() const;
  /// The ops between the test and the `continue`.
  llvm::iterator_range<Block::iterator> getBody() const;

  std::optional<Induction> getInduction(unsigned argument) const;
  /// The argument that falls by one while it is above, or at least, a constant.
  /// Null if that is not the loop's test.
  BlockArgument getCountdown() const;
  /// A proven bound on how often the body runs.
  std::optional<uint64_t> getMaxTripCount() const;
  /// How often the body runs, where that is a constant.
  std::optional<uint64_t> getTripCount() const;

  /// Skips the rest of the body unless `condition` holds. The caller has just
  /// inserted the ops that compute it at the start of the body.
  void runOnlyIf(Value condition) const;

private:
  StructuredLoop(LoopOp loop, IfOp test) : loop(loop), test(test) {}

  LoopOp loop;
  IfOp test;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_STRUCTUREDLOOP_H

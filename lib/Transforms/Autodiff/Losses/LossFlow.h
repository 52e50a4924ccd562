// Follows a derivative through calls and memory, also past the point where it
// is lost, to find what would have depended on it.
//
// Each function is summarized once for each way that a derivative can enter it,
// so the work does not grow with the number of paths through the calls.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_LOSSFLOW_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_LOSSFLOW_H

#include "../Analysis/Footprints.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"

namespace mlir::slangir::autodiff {

/// Where a derivative was lost, if it was.
struct Loss {
  enum class Kind : uint8_t {
    None,
    /// It entered a function that is not differentiable.
    Call,
    /// It arose within such a function, from a custom derivative.
    Rule,
    /// It was written to memory.
    Memory,
    /// It went through a type that has no differential.
    PlainType,
  };
  Kind kind = Kind::None;
  /// The op that the error points at. While nothing is lost, it is the op that
  /// put the derivative in a field without a differential, if any.
  Operation *op = nullptr;
  /// The name of a plain type, or empty.
  StringRef type;

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Loss &) const = default;
};

/// A derivative that is being followed, as a part of some value.
struct Trail {
  /// The struct fields that lead to it. Arrays and vectors are one part.
  SmallVector<int64_t, 2> fields;
  Loss loss;

  bool operator==(const Trail &) const = default;
};

/// How a derivative enters a function.
struct Inlet {
  enum class Kind : uint8_t {
    Argument,
    /// From the custom derivatives that reach into memory, as a load's does.
    Rules,
    /// From memory that the caller has written.
    Memory,
  };
  Kind kind;
  unsigned argument = 0;
  SmallVector<int64_t, 2> fields;
  Place place;

  bool operator==(const Inlet &) const = default;
};

/// How a derivative leaves a function.
struct Outlet {
  enum class Kind : uint8_t {
    Result,
    /// Into a custom derivative that has no result to give it to, as a store's.
    Rule,
    Memory,
  };
  Kind kind;
  Trail trail;
  unsigned result = 0;
  Place place;

  bool operator==(const Outlet &) const = default;
};

using Outlets = SmallVector<Outlet, 1>;

/// Requires value form. It serves the derivatives of one mode.
class LossFlow {
public:
  LossFlow(SymbolTable &symbols, EffectAnalysis &effects, bool isForward)
      : symbols(symbols), effects(effects), isForward(isForward) {}

  /// The outlets of a call of `function` under a derivative.
  Outlets follow(FuncOp function, const Inlet &inlet);

private:
  class BodyFlow;

  /// An op that reads writable memory. For a call, `inner` is the same place as
  /// the callee knows it.
  struct Read {
    Operation *op;
    Place place;
    Place inner;
  };

  FuncOp resolve(Attribute name) const;
  ArrayRef<Read> getReads(FuncOp function);
  bool hasRuleThatLoads(FuncOp function);
  SetVector<FuncOp> findRules(DerivativeAttr derivative);
  Outlets summarizeDerivative(FuncOp function, const Inlet &inlet);
  Outlets summarize(FuncOp function, const Inlet &inlet);

  SymbolTable &symbols;
  EffectAnalysis &effects;
  bool isForward;
  DenseMap<Operation *, SmallVector<std::pair<Inlet, Outlets>, 0>> summaries;
  /// Without inline storage, an entry stays in place while the map grows.
  DenseMap<Operation *, SmallVector<Read, 0>> reads;
};

/// Whether a value of `type` may have a derivative.
bool holdsFloats(Type type);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_LOSSFLOW_H

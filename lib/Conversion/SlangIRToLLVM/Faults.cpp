// Fills in the launch's `Fault`, under `-bounds report`.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Converter.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::Fault;
using KernelConverter = to_llvm::Converter;

/// The innermost place in the user's source, as `file:line:column`.
static std::string describeLocation(Location loc) {
  auto file = loc->findInstanceOf<FileLineColLoc>();
  if (!file)
    return "an unknown place";
  return llvm::formatv("{0}:{1}:{2}", file.getFilename().getValue(),
                       file.getLine(), file.getColumn());
}

void KernelConverter::report(const BoundsCheck &check, Fault::Kind kind) {
  if (!output.options.takesLaunchBlock) {
    fail(entryPoint, "'-bounds report' without '-launch-block'");
    return;
  }
  Value failing = b.both(mask, b.invert(check.holds));
  b.when(
      b.any(failing),
      [&] {
        Value lane = mask ? b.getFirstLane(failing) : nullptr;
        std::string where = describeLocation(check.loc);
        Value text = getString(where);
        Value arguments[] = {
            loadFromHeader(b.getPointerType(machine.globalSpace),
                           offsetof(shader::LaunchHeader, fault)),
            LLVM::PtrToIntOp::create(b, b.getI64Type(), text),
            b.getInt32(std::ssize(where)),
            b.getInt32(llvm::to_underlying(kind)),
            b.resize(b.getLane(check.index, lane), 64, check.isSigned),
            b.resize(b.getLane(check.limit, lane), 64)};
        if (!reporter)
          reporter = output.addFunction(
              "report", nullptr,
              llvm::to_vector(ValueRange(arguments).getTypes()));
        LLVM::CallOp::create(b, reporter, arguments);
      },
      /*isRare=*/true);
}

/// The first thread to set the location owns the rest of the record.
void KernelConverter::defineReporter() {
  reporter.setNoInline(true);
  b.startFunction(reporter);
  Value fault = reporter.getArgument(0);
  constexpr auto relaxed = LLVM::AtomicOrdering::monotonic;
  static_assert(offsetof(Fault, location) == 0);
  Value outcome = LLVM::AtomicCmpXchgOp::create(
      b, fault, b.getInt64(0), reporter.getArgument(1), relaxed, relaxed,
      machine.atomicScope);
  b.when(LLVM::ExtractValueOp::create(b, outcome, 1), [&] {
    constexpr int64_t offsets[] = {
        offsetof(Fault, locationLength), offsetof(Fault, kind),
        offsetof(Fault, index), offsetof(Fault, limit)};
    for (auto [value, offset] :
         llvm::zip(reporter.getArguments().drop_front(2), offsets))
      LLVM::StoreOp::create(b, value, b.advance(fault, offset));
  });
  LLVM::ReturnOp::create(b, ValueRange());
}

Value KernelConverter::convertIndexCheck(IntrinsicOp op) {
  Value index = getScalar(op.getOperand(0)),
        limit = getScalar(op.getOperand(1));
  bool isLoop = op.getIntrinsic() == Intrinsic::checkIterations;
  Value holds =
      b.compare(isLoop ? LLVM::ICmpPredicate::ule : LLVM::ICmpPredicate::ult,
                index, limit);
  // An index of 2^31 or more was almost surely negative.
  if (output.options.boundsChecks == shader::BoundsChecks::Report ||
      (isLoop && machine.isHost))
    report({op.getLoc(), holds, index, limit, /*isSigned=*/true},
           isLoop ? Fault::Kind::LoopOverrun : Fault::Kind::OutOfBounds);
  return holds;
}

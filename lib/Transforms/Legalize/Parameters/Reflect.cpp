// Writes the reflection JSON while the module still has the source's
// parameters.

#include "ShaderDialect/Layout/ProgramLayout.h"
#include "ShaderDialect/Layout/Reflection.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REFLECTPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
struct Reflect : slangir::impl::ReflectPassBase<Reflect> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<ProgramLayout> program = ProgramLayout::compute(getOperation());
    if (failed(program))
      return signalPassFailure();
    if (text) {
      llvm::raw_string_ostream os(*text);
      printReflection(getOperation(), *program, {marksUse, isForRuntime}, os);
    } else {
      printReflection(getOperation(), *program, {marksUse, isForRuntime},
                      llvm::outs());
    }
  }

  std::string *text = nullptr;
};
} // namespace

std::unique_ptr<Pass> slangir::createReflectPass(ReflectPassOptions options,
                                                 std::string &text) {
  auto pass = std::make_unique<Reflect>(options);
  pass->text = &text;
  return pass;
}

// Attaches the layout options of a pipeline to its module.

#include "ShaderDialect/Transforms/Legalize/Passes.h"

using namespace mlir;

namespace {
struct AttachLayout : PassWrapper<AttachLayout, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AttachLayout)

  explicit AttachLayout(shader::LayoutOptions options)
      : options(std::move(options)) {}

  StringRef getName() const override { return "AttachLayoutPass"; }
  void runOnOperation() override { options.attachTo(getOperation()); }

  shader::LayoutOptions options;
};
} // namespace

std::unique_ptr<Pass>
slangir::createAttachLayoutPass(shader::LayoutOptions options) {
  return std::make_unique<AttachLayout>(std::move(options));
}

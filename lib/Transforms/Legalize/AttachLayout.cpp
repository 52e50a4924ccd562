// Attaches the layout options of a pipeline to its module.

#include "ShaderDialect/Transforms/Legalize/Passes.h"

#include "ShaderDialect/Dialect/Target.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_ATTACHLAYOUTPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using shader::RegisterShift;

static std::string printShift(const RegisterShift &shift) {
  std::string text =
      (Twine(shift.registerClass) + ":" + Twine(shift.amount)).str();
  return shift.space ? text + ":" + std::to_string(*shift.space) : text;
}

static std::optional<RegisterShift> parseShift(StringRef text) {
  auto [name, numbers] = text.split(':');
  auto [amount, space] = numbers.split(':');
  RegisterShift shift{};
  if (name.size() != 1 || !StringRef("bstu").contains(name) ||
      amount.getAsInteger(10, shift.amount) ||
      (!space.empty() && space.getAsInteger(10, shift.space.emplace())))
    return std::nullopt;
  shift.registerClass = name.front();
  return shift;
}

namespace {
struct AttachLayout : slangir::impl::AttachLayoutPassBase<AttachLayout> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(slangir::selectTarget(getOperation(), targetName, shaderModel)))
      return signalPassFailure();
    shader::LayoutOptions options{.packing = packing,
                                  .rowMajor = rowMajor,
                                  .blockSpaces = blockSpaces,
                                  .std430Bytes = std430Bytes,
                                  .bindlessSpace = bindlessSpace,
                                  .infersImageFormats = infersImageFormats};
    if (!globalsBinding.empty())
      options.globalsBinding = {
          globalsBinding[0], globalsBinding.size() > 1 ? globalsBinding[1] : 0};
    for (StringRef text : shifts) {
      std::optional<RegisterShift> shift = parseShift(text);
      if (!shift) {
        emitError(getOperation().getLoc())
            << "'" << text << "' is no shift, such as 't:16' or 't:16:0'";
        return signalPassFailure();
      }
      options.shifts.push_back(*shift);
    }
    options.attachTo(getOperation());
  }
};
} // namespace

std::unique_ptr<Pass>
slangir::createAttachLayoutPass(const shader::LayoutOptions &options) {
  SmallVector<unsigned> globals;
  if (options.globalsBinding)
    globals = {options.globalsBinding->index, options.globalsBinding->set};
  return createAttachLayoutPass(AttachLayoutPassOptions{
      /*targetName=*/"", options.packing, options.rowMajor, options.blockSpaces,
      llvm::map_to_vector(options.shifts, printShift), options.std430Bytes,
      options.bindlessSpace, globals, options.infersImageFormats});
}

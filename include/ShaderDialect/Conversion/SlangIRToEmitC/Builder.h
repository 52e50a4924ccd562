// Builds the ops of an expression from values that are already converted.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_BUILDER_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_BUILDER_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Spelling.h"

namespace mlir::slangir::to_emitc {

/// The types that it takes are slangir's, and a null one means no result.
class Builder : public ImplicitLocOpBuilder {
public:
  Builder(Location loc, Spelling &spelling, bool initializesWithBraces)
      : ImplicitLocOpBuilder(loc, loc.getContext()), spelling(spelling),
        initializesWithBraces(initializesWithBraces) {}

  Type convertType(Type type);
  Type getPlaceType(Type type);
  Value literal(Type type, StringRef text);
  Value call(Type type, StringRef callee, ValueRange arguments);
  Value method(Type type, const Twine &name, ValueRange objectAndArguments);
  Value construct(Type type, ValueRange elements);
  Value format(Type type, const Twine &text, ValueRange inputs);
  Value cast(Type type, Value input);
  Value load(Value place);
  Value byReference(Value place);

private:
  Spelling &spelling;
  bool initializesWithBraces;
  DenseMap<Type, Type> types;
};

/// `$first, ...` up to the last of `count` inputs.
std::string listInputs(size_t first, size_t count);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_BUILDER_H

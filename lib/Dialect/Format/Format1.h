// Everything that reads format 1, which releases 0.1.0 and 0.1.1 wrote.

#ifndef SHADERDIALECT_LIB_DIALECT_FORMAT_FORMAT1_H
#define SHADERDIALECT_LIB_DIALECT_FORMAT_FORMAT1_H

#include "ShaderDialect/Dialect/Attributes.h"
#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir::format1 {

/// Rewrites a module that is not yet verified from format 1 to format 2. It
/// leaves alone whatever has today's form already.
LogicalResult upgrade(ModuleOp module);

/// Replaces the dictionaries of decorations on a function or a global.
LogicalResult upgradeDecorations(Operation *op);

// A type is immutable, and bytecode is meaningless without its layout, so the
// parser and the bytecode reader call these two parts of the upgrade directly.

/// Parses the dictionary of a field, a parameter or a struct, if it has one.
ParseResult parseOptionalDecorations(AsmParser &parser, Decorations &values);
ParseResult parseOptionalDecorations(AsmParser &parser,
                                     StructDecorationsAttr::Values &values);

/// Reads an op's attributes from bytecode, where they have no names.
LogicalResult readProperties(DialectBytecodeReader &reader,
                             OperationState &state);

} // namespace mlir::slangir::format1

#endif // SHADERDIALECT_LIB_DIALECT_FORMAT_FORMAT1_H

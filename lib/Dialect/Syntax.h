// Pieces of assembly syntax that several ops, types and attributes share.

#ifndef SHADERDIALECT_LIB_DIALECT_SYNTAX_H
#define SHADERDIALECT_LIB_DIALECT_SYNTAX_H

#include "mlir/IR/OpImplementation.h"

namespace mlir::slangir {

/// A type, a bare integer, or any other attribute.
ParseResult parseGenericArgument(AsmParser &parser, Attribute &argument);
void printGenericArgument(AsmPrinter &printer, Attribute argument);
void printGenericArgument(AsmPrinter &printer, Operation *, Attribute argument);

/// `<a, b>`, or nothing for an empty list.
ParseResult parseGenericArguments(AsmParser &parser, ArrayAttr &arguments);
void printGenericArguments(AsmPrinter &printer, ArrayAttr arguments);
void printGenericArguments(AsmPrinter &printer, Operation *,
                           ArrayAttr arguments);

/// The members of a record of decorations, or nothing for the null record.
template <typename Record>
ParseResult parseDecorations(AsmParser &parser, Record &decorations);
template <typename Record>
void printDecorations(AsmPrinter &printer, Record decorations);

/// `keyword` if the flag is set.
ParseResult parseFlag(AsmParser &parser, bool &flag, StringRef keyword);
void printFlag(AsmPrinter &printer, bool flag, StringRef keyword);

/// `[0, %i : si32]`.
ParseResult parsePath(OpAsmParser &parser, DenseI64ArrayAttr &staticPath,
                      SmallVectorImpl<OpAsmParser::UnresolvedOperand> &indices,
                      SmallVectorImpl<Type> &types);
void printPath(OpAsmPrinter &printer, Operation *, ArrayRef<int64_t> staticPath,
               ValueRange indices, TypeRange);

/// The name of a row of Intrinsics.td.
class IntrinsicAttr;
ParseResult parseIntrinsicName(AsmParser &parser, IntrinsicAttr &intrinsic);
void printIntrinsicName(AsmPrinter &printer, Operation *,
                        IntrinsicAttr intrinsic);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_DIALECT_SYNTAX_H

// Which fields of its parameters an entry point may read. A host then need not
// supply the others, just as SPIR-V leaves out the resources that go unused.

#ifndef SHADERDIALECT_LIB_LAYOUT_USEDPARTS_H
#define SHADERDIALECT_LIB_LAYOUT_USEDPARTS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

#include <set>

namespace mlir::slangir {

/// The index of a parameter, among the module's and then the entry point's, and
/// those of the fields within it. Arrays and parameter groups add no index.
using FieldPath = std::vector<int64_t>;

/// All that lies within one of the results may be read.
std::set<FieldPath> findUsedParts(const ProgramLayout &program,
                                  FuncOp entryPoint, SymbolTable &symbols);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_USEDPARTS_H

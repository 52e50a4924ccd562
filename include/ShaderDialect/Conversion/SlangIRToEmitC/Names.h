// Turns the source's names into identifiers that the target accepts.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_NAMES_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_NAMES_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Language.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::slangir::to_emitc {

/// A name that is taken, or that the target reserves, gets a number: `out_1`.
class Names {
public:
  explicit Names(const Language &language) : language(language) {}

  /// A name that no local has ever had, since a global may be added at any
  /// time.
  StringRef addGlobal(StringRef wanted);
  /// A name that hides no other, until its scope ends.
  StringRef addLocal(StringRef wanted);
  /// `t0`, `t1` and so on.
  StringRef addTemporary();
  /// Numbers start afresh in each function.
  void restartNumbers();
  /// Names for the fields of one struct. `types` may list the names of the
  /// fields' types, and a field then avoids those of the fields after it.
  SmallVector<std::string> getFieldNames(ArrayRef<StringRef> wanted,
                                         ArrayRef<StringRef> types) const;

  /// Frees the local names that are added during its life.
  class Scope {
  public:
    explicit Scope(Names &names) : names(names), size(names.locals.size()) {}
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Names &names;
    size_t size;
  };

private:
  bool isFree(StringRef name) const;
  StringRef markLocal(StringRef name);

  const Language &language;
  /// Each name that was ever given, and whether it is in scope.
  llvm::StringMap<bool> given;
  SmallVector<StringRef> locals;
  llvm::StringMap<unsigned> lastNumbers;
  unsigned temporaries = 0;
};

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_NAMES_H

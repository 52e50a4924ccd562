// Why an attempt failed, for the caller that wants to know.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_EXPLANATION_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_EXPLANATION_H

#include "Context.h"
#include "ShaderDialect/Frontend/Diagnostics/Reasons.h"
#include "llvm/Support/FormatVariadic.h"

namespace shader::frontend {

/// Most failed attempts are never shown, so the text is only built on a second
/// attempt that passes a string.
class Explanation {
public:
  Explanation() = default;
  explicit Explanation(std::string &text) : text(&text) {}

  bool isWanted() const { return text; }
  /// Records `reason` and returns false.
  template <typename... Args>
  bool fail(const diag::Reason &reason, const Args &...args) const {
    if (text)
      *text = llvm::formatv(reason.text, spell(args)...);
    return false;
  }

private:
  template <typename T>
  static std::string spell(const T &value) {
    std::string spelling;
    llvm::raw_string_ostream os(spelling);
    os << value;
    return spelling;
  }

  std::string *text = nullptr;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_EXPLANATION_H

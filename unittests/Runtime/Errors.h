// Checks on llvm::Error for the tests of devices.

#ifndef SHADERDIALECT_UNITTESTS_RUNTIME_ERRORS_H
#define SHADERDIALECT_UNITTESTS_RUNTIME_ERRORS_H

#include "llvm/Support/Error.h"

#include <gtest/gtest.h>

#define EXPECT_OK(error) EXPECT_EQ(llvm::toString(error), "")

/// Ends the program, with the error's text, if there is no value.
template <typename T>
T take(llvm::Expected<T> value) {
  return llvm::ExitOnError()(std::move(value));
}

inline testing::AssertionResult
failsWith(llvm::Error error, llvm::StringRef part, std::errc code = {}) {
  std::string text = llvm::toStringWithoutConsuming(error);
  bool hasCode = code == std::errc();
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    hasCode |= info.convertToErrorCode() == code;
  });
  if (hasCode && llvm::StringRef(text).contains(part))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is '" << text << "'";
}

#endif // SHADERDIALECT_UNITTESTS_RUNTIME_ERRORS_H

// Feeds arbitrary bytes to the .npy reader. Whatever it accepts must survive
// being written and read again.

#include "ShaderDialect/Runtime/DataFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cmath>

using namespace shader::runtime;

static bool isSame(Number left, Number right) {
  return left == right || (std::isnan(left) && std::isnan(right));
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  llvm::Expected<Array> array = decodeNpy({data, size});
  if (!array) {
    llvm::consumeError(array.takeError());
    return 0;
  }
  Array copy = llvm::cantFail(decodeNpy(encodeNpy(*array)));
  if (copy.shape != array->shape ||
      !std::ranges::equal(copy.values, array->values, isSame))
    llvm::reportFatalInternalError("the array changed in a round trip");
  return 0;
}

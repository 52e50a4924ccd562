// Adds to a pipeline's shaders the code that reports to the host, and reads
// their reports.

#ifndef SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_MONITOR_H
#define SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_MONITOR_H

#include "../Pipelines/Descriptors.h"
#include "PrintFormat.h"

namespace shader::runtime {

class Monitor {
public:
  explicit Monitor(Context &device) : device(device) {}

  /// Changes the words of `module`, whose bindings are already numbered.
  llvm::Error instrument(Module &module, Descriptors &descriptors);

  /// Prints what a launch has logged, and fails if its results are not to be
  /// trusted. `name` is that of the pipeline.
  llvm::Error collect(llvm::StringRef name, llvm::raw_ostream *printed) const;

private:
  llvm::Error bindLog(Descriptors &descriptors);

  Context &device;
  /// Empty unless some shader reports.
  llvm::MutableArrayRef<uint32_t> log;
  uint32_t binding = 0;
  std::vector<PrintFormat> formats;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_MONITOR_H

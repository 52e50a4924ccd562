// Decides what a module needs added, and leaves any other as it is.

#include "Monitor.h"

#include "Lavapipe.h"
#include "Printf.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

static void clearLog(MutableArrayRef<uint32_t> log) {
  std::ranges::fill(log.take_front(LogHeaderSize), 0);
  // More than an optimizer peels off a loop.
  log[LogProbeLength] = 4;
}

Error Monitor::bindLog(Parameters &parameters) {
  if (!log.empty())
    return Error::success();
  Expected<Context::HostBuffer> buffer = device.getLog(4 * logSize);
  if (!buffer)
    return buffer.takeError();
  log = {reinterpret_cast<uint32_t *>(buffer->data), logSize};
  clearLog(log);
  binding = parameters.addStorageBuffer(buffer->buffer);
  return Error::success();
}

Error Monitor::instrument(Module &module, Parameters &parameters) {
  bool prints = module.hasPrintf && device.getOptions().printed;
  bool probes = module.hasLoops && device.isOldLavapipe();
  bool mends = device.isOldLavapipe() &&
               is_contained(module.capabilities, spv::Capability::Float64);
  if (!prints && !probes && !mends)
    return Error::success();
  Editor editor(module.words);
  if (mends)
    mendDoubleRounding(editor);
  if (prints || probes) {
    if (Error error = bindLog(parameters))
      return error;
    LogVariable variable(editor, binding);
    if (prints)
      if (Error error = lowerPrintf(editor, variable, formats))
        return error;
    if (probes)
      detectCutLoops(editor, variable, module.entryFunction);
  }
  module.words = editor.getWords();
  return Error::success();
}

Error Monitor::collect(StringRef name) const {
  if (log.empty())
    return Error::success();
  bool wasCut = log[LogLoopWasCut];
  bool overflowed = log[LogOverflowed];
  ArrayRef<uint32_t> words =
      log.drop_front(LogHeaderSize).take_front(log[LogNumPrinted]);
  while (!overflowed && !words.empty() && words.front() < formats.size()) {
    const PrintFormat &format = formats[words.consume_front()];
    format.print(words, *device.getOptions().printed);
  }
  clearLog(log);
  if (wasCut)
    return createStringError(
        "the loops of '" + name + "' reach the 65,535 iterations after which " +
        device.getName() +
        " cuts them short; use a GPU or the lavapipe of Mesa 26");
  if (overflowed)
    return createStringError("'" + name + "' prints more than " +
                             Twine(logSize / (1 << 18)) +
                             " MiB of arguments in one step");
  return Error::success();
}

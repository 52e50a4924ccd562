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

Error Monitor::bindLog(Descriptors &descriptors) {
  if (!log.empty())
    return Error::success();
  std::scoped_lock lock(device.mutex);
  Expected<Context::HostBuffer> buffer = device.getLog(4 * logSize);
  if (!buffer)
    return buffer.takeError();
  log = {reinterpret_cast<uint32_t *>(buffer->data), logSize};
  clearLog(log);
  binding = descriptors.addStorageBuffer(buffer->buffer);
  return Error::success();
}

Error Monitor::instrument(Module &module, Descriptors &descriptors) {
  bool prints = module.hasPrintf;
  bool probes = module.hasLoops && device.isOldLavapipe();
  bool mends = device.isOldLavapipe() &&
               is_contained(module.capabilities, spv::Capability::Float64);
  if (!prints && !probes && !mends)
    return Error::success();
  Editor editor(module.words);
  if (mends)
    mendDoubleRounding(editor);
  if (prints || probes) {
    if (Error error = bindLog(descriptors))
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

Error Monitor::collect(StringRef name, raw_ostream *printed) const {
  if (log.empty())
    return Error::success();
  bool wasCut = log[LogLoopWasCut];
  bool overflowed = log[LogOverflowed];
  ArrayRef<uint32_t> words =
      log.drop_front(LogHeaderSize).take_front(log[LogNumPrinted]);
  std::string text;
  raw_string_ostream os(text);
  while (!overflowed && !words.empty() && words.front() < formats.size()) {
    const PrintFormat &format = formats[words.consume_front()];
    format.print(words, os);
  }
  printText(printed, text);
  clearLog(log);
  if (wasCut)
    return createStringError("the loops of '" + name +
                             "' reach the 65,535 iterations after which " +
                             device.getName() +
                             " cuts them short; use the CPU device, a GPU or "
                             "the lavapipe of Mesa 26");
  if (overflowed)
    return createStringError("'" + name + "' prints more than " +
                             Twine(logSize / (1 << 18)) +
                             " MiB of arguments in one step");
  return Error::success();
}

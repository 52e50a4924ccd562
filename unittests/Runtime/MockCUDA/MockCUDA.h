// A stand-in for libcuda, whose memory is the host's. It runs no PTX, but it
// enforces the driver's rules on contexts and on capturing a stream.

#ifndef SHADERDIALECT_UNITTESTS_RUNTIME_MOCKCUDA_MOCKCUDA_H
#define SHADERDIALECT_UNITTESTS_RUNTIME_MOCKCUDA_MOCKCUDA_H

#include <array>
#include <functional>
#include <vector>

namespace mock {

struct Launch {
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> threads;
  void *stream;
  /// The kernel's one argument.
  char *argument;
};

struct State {
  /// Stands for the kernel. What it returns comes from the next wait.
  std::function<int(const Launch &)> kernel;
  /// The stream that is being captured, in CUDA's strictest mode.
  void *captured = nullptr;
  /// Whether a call has spoilt that capture.
  bool isCaptureInvalid = false;
  int pendingError = 0;

  std::vector<void *> contextStack;
  int captureMode = 0;
  /// Contexts, memory, modules, streams and events that are not yet released.
  int numLive = 0;
  int numWaits = 0;
};

State &getState();

} // namespace mock

#endif // SHADERDIALECT_UNITTESTS_RUNTIME_MOCKCUDA_MOCKCUDA_H

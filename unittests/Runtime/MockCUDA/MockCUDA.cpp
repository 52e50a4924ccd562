// One device of compute capability 12.0, with 1 GiB of memory. A module's text
// is the name of its only kernel, or else starts with "bad".

#include "MockCUDA.h"

#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <utility>

static mock::State state;
mock::State &mock::getState() { return state; }

namespace {
enum Result : int {
  Ok = 0,
  OutOfMemory = 2,
  InvalidContext = 201,
  InvalidPTX = 218,
  NotFound = 500,
  CaptureUnsupported = 900,
};
} // namespace

static int primaryContext;

static bool hasContext() {
  return !state.contextStack.empty() &&
         state.contextStack.back() == &primaryContext;
}

static int refuseCapture() {
  state.isCaptureInvalid = true;
  return CaptureUnsupported;
}

/// A call that a capture forbids, unless this thread's mode is relaxed.
static int runUnsafe(int change, const std::function<void()> &action) {
  if (!hasContext())
    return InvalidContext;
  if (state.captured && state.captureMode != 2)
    return refuseCapture();
  action();
  state.numLive += change;
  return Ok;
}

/// A call that must never go into a graph.
static int runOn(void *stream, const std::function<void()> &action) {
  if (state.captured && stream == state.captured)
    return refuseCapture();
  return runUnsafe(0, action);
}

template <typename T>
static int answer(T *result, T value, int change = 0) {
  *result = value;
  state.numLive += change;
  return Ok;
}

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
extern "C" {

int cuInit(unsigned) { return Ok; }
int cuGetErrorName(int error, const char **name) {
  return answer(name, error == OutOfMemory ? "CUDA_ERROR_OUT_OF_MEMORY"
                                           : "CUDA_ERROR_MOCK");
}
int cuGetErrorString(int error, const char **text) {
  return answer(text, error == OutOfMemory ? "out of memory" : "it failed");
}

int cuDeviceGetCount(int *count) { return answer(count, 1); }
int cuDeviceGet(int *device, int ordinal) { return answer(device, ordinal); }
int cuDeviceGetName(char *name, int length, int) {
  std::snprintf(name, length, "Mock GPU");
  return Ok;
}
int cuDeviceGetAttribute(int *value, int attribute, int) {
  const std::map<int, int> values = {
      {5, 0x7fffffff}, {6, 65535}, {7, 65535}, {75, 12}, {76, 0}};
  return answer(value, values.at(attribute));
}
int cuDevicePrimaryCtxRetain(void **context, int) {
  return answer<void *>(context, &primaryContext, 1);
}
int cuDevicePrimaryCtxRelease_v2(int) {
  --state.numLive;
  return Ok;
}
int cuCtxGetCurrent(void **context) {
  return answer(context, state.contextStack.empty()
                             ? nullptr
                             : state.contextStack.back());
}
int cuCtxPushCurrent_v2(void *context) {
  state.contextStack.push_back(context);
  return Ok;
}
int cuCtxPopCurrent_v2(void **context) {
  *context = state.contextStack.back();
  state.contextStack.pop_back();
  return Ok;
}

int cuMemAlloc_v2(char **memory, size_t size) {
  return size > 1 << 30 ? OutOfMemory
                        : runUnsafe(1, [&] { *memory = new char[size]; });
}
int cuMemFree_v2(const char *memory) {
  return runUnsafe(-1, [&] { delete[] memory; });
}
int cuMemAllocAsync(char **memory, size_t size, void *stream) {
  return runOn(stream, [&] { cuMemAlloc_v2(memory, size); });
}
int cuMemFreeAsync(const char *memory, void *stream) {
  return runOn(stream, [&] { cuMemFree_v2(memory); });
}
int cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t size,
                         void *stream) {
  return runOn(stream, [&] { std::memcpy(to, from, size); });
}
int cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t size,
                         void *stream) {
  return cuMemcpyHtoDAsync_v2(to, from, size, stream);
}
int cuMemsetD8Async(void *to, unsigned char byte, size_t size, void *stream) {
  return runOn(stream, [&] { std::memset(to, byte, size); });
}

int cuModuleLoadDataEx(std::string **module, const char *text, unsigned,
                       const int *options, char **values) {
  if (!std::string_view(text).starts_with("bad"))
    return runUnsafe(1, [&] { *module = new std::string(text); });
  if (options[0] == 5 && options[1] == 6)
    std::snprintf(values[0], reinterpret_cast<size_t>(values[1]),
                  "line 1: syntax error\n");
  return InvalidPTX;
}
int cuModuleUnload(std::string *module) {
  return runUnsafe(-1, [&] { delete module; });
}
int cuModuleGetFunction(void **function, std::string *module,
                        const char *name) {
  return *module == name ? answer<void *>(function, module) : NotFound;
}
int cuFuncGetAttribute(int *value, int, void *) { return answer(value, 1024); }
int cuLaunchKernel(void *, unsigned x, unsigned y, unsigned z, unsigned width,
                   unsigned height, unsigned depth, unsigned, void *stream,
                   char **arguments, void **) {
  if (!hasContext())
    return InvalidContext;
  state.pendingError =
      state.kernel({{x, y, z}, {width, height, depth}, stream, arguments[0]});
  return Ok;
}

int cuStreamCreate(void **stream, unsigned) {
  return answer<void *>(stream, &state, 1);
}
int cuStreamDestroy_v2(void *) { return cuDevicePrimaryCtxRelease_v2(0); }
int cuStreamSynchronize(void *stream) {
  int result = runOn(stream, [] { ++state.numWaits; });
  return result == Ok ? std::exchange(state.pendingError, 0) : result;
}
int cuStreamIsCapturing(void *stream, int *status) {
  return answer<int>(status, state.captured && stream == state.captured);
}
int cuThreadExchangeStreamCaptureMode(int *mode) {
  std::swap(*mode, state.captureMode);
  return Ok;
}

int cuEventCreate(void **event, unsigned) { return cuStreamCreate(event, 0); }
int cuEventDestroy_v2(void *event) { return cuStreamDestroy_v2(event); }
int cuEventRecord(void *, void *) { return Ok; }
int cuEventElapsedTime(float *time, void *, void *) {
  return answer(time, 1.5F);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)

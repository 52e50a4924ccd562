// The same kernels, through the public interfaces, on each kind of device.

#include "DeviceFixture.h"

#include <atomic>
#include <dlfcn.h>
#include <future>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace shader;
using namespace shader::runtime;

namespace {

class AnyDevice : public DeviceTest {};
/// The CPU and CUDA.
class NativeDevice : public DeviceTest {};
class HostDevice : public DeviceTest {};
class CUDAOnly : public DeviceTest {};

} // namespace

INSTANTIATE_TEST_SUITE_P(, AnyDevice,
                         testing::Values(DeviceKind::CPU, DeviceKind::CUDA,
                                         DeviceKind::Vulkan),
                         getKindName);
INSTANTIATE_TEST_SUITE_P(, NativeDevice,
                         testing::Values(DeviceKind::CPU, DeviceKind::CUDA),
                         getKindName);
INSTANTIATE_TEST_SUITE_P(, HostDevice, testing::Values(DeviceKind::CPU),
                         getKindName);
INSTANTIATE_TEST_SUITE_P(, CUDAOnly, testing::Values(DeviceKind::CUDA),
                         getKindName);

static constexpr const char *increment = R"(RWStructuredBuffer<float> data;
  [numthreads(4, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
    data[id.x + 12 * (id.y + 5 * id.z)] += 1; })";

TEST_P(AnyDevice, SetsParametersByName) {
  auto kernel = load(R"(
    struct Light { float2x3 turn; bool isOn; StructuredBuffer<float> powers; };
    struct Scene { float gain; Light light; ConstantBuffer<float2> tint; };
    ParameterBlock<Scene> scene;
    uniform float biases[2], idle;
    [vk::constant_id(0)] const float fixed = 7;
    [numthreads(1, 2, 1)]
    void main(uniform float *last, uniform RWStructuredBuffer<float> data) {
      Light light = scene.light;
      data[0] = light.isOn ? light.turn[0][2] * scene.gain : 0;
      data[1] = light.powers[1] + scene.tint.y + biases[1];
      *last = fixed;
    })");
  EXPECT_EQ(kernel->getWorkgroupSize(), (LaunchSize{1, 2, 1}));
  EXPECT_TRUE(kernel->getParameters().find("biases")->parameter->isUsed);
  EXPECT_FALSE(kernel->getParameters().find("idle")->parameter->isUsed);
  auto data = upload({0, 0}), powers = upload({10, 20}), last = upload({0});
  Arguments arguments(*device, *kernel);
  EXPECT_OK(arguments.setNumbers("scene.light.turn", {1, 2, 3, 4, 5, 6}));
  EXPECT_OK(arguments.setNumbers("scene.light.isOn", {1}));
  EXPECT_OK(arguments.setBuffer("scene.light.powers", *powers));
  EXPECT_OK(arguments.setNumbers("scene.tint", {100, 200}));
  EXPECT_OK(arguments.setNumbers("biases[1]", {3000}));
  EXPECT_OK(arguments.setBuffer("data", *data));
  EXPECT_OK(arguments.setBuffer("last", *last));
  for (float gain : {2, 5}) {
    EXPECT_OK(arguments.setNumbers("scene.gain", {gain}));
    EXPECT_OK(arguments.launch({1, 1, 1}));
    EXPECT_EQ(download(*data), (Floats{3 * gain, 3220}));
  }
  EXPECT_EQ(download(*last), Floats{7});

  EXPECT_TRUE(
      failsWith(arguments.setNumbers("biases[2]", {0}), "no such parameter"));
  EXPECT_TRUE(
      failsWith(arguments.setNumbers("biases", {0}), "2 numbers, not 1"));
  EXPECT_TRUE(
      failsWith(arguments.setNumbers("scene.gain", {1e99}), "not fit float"));
  EXPECT_TRUE(
      failsWith(arguments.setBuffer("scene.gain", *data), "neither a buffer"));
}

TEST_P(AnyDevice, SamplesATexture) {
  auto kernel = load(R"(
    Texture2D<float> ramp; SamplerState edges; RWStructuredBuffer<float> data;
    [numthreads(1, 1, 1)] void main() {
      data[0] = ramp.SampleLevel(edges, float2(0.5, 0.5), 0);
      data[1] = ramp.SampleLevel(edges, float2(1.25, 0.5), 0); })");
  TextureType type = {.channels = 1};
  auto texels = take(device->allocateTexels(type, {1, 2}));
  std::array<float, 2> ramp = {2, 4};
  EXPECT_OK(texels->write({reinterpret_cast<char *>(&ramp), sizeof(ramp)}));
  SamplerDescriptor clamping;
  clamping.wraps.fill(SamplerDescriptor::Wrap::Clamp);
  auto texture = take(device->createTexture(*texels, type, {1, 2}));
  auto sampler = take(device->createSampler(clamping));
  auto data = upload({0, 0});
  Arguments arguments(*device, *kernel);
  EXPECT_OK(arguments.setHandle("ramp", *texture));
  EXPECT_OK(arguments.setHandle("edges", *sampler));
  EXPECT_OK(arguments.setBuffer("data", *data));
  EXPECT_OK(arguments.launch({1, 1, 1}));
  EXPECT_EQ(download(*data), (Floats{3, 4}));
}

TEST_P(AnyDevice, RunsEachWorkgroupOnceFromManyThreads) {
  auto kernel = load(increment);
  auto work = [&] {
    auto data = upload(Floats(12 * 5 * 200));
    for (int launch = 0; launch < 10; ++launch)
      EXPECT_OK(run(*kernel, *data, {3, 5, 200}));
    EXPECT_OK(run(*kernel, *data, {3, 0, 200}));
    EXPECT_EQ(download(*data), Floats(12 * 5 * 200, 10));
  };
  std::array threads = {std::async(work), std::async(work), std::async(work)};
}

TEST_P(AnyDevice, RefusesWhatDoesNotFit) {
  EXPECT_TRUE(failsWith(device->allocate(1ULL << 60).takeError(),
                        "1152921504606846976 bytes",
                        std::errc::not_enough_memory));
  EXPECT_TRUE(failsWith(upload({0})->write("text", 1),
                        "4 bytes at offset 1 of a buffer of 4"));
  EXPECT_TRUE(failsWith(
      device->load({"main", "text", R"({"entryPoints": [{"name": "main"}]})"})
          .takeError(),
      "'main'"));
}

TEST_P(NativeDevice, KeepsWithinBorrowedMemory) {
  auto whole = upload(Floats(8));
  auto middle = take(device->borrow(whole->getAddress() + 8, 12));
  EXPECT_OK(run(*load(increment), *middle, {3, 5, 2}));
  EXPECT_EQ(download(*whole), (Floats{0, 0, 1, 1, 1, 0, 0, 0}));
  EXPECT_OK(run(*load(increment), *take(device->borrow(0, 0)), {1, 1, 1}));
  EXPECT_OK(device->synchronize());
}

TEST_P(NativeDevice, ReportsAnIndexOutOfBounds) {
  auto kernel = load(increment, Bounds::Report);
  llvm::Error error = run(*kernel, *upload(Floats(3)), {1, 1, 1});
  EXPECT_TRUE(toStringWithoutConsuming(error).starts_with("a.slang:3:"));
  EXPECT_TRUE(failsWith(std::move(error),
                        "index 3 is out of bounds for a size of 3",
                        std::errc::result_out_of_range));
  EXPECT_OK(run(*kernel, *upload(Floats(4)), {1, 1, 1}));
}

TEST_P(NativeDevice, TakesALargeBlock) {
  auto kernel =
      load(R"(RWStructuredBuffer<float> data; uniform float table[2000];
    [numthreads(1, 1, 1)] void main() { data[0] = table[int(data[0])]; })");
  auto data = upload({1999});
  Arguments arguments(*device, *kernel);
  EXPECT_OK(arguments.setBuffer("data", *data));
  EXPECT_OK(arguments.setNumbers("table[1999]", {5}));
  EXPECT_OK(arguments.launch({1, 1, 1}));
  EXPECT_EQ(download(*data), Floats{5});
}

TEST_P(HostDevice, RunsAKernelLargerThanTheCallersStack) {
  auto kernel = load(R"(RWStructuredBuffer<float> data;
    [numthreads(16, 1, 1)] void main(uint id : SV_DispatchThreadID) {
      float sums[400000];
      for (int i = 0; i < 400000; ++i) sums[i] = i + id;
      data[id] = sums[int(data[id])]; })");
  for (uint32_t groups : {1, 3}) {
    auto data = upload(Floats(16 * groups, 399000));
    EXPECT_OK(run(*kernel, *data, {groups, 1, 1}));
    EXPECT_EQ(download(*data).back(), 399000 + 16 * groups - 1);
  }
}

TEST_P(HostDevice, EndsAnEndlessLoopWhenCancelled) {
  auto kernel = load(R"(RWStructuredBuffer<float> data;
    [numthreads(1, 1, 1)] void main() { while (data[0] == 0) data[1] += 1; })");
  std::atomic<uint32_t> cancelled = 0;
  auto canceller = std::async([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    cancelled = 1;
  });
  EXPECT_TRUE(failsWith(
      run(*kernel, *upload({0, 0}), {1 << 30, 1 << 30, 1},
          {.cancelled = reinterpret_cast<volatile uint32_t *>(&cancelled)}),
      "'main' was cancelled", std::errc::operation_canceled));
  canceller.wait();
}

TEST_P(HostDevice, RunsInAForkedChild) {
  // A kernel's first launch is shared among threads.
  auto first = load(increment), second = load(increment);
  auto data = upload(Floats(120));
  EXPECT_OK(run(*first, *data, {3, 5, 2}));
  pid_t child = fork();
  if (child == 0)
    _exit(run(*second, *data, {3, 5, 2}) || download(*data) != Floats(120, 2));
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

template <typename... Types>
static void callDriver(const char *name, Types... arguments) {
  void *function = dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
  EXPECT_EQ(reinterpret_cast<int (*)(Types...)>(function)(arguments...), 0)
      << name;
}

TEST_P(CUDAOnly, LoadsAndLaunchesWhileAGraphIsCaptured) {
  void *context = nullptr, *stream = nullptr, *graph = nullptr,
       *ready = nullptr;
  callDriver("cuDevicePrimaryCtxRetain", &context, 0);
  callDriver("cuCtxSetCurrent", context);
  callDriver("cuStreamCreate", &stream, /*nonBlocking=*/1);
  auto data = upload({0});
  callDriver("cuStreamBeginCapture_v2", stream, /*global=*/0);
  auto small = load(increment, Bounds::Report);
  EXPECT_OK(run(*small, *data, {1, 1, 1}, {stream}));
  auto large = load(std::string("uniform float padding[2000];") + increment);
  EXPECT_OK(run(*large, *data, {1, 1, 1}, {stream}));
  callDriver("cuStreamEndCapture", stream, &graph);
  EXPECT_EQ(download(*data), Floats{0});

  callDriver("cuGraphInstantiateWithFlags", &ready, graph, 0ULL);
  for (int replay = 0; replay < 3; ++replay)
    callDriver("cuGraphLaunch", ready, stream);
  EXPECT_OK(device->synchronize(stream));
  EXPECT_EQ(download(*data), Floats{6});
  callDriver("cuGraphExecDestroy", ready);
  callDriver("cuGraphDestroy", graph);
  callDriver("cuStreamDestroy_v2", stream);
}

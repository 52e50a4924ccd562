// What the CUDA device asks of the driver. DeviceTest.cpp runs real kernels,
// where there is a GPU.

#include "../Errors.h"
#include "MockCUDA.h"

#include "ShaderDialect/Runtime/Device.h"

#include <cstring>

using namespace shader;
using namespace shader::runtime;

namespace {

class CUDA : public testing::Test {
protected:
  void SetUp() override {
    driver = {.kernel = [](const mock::Launch &) { return 0; }};
    device = take(Device::open({DeviceKind::CUDA}));
  }
  void TearDown() override {
    device.reset();
    EXPECT_EQ(driver.numLive, 0);
    EXPECT_TRUE(driver.contextStack.empty());
    EXPECT_EQ(driver.captureMode, 0);
    EXPECT_FALSE(driver.isCaptureInvalid);
  }

  /// A kernel `main` with one parameter of `size` bytes.
  llvm::Expected<std::unique_ptr<Kernel>> load(int size = 4,
                                               Bounds bounds = Bounds::Guard,
                                               llvm::StringRef ptx = "main_0",
                                               int width = 8) {
    std::string reflection = llvm::formatv(
        R"({{"parameters": [{{"name": "data",
               "binding": {{"kind": "uniform", "offset": 0},
               "type": {{"sizes": [{{"kind": "uniform", "value": {0}}]}}],
             "entryPoints": [{{"name": "main", "threadGroupSize": [{1}, 4, 1]}]})",
        size, width);
    return device->load({"main", ptx, reflection, bounds});
  }

  mock::State &driver = mock::getState();
  std::unique_ptr<Device> device;
  Stream stream = this;
};

} // namespace

TEST_F(CUDA, CompilesForAKnownChip) {
  EXPECT_EQ(llvm::join(device->getCompileArguments(Bounds::Report), " "),
            "-target ptx -launch-block -processor sm_90 -bounds report");
}

TEST_F(CUDA, QueuesTheBlockOnTheCallersStream) {
  auto kernel = take(load());
  std::vector<char> block = kernel->createBlock();
  block[kernel->getParameters().find("data")->offset] = 7;
  int numLaunches = 0;
  driver.kernel = [&](const mock::Launch &launch) {
    EXPECT_EQ(launch.grid, (LaunchSize{5, 6, 7}));
    EXPECT_EQ(launch.threads, (LaunchSize{8, 4, 1}));
    EXPECT_EQ(launch.stream, stream);
    EXPECT_EQ(reinterpret_cast<LaunchHeader *>(launch.argument)->groupCount[1],
              6U);
    EXPECT_EQ(launch.argument[sizeof(LaunchHeader)], 7);
    ++numLaunches;
    return 0;
  };
  EXPECT_OK(kernel->launch(block.data(), {5, 6, 7}, {stream}));
  EXPECT_OK(kernel->launch(block.data(), {5, 0, 7}, {stream}));
  EXPECT_EQ(numLaunches, 1);
  EXPECT_EQ(driver.numWaits, 0);
}

TEST_F(CUDA, RestoresAnotherContext) {
  driver.contextStack = {&driver};
  auto kernel = take(load());
  EXPECT_OK(kernel->launch(kernel->createBlock().data(), {1, 1, 1}));
  EXPECT_EQ(std::exchange(driver.contextStack, {}),
            std::vector<void *>{&driver});
}

TEST_F(CUDA, LeavesACaptureValid) {
  driver.captured = stream;
  auto buffer = take(device->allocate(4));
  EXPECT_TRUE(failsWith(buffer->write("text", 0, stream), "being captured"));
  for (Bounds bounds : {Bounds::Guard, Bounds::Report}) {
    auto kernel = take(load(4, bounds));
    EXPECT_OK(
        kernel->launch(kernel->createBlock().data(), {1, 1, 1}, {stream}));
  }
  EXPECT_EQ(driver.numWaits, 0);
}

TEST_F(CUDA, PassesALargeBlockByAddress) {
  auto kernel = take(load(5000));
  std::vector<char> block = kernel->createBlock();
  block.back() = 9;
  char *copy = nullptr;
  driver.kernel = [&](const mock::Launch &launch) {
    copy = *reinterpret_cast<char **>(launch.argument);
    EXPECT_EQ(copy[block.size() - 1], 9);
    return 0;
  };
  EXPECT_OK(kernel->launch(block.data(), {1, 1, 1}, {stream}));
  // A graph reads its copy long after the caller has reused the block.
  driver.captured = stream;
  EXPECT_OK(kernel->launch(block.data(), {1, 1, 1}, {stream}));
  block.back() = 0;
  EXPECT_EQ(copy[block.size() - 1], 9);
}

TEST_F(CUDA, ReportsEachFaultOnce) {
  auto kernel = take(load(4, Bounds::Report));
  std::vector<char> block = kernel->createBlock();
  auto succeed = std::exchange(driver.kernel, [](const mock::Launch &launch) {
    *reinterpret_cast<LaunchHeader *>(launch.argument)->fault = {
        reinterpret_cast<uint64_t>("a.slang:3:14 and more"), 12,
        Fault::Kind::OutOfBounds, -1, 4};
    return 0;
  });
  EXPECT_TRUE(failsWith(kernel->launch(block.data(), {1, 1, 1}),
                        "a.slang:3:14: index -1 is out of bounds",
                        std::errc::result_out_of_range));
  driver.kernel = succeed;
  EXPECT_OK(kernel->launch(block.data(), {1, 1, 1}));
}

TEST_F(CUDA, TimesALaunchAndNamesItsFailure) {
  auto kernel = take(load());
  std::vector<char> block = kernel->createBlock();
  double time = 0;
  EXPECT_OK(kernel->launch(block.data(), {1, 1, 1}, {.milliseconds = &time}));
  EXPECT_EQ(time, 1.5);
  driver.kernel = [](const mock::Launch &) { return 700; };
  EXPECT_TRUE(failsWith(
      kernel->launch(block.data(), {1, 1, 1}, {.milliseconds = &time}),
      "cannot run 'main': it failed (CUDA_ERROR_MOCK)"));
  EXPECT_OK(kernel->launch(block.data(), {1, 1, 1}));
  EXPECT_TRUE(failsWith(device->synchronize(), "on Mock GPU: it failed"));
}

TEST_F(CUDA, CopiesAndBorrows) {
  auto owned = take(device->upload("abcd"));
  std::array<char, 3> text = {};
  EXPECT_OK(take(device->borrow(owned->getAddress() + 1, 3))
                ->read({text.data(), 2}, 1));
  EXPECT_STREQ(text.data(), "cd");
}

TEST_F(CUDA, NamesTheCauseOfAnError) {
  EXPECT_TRUE(failsWith(Device::open({DeviceKind::CUDA, 1}).takeError(),
                        "no CUDA device 1; this machine has 1",
                        std::errc::no_such_device));
  EXPECT_TRUE(failsWith(device->allocate(1ULL << 40).takeError(),
                        "1099511627776 bytes on Mock GPU: out of memory",
                        std::errc::not_enough_memory));
  EXPECT_TRUE(failsWith(load(4, Bounds::Guard, "bad").takeError(),
                        "line 1: syntax error"));
  EXPECT_TRUE(failsWith(load(4, Bounds::Guard, "main", 512).takeError(),
                        "has 2048 threads, over the device's limit of 1024"));
  auto kernel = take(load());
  EXPECT_TRUE(
      failsWith(kernel->launch(kernel->createBlock().data(), {1, 70000, 1}),
                "the device's limit is 65535"));
}

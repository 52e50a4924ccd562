// Compiles and runs kernels on the kind of device that a test is given.

#ifndef SHADERDIALECT_UNITTESTS_RUNTIME_DEVICEFIXTURE_H
#define SHADERDIALECT_UNITTESTS_RUNTIME_DEVICEFIXTURE_H

#include "Errors.h"

#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Runtime/Arguments.h"

namespace shader::runtime {

using Floats = std::vector<float>;

class DeviceTest : public testing::TestWithParam<DeviceKind> {
protected:
  void SetUp() override {
    llvm::Expected<std::unique_ptr<Device>> opened = Device::open({GetParam()});
    if (!opened && GetParam() == DeviceKind::CUDA)
      GTEST_SKIP() << toString(opened.takeError());
    device = take(std::move(opened));
  }

  std::unique_ptr<Kernel> load(const std::string &source,
                               Bounds bounds = Bounds::Guard) {
    std::vector<std::string> arguments = device->getCompileArguments(bounds);
    llvm::append_values(arguments, "a.slang", "-entry", "main", "-stage",
                        "compute", "-reflection-json", "-");
    CompileResult result = compile(arguments, {{"a.slang", source}});
    EXPECT_EQ(result.diagnostics, "");
    return take(device->load({"main", result.code, result.reflection, bounds}));
  }
  std::unique_ptr<Buffer> upload(const std::vector<float> &values) {
    return take(device->upload(
        {reinterpret_cast<const char *>(values.data()), 4 * values.size()}));
  }
  static std::vector<float> download(Buffer &buffer) {
    std::vector<float> values(buffer.getSize() / 4);
    EXPECT_OK(buffer.read(
        {reinterpret_cast<char *>(values.data()), buffer.getSize()}));
    return values;
  }
  /// Runs a kernel whose only parameter is the buffer `data`.
  llvm::Error run(Kernel &kernel, const Buffer &data, LaunchSize groups,
                  const LaunchOptions &options = {}) {
    Arguments arguments(*device, kernel);
    EXPECT_OK(arguments.setBuffer("data", data));
    return arguments.launch(groups, options);
  }

  std::unique_ptr<Device> device;
};

inline std::string getKindName(const testing::TestParamInfo<DeviceKind> &info) {
  return std::array{"CPU", "CUDA", "Vulkan"}[llvm::to_underlying(info.param)];
}

} // namespace shader::runtime

#endif // SHADERDIALECT_UNITTESTS_RUNTIME_DEVICEFIXTURE_H

// What shader-run cannot bind, and so cannot compare with Vulkan: levels,
// borders, samples, other formats, and handles and positions that are wrong.

#include "DeviceFixture.h"

#include <cmath>

using namespace shader;
using namespace shader::runtime;
using Filter = SamplerDescriptor::Filter;
using Kind = TextureDescriptor::Kind;
using Wrap = SamplerDescriptor::Wrap;

namespace {

struct AddressHandle : Handle {
  explicit AddressHandle(uint64_t address) : Handle(address) {}
};

class Textures : public DeviceTest {
protected:
  /// Makes a kernel that has `t` of `type`, and can `put` numbers.
  void compileKernel(const std::string &type, const std::string &body,
                     Bounds bounds = Bounds::Guard) {
    kernel = load(type + R"( t; RWStructuredBuffer<float> data; static int next;
      void put(float x) { data[next++] = x; }
      void put(float4 x) { put(x.x); put(x.y); put(x.z); put(x.w); }
      [numthreads(1, 1, 1)] void main() {
      )" + body + "}",
                  bounds);
  }

  template <typename T>
  void bind(TextureDescriptor texture, const std::vector<T> &numbers) {
    llvm::StringRef bytes(reinterpret_cast<const char *>(numbers.data()),
                          sizeof(T) * numbers.size());
    ASSERT_EQ(texture.placeLevels(), bytes.size());
    texels = take(device->upload(bytes));
    texture.texels = texels->getAddress();
    descriptor = take(device->upload(
        {reinterpret_cast<const char *>(&texture), sizeof(texture)}));
  }

  llvm::Error launch(const Buffer &data) {
    Arguments arguments(*device, *kernel);
    EXPECT_OK(arguments.setBuffer("data", data));
    EXPECT_OK(arguments.setHandle(
        "t", AddressHandle(descriptor ? descriptor->getAddress() : 0)));
    return arguments.launch({1, 1, 1});
  }

  void expect(const Floats &wanted) {
    std::unique_ptr<Buffer> data = upload(Floats(wanted.size(), -99));
    EXPECT_OK(launch(*data));
    for (auto [index, found] : llvm::enumerate(download(*data)))
      EXPECT_NEAR(found, wanted[index], 1e-5) << "at " << index;
  }

  std::unique_ptr<Kernel> kernel;
  std::unique_ptr<Buffer> texels, descriptor;
};

} // namespace

INSTANTIATE_TEST_SUITE_P(, Textures,
                         testing::Values(DeviceKind::CPU, DeviceKind::CUDA),
                         getKindName);

TEST_P(Textures, ChooseAndBlendLevels) {
  compileKernel("Sampler2DArray<float>", R"(
    float3 at = float3(0.25, 0.5, 1);
    put(t.SampleLevel(at, 0));
    put(t.SampleLevel(at, 1.25));
    put(t.SampleLevel(at, 9));
    put(t.SampleGrad(at, float2(0.1, 0), float2(0, 1)));
    put(t.SampleGrad(at, 0, 0, 0, 0.75));
    put(t.Load(int4(1, 0, 1, 1)));
    uint4 size;
    t.GetDimensions(1, size.x, size.y, size.z, size.w);
    put(size);)");
  // Each level's first layer is zeros.
  Floats levels(8);
  llvm::append_values(levels, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 10, 20, 0, 50);
  TextureDescriptor texture = {
      .channels = 1, .size = {4, 2, 1}, .layers = 2, .levels = 3};
  bind(texture, levels);
  expect({3.5, 20, 50, 10, 8.375, 20, 2, 1, 2, 3});

  texture.sampler = {.magnify = Filter::Nearest,
                     .betweenLevels = Filter::Nearest,
                     .levelBias = -0.5,
                     .maxLevel = 1.25};
  bind(texture, levels);
  expect({6, 10, 10, 3.5, 10, 20, 2, 1, 2, 3});
}

TEST_P(Textures, WrapEachAxisInItsOwnWay) {
  compileKernel("Sampler2D<float>", R"(
    put(t.SampleLevel(float2(0, 0.25), 0));
    put(t.SampleLevel(float2(0.25, -0.75), 0));
    put(t.SampleLevel(float2(0.75, -7), 0));
    put(t.GatherRed(float2(1, 0.5)));)");
  bind({.sampler = {.wraps = {Wrap::Border, Wrap::MirrorOnce}, .border = {9}},
        .channels = 1,
        .size = {2, 2, 1}},
       Floats{1, 2, 3, 4});
  expect({5, 3, 4, 4, 9, 9, 2});
}

TEST_P(Textures, ConvertFormats) {
  compileKernel("RWTexture1D<float4>",
                "put(t[0]); t[0] = float4(-2, 0.5, 2, 0); put(t[0]);");
  bind({.kind = Kind::SignedNormalized, .channelBytes = 1, .channels = 3},
       std::vector<int8_t>{-128, 127, 0});
  expect({-1, 1, 0, 1, -1, 64.0 / 127, 1, 1});
  bind({.kind = Kind::Normalized, .channelBytes = 2, .channels = 2},
       std::vector<uint16_t>{65535, 13107});
  expect({1, 0.2, 0, 1, 0, 0.5, 0, 1});

  compileKernel("RWTexture1D<int2>",
                "put(t[0].xyxy); t[0] = int2(-99999, 7); put(t[0].xyxy);");
  bind({.kind = Kind::Signed, .channelBytes = 2, .channels = 1},
       std::vector<int16_t>{-5});
  expect({-5, 0, -5, 0, -32768, 0, -32768, 0});
}

TEST_P(Textures, NeverBlendIntegers) {
  compileKernel("Sampler1D<int>", "put(t.SampleLevel(0.4, 0));"
                                  "put(t.SampleLevel(0.6, 0.4));");
  bind({.kind = Kind::Signed, .channels = 1, .size = {2, 1, 1}, .levels = 2},
       std::vector<int32_t>{-1, 3, 8});
  expect({-1, 3});
}

TEST_P(Textures, HoldSamplesAndWideIntegers) {
  compileKernel("RWTexture2DMS<uint64_t>", R"(
    t[uint2(1, 0), 0] = t[uint2(0, 0), 1] << 40;
    put(float(t[uint2(1, 0), 0] >> 39));
    put(float(t[uint2(1, 0), 2]));
    uint3 size;
    t.GetDimensions(size.x, size.y, size.z);
    put(size.z);)");
  bind({.kind = Kind::Unsigned,
        .channelBytes = 8,
        .channels = 1,
        .size = {2, 1, 1},
        .samples = 2},
       std::vector<uint64_t>{1, 2, 3, 4});
  expect({4, 0, 2});
}

TEST_P(Textures, StayWithinTheirTexels) {
  compileKernel("SamplerCubeArray<float>", R"(
    float nan = asfloat(asuint(data[0]) | 0x7fffffff);
    put(isnan(t.SampleLevel(nan, nan)) ? 0 : 0 * t.Gather(float4(0, 0, 0, 1e30)).x);
    put(t.SampleLevel(float4(1e30, 0, 0, -1e30), 1e30));)");
  expect({0, 0});
  bind({.channels = 1, .size = {0, 0, 1}, .layers = 6}, Floats{});
  expect({0, 0});
  bind({.channels = 1, .layers = 6}, Floats{1, 2, 3, 4, 5, 6});
  expect({0, 1});

  // No float is the last position of this line.
  compileKernel("Sampler1D<uint>", "put(t.SampleLevel(2, 0));");
  std::vector<uint8_t> line((1 << 24) + 3);
  line.back() = 5;
  bind({.sampler = {.wraps = {Wrap::Clamp}},
        .kind = Kind::Unsigned,
        .channelBytes = 1,
        .channels = 1,
        .size = {static_cast<uint32_t>(line.size()), 1, 1}},
       line);
  expect({5});

  std::string strays = R"(t[uint2(0, 2)] = 7;
    InterlockedAdd(t[uint2(-1, 1)], 7);
    put(t[uint2(2, 0)]);
    put(t[uint2(1, 0)]);)";
  compileKernel("RWTexture2D<int>", strays);
  bind({.kind = Kind::Signed, .channels = 1, .size = {2, 2, 1}},
       std::vector<int32_t>{1, 2, 3, 4});
  expect({0, 2});
  compileKernel("RWTexture2D<int>", strays, Bounds::Report);
  EXPECT_TRUE(failsWith(launch(*upload({0, 0})),
                        "a.slang:5:", std::errc::result_out_of_range));
}

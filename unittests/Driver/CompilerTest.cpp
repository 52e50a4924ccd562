// The in-process API.

#include "ShaderDialect/Driver/Compiler.h"

#include <gtest/gtest.h>

#include <future>

using namespace shader;

static CompileResult compileScaledBy(const std::string &factor) {
  return compile({"main.slang", "-target", "spirv", "-DFACTOR=" + factor,
                  "-reflection-json", "-"},
                 {{"curve.slang", R"(
                     [Differentiable]
                     float curve(float x) { return sin(x) * x; })"},
                  {"main.slang", R"(
                     import curve;
                     RWStructuredBuffer<float> data;
                     [shader("compute")] [numthreads(1, 1, 1)] void main() {
                       var x = diffPair(data[0]);
                       bwd_diff(curve)(x, FACTOR);
                       data[0] = x.d;
                     })"}});
}

TEST(Compiler, ReadsSourcesFromMemory) {
  CompileResult result = compileScaledBy("2");
  EXPECT_TRUE(result.succeeded);
  EXPECT_EQ(result.diagnostics, "");
  EXPECT_TRUE(result.code.starts_with("\x03\x02\x23\x07"));
  EXPECT_NE(result.reflection.find("\"data\""), std::string::npos);
  EXPECT_TRUE(result.dependencies.empty());
}

TEST(Compiler, ReturnsErrorsAndNoCode) {
  CompileResult result = compileScaledBy("unknown");
  EXPECT_FALSE(result.succeeded);
  EXPECT_NE(result.diagnostics.find("'unknown'"), std::string::npos);
  EXPECT_EQ(result.code, "");

  result = compile({"main.slang", "-target", "metal"});
  EXPECT_FALSE(result.succeeded);
  EXPECT_NE(result.diagnostics.find("'metal'"), std::string::npos);
}

TEST(Compiler, ThreadsDoNotAffectEachOther) {
  std::vector<std::future<CompileResult>> results(16);
  for (size_t index = 0; index < results.size(); ++index)
    results[index] =
        std::async(std::launch::async, compileScaledBy, std::to_string(index));
  for (size_t index = 0; index < results.size(); ++index) {
    CompileResult result = results[index].get();
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    EXPECT_EQ(result.code, compileScaledBy(std::to_string(index)).code);
  }
}

// The structured API: load once, ask, specialize, compile.

#include "ShaderDialect/Driver/Module.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

#include <gtest/gtest.h>

#include <fstream>

namespace shader {

static constexpr const char *layerSource = R"(
  struct Base : IDifferentiable { float bias; }
  struct Layer<let N : int> : Base, IDifferentiable {
    float weights[N];
    no_diff half2x3 frame;
    [Differentiable] float apply(float x) { return weights[0] * x + bias; }
  }
  RWStructuredBuffer<float3> points;
  T twice<T : IFloat>(T x) { return x + x; }
  void split(float x, out int whole, float unit = -0.5) { whole = int(x / unit); }
  void split(double x, out int whole) { whole = int(x); }
  [numthreads(8, 1, 1)] void clear(uint id : SV_DispatchThreadID) {
    points[id] = 0;
  })";

static std::unique_ptr<Module> loadLayers() {
  std::string diagnostics;
  auto module =
      Module::load({"a.slang"}, {{"a.slang", layerSource}}, diagnostics);
  EXPECT_EQ(diagnostics, "");
  return module;
}

TEST(Module, ListsItsDeclarations) {
  std::unique_ptr<Module> module = loadLayers();
  using Names = std::vector<std::string>;
  EXPECT_EQ(module->getFunctionNames(),
            (Names{"Layer.apply", "twice", "split", "clear"}));
  EXPECT_EQ(module->getTypeNames(), (Names{"Base", "Layer"}));
  ASSERT_EQ(module->getParameters().size(), 1U);
  const TypeInfo &points = *module->getParameters()[0].type;
  EXPECT_EQ(points.kind, TypeInfo::Kind::Buffer);
  EXPECT_TRUE(points.isWritable);
  EXPECT_EQ(points.element->name, "float3");
}

TEST(Module, DescribesAMethodOfAGenericType) {
  std::unique_ptr<Module> module = loadLayers();
  std::string diagnostics;
  auto found = module->findFunctions("Layer<3>.apply", diagnostics);
  ASSERT_EQ(found.size(), 1U) << diagnostics;
  EXPECT_TRUE(found[0]->isMethod && found[0]->isDifferentiable);
  const TypeInfo *layer = found[0]->parameters[0].type;
  EXPECT_EQ(layer, module->findType("Layer<1 + 2>", diagnostics));
  ASSERT_EQ(layer->fields.size(), 3U);
  EXPECT_EQ(layer->fields[0].name, "bias");
  EXPECT_EQ(layer->fields[1].type->count, 3);
  EXPECT_TRUE(layer->fields[1].isDifferentiable);
  EXPECT_FALSE(layer->fields[2].isDifferentiable);
  EXPECT_EQ(layer->fields[2].type->element->name, "half3");
}

TEST(Module, DescribesEachOverload) {
  std::unique_ptr<Module> module = loadLayers();
  std::string diagnostics;
  auto found = module->findFunctions("split", diagnostics);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]->result.type, nullptr);
  EXPECT_EQ(found[0]->parameters[1].direction, VariableInfo::Direction::Out);
  EXPECT_NE(found[0]->parameters[2].defaultValue, "");
  EXPECT_TRUE(module->findFunctions("splat", diagnostics).empty());
  EXPECT_NE(diagnostics.find("splat"), std::string::npos);
}

TEST(Module, SpecializesAGenericFunction) {
  std::unique_ptr<Module> module = loadLayers();
  std::string diagnostics;
  const FunctionInfo &generic = *module->findFunctions("twice", diagnostics)[0];
  ASSERT_EQ(generic.genericParameters.size(), 1U);
  const FunctionInfo *instance =
      module->specialize(generic, {"double"}, diagnostics);
  ASSERT_NE(instance, nullptr) << diagnostics;
  EXPECT_EQ(instance->name, "twice<double>");
  EXPECT_EQ(instance->result.type->scalar, TypeInfo::Scalar::Double);
  EXPECT_EQ(module->specialize(generic, {"Base"}, diagnostics), nullptr);
  EXPECT_NE(diagnostics.find("IFloat"), std::string::npos);
}

TEST(Module, CompilesItsOwnAndAddedEntryPoints) {
  std::unique_ptr<Module> module = loadLayers();
  CompileResult own = module->compile("clear", {"-target", "hlsl"});
  EXPECT_NE(own.code.find("void clear("), std::string::npos) << own.diagnostics;
  EXPECT_NE(own.reflection.find("\"points\""), std::string::npos);
  CompileResult added =
      module->compile("fill", {"-target", "hlsl"},
                      {{"b.slang", "[numthreads(1, 1, 1)] void fill() {"
                                   "  points[0] = twice(21.25); }"}});
  EXPECT_NE(added.code.find("42.5"), std::string::npos) << added.diagnostics;
}

TEST(Module, KeepsTheTextThatItLoaded) {
  llvm::SmallString<64> name;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("module", "slang", name));
  llvm::FileRemover remover(name);
  std::string path(name);
  std::ofstream(path) << layerSource;
  std::string diagnostics;
  std::unique_ptr<Module> module = Module::load({path}, {}, diagnostics);
  std::ofstream(path) << "broken";
  EXPECT_TRUE(module->compile("clear", {"-target", "spirv"}).succeeded);
  EXPECT_EQ(Module::load({path}, {}, diagnostics), nullptr);
}

TEST(Module, RefusesWhatOnlyDataflowReveals) {
  std::string diagnostics;
  EXPECT_EQ(Module::load({"a.slang"}, {{"a.slang", R"(
                float plain(float x) { return x; }
                [Differentiable] float f(float x) { return plain(x); })"}},
                         diagnostics),
            nullptr);
  EXPECT_NE(diagnostics.find("a.slang:3:"), std::string::npos);
}

} // namespace shader

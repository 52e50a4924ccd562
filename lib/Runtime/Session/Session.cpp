// Ties a device, its resources and its pipelines together.

#include "ShaderDialect/Runtime/Session.h"

#include "VulkanSteps.h"

using namespace llvm;
using namespace shader::runtime;

namespace shader::runtime {

/// Pipelines that differ only in their blocks share one of these.
struct LoadedKernel {
  std::vector<std::string> binaries;
  std::vector<bool> joinsHitGroup;
  std::unique_ptr<Kernel> kernel;
  /// What went into the kernel itself, such as specialization constants.
  PipelineInputs inputs;
  /// For each shader of a draw or a trace, where its parameters end.
  std::vector<size_t> parameterEnds;
};

struct Pipeline {
  Kernel &kernel;
  std::vector<char> block;
  BlockMemory memory;
  PipelineInputs inputs;
};

} // namespace shader::runtime

Session::Session(Device &device, Bounds bounds, Bindings bindings,
                 raw_ostream &printed)
    : device(device), bounds(bounds), printed(printed),
      resources(std::make_unique<Resources>(device, std::move(bindings))) {}

Session::~Session() = default;

static bool areCurrent(const PipelineInputs &inputs, const Bindings &bindings) {
  return all_of(inputs.settings, [&](const Binding &setting) {
    return bindings.findExact(setting.name)->value == setting.value;
  });
}

Expected<const LoadedKernel &> Session::load(ArrayRef<Shader> shaders) {
  auto binaries = map_range(shaders, std::mem_fn(&Shader::binary));
  auto joins = map_range(shaders, std::mem_fn(&Shader::joinsHitGroup));
  std::string name =
      join(map_range(shaders, std::mem_fn(&Shader::entryPoint)), ",");
  for (const LoadedKernel &loaded : make_pointee_range(kernels))
    if (loaded.kernel->getName() == name && equal(loaded.binaries, binaries) &&
        equal(loaded.joinsHitGroup, joins) &&
        areCurrent(loaded.inputs, resources->getBindings()))
      return loaded;

  LoadedKernel loaded = {{binaries.begin(), binaries.end()},
                         {joins.begin(), joins.end()}};
  BlockMemory unused;
  BlockFiller filler(*resources, unused);
  BoundChoices choices(*resources, filler);
  const Shader &first = shaders.front();
  resources->beginShader(first);
  auto make = [&]() -> Expected<std::unique_ptr<Kernel>> {
    if (device.getKind() != DeviceKind::Vulkan)
      return device.load(
          {first.entryPoint, first.binary, first.reflection, bounds});
    if (first.isInTrace)
      return loadRayPipeline(*resources, choices, shaders,
                             loaded.parameterEnds);
    if (shaders.size() > 1)
      return loadDrawPipeline(*resources, choices, shaders,
                              loaded.parameterEnds);
    return loadComputePipeline(static_cast<VulkanDevice &>(device),
                               {first.entryPoint, first.binary, choices});
  };
  if (Error error = make().moveInto(loaded.kernel))
    return error;
  loaded.inputs = resources->takeInputs();
  return *kernels.emplace_back(
      std::make_unique<LoadedKernel>(std::move(loaded)));
}

Expected<Pipeline *> Session::build(ArrayRef<Shader> shaders) {
  Expected<const LoadedKernel &> loaded = load(shaders);
  if (!loaded)
    return loaded.takeError();
  Kernel &kernel = *loaded->kernel;
  Pipeline &pipeline = *pipelines.emplace_back(
      std::make_unique<Pipeline>(Pipeline{kernel, kernel.createBlock()}));
  BlockFiller filler(*resources, pipeline.memory);
  resources->beginShader(shaders.front());
  for (auto [index, parameter] : enumerate(kernel.getParameters().members)) {
    for (auto [end, next] : zip(loaded->parameterEnds, shaders.drop_front()))
      if (index == end)
        resources->beginShader(next);
    if (Error error = filler.fill(parameter.name, parameter,
                                  pipeline.block.data() + parameter.offset))
      return error;
  }
  pipeline.inputs = resources->takeInputs();
  append_range(pipeline.inputs.settings, loaded->inputs.settings);
  pipeline.inputs.resources.insert(loaded->inputs.resources.begin(),
                                   loaded->inputs.resources.end());
  return &pipeline;
}

Expected<double> Session::launch(Pipeline &pipeline, LaunchSize size) {
  double milliseconds = 0;
  // CUDA prints to C's standard output, past whatever this stream holds back.
  printed.flush();
  Error error = pipeline.kernel.launch(
      pipeline.block.data(), size,
      {.printed = &printed, .milliseconds = &milliseconds});
  std::fflush(stdout);
  if (error)
    return error;
  return milliseconds;
}

const Bindings &Session::getBindings() const {
  return resources->getBindings();
}

Error Session::assign(const Binding &binding) {
  return resources->assign(binding);
}

bool Session::isCurrent(const Pipeline &pipeline) const {
  return areCurrent(pipeline.inputs, resources->getBindings());
}

Error Session::reset(StringRef name, ArrayRef<Change> changes, bool toZero) {
  return resources->reset(name, changes, toZero);
}

std::vector<std::string>
Session::getResourceNames(const Pipeline &pipeline) const {
  return {pipeline.inputs.resources.begin(), pipeline.inputs.resources.end()};
}

Expected<Array> Session::read(StringRef name) { return resources->read(name); }

std::vector<std::string> Session::getWritableNames() const {
  return resources->getWritableNames();
}

std::vector<std::string> Session::getUnusedNames() const {
  return resources->getUnusedNames();
}

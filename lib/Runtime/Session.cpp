// Ties a device, its resources and its pipelines together.

#include "ShaderDialect/Runtime/Session.h"

#include "Pipelines/Pipeline.h"

using namespace llvm;
using namespace shader::runtime;

Session::Session(std::unique_ptr<Context> device, Bindings bindings)
    : device(std::move(device)), resources(std::make_unique<Resources>(
                                     *this->device, std::move(bindings))) {}

Session::~Session() = default;

Expected<std::unique_ptr<Session>> Session::open(const SessionOptions &options,
                                                 Bindings bindings) {
  Expected<std::unique_ptr<Context>> device = Context::open(options);
  if (!device)
    return device.takeError();
  return std::unique_ptr<Session>(
      new Session(std::move(*device), std::move(bindings)));
}

StringRef Session::getDeviceName() const { return device->getName(); }

Expected<Pipeline *> Session::build(ArrayRef<Shader> shaders) {
  std::unique_ptr<Pipeline> pipeline = shaders.size() == 1
                                           ? createComputePipeline(*resources)
                                           : createDrawPipeline(*resources);
  if (Error error = pipeline->build(shaders))
    return error;
  pipeline->inputs = resources->takeInputs();
  return pipelines.emplace_back(std::move(pipeline)).get();
}

Expected<double> Session::launch(const Pipeline &pipeline, LaunchSize size) {
  Expected<double> time = pipeline.launch(size);
  if (Error error = time ? pipeline.collectReports() : time.takeError())
    return error;
  return time;
}

Error Session::assign(const Binding &binding) {
  return resources->assign(binding);
}

bool Session::isCurrent(const Pipeline &pipeline) const {
  return all_of(pipeline.inputs.settings, [&](const Binding &setting) {
    return resources->getBindings().findExact(setting.name)->value ==
           setting.value;
  });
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

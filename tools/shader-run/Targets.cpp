// The default is a GPU, through Vulkan or else CUDA, and then the CPU. A Vulkan
// driver that runs on the CPU comes last: it is slower, and Debian's cuts
// loops.

#include "Targets.h"

using namespace llvm;
using namespace shader::runtime;

using Run = llvm::function_ref<Error(const Job &, StringRef)>;

DeviceKind shader::runtime::getDeviceKind(StringRef target) {
  if (target == "cpu")
    return DeviceKind::CPU;
  return target == "ptx" ? DeviceKind::CUDA : DeviceKind::Vulkan;
}

static StringRef getMainTarget(DeviceKind kind) {
  constexpr StringLiteral targets[] = {"cpu", "ptx", "spirv"};
  return targets[to_underlying(kind)];
}

Expected<Device &> shader::runtime::getDevice(const Job &job,
                                              StringRef target) {
  DeviceOptions options = job.device.value_or(DeviceOptions());
  options.kind = getDeviceKind(target);
  // Vulkan's bounds checks would be part of the time.
  options.guardsBounds = !job.times && job.bounds != Bounds::Unchecked;
  std::unique_ptr<Device> &device = (*job.openDevices)[options.kind];
  if (!device)
    if (Error error = Device::open(options).moveInto(device))
      return error;
  return *device;
}

Expected<std::unique_ptr<Session>>
shader::runtime::openSession(const Job &job, StringRef target,
                             Bindings bindings, raw_ostream &printed) {
  Expected<Device &> device = getDevice(job, target);
  if (!device)
    return device.takeError();
  return std::make_unique<Session>(*device, job.bounds, std::move(bindings),
                                   printed);
}

static const Device *findDevice(const Job &job, StringRef target) {
  Expected<Device &> device = getDevice(job, target);
  if (device)
    return &*device;
  consumeError(device.takeError());
  return nullptr;
}

static bool hasStep(const Loop &loop,
                    llvm::function_ref<bool(const Step &)> matches) {
  return any_of(loop.body, [&](const Action &action) {
    const auto *step = std::get_if<Step>(&action.what);
    const auto *inner = std::get_if<Loop>(&action.what);
    return step ? matches(*step) : inner && hasStep(*inner, matches);
  });
}

/// Why the job cannot run on `target`, or an empty string.
static StringRef findObstacle(const Job &job, StringRef target) {
  if (getDeviceKind(target) == DeviceKind::Vulkan)
    return job.bounds == Bounds::Report
               ? "only the CPU and CUDA report an index out of bounds"
               : "";
  if (hasStep(job.steps, std::mem_fn(&Step::tracesRays)))
    return "only Vulkan traces rays";
  if (hasStep(job.steps,
              [](const Step &step) { return step.stages.size() > 1; }))
    return "only Vulkan draws";
  if (StringRef(job.input).ends_with(".spv"))
    return "only Vulkan runs SPIR-V";
  return job.externalCompiler.empty()
             ? ""
             : "only Vulkan runs another compiler's code";
}

/// Returns false if the shader does not compile for `target`, and shows nothing
/// of that.
static Expected<bool> tryTarget(Job job, StringRef target, Run run) {
  job.hidesCompileErrors = true;
  Error error = run(job, target);
  if (error.isA<CompileFailure>()) {
    consumeError(std::move(error));
    return false;
  }
  if (error)
    return error;
  return true;
}

static Error runByDefault(const Job &job, Run run) {
  if (!findObstacle(job, "cpu").empty() ||
      (job.validates && job.bounds != Bounds::Report))
    return run(job, "spirv");
  const Device *vulkan =
      findObstacle(job, "spirv").empty() ? findDevice(job, "spirv") : nullptr;
  if (vulkan && vulkan->isGPU())
    return run(job, "spirv");
  StringRef target = findDevice(job, "ptx") ? "ptx" : "cpu";
  if (!vulkan)
    return run(job, target);
  // A shader may have code for Vulkan alone, as in a `__target_switch`.
  Expected<bool> ran = tryTarget(job, target, run);
  return ran && !*ran ? run(job, "spirv") : ran.takeError();
}

static Error runOnAll(const Job &job, Run run) {
  bool startsOnVulkan =
      !findObstacle(job, "cpu").empty() ||
      (findObstacle(job, "spirv").empty() && findDevice(job, "spirv"));
  StringRef first = job.device       ? getMainTarget(job.device->kind)
                    : startsOnVulkan ? "spirv"
                                     : "cpu";
  if (Error error = run(job, first))
    return error;
  for (StringRef target : allTargets) {
    if (target == first || !findObstacle(job, target).empty() ||
        !findDevice(job, target))
      continue;
    if (getDeviceKind(target) == DeviceKind::Vulkan) {
      if (Error error = run(job, target))
        return error;
      continue;
    }
    Expected<bool> ran = tryTarget(job, target, run);
    if (!ran)
      return ran.takeError();
    if (!*ran)
      errs() << "shader-run: warning: the shader does not compile for "
             << target << ", which is left out; -target " << target
             << " tells why\n";
  }
  return Error::success();
}

Error shader::runtime::forEachTarget(const Job &job, Run run) {
  auto runIfAble = [&](const Job &each, StringRef target) {
    StringRef obstacle = findObstacle(each, target);
    return obstacle.empty()
               ? run(each, target)
               : createStringError("cannot run on " + target + ": " + obstacle);
  };
  if (job.runsOnAllTargets)
    return runOnAll(job, runIfAble);
  if (job.targets.empty())
    return job.device ? runIfAble(job, getMainTarget(job.device->kind))
                      : runByDefault(job, runIfAble);
  if (job.device && none_of(job.targets, [&](StringRef target) {
        return getDeviceKind(target) == job.device->kind;
      }))
    return createStringError(
        "that -device runs none of these targets; it takes " +
        getMainTarget(job.device->kind));
  for (StringRef target : job.targets)
    if (Error error = runIfAble(job, target))
      return error;
  return Error::success();
}

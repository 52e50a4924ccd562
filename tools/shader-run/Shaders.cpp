// Calls the compiler, glslang and spirv-val.

#include "Shaders.h"

#include "SourceTypes.h"
#include "Targets.h"

#include "ShaderDialect/Support/OutputFiles.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace shader;
using namespace shader::runtime;

/// In a tool's arguments, stands for a temporary file.
static constexpr const char *scratch = "<scratch>";

static Expected<std::string> readFile(StringRef path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    return createStringError("cannot read '" + path +
                             "': " + file.getError().message());
  return (*file)->getBuffer().str();
}

/// Runs `command` on a scratch file that holds `contents`, and returns what the
/// file holds afterwards.
static Expected<std::string> runTool(std::vector<std::string> command,
                                     std::string contents) {
  ErrorOr<std::string> program = sys::findProgramByName(command.front());
  if (!program)
    return createStringError("cannot find " + command.front() + " on the PATH");
  SmallString<128> path;
  if (std::error_code code = sys::fs::createTemporaryFile("shader", "", path))
    return createStringError("cannot create a temporary file: " +
                             code.message());
  FileRemover remover(path);
  if (Error error = writeFiles({{std::string(path), std::move(contents)}}))
    return error;

  SmallVector<StringRef> arguments(command.begin(), command.end());
  replace(arguments, StringRef(scratch), path.str());
  if (sys::ExecuteAndWait(*program, arguments) != 0)
    return createStringError(command.front() + " failed");
  return readFile(path);
}

static std::vector<std::string> withInput(const Job &job,
                                          std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), job.input);
  append_range(arguments, job.compileArguments);
  return arguments;
}

static Expected<CompileResult>
compileInProcess(const Job &job, const std::vector<std::string> &arguments) {
  CompileResult result = compile(arguments, job.generatedSources);
  if (result.succeeded || !job.hidesCompileErrors)
    errs() << result.diagnostics;
  if (!result.succeeded)
    return make_error<CompileFailure>();
  return result;
}

Expected<std::string>
runtime::compileInput(const Job &job, std::vector<std::string> arguments) {
  arguments = withInput(job, std::move(arguments));
  if (!job.externalCompiler.empty()) {
    arguments.insert(arguments.begin(), job.externalCompiler);
    append_values(arguments, "-o", scratch);
    return runTool(arguments, "");
  }
  Expected<CompileResult> result = compileInProcess(job, arguments);
  if (!result)
    return result.takeError();
  return std::move(result->code);
}

/// For the CPU or for CUDA.
static Expected<std::vector<Shader>>
compileKernel(const Job &job, const std::string &entryPoint, StringRef target,
              const Bindings &bindings) {
  Expected<Device &> device = getDevice(job, target);
  if (!device)
    return device.takeError();
  std::vector<std::string> arguments = device->getCompileArguments(job.bounds);
  append_values(arguments, "-entry", entryPoint, "-stage", "compute",
                "-reflection-json", "-", "-fix-size", "default");
  // Any whole number may turn out to be a specialization constant's.
  for (const Binding &binding : make_second_range(bindings.getAll()))
    if (double number = 0; to_float(binding.value, number) &&
                           std::abs(number) < 0x1p62 &&
                           number == std::trunc(number))
      append_values(arguments, "-fix-size",
                    binding.name + "=" + itostr(number));
  Expected<CompileResult> result =
      compileInProcess(job, withInput(job, std::move(arguments)));
  if (!result)
    return result.takeError();
  return std::vector<Shader>{
      {entryPoint, std::move(result->code), std::move(result->reflection)}};
}

static std::string getGlslangStage(StringRef stage) {
  return llvm::StringSwitch<StringRef>(stage)
      .Case("hull", "tesc")
      .Case("domain", "tese")
      .Case("amplification", "task")
      .Case("raygeneration", "rgen")
      .Case("intersection", "rint")
      .Case("anyhit", "rahit")
      .Case("closesthit", "rchit")
      .Case("miss", "rmiss")
      .Case("callable", "rcall")
      .Default(stage.take_front(4))
      .str();
}

static Expected<std::string> compileToSPIRV(const Job &job,
                                            const std::string &entryPoint,
                                            const std::string &stage,
                                            StringRef target) {
  if (StringRef(job.input).ends_with(".spv"))
    return readFile(job.input);
  Expected<std::string> code = compileInput(
      job, {"-target", target.str(), "-entry", entryPoint, "-stage", stage});
  if (!code || target == "spirv")
    return code;

  std::vector<std::string> command = {"glslangValidator", "--quiet", "-S",
                                      getGlslangStage(stage), "--target-env"};
  // glslang's HLSL reader does not produce valid code for later versions.
  if (target == "hlsl")
    append_values(command, "vulkan1.1", "-D", "-e", entryPoint,
                  "--auto-map-bindings", "--hlsl-enable-16bit-types");
  else
    command.emplace_back("vulkan1.2");
  append_values(command, scratch, "-o", scratch);
  return runTool(command, std::move(*code));
}

/// Reflects at the first request, because most shaders make none.
static std::function<SourceType(StringRef)>
getSourceTypeFinder(const Job &job, const std::string &entryPoint,
                    const std::string &stage) {
  if (StringRef(job.input).ends_with(".spv"))
    return nullptr;
  return
      [arguments = withInput(job, {"-target", "spirv", "-entry", entryPoint,
                                   "-stage", stage, "-reflection-json", "-"}),
       sources = job.generatedSources,
       types = std::make_shared<std::optional<SourceTypes>>()](StringRef name) {
        if (!*types)
          types->emplace(compile(arguments, sources).reflection);
        return (*types)->find(name);
      };
}

/// The stage in the `[shader]` attribute of `entryPoint`.
static Expected<std::string> findStage(const Job &job,
                                       const std::string &entryPoint) {
  if (StringRef(job.input).ends_with(".spv"))
    return "";
  Expected<CompileResult> result = compileInProcess(
      job, withInput(job, {"-target", "spirv", "-entry", entryPoint,
                           "-reflection-json", "-"}));
  if (!result)
    return result.takeError();
  json::Value root = cantFail(json::parse(result->reflection));
  const json::Value &entry =
      root.getAsObject()->getArray("entryPoints")->front();
  return entry.getAsObject()->getString("stage").value_or("").str();
}

Expected<std::vector<Shader>> runtime::compileStep(const Job &job,
                                                   const Step &step,
                                                   StringRef target,
                                                   const Bindings &bindings) {
  if (getDeviceKind(target) != DeviceKind::Vulkan)
    return compileKernel(job, step.entryPoints.front(), target, bindings);
  std::vector<Shader> shaders;
  for (const auto &[index, written] : enumerate(step.entryPoints)) {
    StringRef name = written;
    bool joinsHitGroup = step.tracesRays() && name.consume_front("+");
    std::string entryPoint = name.str(), stage;
    if (!step.tracesRays())
      stage = step.stages[index];
    else if (Error error = findStage(job, entryPoint).moveInto(stage))
      return error;
    Expected<std::string> binary =
        compileToSPIRV(job, entryPoint, stage, target);
    if (binary && job.validates)
      binary = runTool({"spirv-val", "--target-env", "vulkan1.3",
                        "--scalar-block-layout", scratch},
                       std::move(*binary));
    if (!binary)
      return binary.takeError();
    shaders.push_back({entryPoint, std::move(*binary), /*reflection=*/"",
                       getSourceTypeFinder(job, entryPoint, stage), stage,
                       step.tracesRays(), joinsHitGroup});
  }
  return shaders;
}

bool runtime::dependsOnBindings(const Shader &shader) {
  return StringRef(shader.reflection).contains("\"defaultBits\"");
}

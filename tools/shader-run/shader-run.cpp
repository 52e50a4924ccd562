// shader-run compiles a shader and runs it on the CPU, on CUDA or on Vulkan.

#include "Execute.h"
#include "Gradient/Check.h"
#include "Results.h"
#include "Targets.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

/// Reports the results of the first target, and compares the others with them.
static Error runSteps(const Job &job, StringRef target,
                      std::unique_ptr<Session> &reference) {
  Expected<std::unique_ptr<Session>> session =
      execute(job, target, /*isFirst=*/!reference);
  if (!reference) {
    if (Error error = std::move(session).moveInto(reference))
      return error;
    return reportResults(job, *reference);
  }
  Error error = session ? compareResults(job, **session, *reference)
                        : session.takeError();
  if (!error || (job.hidesCompileErrors && error.isA<CompileFailure>()))
    return error;
  return createStringError("on " + target + ", " + toString(std::move(error)));
}

static Error run(const Job &job) {
  if (!job.message.empty()) {
    outs() << job.message;
    return Error::success();
  }
  if (!job.gradientFunction.empty())
    return checkGradient(job);
  std::unique_ptr<Session> reference;
  return forEachTarget(job, [&](const Job &each, StringRef target) {
    return runSteps(each, target, reference);
  });
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  setBugReportMsg("shader-run crashed. If the stack below ends in the Vulkan "
                  "driver, -validate tells whether the code is at fault.\n");
  Expected<Job> job =
      parseJob(std::vector<const char *>(argv + 1, argv + argc));
  if (Error error = job ? run(*job) : job.takeError()) {
    outs().flush();
    errs() << "shader-run: error: " << toString(std::move(error)) << "\n";
    return 1;
  }
  return 0;
}

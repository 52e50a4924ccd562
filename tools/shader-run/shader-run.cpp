// shader-run compiles a shader and runs it on Vulkan.

#include "Execute.h"
#include "Gradient/Check.h"
#include "Results.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

static Error runAndCompare(const Job &job, StringRef target,
                           Session &reference) {
  Expected<std::unique_ptr<Session>> session = execute(job, target);
  return session ? compareResults(job, **session, reference)
                 : session.takeError();
}

static Error run(const Job &job) {
  if (!job.message.empty()) {
    outs() << job.message;
    return Error::success();
  }
  if (!job.gradientFunction.empty())
    return checkGradient(job);
  Expected<std::unique_ptr<Session>> session =
      execute(job, job.targets.front(), checkRequests);
  if (!session)
    return session.takeError();
  if (Error error = reportResults(job, **session))
    return error;
  for (StringRef target : drop_begin(job.targets))
    if (Error error = runAndCompare(job, target, **session))
      return createStringError("on " + target + ", " +
                               toString(std::move(error)));
  return Error::success();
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

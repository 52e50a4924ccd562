// Builds every pipeline first, so that a mistake shows before a long run, and
// then launches the steps.

#include "Execute.h"

#include "Shaders.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <numeric>

using namespace llvm;
using namespace shader::runtime;

namespace {

class Executor {
public:
  Executor(const Job &job, Session &session) : job(job), session(session) {}

  Error build(const Step &step, StringRef target);
  Error run(const Loop &loop);
  void printTimes();

private:
  struct Kernel {
    Pipeline *pipeline = nullptr;
    std::vector<double> times;
  };

  Error printProgress(unsigned done, unsigned count);

  const Job &job;
  Session &session;
  std::map<std::vector<std::string>, Kernel> kernels;
  double firstSum = 0;
};

} // namespace

Error Executor::build(const Step &step, StringRef target) {
  Kernel &kernel = kernels[step.entryPoints];
  if (kernel.pipeline)
    return Error::success();
  Expected<std::vector<Shader>> shaders = compileStep(job, step, target);
  if (!shaders)
    return shaders.takeError();
  return session.build(*shaders).moveInto(kernel.pipeline);
}

Error Executor::printProgress(unsigned done, unsigned count) {
  constexpr unsigned numLines = 10;
  if (done != 1 && done != count && done % std::max(count / numLines, 1u) != 0)
    return Error::success();
  Expected<Array> array = session.read(job.progress);
  if (!array)
    return array.takeError();
  double sum =
      std::accumulate(array->values.begin(), array->values.end(), Number{0});
  outs() << format("step %*u/%u  %s %.*g",
                   static_cast<int>(utostr(count).size()), done, count,
                   job.progress.c_str(), job.digits, sum);
  if (done == 1)
    firstSum = sum;
  else if (done == count && sum > 0 && sum < firstSum)
    outs() << format("  (fell %.1f times)", firstSum / sum);
  outs() << "\n";
  outs().flush();
  return Error::success();
}

Error Executor::run(const Loop &loop) {
  for (unsigned iteration = 0; iteration < loop.count; ++iteration) {
    for (const Step &step : loop.steps) {
      Kernel &kernel = kernels[step.entryPoints];
      if (Error error = session.launch(*kernel.pipeline, step.size)
                            .moveInto(kernel.times.emplace_back()))
        return error;
    }
    if (!job.progress.empty() && loop.count > 1)
      if (Error error = printProgress(iteration + 1, loop.count))
        return error;
  }
  return Error::success();
}

void Executor::printTimes() {
  for (auto &[entryPoints, kernel] : kernels) {
    if (kernel.times.empty())
      continue;
    sort(kernel.times);
    outs() << join(entryPoints, ",")
           << format(": %.4f ms", kernel.times[kernel.times.size() / 2])
           << " (median of " << kernel.times.size() << " on "
           << session.getDeviceName() << ")\n";
  }
}

Expected<std::unique_ptr<Session>>
shader::runtime::execute(const Job &job, StringRef target,
                         function_ref<Error(const Job &, Session &)> precheck) {
  Expected<std::unique_ptr<Session>> session =
      Session::open(job.device, job.bindings);
  if (!session)
    return session;
  Executor executor(job, **session);
  for (const Loop &loop : job.loops)
    for (const Step &step : loop.steps)
      if (Error error = executor.build(step, target))
        return error;
  if (precheck)
    if (Error error = precheck(job, **session))
      return error;
  for (const Loop &loop : job.loops)
    if (Error error = executor.run(loop))
      return error;
  if (job.times)
    executor.printTimes();
  return session;
}

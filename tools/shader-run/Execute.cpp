// Rehearses the steps to build every pipeline, so that a mistake shows before a
// long run, and then launches them.

#include "Execute.h"

#include "Results.h"
#include "Shaders.h"
#include "Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/raw_ostream.h"

#include <numeric>

using namespace llvm;
using namespace shader::runtime;

namespace {

class Executor {
public:
  Executor(const Job &job, StringRef target, Session &session)
      : job(job), target(target), session(session) {}

  Error rehearse();
  Error run() { return run(job.steps, !job.progress.empty()); }
  void printTimes();

private:
  struct Kernel {
    std::vector<Shader> shaders;
    /// One for each set of values that its uniforms take.
    std::vector<Pipeline *> pipelines;
    std::vector<double> times;
  };

  Expected<Pipeline *> getPipeline(const Step &step);
  Error run(const Step &step);
  Error run(const Action &action, bool showsProgress);
  Error run(const Loop &loop, bool showsProgress);
  Error printProgress(unsigned done, unsigned count);

  const Job &job;
  StringRef target;
  Session &session;
  bool isRehearsal = false;
  std::set<std::string> assigned;
  std::map<std::vector<std::string>, Kernel> kernels;
  double firstSum = 0;
};

} // namespace

Expected<Pipeline *> Executor::getPipeline(const Step &step) {
  Kernel &kernel = kernels[step.entryPoints];
  for (Pipeline *pipeline : kernel.pipelines)
    if (session.isCurrent(*pipeline))
      return pipeline;
  if (kernel.shaders.empty() || dependsOnBindings(kernel.shaders.front()))
    if (Error error = compileStep(job, step, target, session.getBindings())
                          .moveInto(kernel.shaders))
      return error;
  Expected<Pipeline *> pipeline = session.build(kernel.shaders);
  if (pipeline)
    kernel.pipelines.push_back(*pipeline);
  return pipeline;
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

Error Executor::run(const Step &step) {
  Expected<Pipeline *> pipeline = getPipeline(step);
  if (!pipeline || isRehearsal)
    return pipeline.takeError();
  return session.launch(**pipeline, step.size)
      .moveInto(kernels[step.entryPoints].times.emplace_back());
}

Error Executor::run(const Action &action, bool showsProgress) {
  if (const auto *step = std::get_if<Step>(&action.what))
    return run(*step);
  if (const auto *loop = std::get_if<Loop>(&action.what))
    return run(*loop, showsProgress);
  const auto &binding = std::get<Binding>(action.what);
  assigned.insert(binding.name);
  return session.assign(binding);
}

/// Progress is that of the outermost loops that repeat.
Error Executor::run(const Loop &loop, bool showsProgress) {
  // From the second iteration on, each starts with the same bindings.
  unsigned count = isRehearsal ? std::clamp(loop.count, 1u, 2u) : loop.count;
  for (unsigned iteration = 0; iteration < count; ++iteration) {
    for (const Action &action : loop.body)
      if (Error error = run(action, showsProgress && count == 1))
        return error;
    if (showsProgress && count > 1)
      if (Error error = printProgress(iteration + 1, count))
        return error;
  }
  return Error::success();
}

Error Executor::rehearse() {
  SaveAndRestore rehearsal(isRehearsal, true);
  if (Error error = run(job.steps, /*showsProgress=*/false))
    return error;
  for (const std::string &name : assigned)
    if (Error error = session.assign(*job.bindings.findExact(name)))
      return error;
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
shader::runtime::execute(const Job &job, StringRef target, bool isFirst) {
  Expected<std::unique_ptr<Session>> session =
      openSession(job, target, job.bindings, isFirst ? outs() : nulls());
  if (!session)
    return session;
  Executor executor(job, target, **session);
  if (Error error = executor.rehearse())
    return error;
  if (isFirst)
    if (Error error = checkRequests(job, **session))
      return error;
  if (Error error = executor.run())
    return error;
  if (job.times)
    executor.printTimes();
  return session;
}

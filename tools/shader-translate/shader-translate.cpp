// shader-translate compiles Slang, with slangc's command line.

#include "ShaderDialect/Driver/Depfile.h"
#include "ShaderDialect/Driver/Options.h"
#include "ShaderDialect/Support/OutputFiles.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

using namespace llvm;
using namespace shader;

static int fail(Error error) {
  errs() << "shader-translate: error: " << toString(std::move(error)) << "\n";
  return 1;
}

static int translate(Invocation &invocation) {
  std::vector<OutputFile> files;
  std::vector<std::string> outputs;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      inputs;
  std::string lastDiagnostics;
  for (Compilation &compilation : invocation.compilations) {
    if (compilation.output == OutputKind::Code &&
        !getTargetInfo(compilation.pipeline.target)
             .assemblyExtensions.empty() &&
        compilation.outputPath.empty() && !compilation.embedding &&
        outs().is_displayed())
      compilation.output = OutputKind::Assembly;
    compilation.leaksMemory = &compilation == &invocation.compilations.back();
    CompileResult result = compilation.run();
    // Each output is compiled from the source, so its warnings would repeat.
    if (result.diagnostics != lastDiagnostics)
      errs() << result.diagnostics;
    lastDiagnostics = result.diagnostics;
    if (!result.succeeded)
      return 1;

    inputs.insert_range(result.dependencies);
    if (compilation.reflects)
      files.push_back(
          {invocation.reflectionPath, std::move(result.reflection)});
    if (compilation.output == OutputKind::None)
      continue;
    outputs.push_back(compilation.outputPath.empty() ? "-"
                                                     : compilation.outputPath);
    files.push_back({outputs.back(), std::move(result.code)});
  }
  if (outputs.empty())
    outputs.emplace_back("-");
  if (!invocation.depfilePath.empty())
    files.push_back(
        {invocation.depfilePath, formatDepfile(outputs, inputs.getArrayRef())});
  if (Error error = writeFiles(files, inputs.getArrayRef()))
    return fail(std::move(error));
  return 0;
}

/// The compiler runs on a thread of its own, whose heap would otherwise grow by
/// one page, one system call and one page fault at a time.
static void growHeapInLargeSteps() {
#ifdef __GLIBC__
  constexpr int hugePage = 2 << 20, step = 8 * hugePage;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, step);
  mallopt(M_MMAP_THRESHOLD, step);
  // This block grows the heap. Its end is then moved up to a huge page.
  char *block = static_cast<char *>(malloc(hugePage));
  uint64_t gap = offsetToAlignedAddr(block, Align(hugePage));
  madvise(block + gap, step - hugePage, MADV_HUGEPAGE);
  BuryPointer(realloc(block, gap + 1));
#endif
}

int main(int argc, char **argv) {
  growHeapInLargeSteps();
  sys::PrintStackTraceOnErrorSignal(argv[0]);
  Expected<Invocation> invocation =
      parseCommandLine(std::vector<std::string>(argv + 1, argv + argc));
  if (!invocation)
    return fail(invocation.takeError());
  outs() << invocation->message;
  return translate(*invocation);
}

// Runs the harness on the device.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_RUNNER_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_RUNNER_H

#include "../Job.h"
#include "Measurements.h"

namespace shader::runtime {

class Runner {
public:
  enum Mode : uint8_t { Primal, Forward, Backward };

  Runner(Job job, const Signature &signature);

  llvm::Error compile(llvm::StringRef chosenTarget);
  /// Starts a session, with room for the threads of `numPoints` points. With
  /// zero, there is room for one thread.
  llvm::Error open(size_t numPoints);
  void warnOfUnusedNames() const;

  const Job &getJob() const { return job; }
  Session &getSession() { return *session; }
  bool hasBackward() const { return signature.hasBackward; }
  /// The user's buffers and images that a mode has.
  std::set<std::string> getResources(Mode mode) const;
  /// Those that any mode may write.
  std::vector<std::string> getWritableResources() const;

  /// Measures a function that writes no memory, in one dispatch for each mode.
  llvm::Error measureAtOnce(llvm::MutableArrayRef<Measurements> points);

  /// Runs one thread, and returns the signature's outputs, or for `Backward`
  /// its inputs. `seeds` starts with those of the other side.
  llvm::Expected<std::vector<Number>> runOnce(Mode mode,
                                              llvm::ArrayRef<Number> arguments,
                                              llvm::ArrayRef<Number> seeds);

private:
  /// These pass over a buffer of the harness that the function has no use for.
  llvm::Error put(llvm::StringRef buffer, llvm::ArrayRef<Number> values);
  llvm::Expected<std::vector<Number>> launch(Mode mode, LaunchSize size,
                                             size_t numResults);

  Job job;
  const Signature &signature;
  size_t numInputs, numOutputs;
  /// The gradient buffers that the user left out.
  std::set<std::string> supplied;
  std::vector<std::vector<Shader>> shaders;
  std::string target;
  std::unique_ptr<Session> session;
  std::vector<Pipeline *> pipelines;
  std::set<std::string> resources;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_RUNNER_H

// Decides which targets a job runs on, and opens their devices.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_TARGETS_H
#define SHADERDIALECT_TOOLS_SHADERRUN_TARGETS_H

#include "Job.h"

namespace shader::runtime {

/// The kind of device that runs the code of `target`.
DeviceKind getDeviceKind(llvm::StringRef target);

/// A device stays open for as long as the job or a copy of it.
llvm::Expected<Device &> getDevice(const Job &job, llvm::StringRef target);

llvm::Expected<std::unique_ptr<Session>>
openSession(const Job &job, llvm::StringRef target, Bindings bindings,
            llvm::raw_ostream &printed);

/// Calls `run` for each target that the job asks for, or for the default one. A
/// target that was not named is passed over if the shader does not compile for
/// it, so `run` must compile all that it needs before it has any effect.
llvm::Error forEachTarget(
    const Job &job,
    llvm::function_ref<llvm::Error(const Job &, llvm::StringRef target)> run);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_TARGETS_H

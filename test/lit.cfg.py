"""Tells lit which files are tests and which tools they may run."""

import os
import shlex
import shutil
import sys

import lit.formats

config.name = "ShaderDialect"
config.test_format = lit.formats.ShTest()
config.suffixes = [".slang", ".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

# The validators and the Vulkan driver come from the caller's environment, so
# one build can be tested against several versions of them.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
for name in ("HOME", "VK_ICD_FILENAMES", "VK_DRIVER_FILES", "VK_LAYER_PATH", "VK_INSTANCE_LAYERS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
if "validation" in os.environ.get("VK_INSTANCE_LAYERS", ""):
    config.available_features.add("validation-layer")

if shutil.which("ptxas"):
    config.available_features.add("ptxas")

# Other projects can only link against the libraries as they are shipped.
if config.build_type == "Release" and config.sanitize != "ON":
    config.available_features.add("release")

# Tests that take minutes run only with `--param long`, and those that Debian's
# lavapipe fails only with `--param current-driver`. No lavapipe has `cooperative-vectors`.
optional = {"long", "current-driver", "cooperative-vectors"}
config.available_features.update(optional & lit_config.params.keys())

if config.package_python:
    config.available_features.add("python-package")
    config.environment["PYTHONPATH"] = os.path.join(config.build_dir, "python")


def targets(vulkan: str) -> str:
    """Shaders run on Vulkan and on the CPU, or on those of `--param targets=cpu,ptx`."""
    return lit_config.params.get("targets", f"{vulkan},cpu")


config.substitutions += [
    ("%pytest", f"{shlex.quote(config.package_python)} -m pytest -q -p no:cacheprovider"),
    ("%wgsl", "%package-python %{source}/test/Inputs/run_wgsl.py"),
    ("%package-python", shlex.quote(config.package_python)),
    ("%compile-spirv", "shader-translate %s -o %t.spv -reflection-json %t.json"),
    (
        "%interface",
        "%spirv-val %t.spv && %python %{source}/test/Inputs/interface.py %t.spv %t.json",
    ),
    # For tests that include Execution/Language/Inputs/expect.slangh.
    ("%expect", "%run outcome=zeros:4 -expect outcome=0,0,1"),
    ("%run", f"shader-run -validate -target {targets('spirv')}"),
    ("%{native}", lit_config.params.get("targets", "cpu")),
    ("%{all}", targets("spirv,glsl,hlsl")),
    ("%{no-hlsl}", targets("spirv,glsl")),
    ("%current-spirv-val", "%spirv-val" if "current-driver" in lit_config.params else "test -s"),
    ("%spirv-val", "spirv-val --target-env vulkan1.3 --scalar-block-layout"),
    ("%glslang", "glslangValidator --quiet --target-env vulkan1.2 -o %t.glslang.spv"),
    ("%python", shlex.quote(sys.executable)),
    (
        "%configure",
        f"%cmake -G Ninja -DCMAKE_C_COMPILER={config.c_compiler}"
        f" -DCMAKE_CXX_COMPILER={config.cxx_compiler}",
    ),
    ("%cmake", shlex.quote(config.cmake)),
    ("%{source}", config.source_dir),
    ("%{build}", config.build_dir),
]

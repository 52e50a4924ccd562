# The extension of the package `shaderdialect`. In a build, the package is
# python/shaderdialect under the build folder.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "nanobind is missing. Run ${Python_EXECUTABLE} -m pip install nanobind.")
endif()

set(SHADER_DIALECT_PACKAGE_PYTHON ${Python_EXECUTABLE} PARENT_SCOPE)

set(package ${CMAKE_CURRENT_BINARY_DIR}/shaderdialect)
nanobind_add_module(ShaderDialectPython NOMINSIZE NB_SUPPRESS_WARNINGS
  native/Arguments.cpp
  native/Array.cpp
  native/Bindings.cpp
  native/Buffer.cpp
  native/Call.cpp
  native/EntryPoint.cpp
  native/Function.cpp
  native/Inference.cpp
  native/Interrupt.cpp
  native/KernelSource.cpp
  native/Launch.cpp
  native/Levels.cpp
  native/Libraries.cpp
  native/Mapping.cpp
  native/Numbers.cpp
  native/Program.cpp
  native/Run.cpp
  native/Support.cpp
  native/Tensor.cpp
)
# clang-tidy reads every file that has a compile command.
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(ShaderDialectPython PRIVATE
  ShaderDialectDevice ShaderDialectDriver ShaderDialectOptions)
# nanobind turns exceptions into Python's. None passes through the compiler.
set_property(TARGET ShaderDialectPython PROPERTY SHADER_DIALECT_EXCEPTIONS ON)
# The process may hold other copies of LLVM, as Triton's and Mesa's.
target_link_options(ShaderDialectPython PRIVATE -static-libstdc++
  LINKER:--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
set_target_properties(ShaderDialectPython PROPERTIES
  OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${package}
  UNITY_BUILD_BATCH_SIZE 32)

# With links, an edit of the Python source needs no build.
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS shaderdialect/*)
list(FILTER sources EXCLUDE REGEX __pycache__)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${package})
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS ShaderDialectPython LIBRARY DESTINATION shaderdialect)
  install(TARGETS shader-lsp shader-opt shader-run shader-translate
    RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

# The functions that declare this project's libraries, tools and generated files.

add_library(ShaderDialectOptions INTERFACE)
target_include_directories(ShaderDialectOptions INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
target_include_directories(ShaderDialectOptions SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_options(ShaderDialectOptions INTERFACE
  $<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHADER_DIALECT_EXCEPTIONS>>>:-fno-exceptions>
  -ffunction-sections -fdata-sections
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  $<$<BOOL:${SHADER_DIALECT_WERROR}>:-Werror>
  # GCC 12 gives these falsely, for std::string, SmallVector and unity builds.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-stringop-overflow;-Wno-subobject-linkage>"
  # Without timestamps, ccache can reuse a precompiled header.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>"
  # Users link the installed libraries into shared objects of their own.
  $<$<CONFIG:Release>:-fPIC>
  # Clang's default code links into the Python extension as it is.
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${SHADER_DIALECT_PYTHON}>>:-fPIC>)
if(SHADER_DIALECT_SANITIZE)
  # The check of `function` reads the bytes before a callee, which a kernel lacks.
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function
    -fno-sanitize-recover=all)
  target_compile_options(ShaderDialectOptions INTERFACE ${sanitizers})
  target_link_options(ShaderDialectOptions INTERFACE ${sanitizers})
  target_sources(ShaderDialectOptions INTERFACE
    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/fuzz/SanitizerDefaults.cpp>")
endif()

foreach(header LLVM MLIR)
  add_library(ShaderDialect${header}Header OBJECT
    ${PROJECT_SOURCE_DIR}/cmake/Precompiled/Empty.cpp)
  target_link_libraries(ShaderDialect${header}Header PRIVATE ShaderDialectOptions)
  target_precompile_headers(ShaderDialect${header}Header PRIVATE
    ${PROJECT_SOURCE_DIR}/cmake/Precompiled/${header}.h)
endforeach()

# Every file that TableGen writes; all C++ waits for them.
add_custom_target(ShaderDialectGenerated)
add_dependencies(ShaderDialectMLIRHeader ShaderDialectGenerated)

# What another project needs in order to include this one's headers.
add_library(ShaderDialectHeaders INTERFACE)
add_library(ShaderDialect::Headers ALIAS ShaderDialectHeaders)
set_target_properties(ShaderDialectHeaders PROPERTIES EXPORT_NAME Headers)
target_compile_features(ShaderDialectHeaders INTERFACE cxx_std_20)
target_include_directories(ShaderDialectHeaders INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
target_link_libraries(ShaderDialectHeaders INTERFACE ShaderDialect::MLIRHeaders)
add_dependencies(ShaderDialectHeaders ShaderDialectGenerated)

# shader_dialect_tablegen(<input.td> <output> [LLVM] <tblgen arguments>...)
# Runs mlir-tblgen, or llvm-tblgen with LLVM.
function(shader_dialect_tablegen input output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "LLVM" "" "")
  set(tool mlir-tblgen)
  if(arg_LLVM)
    set(tool llvm-tblgen)
  endif()
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  add_custom_command(OUTPUT ${path}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/${tool} ${arg_UNPARSED_ARGUMENTS}
      -I ${PROJECT_SOURCE_DIR}/include -I ${LLVM_INCLUDE_DIR}
      "-I$<JOIN:${MLIR_INCLUDE_DIRS},;-I>" --write-if-changed -d ${path}.d
      ${CMAKE_CURRENT_SOURCE_DIR}/${input} -o ${path}
    DEPENDS ${input}
    DEPFILE ${path}.d
    COMMAND_EXPAND_LISTS)
  file(RELATIVE_PATH relative ${PROJECT_BINARY_DIR} ${path})
  string(MAKE_C_IDENTIFIER "generate/${relative}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(ShaderDialectGenerated ${target})
endfunction()

# shader_dialect_configure(<target> PUBLIC|PRIVATE [NO_MLIR] <sources>...
#                          [LINK <libraries>...])
function(shader_dialect_configure target link_scope)
  cmake_parse_arguments(PARSE_ARGV 2 arg "NO_MLIR" "" "LINK")
  target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${target}
    ${link_scope} ${arg_LINK} LLVMSupport
    PRIVATE $<BUILD_INTERFACE:ShaderDialectOptions>)
  if(arg_NO_MLIR)
    target_precompile_headers(${target} REUSE_FROM ShaderDialectLLVMHeader)
  else()
    target_precompile_headers(${target} REUSE_FROM ShaderDialectMLIRHeader)
  endif()
  add_dependencies(${target} ShaderDialectGenerated)
endfunction()

# shader_dialect_library(<name> [NO_MLIR] <sources>... [LINK <libraries>...])
# NO_MLIR selects the smaller precompiled header. Other projects know the library
# ShaderDialectXyz as ShaderDialect::Xyz.
function(shader_dialect_library name)
  add_library(${name} STATIC)
  shader_dialect_configure(${name} PUBLIC ${ARGN})
  string(REGEX REPLACE "^ShaderDialect" "" short_name ${name})
  add_library(ShaderDialect::${short_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short_name})
  target_link_libraries(${name} INTERFACE ShaderDialectHeaders)
  set_property(GLOBAL APPEND PROPERTY SHADER_DIALECT_LIBRARIES ${name})
endfunction()

# shader_dialect_tool(<name> [NO_MLIR] [PLUGINS|STATIC] <sources>... [LINK <libraries>...])
# With PLUGINS, the shared objects that the tool loads can call into it.
# With STATIC it loads none, not even the C library.
function(shader_dialect_tool name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PLUGINS;STATIC" "" "")
  add_executable(${name})
  add_executable(ShaderDialect::${name} ALIAS ${name})
  shader_dialect_configure(${name} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  # Relocations and shared libraries are most of a process's start-up time.
  target_link_options(${name} PRIVATE LINKER:--gc-sections
    $<IF:$<AND:$<BOOL:${arg_STATIC}>,$<NOT:$<BOOL:${SHADER_DIALECT_SANITIZE}>>>,-static,-no-pie>)
  if(arg_PLUGINS)
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
  elseif(NOT SHADER_DIALECT_SANITIZE)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

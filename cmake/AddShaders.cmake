# shader_dialect_add_shaders(<target> <source>...
#                            [TARGET spirv|spirv-asm|hlsl|glsl|wgsl] [ENTRY <name>...]
#                            [OUTPUT_DIRECTORY <folder>] [REFLECTION]
#                            [INCLUDE_DIRECTORIES <folder>...]
#                            [DEFINITIONS <name>[=<value>]...] [OPTIONS <flag>...])
#
# Adds a target that compiles each source, and again whenever it or a file that
# it includes or imports changes. docs/embedding.md describes the arguments.

# Functions keep the policies in force where they are defined, whatever version
# of CMake the calling project asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

# Adds the rule for one output. Reads the arguments of its caller.
function(_shader_dialect_add_rule source stem)
  set(output ${arg_OUTPUT_DIRECTORY}/${stem}.${extension})
  if(output IN_LIST outputs)
    message(FATAL_ERROR "Two shaders would both be compiled to ${output}")
  endif()
  set(products ${output})
  if(arg_REFLECTION)
    list(APPEND products ${output}.json)
    list(APPEND flags -reflection-json ${output}.json)
  endif()
  add_custom_command(OUTPUT ${products}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${arg_OUTPUT_DIRECTORY}
    COMMAND ShaderDialect::shader-translate ${source} -target ${arg_TARGET}
      ${ARGN} ${flags} -o ${output} -depfile ${output}.d
    DEPENDS ${source} ShaderDialect::shader-translate
    DEPFILE ${output}.d
    COMMENT "Compiling shader ${stem}.${extension}"
    COMMAND_EXPAND_LISTS
    VERBATIM)
  set(outputs ${outputs} ${products} PARENT_SCOPE)
endfunction()

function(shader_dialect_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECTION" "TARGET;OUTPUT_DIRECTORY"
    "ENTRY;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "shader_dialect_add_shaders(${target}) names no source")
  endif()
  if(NOT arg_TARGET)
    set(arg_TARGET spirv)
  endif()
  string(REPLACE spirv spv extension ${arg_TARGET})
  if(arg_OUTPUT_DIRECTORY)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY
      BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  else()
    set(arg_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endif()

  list(TRANSFORM arg_DEFINITIONS PREPEND -D)
  set(flags ${arg_DEFINITIONS} ${arg_OPTIONS})
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND flags -I ${folder})
  endforeach()

  set(outputs "")
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY stem)
    if(NOT arg_ENTRY)
      _shader_dialect_add_rule(${source} ${stem})
    endif()
    foreach(entry IN LISTS arg_ENTRY)
      _shader_dialect_add_rule(${source} ${stem}.${entry} -entry ${entry})
    endforeach()
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES SHADER_OUTPUTS "${outputs}")
endfunction()

cmake_policy(POP)

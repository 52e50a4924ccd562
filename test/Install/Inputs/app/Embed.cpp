// Compiles a shader from memory.

#include "ShaderDialect/Driver/Compiler.h"

#include <iostream>

int main() {
  shader::CompileResult result = shader::compile(
      {"a.slang", "-target", "glsl", "-entry", "main", "-reflection-json", "-"},
      {{"a.slang", "RWStructuredBuffer<float> answer;"
                   "[numthreads(1, 1, 1)] void main() { answer[0] = 42; }"}});
  std::cout << result.diagnostics << result.code << result.reflection;
  return result.succeeded ? 0 : 1;
}

// The functions of doubles agree with Python's, at special values too.
// RUN: %python %S/Inputs/ulps.py %s %t spirv glsl hlsl

StructuredBuffer<double2> arguments;
RWStructuredBuffer<double> results;

// In the order of the script's table. A row of workgroups runs each.
double apply(uint function, double x, double y) {
  switch (function) {
  case 0: return sin(x);
  case 1: return cos(x);
  case 2: return tan(x);
  case 3: return asin(x);
  case 4: return acos(x);
  case 5: return atan(x);
  case 6: return atan2(x, y);
  case 7: return sinh(x);
  case 8: return cosh(x);
  case 9: return tanh(x);
  case 10: return asinh(x);
  case 11: return acosh(x);
  case 12: return atanh(x);
  case 13: return exp(x);
  case 14: return exp2(x);
  case 15: return exp10(x);
  case 16: return log(x);
  case 17: return log2(x);
  case 18: return log10(x);
  case 19: return pow(x, y);
  default: return sqrt(x);
  }
}

[numthreads(8, 1, 1)]
void main(uint2 thread : SV_DispatchThreadID) {
  uint index = thread.y * 1024 + thread.x;
  results[index] = apply(thread.y, arguments[index].x, arguments[index].y);
}

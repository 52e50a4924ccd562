// The text keeps the shape and the names of the source.
// RUN: shader-translate %s -target hlsl -o %t.hlsl
// RUN: FileCheck %s --check-prefixes=CHECK,HLSL --match-full-lines < %t.hlsl
// RUN: %glslang -D -e run -S comp %t.hlsl
// RUN: shader-translate %s -target glsl -o %t.comp
// RUN: FileCheck %s --check-prefixes=CHECK,GLSL --match-full-lines < %t.comp
// RUN: %glslang %t.comp

RWStructuredBuffer<float> data;

// CHECK:      float total(int count, float limit) {
// CHECK-NEXT:     float sum = 0.0{{f?}};
// CHECK-NEXT:     for (int i = 0; i < count; i++) {
// CHECK-NEXT:         float term = data{{(.data)?}}[{{.*}}i{{.*}}];
// CHECK-NEXT:         if (term > limit) {
// CHECK-NEXT:             break;
// CHECK-NEXT:         }
// CHECK-NEXT:         sum += term * term;
// CHECK-NEXT:     }
// CHECK-NEXT:     return sum;
[noinline] float total(int count, float limit) {
  float sum = 0;
  for (int i = 0; i < count; i++) {
    float term = data[i];
    if (term > limit)
      break;
    sum += term * term;
  }
  return sum;
}

// HLSL:      float3 lift(float2 uv, float height) {
// HLSL-NEXT:     return float3(uv * 2.0f - 1.0f, height);
// GLSL:      vec3 lift(vec2 uv, float height) {
// GLSL-NEXT:     return vec3(uv * 2.0 - 1.0, height);
[noinline] float3 lift(float2 uv, float height) {
  return float3(uv * 2 - 1, height);
}

// CHECK:      uint mixBits(uint a, uint b) {
// CHECK-NEXT:     return ((a << 5u) | (a >> 27u)) ^ (b * 0x9e3779b9u);
[noinline] uint mixBits(uint a, uint b) {
  return (a << 5 | a >> 27) ^ b * 0x9e3779b9;
}

// Each language reserves other words.
// HLSL: float words(float input, float line_1, float vec3, float plain, float _gl_Depth) {
// GLSL: float words(float input_1, float line, float vec3_1, float plain, float _gl_Depth) {
[noinline] float words(float input, float line, float vec3, float plain, float gl__Depth) {
  return input + line + vec3 + plain + gl__Depth;
}

// HLSL: float3 turn(float3x3 m, float3 v) {
// HLSL:     return mul(m, v);
// GLSL: vec3 turn(mat3 m, vec3 v) {
// GLSL:     return v * m;
[noinline] float3 turn(float3x3 m, float3 v) { return mul(m, v); }

// An `inout` parameter is updated and passed on in place.
// CHECK:      float draw(inout uint seed) {
// CHECK-NEXT:     seed = seed * 5u + 1u;
// CHECK-NEXT:     return {{.*}}seed{{.*}};
// CHECK:      float drawTwice(inout uint seed) {
// CHECK-NEXT:     float first = draw(seed);
// CHECK-NEXT:     float second = draw(seed);
// CHECK-NEXT:     return first - second;
[noinline] float draw(inout uint seed) {
  seed = seed * 5 + 1;
  return seed;
}
[noinline] float drawTwice(inout uint seed) {
  float first = draw(seed);
  float second = draw(seed);
  return first - second;
}

[shader("compute"), numthreads(1, 1, 1)]
void run(uint3 id: SV_DispatchThreadID) {
  float x = total(id.x, data[0]);
  float3 p = lift(float2(x, data[1]), data[2]);
  data[0] = mixBits(id.y, id.z) + words(x, p.x, p.y, p.z, data[3]) +
            turn(float3x3(p, p, p * p), p).x + drawTwice(id.x);
}

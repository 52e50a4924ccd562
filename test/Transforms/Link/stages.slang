// Each stage takes its own case of a `__stage_switch`, and no other is held against it.
// RUN: %run %s -dispatch count -target %{all} output=0 -expect output=31
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target hlsl | FileCheck %s
// RUN: not shader-translate %s -DMISSING -o %t.spv 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not shader-translate %s -DMISSING -entry count -o %t.spv 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not shader-translate %s -DUNKNOWN 2>&1 | FileCheck %s --check-prefix=UNKNOWN

RWStructuredBuffer<float> output;

[require(fragment)] float slope(float x) { return ddx(x); }

[Differentiable] float byStage(float x) {
  float scale = 1;
  // MISSING: :[[@LINE+1]]:{{.*}} error: {{.*}}this code has no case for the entry point's stage
  __stage_switch {
  case fragment:
    return no_diff slope(x);
#ifndef MISSING
  default:
    if (x > 1)
      break;
    scale = 10;
    break;
#endif
#ifdef UNKNOWN
  // UNKNOWN: :[[@LINE+1]]:{{.*}} error: 'spirv' is not a stage, such as 'vertex' or 'fragment'
  case spirv:
#endif
  case vertex:
  case geometry:
    scale = 77;
  }
  return scale * x;
}

[Differentiable] float outer(float x) { return byStage(x) + x; }

[shader("compute")] [numthreads(1, 1, 1)]
void count() {
  output[0] = outer(output[0] + 1) + outer(output[0] + 4.5) + fwd_diff(outer)(diffPair(output[0], 1.0)).d;
}

// CHECK-DAG: 77.0
[shader("vertex")] float4 place(float x : X) : SV_Position { return outer(x); }

// CHECK-DAG: ddx(
[shader("fragment")] float4 shade(float x : X) : SV_Target { return outer(x); }

// The passes for the stages that work on whole primitives, each alone.
// RUN: shader-translate --import-slang %s | shader-opt --slangir-specialize --slangir-describe-primitives > %t
// RUN: FileCheck %s --input-file %t
// RUN: shader-opt %t --slangir-promote --slangir-attach-layout --slangir-lower-stage-io \
// RUN:   --slangir-adapt-positions=invert-y | FileCheck %s --check-prefix ADAPTED

struct Job { float height; }
groupshared Job job;

// CHECK-LABEL: slangir.func @launch
// CHECK: %[[JOB:.+]] = slangir.global_ref @job
// CHECK-NEXT: slangir.intrinsic DispatchMesh({{.*}}, %[[JOB]])
[shader("amplification")] [numthreads(1, 1, 1)]
void launch() { DispatchMesh(1, 1, 1, job); }

// CHECK-LABEL: slangir.func @build
// CHECK-SAME: primitives<output = point, vertices = 4, primitives = 2>
// ADAPTED-LABEL: slangir.func @build
// ADAPTED: slangir.neg
[shader("mesh")] [outputtopology("point")] [numthreads(1, 1, 1)]
void build(in payload Job given, out vertices float4 points[4] : SV_Position, out indices uint order[2]) {
  points[0].y = given.height;
}

// A control point does not reach the rasterizer.
// CHECK-LABEL: slangir.func @divide
// CHECK-SAME: role = control_point
// CHECK: slangir.global @job "job" workgroup {{.*}}role = payload
// ADAPTED-LABEL: slangir.func @divide
// ADAPTED-NOT: slangir.neg
[shader("hull")] [outputcontrolpoints(1)]
float4 divide() : SV_Position { return 1; }

// DEFINE: %{report} = shader-translate %s -report-checkpoint-intermediates -o %t
// RUN: %{report} -target spirv -entry stores 2>&1 | FileCheck %s
// RUN: %{report} -target hlsl -entry stores 2>&1 | FileCheck %s
// RUN: %{report} -target glsl -entry stores 2>&1 | FileCheck %s
// RUN: %{report} -target spirv -entry stores -tape-budget 256 2>&1 | FileCheck %s --check-prefix=BUDGET
// RUN: %{report} -target spirv -entry storesNothing 2>&1 | FileCheck %s --check-prefix=NOTHING
// RUN: %{report} -target spirv -entry calls 2>&1 | FileCheck %s --check-prefix=CALLS

RWStructuredBuffer<float> result;
StructuredBuffer<float> weights;
uniform int steps;

[Differentiable] [PreferCheckpoint]
float kept(float x) {
  // CHECK-DAG: report.slang:[[@LINE+1]]:{{.*}} note: 4 bytes (float) used to checkpoint the following item:
  return sin(x);
}

// CHECK-DAG: report.slang:[[@LINE+2]]:{{.*}} note: checkpointing context of 4 bytes associated with function: 'preferred'
[Differentiable]
float preferred(float x) { return kept(x) * x; }

// CHECK-DAG: report.slang:[[@LINE+3]]:{{.*}} note: checkpointing context of 400 bytes associated with function: 'bounded'
// BUDGET-DAG: checkpointing context of {{[0-9][0-9]}} bytes associated with function: 'bounded'
[Differentiable]
float bounded(float x) {
  for (int i = 0; i < 100; ++i)
    x = sin(x * no_diff weights[i]);
  return x;
}

// The tape has the elements that were read, and only snapshots have the array.
// CHECK-DAG: note: checkpointing context of 2308 bytes associated with function: 'inPlace'
// CHECK-DAG: note: 1024 bytes (float[256]) used to checkpoint the following item:
// CHECK-DAG: note: 1024 bytes (float{{.*}}) used to checkpoint the following item: snapshots
[Differentiable]
float inPlace(float x) {
  float cells[32];
  for (int i = 0; i < 32; ++i)
    cells[i] = x;
  // CHECK-DAG: report.slang:[[@LINE+1]]:{{.*}} note: 4 bytes (uint) used for a loop counter here:
  for (int step = 0; step < steps; ++step)
    cells[step % 32] = sin(cells[step * 5 % 32]);
  return cells[0];
}

// NOTHING:     note: no checkpoint contexts to report
// NOTHING-NOT: note:
[Differentiable]
float sum(float x) {
  float total = 0;
  for (int i = 0; i < 1000; ++i)
    total += sin(x * no_diff weights[i]);
  return total + x * x;
}

#define REVERSE(F) { var x = diffPair(result[0]); bwd_diff(F)(x, 1.0); result[0] = x.d; }

[numthreads(1, 1, 1)]
void stores() { REVERSE(preferred) REVERSE(bounded) REVERSE(inPlace) }

[numthreads(1, 1, 1)]
void storesNothing() { REVERSE(sum) }

// A callee with a derivative of its own counts at each call, and the values of
// an unrolled loop share a note.
// CALLS-DAG: note: checkpointing context of 400 bytes associated with function: 'apart'
[Differentiable] [noinline]
float apart(float x) { return bounded(x); }

[Differentiable]
float caller(float x) {
  // CALLS-DAG: report.slang:[[@LINE+1]]:{{.*}} note: 400 bytes used for the arrays of 'apart_bwd'
  x = apart(x);
  // CALLS-DAG: report.slang:[[@LINE+1]]:{{.*}} note: 400 bytes used for the arrays of 'apart_bwd'
  x = apart(x);
  [ForceUnroll] for (int i = 0; i < 3; ++i)
    // CALLS-DAG: report.slang:[[@LINE+1]]:{{.*}} note: 12 bytes (3 x float) used to checkpoint
    x = sin(x * x);
  return x;
}

[numthreads(1, 1, 1)]
void calls() { REVERSE(caller) }

// RUN: shader-translate %s -target hlsl -o %t.hlsl 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: not shader-translate %s -target spirv -o %t.spv 2>&1 | FileCheck %s --check-prefixes=CHECK,SPIRV --implicit-check-not=error:

RWStructuredBuffer<int> result;

// CHECK: :[[#@LINE+2]]:5: warning: 'partial' does not return a value on every path [W41010]
// SPIRV: :[[#@LINE+1]]:5: error: 'partial' must return a value on every path for this target
int partial(int x) {
  switch (x) {
  case 0: return 1;
  }
}

int endless(int x) {
  while (true)
    if (++x > 10)
      return x;
}

int covered(int x) {
  switch (x) {
  case 0:
    if (x > 0)
      return 1;
    else
      return 2;
  default: return 3;
  }
}

[shader("compute"), numthreads(1, 1, 1)]
void main() { result[0] = partial(result[1]) + endless(result[2]) + covered(result[3]); }

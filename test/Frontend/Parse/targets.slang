// A misspelled target would silently get the default case.
// RUN: not shader-translate %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=error: --implicit-check-not=warning:

int choose() {
  __target_switch {
  case cuda:
  case spirv_1_4:
  case _sm_6_6:
  case spvImageQuery:
    return 0;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'sprv' is not a target, such as 'spirv', 'hlsl' or 'glsl'
  case sprv:
    return 1;
  default:
    return 2;
  }
}

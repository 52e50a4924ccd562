// RUN: shader-opt %s --slangir-check-assertions --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @holds
// CHECK-NOT: static_assert
slangir.func @holds() {
  %true = slangir.constant true : i1
  slangir.static_assert %true, "unseen"
  slangir.return
}

// -----

slangir.func @fails(%unknown: i1) {
  %false = slangir.constant false : i1
  // expected-error @+1 {{static assertion failed: too wide}}
  slangir.static_assert %false, "too wide"
  // expected-error @+1 {{the condition of a 'static_assert' must be known at compile time}}
  slangir.static_assert %unknown, "unseen"
  slangir.return
}

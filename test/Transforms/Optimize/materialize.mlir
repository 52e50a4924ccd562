// RUN: shader-opt %s --slangir-materialize | FileCheck %s

!A = !slangir.array<f32, 3>
!Grid = !slangir.array<!A, 8>
!M = !slangir.matrix<f32, 2, 2>
!V = !slangir.vector<f32, 2>

// CHECK-LABEL: func @tape(
// CHECK-NEXT: %[[TAPE:[^ ,:)]+]] = slangir.var
// CHECK-NEXT: slangir.loop {
// CHECK-NEXT: slangir.if %arg0 {
// CHECK-NEXT: %[[SLOT:[^ ,:)]+]] = slangir.access %[[TAPE]][%arg1 : si32]
// CHECK-NEXT: store %arg2, %[[SLOT]]
// CHECK-NOT: {{load|store}}
// CHECK: slangir.access %[[TAPE]]
slangir.func @tape(%c: i1, %i: si32, %x: f32) -> f32 {
  %empty = slangir.constant undef : !A
  %full = slangir.loop (%tape = %empty : !A) -> !A {
    %next = slangir.if %c -> !A {
      %more = slangir.insert %x, %tape[%i : si32] : f32 into !A
      slangir.yield %more : !A
    } else {
      slangir.yield %tape : !A
    }
    slangir.if %c {
      slangir.break %next : !A
    }
    slangir.continue %next : !A
  }
  %r = slangir.extract %full[%i : si32] : !A -> f32
  slangir.return %r : f32
}

// An update copies an array whose old version is still needed.
// CHECK-LABEL: func @bothVersions(
// CHECK-NEXT: %[[NEW:[^ ,:)]+]] = slangir.var
// CHECK-NEXT: %[[OLD:[^ ,:)]+]] = slangir.var
// CHECK: %[[COPY:[^ ,:)]+]] = slangir.load %[[OLD]]
// CHECK-NEXT: store %[[COPY]], %[[NEW]]
// CHECK-NEXT: access %[[NEW]][0]
slangir.func @bothVersions(%i: si32, %x: f32) -> f32 {
  %zero = slangir.constant zero : !A
  %old = slangir.insert %x, %zero[%i : si32] : f32 into !A
  %new = slangir.insert %x, %old[0] : f32 into !A
  %a = slangir.extract %old[%i : si32] : !A -> f32
  %b = slangir.extract %new[%i : si32] : !A -> f32
  %r = slangir.add %a, %b : f32
  slangir.return %r : f32
}

// CHECK-LABEL: func @swap(
// CHECK: slangir.loop {
// CHECK: %[[B:[^ ,:)]+]] = slangir.load %[[SECOND:[^ ,:)]+]] :
// CHECK-NEXT: %[[A:[^ ,:)]+]] = slangir.load %[[FIRST:[^ ,:)]+]] :
// CHECK-NEXT: store %[[B]], %[[FIRST]]
// CHECK-NEXT: store %[[A]], %[[SECOND]]
slangir.func @swap(%c: i1, %a0: !A, %b0: !A) -> !A {
  %r = slangir.loop (%a = %a0 : !A, %b = %b0 : !A) -> !A {
    slangir.if %c {
      slangir.break %a : !A
    }
    slangir.continue %b, %a : !A, !A
  }
  slangir.return %r : !A
}

// A row is read where it is.
// CHECK-LABEL: func @row(
// CHECK: %[[ROW:[^ ,:)]+]] = slangir.access %{{[^ ,:)]+}}[%arg1 : si32]
// CHECK-NEXT: access %[[ROW]][%arg2 : si32]
slangir.func @row(%grid: !Grid, %i: si32, %j: si32) -> f32 {
  %row = slangir.extract %grid[%i : si32] : !Grid -> !A
  %r = slangir.extract %row[%j : si32] : !A -> f32
  slangir.return %r : f32
}

// CHECK-LABEL: func @table(
// CHECK-NEXT: global_ref @table.1 {{ *}}private
slangir.func @table(%i: si32) -> f32 {
  %table = slangir.constant [1.0, 2.0, 4.0] : !A
  %r = slangir.extract %table[%i : si32] : !A -> f32
  slangir.return %r : f32
}

// CHECK-LABEL: func @matrix(
// CHECK-SAME: %arg2: !slangir.ref<!float2v>) -> f32
// CHECK: %[[FIRST:[^ ,:)]+]] = slangir.extract %arg0[0]
// CHECK-NEXT: extract %[[FIRST]][%arg1 : si32]
// CHECK-NEXT: access %{{[^ ,:)]+}}[%arg1 : si32]
// CHECK-NEXT: %[[ROW:[^ ,:)]+]] = slangir.load
// CHECK-NEXT: store %[[ROW]], %arg2
slangir.func @matrix(%m: !M, %i: si32) -> (f32, !V) attributes {value_form} {
  %x = slangir.extract %m[0, %i : si32] : !M -> f32
  %row = slangir.extract %m[%i : si32] : !M -> !V
  slangir.return %x, %row : f32, !V
}

// CHECK-LABEL: func @update(
// CHECK-NEXT: access %arg0[%arg1 : si32]
// CHECK-NEXT: store %arg2
// CHECK-NEXT: return
slangir.func @update(%a: !A, %i: si32, %x: f32) -> !A attributes {value_form,
    parameters = [#slangir.parameter<"a" inout>, #slangir.parameter<"i" in>, #slangir.parameter<"x" in>]} {
  %r = slangir.insert %x, %a[%i : si32] : f32 into !A
  slangir.return %r : !A
}

slangir.func @step(f32) -> f32 attributes {value_form, parameters = [#slangir.parameter<"x" inout>]}

// CHECK-LABEL: func @handsOn(
// CHECK-NEXT: call @step(%arg0)
// CHECK-NEXT: call @step(%arg0)
// CHECK-NEXT: return
slangir.func @handsOn(%x: f32) -> f32 attributes {value_form,
    parameters = [#slangir.parameter<"x" inout>]} {
  %once = slangir.call @step(%x) : (f32) -> f32
  %twice = slangir.call @step(%once) : (f32) -> f32
  slangir.return %twice : f32
}

// CHECK-LABEL: func @caller(
// CHECK-NEXT: %[[A:[^ ,:)]+]] = slangir.var
// CHECK-NEXT: call @update(%[[A]],
// CHECK-NEXT: call @update(%[[A]],
// CHECK-NEXT: access %[[A]][1]
slangir.func @caller(%i: si32, %x: f32) -> f32 attributes {value_form} {
  %empty = slangir.constant undef : !A
  %once = slangir.call @update(%empty, %i, %x) : (!A, si32, f32) -> !A
  %twice = slangir.call @update(%once, %i, %x) : (!A, si32, f32) -> !A
  %r = slangir.extract %twice[1] : !A -> f32
  slangir.return %r : f32
}

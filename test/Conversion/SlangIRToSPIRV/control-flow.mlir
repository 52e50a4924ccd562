// RUN: shader-opt %s --convert-slangir-to-spirv -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: shader-translate --serialize-spirv %t.mlir -o %t.spv
// RUN: %spirv-val %t.spv

!pair = !slangir.array<si32, 2>

// CHECK-LABEL: spirv.func @search
// CHECK: spirv.mlir.loop control(DontUnroll) -> si32 {
// CHECK: ^[[HEADER:.*]](%[[I:.*]]: si32):
// CHECK: spirv.mlir.selection {
// CHECK: spirv.slang.break %[[I]] : si32
// CHECK: spirv.mlir.selection -> si32 {
// CHECK: spirv.Switch %[[I]] : si32, [
// CHECK: spirv.ReturnValue %[[I]]
// CHECK: spirv.slang.continue
// CHECK: spirv.Branch ^[[HEADER]](
slangir.func @search(%n: si32) -> si32 {
  %one = slangir.constant 1 : si32
  %last = slangir.loop (%i = %one : si32) -> si32 attributes {unrolling = #slangir.unrolling<never>} {
    %more = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %i : si32
    }
    %step = slangir.switch %i : si32 -> si32
    case [-1, 7] {
      slangir.return %i : si32
    }
    case [3] {
      slangir.continue %n : si32
    }
    default {
      slangir.yield %one : si32
    }
    %next = slangir.add %i, %step : si32
    slangir.continue %next : si32
  }
  slangir.return %last : si32
}

// Nothing reaches this loop's continue block, or the selection's merge block.
// CHECK-LABEL: spirv.func @once
// CHECK: spirv.Unreachable
slangir.func @once(%c: i1, %n: si32) -> si32 {
  %r = slangir.loop (%i = %n : si32) -> si32 {
    %never = slangir.if %c -> si32 {
      slangir.break %i : si32
    } else {
      slangir.break %n : si32
    }
    slangir.unreachable
  }
  slangir.return %r : si32
}

// CHECK-LABEL: spirv.func @forgetful
// CHECK: %[[ANY:.*]] = spirv.Undef : f32
// CHECK: spirv.ReturnValue %[[ANY]]
slangir.func @forgetful() -> f32 {
  slangir.unreachable {missing_return}
}

slangir.func @bump(%x: !slangir.ref<si32>) {
  %v = slangir.load %x : !slangir.ref<si32>
  %w = slangir.add %v, %v : si32
  slangir.store %w, %x : !slangir.ref<si32>
  slangir.return
}

// A part of a variable is passed through a copy.
// CHECK-LABEL: spirv.func @main
// CHECK: %[[PART:.*]] = spirv.AccessChain
// CHECK: %[[COPY:.*]] = spirv.Variable
// CHECK: spirv.FunctionCall @bump(%[[COPY]])
// CHECK: spirv.Store "Function" %[[PART]]
// CHECK: spirv.EntryPoint "GLCompute" @main
// CHECK: spirv.ExecutionMode @main "LocalSize", 8, 4, 1
slangir.func @run() attributes {stage = #slangir.stage<compute>, entry_point = #slangir.entry_point<numthreads = [8, 4, 1]>} {
  %pair = slangir.var : !slangir.ref<!pair>
  %part = slangir.access %pair[1] : !slangir.ref<!pair> -> !slangir.ref<si32>
  slangir.call @bump(%part) : (!slangir.ref<si32>) -> ()
  slangir.return
}

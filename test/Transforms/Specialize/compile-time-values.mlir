// RUN: shader-opt %s --slangir-instantiate | FileCheck %s

!T = !slangir.param<"T">
!Three = !slangir.pack<i1, f32, f64>
!Mixed = !slangir.struct<"Mixed" {a: ui8, b: f64, c: f16}>

slangir.interface @IVector []
slangir.generic @Vector.IVector<!T> {
  slangir.witness_table : !slangir.vector<!T, 2> is <@IVector> {}
}

// Sums 1 to n through a variable and a loop.
slangir.func @triangle(%n: si32) -> si32 {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %sum = slangir.var : !slangir.ref<si32>
  slangir.store %zero, %sum : !slangir.ref<si32>
  slangir.loop (%i = %one : si32) {
    %done = slangir.compare gt %i, %n : si32 -> i1
    %old = slangir.load %sum : !slangir.ref<si32>
    slangir.if %done {
      slangir.return %old : si32
    }
    %new = slangir.add %old, %i : si32
    slangir.store %new, %sum : !slangir.ref<si32>
    %next = slangir.add %i, %one : si32
    slangir.continue %next : si32
  }
  slangir.unreachable
}

// CHECK-LABEL: func @main
slangir.func @main() attributes {exported} {
  // CHECK-NEXT: constant -3 :
  %0 = slangir.generic_value(#slangir.apply<"div"<-7, 2>>) : si32
  // CHECK-NEXT: constant 9223372036854775804 :
  %udiv = slangir.generic_value(#slangir.apply<"udiv"<-7, 2>>) : ui64
  // CHECK-NEXT: constant 9 :
  %urem = slangir.generic_value(#slangir.apply<"urem"<-7, 10>>) : ui64
  // CHECK-NEXT: constant 15 :
  %ushr = slangir.generic_value(#slangir.apply<"ushr"<-7, 60>>) : ui64
  // CHECK-NEXT: constant false
  %ult = slangir.generic_value(#slangir.apply<"ult"<-7, 2>>) : i1
  // CHECK-NEXT: constant 255 :
  %1 = slangir.generic_value(#slangir.apply<"cast"<-1, ui8>>) : si32
  // CHECK-NEXT: constant 5 :
  %2 = slangir.generic_value(#slangir.apply<"select"<1, 5, #slangir.apply<"div"<1, 0>>>>) : si32
  // CHECK-NEXT: constant 18 :
  %3 = slangir.generic_value(#slangir.apply<"sizeof"<!Mixed>>) : si32
  // CHECK-NEXT: constant 8 :
  %4 = slangir.generic_value(#slangir.apply<"alignof"<!Mixed>>) : si32
  // CHECK-NEXT: constant true
  %5 = slangir.generic_value(#slangir.apply<"same_type"<#slangir.apply<"slice"<!Three, 1, 1>>, !slangir.pack<f32>>>) : i1
  // CHECK-NEXT: constant 6 :
  %6 = slangir.generic_value(#slangir.apply<"count"<#slangir.apply<"concat"<!Three, !Three>>>>) : si32
  // CHECK-NEXT: constant true
  %7 = slangir.generic_value(#slangir.apply<"conforms"<!slangir.vector<f32, 2>, #slangir.instance<@IVector>>>) : i1
  // CHECK-NEXT: constant false
  %8 = slangir.generic_value(#slangir.apply<"conforms"<!slangir.vector<f32, 3>, #slangir.instance<@IVector>>>) : i1
  // CHECK-NEXT: constant false
  %9 = slangir.generic_value(#slangir.apply<"is_present"<unit>>) : i1
  // CHECK-NEXT: constant [0, 1, 2]
  %10 = slangir.generic_value(#slangir.apply<"expand"<"i", 3, #slangir.param<"i">>>) : !slangir.array<si32, 3>
  // CHECK-NEXT: constant 55 :
  %11 = slangir.generic_value(#slangir.apply<#slangir.instance<@triangle><10>>) : si32
  slangir.return
}

// The members of an interface are still found after an error in its parameters.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

interface ISized<let N : int> {}

// CHECK: [[@LINE+1]]:27: error: 'Missing' is not declared
interface IHolder<let N : Missing> {
  associatedtype Item : ISized<N>;
}

void use<let N : int, T : IHolder<N>>(T holder) { T.Item item; }

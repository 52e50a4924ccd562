// What a dyn interface, and a type that conforms to one, cannot have.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

#language slang 2026

interface IPlain {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'dyn' interface cannot have a base that is not 'dyn'
dyn interface IShape : IPlain {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'dyn' interface cannot have an associated type
  associatedtype Part;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a 'dyn' interface cannot have a [mutating] method
  [mutating] void grow();
}

dyn interface IMarker {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: neither a generic nor an extension can conform to the 'dyn' interface 'IMarker'
struct Box<T> : IMarker {}

struct Mesh : IMarker {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'ByteAddressBuffer' is not plain data, which the 'dyn' interface 'IMarker' needs
  ByteAddressBuffer data;
}

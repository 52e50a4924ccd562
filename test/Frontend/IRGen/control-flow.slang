// The shapes that docs/ir.md gives to statements.
// RUN: shader-translate --import-slang %s | shader-opt | FileCheck %s

void mark(int step) {}

// CHECK-LABEL: func @stepAtEachContinue
// CHECK: slangir.loop
// CHECK:   slangir.break
// CHECK:   slangir.if
// CHECK:     slangir.add
// CHECK:     slangir.continue
// CHECK:   slangir.call @mark
// CHECK:   slangir.add
// CHECK:   slangir.continue
void stepAtEachContinue(int count) {
  for (int i = 0; i < count; i++) {
    if (i == 2)
      continue;
    mark(i);
  }
}

// CHECK-LABEL: func @plainSwitch
// CHECK-NOT: slangir.loop
// CHECK: slangir.switch
// CHECK-NEXT: case [1, 2]
// CHECK-NOT: slangir.break
void plainSwitch(int x) {
  switch (x) {
  case 1:
  case 2:
    mark(1);
    break;
  default:
    mark(2);
  }
}

// CHECK-LABEL: func @earlyBreak
// CHECK: slangir.loop
// CHECK:   slangir.loop
// CHECK:     slangir.switch
// CHECK:       slangir.break {depth = 1
void earlyBreak(int x) {
  outer: while (true)
    switch (x--) {
    case 0:
      break outer;
    case 1:
      if (x > 0)
        break;
      mark(1);
    }
}

// CHECK-LABEL: func @fallThrough
// CHECK: %[[FIRST:.*]] = slangir.switch
// CHECK: slangir.compare le %[[FIRST]]
// CHECK: slangir.compare le %[[FIRST]]
void fallThrough(int x) {
  switch (x) {
  case 7:
    mark(1);
  case 9:
    mark(2);
  }
}

// CHECK-LABEL: func @deferred
// CHECK: slangir.if
// CHECK:   slangir.call @mark
// CHECK:   slangir.return
// CHECK: slangir.call @mark
// CHECK: slangir.return
void deferred(bool early) {
  defer mark(1);
  if (early)
    return;
}

// Runs a workgroup whose waves wait for each other. Each wave is a coroutine
// that suspends at a barrier, and LLVM finds what it must keep until then.

#include "Kernel.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

/// Enough for the widest vector, of 128 doubles.
static constexpr unsigned frameAlignment = 1024;

void CPUConverter::findBarriers() {
  // The lanes of a single wave are always in step.
  if (getWaveCount() == 1)
    return;
  for (FuncOp function : graph.getDefinitions())
    if (containsOp(function, [&](Operation *op) {
          auto call = dyn_cast<CallOp>(op);
          return call ? mustInline(call.lookupCallee(output.sourceSymbols))
                      : isGroupSync(op);
        }))
      synchronizing.insert(function);
}

void CPUConverter::suspend(bool isFinal) {
  Value none = LLVM::NoneTokenOp::create(b);
  Value outcome = LLVM::CoroSuspendOp::create(b, b.getI8Type(), none,
                                              b.getBoolean(isFinal));
  if (isFinal)
    return b.branch(suspended);
  Block *resumed = b.addBlock();
  b.branch(b.isNonzero(outcome), suspended, resumed);
  b.setInsertionPointToEnd(resumed);
}

/// The coroutine takes the ambient values and the address of its frame. Given
/// none, it only returns the frame's size.
LLVM::LLVMFuncOp CPUConverter::buildCoroutine() {
  Type pointer = b.getPointerType(), word = b.getI32Type();
  LLVM::LLVMFuncOp coroutine =
      output.addFunction("wave", b.getI64Type(),
                         {pointer, pointer, word, word, word, word, pointer});
  startFunction(coroutine);
  SmallVector<Attribute> attributes(coroutine.getPassthroughAttr().getValue());
  attributes.push_back(b.getStringAttr("presplitcoroutine"));
  coroutine.setPassthroughAttr(b.getArrayAttr(attributes));
  ambient = ValueRange(coroutine.getArguments().drop_back());

  Value frame = coroutine.getArguments().back(), null = b.getZero(pointer);
  Value id =
      LLVM::CoroIdOp::create(b, LLVM::LLVMTokenType::get(b.getContext()),
                             b.getInt32(frameAlignment), null, null, null);
  Block *measuring = b.addBlock(), *running = b.addBlock();
  b.branch(b.isNonzero(frame), running, measuring);
  b.setInsertionPointToEnd(measuring);
  LLVM::ReturnOp::create(
      b, LLVM::CoroSizeOp::create(b, b.getI64Type()).getResult());

  b.setInsertionPointToEnd(running);
  Value handle = LLVM::CoroBeginOp::create(b, pointer, id, frame);
  suspended = b.addBlock();
  Block *finished = abortBlock = b.addBlock();
  runWave();
  b.branch(finished);
  b.setInsertionPointToEnd(finished);
  suspend(/*isFinal=*/true);
  b.setInsertionPointToEnd(suspended);
  b.callIntrinsic("coro.end", nullptr,
                  {handle, b.getBoolean(false), LLVM::NoneTokenOp::create(b)});
  LLVM::ReturnOp::create(b, b.getInt64(0));
  return coroutine;
}

Value CPUConverter::allocateFrames(LLVM::LLVMFuncOp coroutine) {
  SmallVector<Value> inputs = ambient;
  inputs.push_back(b.getZero(b.getPointerType()));
  // Once inlined, the size is a constant, and counts towards the stack's.
  auto measure = LLVM::CallOp::create(b, coroutine, inputs);
  measure.setAlwaysInline(true);
  frameSize = measure.getResult();
  return LLVM::AllocaOp::create(
      b, b.getPointerType(), b.getI8Type(),
      b.multiply(frameSize, b.getInt64(getWaveCount())), frameAlignment);
}

void CPUConverter::runCoroutines(LLVM::LLVMFuncOp coroutine, Value frames) {
  auto forEachWave = [&](function_ref<void(Value, Value)> body) {
    b.count(b.getInt32(0), b.getInt32(getWaveCount()), [&](Value wave) {
      body(wave, b.advance(frames, b.multiply(b.resize(wave, 64), frameSize)));
    });
  };
  forEachWave([&](Value wave, Value frame) {
    SmallVector<Value> inputs = ambient;
    inputs[FirstThread] = b.multiply(wave, b.getInt32(b.lanes));
    inputs.push_back(frame);
    LLVM::CallOp::create(b, coroutine, inputs);
  });

  Value anyRan = b.allocate(b.getI1Type());
  Block *phase = b.addBlock();
  b.branch(phase);
  b.setInsertionPointToEnd(phase);
  LLVM::StoreOp::create(b, b.getBoolean(false), anyRan);
  forEachWave([&](Value, Value frame) {
    b.when(b.invert(b.callIntrinsic("coro.done", b.getI1Type(), frame)), [&] {
      LLVM::CoroResumeOp::create(b, frame);
      LLVM::StoreOp::create(b, b.getBoolean(true), anyRan);
    });
  });
  Block *done = b.addBlock();
  b.branch(LLVM::LoadOp::create(b, b.getI1Type(), anyRan), phase, done);
  b.setInsertionPointToEnd(done);
}

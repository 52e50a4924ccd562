// Python's handler only notes a signal, and acts when the interpreter next
// runs. A kernel must learn of it sooner, so a handler of ours goes in front of
// that.

#include "Interrupt.h"

#include "Support.h"

#include <csignal>
#include <pthread.h>

namespace shader::python {

static volatile uint32_t isInterrupted = 0;
static void (*volatile nextHandler)(int) = nullptr;

static void handleInterrupt(int number) {
  nextHandler(number);
  isInterrupted = 1;
}

static bool isMainThread() {
  static unsigned long mainThread = 0;
  if (!mainThread) {
    mainThread = nb::cast<unsigned long>(
        nb::module_::import_("threading").attr("main_thread")().attr("ident"));
    pthread_atfork(nullptr, nullptr,
                   [] { mainThread = PyThread_get_thread_ident(); });
  }
  return PyThread_get_thread_ident() == mainThread;
}

static bool raisesKeyboardInterrupt() {
  nb::module_ signals = nb::module_::import_("_signal");
  return signals.attr("getsignal")(SIGINT).is(
      signals.attr("default_int_handler"));
}

const volatile uint32_t *watchForInterrupt() {
  if (!isMainThread())
    return nullptr;
  // Any call of `signal.signal` removes our handler.
  struct sigaction action = {};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler != handleInterrupt) {
    // A handler that came after ours may call ours, and must not be called by
    // it.
    bool isPlain = (action.sa_flags & SA_SIGINFO) == 0 &&
                   action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
    if (!isPlain || (nextHandler && nextHandler != action.sa_handler) ||
        !raisesKeyboardInterrupt())
      return nullptr;
    nextHandler = action.sa_handler;
    action.sa_handler = handleInterrupt;
    sigaction(SIGINT, &action, nullptr);
  }
  isInterrupted = 0;
  if (PyErr_CheckSignals() != 0)
    throw nb::python_error();
  return &isInterrupted;
}

} // namespace shader::python

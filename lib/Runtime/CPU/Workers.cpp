// A pool for each size of stack. LLVM's ThreadPool does not fit: it allocates
// for each task, has no say in the size of a stack, and hangs after a `fork`.

#include "Workers.h"

#include "../Device/Devices.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <pthread.h>
#include <thread>

using namespace llvm;
using namespace shader::runtime;

/// Stack for `printf`, signal handlers and the alignment of frames.
static constexpr uint64_t stackMargin = 64 << 10;
static constexpr uint64_t smallestStack = 16 << 20;

unsigned shader::runtime::getNumThreads() {
  static const unsigned count = [] {
    unsigned asked = 0;
    to_integer(getenv("SHADER_DIALECT_THREADS"), asked, 10);
    return hardware_concurrency(asked).compute_thread_count();
  }();
  return count;
}

namespace {
struct ThreadStack {
  void *low = nullptr;
  size_t size = 0;
};
} // namespace

/// Asking takes long, so each thread keeps the answer. A `thread_local` would
/// keep a debug build of this library out of shared objects.
static const ThreadStack &getThreadStack() {
  static const pthread_key_t key = [] {
    pthread_key_t created;
    pthread_key_create(&created, [](void *stack) {
      delete static_cast<ThreadStack *>(stack);
    });
    return created;
  }();
  if (void *known = pthread_getspecific(key))
    return *static_cast<ThreadStack *>(known);
  auto *stack = new ThreadStack;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &stack->low, &stack->size);
    pthread_attr_destroy(&attributes);
  }
  pthread_setspecific(key, stack);
  return *stack;
}

bool shader::runtime::hasStackFor(uint64_t stackSize) {
  const ThreadStack &stack = getThreadStack();
  uintptr_t room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) -
                   reinterpret_cast<uintptr_t>(stack.low);
  // A fiber runs outside its thread's stack, with room that nobody knows.
  return room < stack.size && room > stackSize + stackMargin;
}

/// Waking a thread takes longer than many launches, so one that waits polls for
/// a moment before it sleeps.
static void pollBriefly(function_ref<bool()> isReady) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point end = Clock::now() + std::chrono::microseconds(50);
  while (!isReady() && Clock::now() < end)
    std::this_thread::yield();
}

namespace {

/// A launch that threads are sharing. It lives on its caller's stack.
struct SharedLaunch {
  /// Takes chunks until none is left. They shrink as the end nears, so that
  /// threads finish together, and are short enough to notice a cancellation.
  void work() {
    uint64_t first = next.load(std::memory_order_relaxed);
    while (first < groups.last && !*groups.block->cancelled) {
      uint64_t count = std::clamp<uint64_t>(
          (groups.last - first) / (8 * getNumThreads()), 1, 1024);
      if (!next.compare_exchange_weak(first, first + count,
                                      std::memory_order_relaxed))
        continue;
      groups.kernel(groups.block, first, first + count);
      first = next.load(std::memory_order_relaxed);
    }
  }

  GroupRange groups;
  /// How many more workers may join.
  unsigned vacancies;
  std::atomic<uint64_t> next = groups.first;
  std::atomic<unsigned> numWorking = 0;
  bool wasJoined = false;
};

/// A pool lasts as long as the process, as its threads do.
class WorkerPool {
public:
  static WorkerPool &get(uint64_t stackSize);
  Error run(const GroupRange &groups);

private:
  explicit WorkerPool(uint64_t stackSize) : stackSize(stackSize) {}
  int startWorker();
  [[noreturn]] void serve();
  void close(SharedLaunch &launch) {
    erase(open, &launch);
    hasOpen = !open.empty();
  }

  uint64_t stackSize;
  std::mutex mutex;
  std::condition_variable opened, left;
  unsigned numWorkers = 0;
  /// The launches that workers may join.
  SmallVector<SharedLaunch *> open;
  std::atomic<bool> hasOpen = false;
};

} // namespace

WorkerPool &WorkerPool::get(uint64_t stackSize) {
  static std::mutex poolsMutex;
  static std::array<WorkerPool *, 64> pools;
  // A child has none of the threads, and their locks may be held.
  [[maybe_unused]] static int forkHandlers =
      pthread_atfork([] { poolsMutex.lock(); }, [] { poolsMutex.unlock(); },
                     [] {
                       pools.fill(nullptr);
                       poolsMutex.unlock();
                     });
  // Thread-local variables come out of a thread's stack too.
  unsigned bits =
      Log2_64_Ceil(std::max(stackSize + 16 * stackMargin, smallestStack));
  std::scoped_lock lock(poolsMutex);
  if (!pools[bits])
    pools[bits] = new WorkerPool(uint64_t{1} << bits);
  return *pools[bits];
}

/// Returns an `errno`.
int WorkerPool::startWorker() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  // The program's own threads handle its signals. A crash is still reported.
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (int crash : {SIGSEGV, SIGBUS, SIGILL, SIGFPE})
    sigdelset(&blocked, crash);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  int result = pthread_create(
      &thread, &attributes,
      [](void *pool) -> void * { static_cast<WorkerPool *>(pool)->serve(); },
      this);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  pthread_attr_destroy(&attributes);
  numWorkers += result == 0;
  return result;
}

void WorkerPool::serve() {
  while (true) {
    pollBriefly([&] { return hasOpen.load(); });
    std::unique_lock lock(mutex);
    opened.wait(lock, [&] { return !open.empty(); });
    SharedLaunch &launch = *open.front();
    ++launch.numWorking;
    launch.wasJoined = true;
    if (--launch.vacancies == 0)
      close(launch);
    lock.unlock();
    launch.work();
    lock.lock();
    close(launch);
    if (--launch.numWorking == 0)
      left.notify_all();
  }
}

Error WorkerPool::run(const GroupRange &groups) {
  bool takesPart = hasStackFor(groups.stackSize);
  unsigned wanted =
      std::min<uint64_t>(getNumThreads(), groups.last - groups.first) -
      takesPart;
  SharedLaunch launch = {groups, wanted};
  std::unique_lock lock(mutex);
  int failure = 0;
  while (numWorkers < wanted && failure == 0)
    failure = startWorker();
  if (numWorkers == 0 && !takesPart)
    return makeError(std::errc::not_enough_memory,
                     "cannot start a thread with a stack of " +
                         Twine(stackSize >> 20) + " MiB: " + strerror(failure));
  if (wanted != 0) {
    open.push_back(&launch);
    hasOpen = true;
  }
  lock.unlock();
  opened.notify_all();

  if (takesPart) {
    launch.work();
    pollBriefly([&] { return launch.numWorking == 0; });
  }
  lock.lock();
  if (takesPart)
    close(launch);
  left.wait(lock, [&] {
    return launch.numWorking == 0 && (takesPart || launch.wasJoined);
  });
  return Error::success();
}

Error shader::runtime::runOnAllCores(const GroupRange &groups) {
  return WorkerPool::get(groups.stackSize).run(groups);
}

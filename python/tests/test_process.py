"""Threads, signals and memory."""

import gc
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import shaderdialect as sd

SOURCE = """
struct Pair : IDifferentiable { float a; float b; }
[Differentiable] Pair swap(Pair pair) { return {pair.b, pair.a}; }
float add(float a, float b) { return a + b; }
// Says that it has begun, and waits for another thread.
void wait(RWStructuredBuffer<Atomic<int>> flags) {
  flags[0].store(1);
  while (flags[1].load() == 0) {}
}
"""


def test_threads_share_a_module() -> None:
    module = sd.loads(SOURCE)
    x = np.arange(20_000, dtype=np.float32)

    def work(number: int) -> bool:
        return all((module.add(x, number) == x + number).all() for _ in range(20))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8)))


def test_a_call_releases_the_gil() -> None:
    flags = np.zeros(2, np.int32)
    thread = threading.Thread(target=sd.loads(SOURCE).wait, args=[flags])
    thread.start()
    while thread.is_alive() and not flags[0]:
        pass
    flags[1] = 1
    thread.join()
    assert flags[0] == 1


def test_ctrl_c_ends_a_call() -> None:
    module = sd.loads(SOURCE)
    flags = np.zeros(2, np.int32)

    def interrupt() -> None:
        while not flags[0]:
            pass
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        module.wait(flags)
    signal.signal(signal.SIGINT, previous)
    assert module.add(1, 2) == 3


def test_calls_leak_nothing() -> None:
    module = sd.loads(SOURCE)
    x = np.ones(4, np.float32)

    def count_after(rounds: int) -> tuple[int, int]:
        for _ in range(rounds):
            sd.vjp(module.swap, {"a": x, "b": 2.0})[1]({"a": x})
            module.add(x, [1, 2, 3, 4], _result=module.add(x, 1))
            with pytest.raises(ValueError):
                module.add(x, x[:3])
        gc.collect()
        return sys.getallocatedblocks(), sys.getrefcount(x)

    blocks, references = count_after(100)
    later_blocks, later_references = count_after(1000)
    assert later_references == references
    assert later_blocks < blocks + 500

"""Runs double-accuracy.slang on each target, and compares it with the C library."""

import ctypes
import ctypes.util
import itertools
import math
import random
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

COUNT = 1024
# One for each side's own error.
TOLERANCE = 2
SPECIAL = [0.0, 0.5, 1.0, 2.0, 3.0, 710.4, 1e15 + 1, 1e300, math.inf]
SPECIAL += [-x for x in SPECIAL] + [math.nan]
LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
Pair = tuple[float, float]


def spread(low: float, high: float) -> float:
    """Of either sign, with an exponent between the two."""
    return random.choice([-1, 1]) * math.pow(2, random.uniform(low, high))


def anywhere() -> Pair:
    x = random.choice([spread(-4, 4), spread(-40, 40), spread(-500, 1020)])
    return x, x * spread(-3, 3)


def angle() -> Pair:
    near_zero = random.randint(1, 10 ** random.randint(1, 15)) * math.pi / 2
    return random.choice([near_zero, anywhere()[0]]), 0


def within_one() -> Pair:
    return random.choice([spread(-40, 0), 1 - abs(spread(-53, 0))]), 0


def exponent() -> Pair:
    return random.choice([spread(-40, 4), random.uniform(-300, 300)]), 0


def power() -> Pair:
    """A positive base, and an exponent that keeps the result in range."""
    x = random.choice([abs(anywhere()[0]), 1 + spread(-50, -1)])
    return x, random.uniform(-700, 700) / math.log(x)


FUNCTIONS: dict[str, Callable[[], Pair]] = {
    **dict.fromkeys(["sin", "cos", "tan"], angle),
    **dict.fromkeys(["asin", "acos"], within_one),
    **dict.fromkeys(["atan", "atan2"], anywhere),
    **dict.fromkeys(["sinh", "cosh", "tanh"], exponent),
    "asinh": anywhere,
    "acosh": power,
    "atanh": within_one,
    **dict.fromkeys(["exp", "exp2", "exp10"], exponent),
    **dict.fromkeys(["log", "log2", "log10", "pow", "sqrt"], power),
}


def agrees(name: str, arguments: Pair, got: float) -> bool:
    function = getattr(LIBM, name)
    function.restype = ctypes.c_double
    wanted: float = function(*map(ctypes.c_double, arguments))
    if wanted == 0 or not math.isfinite(wanted):
        return repr(got) == repr(wanted)
    # The device may flush a subnormal result.
    return abs(got - wanted) <= TOLERANCE * math.ulp(wanted) or (
        got == 0 and abs(wanted) < sys.float_info.min
    )


def save(path: Path, values: list[float]) -> None:
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({len(values)},), }}"
    path.write_bytes(
        b"\x93NUMPY\x01\x00\x76\x00"
        + f"{header:117}\n".encode()
        + struct.pack(f"<{len(values)}d", *values)
    )


def main() -> int:
    shader, prefix, *targets = sys.argv[1:]
    random.seed(1)
    cases = []
    for name, pick in FUNCTIONS.items():
        pairs = list(itertools.product(SPECIAL, SPECIAL))
        pairs += [pick() for _ in range(COUNT - len(pairs))]
        cases += [(name, pair) for pair in pairs]
    arguments, results = Path(f"{prefix}.in.npy"), Path(f"{prefix}.out.npy")
    save(arguments, [x for _, pair in cases for x in pair])

    wrong = []
    for target in targets:
        subprocess.run(
            ["shader-run", shader, "-validate", "-target", target]
            + [f"arguments={arguments}", f"results=zeros:{len(cases)}"]
            + ["-dispatch", f"main:{COUNT // 8},{len(FUNCTIONS)}"]
            + ["-save", f"results={results}"],
            check=True,
        )
        data = results.read_bytes()[-8 * len(cases) :]
        for (name, pair), (got,) in zip(cases, struct.iter_unpack("<d", data), strict=True):
            if not agrees(name, pair, got):
                wrong.append(f"{target}: {name}{pair} is {got}")
    print(*wrong[:50], sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())

"""Runs accuracy.slang on each target, and compares it with the C library.

Usage: ulps.py SHADER PREFIX float|double TARGET...

A target may have flags after it, as in "ptx -fp-mode precise".
It prints each function's greatest error, in units of the last place. The
variable ULPS_COUNT sets the number of arguments for each.
"""

import ctypes
import ctypes.util
import itertools
import math
import os
import random
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

SHADER, PREFIX, REAL, *TARGETS = sys.argv[1:]
IS_DOUBLE = REAL == "double"
CODE, DIGITS, EXPONENTS = ("d", 53, 1024) if IS_DOUBLE else ("f", 24, 128)
COUNT = int(os.environ.get("ULPS_COUNT", "1024"))
# For doubles, it allows for the C library's own error.
TOLERANCE = 2 if IS_DOUBLE else 3.5
TOLERANCES: dict[str, float] = {"fmod": 0, "remainder": 0, "round": 0, "erfc": 8}
if IS_DOUBLE:
    TOLERANCES |= {"erf": 3, "cbrt": 4, "tgamma": 2**12, "lgamma": 2**16}
SPECIAL = [0.0, 0.5, 1.0, 2.0, 3.0, math.inf]
SPECIAL += [710.4, 1e15 + 1, 1e300] if IS_DOUBLE else [89.4, 1e7 + 1, 3e38, 1e-42]
SPECIAL += [-x for x in SPECIAL] + [math.nan]
LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
Pair = tuple[float, float]


def narrow(x: float) -> float:
    return x if IS_DOUBLE else ctypes.c_float(x).value


def spread(low: float, high: float) -> float:
    """Of either sign, with an exponent between the two."""
    return random.choice([-1, 1]) * math.pow(2, random.uniform(low, high))


def anywhere() -> Pair:
    widest = spread(-500, 1020) if IS_DOUBLE else spread(-140, 124)
    x = random.choice([spread(-4, 4), spread(-40, 40), widest])
    return x, x * spread(-3, 3)


def division() -> Pair:
    return anywhere()[0], anywhere()[0]


def angle() -> Pair:
    near_zero = random.randint(1, 10 ** random.randint(1, 15)) * math.pi / 2
    return random.choice([near_zero, anywhere()[0]]), 0


def within_one() -> Pair:
    return random.choice([spread(-40, 0), spread(-2, 0), 1 - abs(spread(-DIGITS, 0))]), 0


def exponent() -> Pair:
    bound = 300 if IS_DOUBLE else 110
    return random.choice([spread(-40, 4), spread(-2, 4), random.uniform(-bound, bound)]), 0


def power() -> Pair:
    """A positive base, and an exponent that keeps the result in range."""
    x = random.choice([abs(anywhere()[0]), 1 + spread(3 - DIGITS, -1)])
    return x, random.uniform(-0.68, 0.68) * EXPONENTS / math.log(x)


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
# Only PTX and the CPU have these, or have them exactly.
C_FUNCTIONS: dict[str, Callable[[], Pair]] = {
    "fmod": division,
    **dict.fromkeys(["expm1", "log1p", "erf", "erfc"], exponent),
    **dict.fromkeys(["cbrt", "round", "hypot"], anywhere),
    "remainder": division,
    **dict.fromkeys(["tgamma", "lgamma"], lambda: (spread(-8, 7), 0)),
}


def measure(name: str, arguments: Pair, got: float) -> float:
    function = getattr(LIBM, name)
    function.restype = ctypes.c_double
    wanted: float = function(*map(ctypes.c_double, arguments))
    if wanted == 0 or not math.isfinite(narrow(wanted)) or math.isnan(got):
        return 0 if repr(got) == repr(narrow(wanted)) else math.inf
    # A Vulkan device may flush a subnormal result.
    if got == 0 and abs(wanted) < sys.float_info.min:
        return 0
    place = max(math.frexp(wanted)[1], 3 - EXPONENTS) - DIGITS
    return abs(got - wanted) / math.ldexp(1, place)


def save(path: Path, values: list[float]) -> None:
    kind = f"<f{struct.calcsize(CODE)}"
    header = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': ({len(values)},), }}"
    path.write_bytes(
        b"\x93NUMPY\x01\x00\x76\x00"
        + f"{header:117}\n".encode()
        + struct.pack(f"<{len(values)}{CODE}", *values)
    )


def check(target: str) -> bool:
    has_c = target.startswith(("cpu", "ptx"))
    functions = FUNCTIONS | C_FUNCTIONS if has_c else FUNCTIONS
    random.seed(1)
    cases = []
    for name, pick in functions.items():
        pairs = list(itertools.product(SPECIAL, SPECIAL))
        pairs += [pick() for _ in range(COUNT - len(pairs))]
        cases += [(name, (narrow(x), narrow(y))) for x, y in pairs]
    arguments, results = Path(f"{PREFIX}.in.npy"), Path(f"{PREFIX}.out.npy")
    save(arguments, [x for _, pair in cases for x in pair])
    subprocess.run(
        ["shader-run", SHADER, "-validate", "-target", *target.split()]
        + [f"-DREAL={REAL}", f"-DCOUNT={COUNT}", f"-DHAS_C={int(has_c)}"]
        + [f"arguments={arguments}", f"results=zeros:{len(cases)}"]
        + ["-dispatch", f"main:{COUNT // 8},{len(functions)}"]
        + ["-save", f"results={results}"],
        check=True,
    )

    data = results.read_bytes()[-struct.calcsize(CODE) * len(cases) :]
    worst = dict.fromkeys(functions, (0.0, ""))
    for (name, pair), (got,) in zip(cases, struct.iter_unpack(f"<{CODE}", data), strict=True):
        if (error := measure(name, pair, got)) > worst[name][0]:
            worst[name] = error, f"at {pair}, where it is {got}"
    wrong = [name for name in worst if worst[name][0] > TOLERANCES.get(name, TOLERANCE)]
    for name, (error, where) in worst.items():
        print(f"{target}: {name} {error:.2f} {where}{': WRONG' * (name in wrong)}")
    return not wrong


if __name__ == "__main__":
    passed = [check(target) for target in TARGETS]
    sys.exit(not all(passed))

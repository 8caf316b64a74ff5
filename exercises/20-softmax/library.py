"""Loads your kernel, and sets it beside a framework's softmax."""

from __future__ import annotations

import ctypes
import importlib
import importlib.util
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

LIBRARY = Path(__file__).resolve().parent / "libsoftmax.so"


def need(module: str) -> Any:
    """The module, unless this job has to be skipped."""
    if not LIBRARY.exists():
        print(f"SKIPPED {sys.argv[0]}: needs a GPU, and the {LIBRARY.name} that make builds there")
        sys.exit(0)
    if not importlib.util.find_spec(module):
        print(f"SKIPPED {sys.argv[0]}: needs {module}; exercise 02 shows how to install it")
        sys.exit(0)
    return importlib.import_module(module)


def load_softmax() -> Callable[[int, int, int, int], None]:
    """It takes rows, cols, and the addresses of x and y in device memory."""
    function = ctypes.CDLL(str(LIBRARY)).call_softmax
    # Without this, ctypes would pass each address as an int, and so cut it to 32 bits.
    function.argtypes = [ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p]
    function.restype = None
    return function


def milliseconds(work: Callable[[Any], Any], x: Any, wait: Callable[[], None]) -> float:
    times = []
    for _ in range(6):
        wait()
        start = time.perf_counter()
        for _ in range(5):
            work(x)
        wait()  # the calls only queued the work
        times.append(1000 * (time.perf_counter() - start) / 5)
    return statistics.median(times[1:])  # the first round is the warm-up


def compare(
    name: str,
    mine: Callable[[Any], Any],
    theirs: Callable[[Any], Any],
    random: Callable[[int, int], Any],
    wait: Callable[[], None],
) -> None:
    large = random(16384, 4096)
    arrays = {
        "a small array": random(3, 1001),
        "a large array": large,
        "a transposed view": random(70, 37).T,
        "a view that starts at the second element": random(1, 4097)[:, 1:],
    }
    for what, x in arrays.items():
        # Not "> 1e-6", which a NaN would pass.
        if not float(abs(mine(x) - theirs(x)).max()) <= 1e-6:
            print(f"FAILED your softmax differs from {name}'s on {what}")
            sys.exit(1)
    own, other = milliseconds(mine, large, wait), milliseconds(theirs, large, wait)
    print(f"At 16384 x 4096 yours takes {own:.3f} ms, and {name}'s takes {other:.3f} ms")
    print(f"PASSED your softmax agrees with {name}'s")

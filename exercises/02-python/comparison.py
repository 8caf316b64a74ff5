"""Times one piece of work on n x n matrices, on the CPU and on the GPU, and checks both results.

The PyTorch and CuPy programs share this. comparison.cuh does the same in CUDA C.
"""

from __future__ import annotations

import argparse
import importlib
import math
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NoReturn

Matrix = Any  # a torch.Tensor, a cupy.ndarray or a numpy.ndarray

LARGEST_N = 1_000_000
MOST_REPEATS = 100
SLOW_REPEATS = 3
SAMPLES = 100
MEBIBYTE = 2**20


@dataclass
class Library:
    """The few calls that differ between PyTorch and CuPy."""

    cpu: Any  # the modules that hold matmul and sin
    gpu: Any
    random_on_cpu: Callable[[int], Matrix]
    empty_on_gpu: Callable[[int], Matrix]
    copy_in: Callable[[Matrix, Matrix], object]  # each takes the GPU's matrix, then the CPU's
    copy_out: Callable[[Matrix, Matrix], object]
    wait: Callable[[], object]
    free_bytes: Callable[[], int]
    out_of_memory: type[Exception]


@dataclass
class Work:
    name: str  # of the function in the library
    inputs: int
    cpu_rows: Callable[[int], int]  # how many rows the CPU can make in about a second
    reference: Callable[[Sequence[Matrix], int, int], float]
    tolerance: Callable[[int], float]


def matmul_reference(inputs: Sequence[Matrix], row: int, column: int) -> float:
    left, right = inputs[0][row].tolist(), inputs[1][:, column].tolist()
    return math.fsum(left[k] * right[k] for k in range(len(left)))


MATMUL = Work("matmul", 2, lambda n: 2**36 // n**2, matmul_reference, lambda n: 1e-6 * n)


def fail(problem: str, fix: str) -> NoReturn:
    print(f"FAILED {problem}\n  fix: {fix}")
    sys.exit(1)


def fail_without_gpu(reason: str) -> NoReturn:
    fail(f"no usable GPU: {reason}", "run this in a job that asks for one")


def need(package: str) -> Any:
    """Imports a package that computes on a GPU, or says what to do."""
    if os.environ.get("BACKEND") == "cpu":
        print(f"SKIPPED {os.path.basename(sys.argv[0])} on the CPU model: needs a GPU")
        sys.exit(0)
    try:
        return importlib.import_module(package)
    except (ImportError, OSError) as error:
        fail(
            f"{sys.executable} cannot import {package}: {' '.join(str(error).split())}",
            "make ~/warpshop-env as step 2 of exercise 02 shows, or use the CUDA C twin",
        )


def count_up_to(most: int) -> Callable[[str], int]:
    def count(word: str) -> int:
        if not word.isdecimal() or not 1 <= int(word) <= most:
            raise argparse.ArgumentTypeError(f"{word!r} is not a whole number from 1 to {most}")
        return int(word)

    return count


def read_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--n", type=count_up_to(LARGEST_N), nargs="+", default=[8192], help="sizes (8192)"
    )
    parser.add_argument(
        "--repeats", type=count_up_to(MOST_REPEATS), default=10, help="timed GPU runs (10)"
    )
    return parser.parse_args()


def median_milliseconds(action: Callable[[], object], library: Library, repeats: int) -> float:
    times = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        action()
        library.wait()  # a GPU call returns as soon as its work is queued
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])  # the first run is the warm-up


class Comparison:
    def __init__(self, library: Library, work: Work, n: int) -> None:
        self.library, self.work, self.n = library, work, n
        was_free = library.free_bytes()
        try:
            *self.gpu_inputs, self.gpu_result = (
                library.empty_on_gpu(n) for _ in range(work.inputs + 1)
            )
        except library.out_of_memory:
            fail(
                f"CUDA out of memory: n = {n} needs {(work.inputs + 1) * n * n * 4 // MEBIBYTE}"
                f" MiB, and {was_free // MEBIBYTE} MiB are free",
                "choose a smaller --n",
            )
        *self.inputs, self.result = (library.random_on_cpu(n) for _ in range(work.inputs + 1))

    def on_cpu(self, rows: int) -> None:
        function = getattr(self.library.cpu, self.work.name)
        function(self.inputs[0][:rows], *self.inputs[1:], out=self.result[:rows])

    def on_gpu(self) -> None:
        getattr(self.library.gpu, self.work.name)(*self.gpu_inputs, out=self.gpu_result)

    def copy_in(self) -> None:
        for i, matrix in enumerate(self.inputs):
            self.library.copy_in(self.gpu_inputs[i], matrix)

    def round_trip(self) -> None:
        self.copy_in()
        self.on_gpu()
        self.library.copy_out(self.gpu_result, self.result)

    def report(self, how: str, milliseconds: float, remark: str) -> None:
        clock = datetime.now().strftime("%H:%M:%S.%f")[:-5]  # to set beside nvidia-smi's log
        line = f"{clock} {self.work.name:6} {self.n:5} {how:12} {milliseconds:10.3f} ms  {remark}"
        print(line.rstrip(), flush=True)

    def check_samples(self, rows: int, where: str) -> None:
        """Works out the last element and a scatter of others again, in double precision."""
        count = rows * self.n
        for place in {count - 1, *random.Random(3).sample(range(count), min(SAMPLES - 1, count))}:
            row, column = divmod(place, self.n)
            actual = float(self.result[row, column])
            expected = self.work.reference(self.inputs, row, column)
            if not abs(actual - expected) <= self.work.tolerance(self.n):  # so that NaN fails
                fail(
                    f"{self.work.name} on the {where}: row {row}, column {column}"
                    f" is {actual:.9g}, not {expected:.9g}",
                    "undo any edit that changes the work, or lowers its precision as TF32 does",
                )
            self.result[row, column] = math.nan  # the next result must not pass on this value

    def time_cpu(self, repeats: int) -> float:
        """Times a slice, as the whole could keep the GPU waiting for minutes."""
        rows = max(1, min(self.n, self.work.cpu_rows(self.n)))
        whole = (
            median_milliseconds(lambda: self.on_cpu(rows), self.library, repeats) * self.n / rows
        )
        remark = f"({rows} of the {self.n} rows, scaled up)" if rows < self.n else ""
        self.report("on the CPU", whole, remark)
        self.check_samples(rows, "CPU")
        return whole

    def time_gpu_wrongly(self) -> None:
        """Two ways to get a wrong figure, shown so that you will know them."""
        self.library.wait()
        start = time.perf_counter()
        self.on_gpu()
        self.library.wait()
        first_done = time.perf_counter()
        self.on_gpu()
        second_queued = time.perf_counter()
        self.library.wait()
        self.report("first call", 1000 * (first_done - start), "(wrong: no warm-up)")
        self.report("no waiting", 1000 * (second_queued - first_done), "(wrong: no synchronising)")

    def run(self, repeats: int, show_mistakes: bool) -> str:
        """Returns the times as a row of a table."""
        slow_repeats = min(repeats, SLOW_REPEATS)
        cpu = self.time_cpu(slow_repeats)
        self.copy_in()
        if show_mistakes:
            self.time_gpu_wrongly()
        gpu = median_milliseconds(self.on_gpu, self.library, repeats)
        self.report("on the GPU", gpu, f"speed-up {cpu / gpu:.4g}x")
        with_copies = median_milliseconds(self.round_trip, self.library, slow_repeats)
        self.report("with copies", with_copies, f"speed-up {cpu / with_copies:.4g}x")
        self.check_samples(self.n, "GPU")
        return f"{self.n}, {cpu:.3f}, {gpu:.3f}, {with_copies:.3f}"


def compare(
    library: Library, works: Sequence[Work], options: argparse.Namespace, show_mistakes: bool
) -> None:
    print(f"free memory: {library.free_bytes() // MEBIBYTE} MiB")
    print("sizes:", *options.n)
    for work in works:
        rows = [
            Comparison(library, work, n).run(options.repeats, show_mistakes and i == 0)
            for i, n in enumerate(options.n)
        ]
        if len(works) == 1 and len(rows) > 1:  # a table for `warpshop plot`
            print("n, CPU ms, GPU ms, GPU with copies ms", *rows, sep="\n")
    print(f"PASSED {SAMPLES} sampled elements of every result match a double-precision reference")

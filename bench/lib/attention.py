"""attention.py LIBRARY: the rows of build/bench.csv for that library's call_attention."""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

try:
    import torch
    from torch.nn.attention import SDPBackend, sdpa_kernel
except ImportError:
    print("needs PyTorch 2.3 or later", file=sys.stderr)
    sys.exit(77)

HEADS, N, WIDTH = 64, 4096, 64
ROWS = [
    ("attention", "PyTorch FlashAttention", SDPBackend.FLASH_ATTENTION),
    ("attention_against_cudnn", "PyTorch cuDNN", SDPBackend.CUDNN_ATTENTION),
]


def teraflops(sides: list[Callable[[], Any]]) -> list[float]:
    """As the kernel checker times: in turns, for five rounds, each after as long a warm-up."""
    calls = 16
    seconds: list[list[float]] = [[] for _ in sides]
    for _ in range(5):
        for work, times in zip(sides, seconds):  # noqa: B905
            for _batch in ("warm-up", "timed"):
                start = time.perf_counter()
                for _call in range(calls):
                    work()
                torch.cuda.synchronize()
            times.append((time.perf_counter() - start) / calls)
    return [4 * HEADS * N * N * WIDTH / statistics.median(times) / 1e12 for times in seconds]


def main() -> None:
    call = ctypes.CDLL(sys.argv[1]).call_attention
    call.argtypes = [ctypes.c_int] * 2 + [ctypes.c_void_p] * 4
    q, k, v = (torch.randn(1, HEADS, N, WIDTH, device="cuda", dtype=torch.half) for _ in range(3))
    out = torch.full_like(q, float("nan"))

    def ours() -> None:
        call(HEADS, N, q.data_ptr(), k.data_ptr(), v.data_ptr(), out.data_ptr())

    def theirs() -> Any:
        return torch.nn.functional.scaled_dot_product_attention(q, k, v)

    for row, name, backend in ROWS:
        with sdpa_kernel(backend):
            try:
                wanted = theirs()
            except RuntimeError:
                print(f"SKIPPED {row}: {name} does not run here", file=sys.stderr)
                continue
            own, other = teraflops([ours, theirs])
        if not float((out - wanted).abs().max()) < 1e-3:
            sys.exit(f"the solution's result differs from that of {name}")
        size = f"{HEADS}x{N}x{WIDTH}"
        print(f"{row},{size},{own:.5g},TFLOP/s,{name},{other:.5g},{own / other:.4f}")


main()

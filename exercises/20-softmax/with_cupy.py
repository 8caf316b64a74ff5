"""Calls your softmax on a CuPy array, and sets it beside CuPy's own."""

from typing import Any

from library import compare, load_softmax, need

cupy = need("cupy")
call_softmax = load_softmax()


def my_softmax(x: Any) -> Any:
    if x.ndim != 2 or x.size == 0 or x.dtype != cupy.float32:
        raise ValueError("the kernel takes a matrix of float32 that is not empty")
    # TODO: the kernel sees only an address. Copy an x whose layout it would get wrong.
    y = cupy.empty_like(x)
    # TODO: call the kernel.
    return y


def cupy_softmax(x: Any) -> Any:
    weights = cupy.exp(x - x.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


name = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
print(f"GPU: {name} (sm_{cupy.cuda.Device().compute_capability})")
print(f"library: CuPy {cupy.__version__}")
compare(
    "CuPy",
    my_softmax,
    cupy_softmax,
    lambda rows, cols: cupy.random.standard_normal((rows, cols), dtype=cupy.float32),
    cupy.cuda.Device().synchronize,
)

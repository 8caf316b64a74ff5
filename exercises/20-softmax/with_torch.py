"""Calls your softmax on a PyTorch tensor, and sets it beside PyTorch's own."""

from typing import Any

from library import compare, load_softmax, need

torch = need("torch")
call_softmax = load_softmax()


def my_softmax(x: Any) -> Any:
    if x.ndim != 2 or x.numel() == 0 or x.dtype != torch.float32 or not x.is_cuda:
        raise ValueError("the kernel takes a matrix of float32 on the GPU that is not empty")
    # TODO: the kernel sees only an address. Copy an x whose layout it would get wrong.
    y = torch.empty_like(x)
    # TODO: call the kernel.
    return y


major, minor = torch.cuda.get_device_capability()
print(f"GPU: {torch.cuda.get_device_name()} (sm_{major}{minor})")
print(f"library: PyTorch {torch.__version__}")
compare(
    "PyTorch",
    my_softmax,
    lambda x: torch.softmax(x, dim=1),
    lambda rows, cols: torch.randn(rows, cols, device="cuda"),
    torch.cuda.synchronize,
)

"""Checks that PyTorch can use this job's GPU, then times a matrix product on the CPU and on it."""

from __future__ import annotations

from typing import Any

from comparison import MATMUL, Library, compare, fail, fail_without_gpu, need, read_options

NEWER_BUILD = "install a build of PyTorch that lists it; sm_120 needs one for CUDA 12.8 or later"


def has_code_for(listed: Any, major: int, minor: int) -> bool:
    """Code for a card also runs on later ones of its generation: sm_86 on an L40S, sm_89."""
    return any(f"sm_{major}{earlier}" in listed for earlier in range(minor + 1))


def describe_build(torch: Any) -> None:
    major, minor = torch.cuda.get_device_capability()
    architecture, listed = f"sm_{major}{minor}", torch.cuda.get_arch_list()
    print(f"GPU: {torch.cuda.get_device_name()} ({architecture})")
    print(f"library: PyTorch {torch.__version__}, built for CUDA {torch.version.cuda}")
    print("architectures:", *listed)
    if not has_code_for(listed, major, minor):
        print(f"warning: this build does not list {architecture}, so its kernels may not run here")
        print(f"  fix: if they fail, {NEWER_BUILD}")
    print(f"CPU: PyTorch on {torch.get_num_threads()} threads")


def start_pytorch() -> Library:
    torch = need("torch")
    if torch.version.cuda is None:
        fail(
            f"PyTorch {torch.__version__} was built for CPUs alone",
            "install the build in requirements.txt, as step 2 of exercise 02 shows",
        )
    # Many programs choose the CPU here and say nothing. In a GPU job that must be an error.
    if not torch.cuda.is_available():
        fail_without_gpu("torch.cuda.is_available() is False")
    describe_build(torch)
    try:
        torch.ones(1, device="cuda").item()
    except RuntimeError as error:
        fail(f"PyTorch cannot run a kernel on this GPU: {str(error).splitlines()[0]}", NEWER_BUILD)

    def free_bytes() -> int:
        torch.cuda.empty_cache()  # PyTorch keeps freed memory for itself
        return int(torch.cuda.mem_get_info()[0])

    torch.manual_seed(1)
    return Library(
        cpu=torch,
        gpu=torch,
        random_on_cpu=lambda n: torch.empty(n, n).uniform_(-1, 1),
        empty_on_gpu=lambda n: torch.empty(n, n, device="cuda"),
        copy_in=lambda on_gpu, on_cpu: on_gpu.copy_(on_cpu),
        copy_out=lambda on_gpu, on_cpu: on_cpu.copy_(on_gpu),
        wait=torch.cuda.synchronize,
        free_bytes=free_bytes,
        out_of_memory=torch.cuda.OutOfMemoryError,
    )


if __name__ == "__main__":
    options = read_options(__doc__)
    compare(start_pytorch(), [MATMUL], options, show_mistakes=True)

#!/bin/bash
# Exercise 22's solution beside PyTorch's FlashAttention and cuDNN back ends. The target: 1.00 of the first.
set -euo pipefail
nvcc=${NVCC:-nvcc}
if ! command -v "$nvcc" >/dev/null || ! nvidia-smi -L 2>/dev/null | grep -q '^GPU '; then
    echo "needs a GPU, nvcc and PyTorch" >&2
    exit 77
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$nvcc" -O2 -arch=native -I. -Isrc/harness -shared -Xcompiler -fPIC bench/lib/attention.cu -o "$folder/attention.so"
python3 bench/lib/attention.py "$folder/attention.so"

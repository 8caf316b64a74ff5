#!/bin/bash
# Exercise 03's wide-load vector add, beside the device-to-device copy that the same run times.
# The target: 1.00.
set -eu -o pipefail
length=$((1 << 28))

if ! command -v "${NVCC:-nvcc}" >/dev/null || [[ $(nvidia-smi -L 2>/dev/null) != GPU* ]]; then
    echo "vector_add needs nvcc and a GPU" >&2
    exit 77
fi

make build/exercises/03-compile BACKEND=gpu >&2
output=$(build/exercises/03-compile/vector_add 256 "$length") || {
    echo "$output" >&2
    exit 1
}
awk -v size="$length" '
    $3 == "GB/s," { speed[$1] = $2 }
    END {
        printf "vector_add,%d,%.1f,GB/s,device-to-device copy,%.1f,%.3f\n",
            size, speed["wide"], speed["copy"], speed["wide"] / speed["copy"]
    }' <<<"$output"

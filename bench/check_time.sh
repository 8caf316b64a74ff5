#!/bin/bash
# A whole `warpshop check --cpu` beside nvcc's compiling of that one file, for the first rung of each
# ladder and its solution. The target: at most twice.
source bench/lib/beside_nvcc.sh
source bench/lib/specs.sh

for solution in $(with_specs .); do
    kernel=$(kernel_of "$solution") solved=$solution/$kernel.cu
    for file in "$solution"/1_*.cu "$(readlink -f "$solved")"; do
        theirs=$(nvcc_seconds -Isrc/harness -c "$file")
        ours=$(processor_seconds ./warpshop check "${solution##*/}" --cpu --file "$file")
        compare "check_$kernel" "$(basename "$file" .cu)" "$ours" s nvcc "$theirs" 2
    done
done

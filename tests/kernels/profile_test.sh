#!/bin/bash
# The CPU model's memory profile of the transpose ladder: by itself, and beside what ncu counts.
# Needs the GPU to itself.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

LADDER=("$KIT"/solutions/08-*/[0-9]_*.cu)
# One size of whole tiles, and one whose rows start in the middle of a sector.
SIZES=('256, 256' '131, 67')
GLOBAL=pipe_lsu_mem_global_op
METRICS=(l1tex__t_{requests,sectors}_"$GLOBAL"_{ld,st}.sum memory_l1_wavefronts_shared{,_ideal})

# Only one ncu can count at a time, so one program runs every rung at each size.
write_ladder() {
    local size rung calls='' count=0
    echo '#include "check.cuh"' # outside the namespaces
    for size in "${SIZES[@]}"; do
        for rung in "${LADDER[@]}"; do
            printf 'namespace rung%d {\n#include "%s"\n}\n' $((++count)) "$rung"
            calls+="rung$count::transpose($size, in, out);"
        done
    done
    echo "int main() { float *in, *out; cudaMalloc(&in, 1 << 18); cudaMalloc(&out, 1 << 18);
        cudaMemset(in, 0, 1 << 18); $calls return cudaDeviceSynchronize(); }"
} >ladder.cu

# Each of these prints a line for each kernel: the sectors a load request, the same a store
# request, and the bank conflicts.
counted_by_model() {
    "$KIT/src/cpu/cpucc" -I"$KIT/src/harness" -o on_model ladder.cu
    WARPSHOP_CPU_PROFILE=1 ./on_model | awk '
        $1 == "kernel" { k++ }
        sub(/.*: global /, "") { requests[k, $1] += $2; sectors[k, $1] += $2 * $4 }
        / shared (load|store): / { conflicts[k] += $(NF - 2) }
        END { for (i = 1; i <= k; i++)
            printf "%.2f %.2f %d\n", sectors[i, "load:"] / requests[i, "load:"],
                sectors[i, "store:"] / requests[i, "store:"], conflicts[i] }'
}

counted_by_ncu() {
    tr -d , <ncu.txt | awk -v global="$GLOBAL" -v shared=memory_l1_wavefronts_shared '
        function ratio(op) {
            return n["l1tex__t_sectors_" global op, i] / n["l1tex__t_requests_" global op, i]
        }
        { n[$1, ++seen[$1]] = $2 ~ /^[0-9]/ ? $2 : $3 } # some have a unit first
        END { for (i = 1; i <= seen[shared]; i++)
            printf "%.2f %.2f %d\n", ratio("_ld.sum"), ratio("_st.sum"),
                n[shared, i] - n[shared "_ideal", i] }'
}

run_ncu() {
    run ncu --clock-control none --cache-control none --print-units base \
        --metrics "$(IFS=, && echo "${METRICS[*]}")" ./on_gpu >ncu.txt
    ! grep -qE 'ERR_NVGPUCTRPERM|Failed to initialize the profiler' ncu.txt ||
        skip "needs a GPU whose counters ncu can read"
    ((status == 0)) || fail "$output"
}

test_the_model_agrees_with_ncu_on_every_rung() {
    need_gpu
    need_tool ncu
    write_ladder
    "${NVCC:-nvcc}" -O2 -arch=native -I"$KIT/src/harness" -o on_gpu ladder.cu
    run_ncu
    counted_by_model >model.txt
    expect_equal "$(wc -l <model.txt)" $((${#SIZES[@]} * ${#LADDER[@]}))
    tail -n 20 ncu.txt
    counted_by_ncu | diff --side-by-side model.txt -
}

# 256 x 256 elements are 2048 warps, and a column of an unpadded tile meets one bank 32 times.
test_the_naive_writes_take_32_sectors_a_tile_has_31_conflicts_a_warp_and_padding_ends_them() {
    write_ladder
    counted_by_model >model.txt
    expect_equal "$(head -n 3 model.txt | paste -sd /)" '4.00 32.00 0/4.00 4.00 63488/4.00 4.00 0'
}

run_tests

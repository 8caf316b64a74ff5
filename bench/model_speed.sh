#!/bin/bash
# A fully checked tiled matmul on the CPU model, beside the same on the model of release 0.1.0.
# The target: at least 2.5 times as fast. It takes that release from git.
source bench/lib/beside_nvcc.sh
release=build/bench/0.1.0 side=512

if [[ ! -f $release/build/cpu/version ]]; then
    git cat-file -e d855350 2>/dev/null || { echo "needs the kit's git history" >&2 && exit 77; }
    mkdir -p "$release"
    git archive d855350 | tar -x -C "$release"
    make -s -C "$release" -j "$(nproc)" model >&2
fi

# Millions of multiplications a second.
speed() {
    "$1/src/cpu/cpucc" -o "$folder/program" bench/programs/tiled_matmul.cu
    divide $((side ** 3 / 1000000)) "$(processor_seconds "$folder/program" $side)"
}

theirs=$(speed "$release") ours=$(speed .)
row model_matmul $side "$ours" M/s "release 0.1.0" "$theirs" "$(divide "$ours" "$theirs")"

#!/bin/bash
# How long a kernel exercise's job holds its GPU, for the first rung of each ladder and its solution.
# The target: 20 s. `hold` is a job that warpshop built before it submitted it. `hold_cold` is plain
# sbatch with nothing built yet, which adds the build's processor time, as if it had one core.
# KERNELS="sum matmul" measures some.
set -euo pipefail
if ! nvidia-smi -L 2>/dev/null | grep -q '^GPU ' || ! command -v "${NVCC:-nvcc}" >/dev/null; then
    echo "needs a GPU and nvcc" >&2
    exit 77
fi
source bench/lib/row.sh
source bench/lib/specs.sh
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
unset WARPSHOP_CACHE MAKEFLAGS
TIMEFORMAT='%R %U %S'

for solution in $(with_specs .); do
    kernel=$(kernel_of "$solution") solved=$solution/$kernel.cu
    [[ " ${KERNELS:-$kernel} " == *" $kernel "* ]] || continue
    for file in "$solution"/1_*.cu "$(readlink -f "$solved")"; do
        job=$folder/$kernel-$(basename "$file" .cu)
        lay_kernel . "$solution" "$file" "$job"
        { time make -C "$job" INTO=build "$kernel" >"$job/made" 2>&1; } 2>"$job/times" &
    done
done
wait

run_job() { make -C "$1" INTO=runs/1 "$2" && "$1/runs/1/$2"; }

for job in "$folder"/*-*; do
    name=${job##*/}
    { time run_job "$job" "${name%%-*}" >"$job/said" 2>&1; } 2>>"$job/times" ||
        { cat "$job/made" "$job/said" >&2 && exit 1; }
    grep -HE --label="$name" '^(Share|Next|note|warning)' <"$job/said" >&2
    read -r held cold < <(xargs <"$job/times" | awk '{ print $4, $2 + $3 + $4 }')
    row "hold_${name%%-*}" "${name#*-}" "$held" s limit 20 "$(divide "$held" 20)"
    row "hold_cold_${name%%-*}" "${name#*-}" "$cold" s limit 20 "$(divide "$cold" 20)"
done

#!/bin/bash
# `warpshop grade` on a made-up class, which must get exactly the marks that are expected.
# `grade_growth` is the seconds for each of 120 submissions on the CPU model, beside those for each
# of 12. `grade_gpu` is the 12 through the sandbox's Slurm, where there is that and a GPU.
set -euo pipefail
cd "$(dirname "$0")/.."
KIT=$PWD
# shellcheck source=bench/lib/row.sh
source bench/lib/row.sh
# shellcheck source=bench/lib/made_up_class.sh
source bench/lib/made_up_class.sh
if ! command -v bwrap >/dev/null; then
    echo "grading needs bubblewrap" >&2
    exit 77
fi
scratch=$(mktemp -d)
trap '"$KIT/warpshop" sandbox stop "$scratch/sandbox" &>/dev/null || true; rm -rf "$scratch"' EXIT
unset MAKEFLAGS MAKELEVEL SITE SANDBOX_LAYOUT
cd "$scratch"
make_course course

# grade STUDENTS model|gpu OPTION...: sets `seconds`.
grade() {
    local start
    [[ -d class$1 ]] || make_class "class$1" "$1" "$scratch/course"
    start=$(date +%s.%N)
    "$KIT/warpshop" grade "class$1" --course course --out "$2$1" "${@:3}" >&2
    seconds=$(awk 'BEGIN { printf "%.1f", ARGV[1] - ARGV[2] }' "$(date +%s.%N)" "$start")
    marks_in "$2$1/grades.csv" | diff "class$1.$2" - >&2
}

grade 12 model --cpu
few=$(divide "$seconds" 12)
echo "12 submissions took $seconds s on $(nproc) cores" >&2
grade 120 model --cpu
many=$(divide "$seconds" 120)
echo "120 submissions took $seconds s" >&2
row grade_growth "120 students" "$many" s/student "12 students" "$few" "$(divide "$few" "$many")"

if ! nvidia-smi -L &>/dev/null || ! "$KIT/warpshop" sandbox start sandbox >&2; then
    echo "SKIPPED grade_gpu: needs a GPU and Slurm" >&2
    exit 0
fi
set +u
# shellcheck source=/dev/null
source sandbox/env.sh
set -u
grade 12 gpu --gpu --site sandbox
cut -d , -f 1,3,4,6,7 gpu12/grades.csv >&2
each=$(divide "$seconds" 12)
row grade_gpu "12 students" "$each" s/student "the CPU model" "$few" "$(divide "$few" "$each")"

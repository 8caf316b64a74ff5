# shellcheck shell=bash
# For benchmarks in Bash. The rows are CSV, so their numbers must have points.
export LC_ALL=C

# row KERNEL SIZE VALUE UNIT BASELINE BASELINE_VALUE RATIO: a row of build/bench.csv.
row() { awk -v OFS=, 'BEGIN { print ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6], \
    sprintf("%.2f", ARGV[7]) }' "$@"; }

divide() { awk 'BEGIN { printf "%.4g", ARGV[1] / ARGV[2] }' "$@"; }

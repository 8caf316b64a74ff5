#!/bin/bash
# Counts both kernels' sectors without ncu. It runs beside a row_sums built with BACKEND=cpu.
set -e -o pipefail
cd "$(dirname "$0")"
for version in slow yours; do
    WARPSHOP_CPU_PROFILE=1 ./row_sums "$version"
done | tee model.txt
LC_ALL=C awk -f sectors.awk model.txt # in other locales, awk can read 1.5 as 1

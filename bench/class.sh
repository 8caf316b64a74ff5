#!/bin/bash
# The class folder under load. `class_growth` is the time that `warpshop class` takes for each of
# 3,000 records, beside that for each of 300. `class_records` is how many checks the instructor sees
# when 30 Unix users record at once and some are killed as they write, beside how many finished.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=bench/lib/row.sh
source bench/lib/row.sh
STUDENTS=30 CHECKS=20 FIRST_ID=61000

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir "$scratch"/{kit,kit/mk}
cp -rL warpshop course.txt exercises jobs solutions "$scratch/kit"
cp -r src "$scratch/kit"
chmod -R a+rX "$scratch/kit"
cd "$scratch"
# No check here may ask a cluster about its queue.
export PATH=/usr/bin:/bin SLURM_CONF=$scratch/no-cluster.conf
: >"$SLURM_CONF"

# Prints the median CPU microseconds for each record, in a class of $1 copies of one whole record.
time_class() {
    local record number TIMEFORMAT='%3U %3S'
    record=$(sed 1d seed/*.record)
    mkdir "class-$1"
    for ((number = 0; number < $1; number++)); do
        printf 'id = %d\n%s\n' "$number" "$record" >"class-$1/$UID-$number.record"
    done
    for _ in 1 2 3 4 5; do
        { time kit/warpshop class "class-$1" >"class-$1.txt"; } 2>&1
    done | awk -v records="$1" '{ printf "%.0f\n", ($1 + $2) * 1e6 / records }' | sort -n | sed -n 3p
    grep -q "passed, of $1 " "class-$1.txt"
}

measure_growth() {
    local exercise small large
    kit/warpshop init first --site brighton --class seed >/dev/null
    for exercise in first/[0-9]*; do first/warpshop hint "$exercise" >/dev/null; done
    first/warpshop check 1 >/dev/null || true
    small=$(time_class 300) large=$(time_class 3000)
    row class_growth 3000 "$large" us/record "300 records" "$small" "$(divide "$small" "$large")"
}

# Between its checks, every third student has one killed by the kernel as it writes: a file-size
# limit of nothing strikes in the progress file, and SIGKILL at a random moment may strike anywhere.
student() {
    local id=$1 check
    local as=(setpriv --reuid "$id" --regid "$id" --clear-groups kit/warpshop)
    install -d -o "$id" -g "$id" "home-$id"
    "${as[@]}" init "home-$id" --site brighton --class room
    for ((check = 0; check < CHECKS; check++)); do
        if ((id % 3 == 0)); then
            (ulimit -c 0 -f 0 && exec "${as[@]}" hint "home-$id/02-python") || true
            timeout -s KILL "0.0$((RANDOM % 9 + 1))" "${as[@]}" check "home-$id/03-compile" || true
        fi
        "${as[@]}" check "home-$id/01-first-job" || (($? == 1))
    done
}

measure_room() {
    local id seen children=() wanted=$((STUDENTS * CHECKS))
    mkdir -m 1777 room
    for ((id = FIRST_ID; id < FIRST_ID + STUDENTS; id++)); do
        student "$id" &>/dev/null &
        children+=($!)
    done
    while [[ $(jobs -pr) ]]; do
        kit/warpshop class room 2>>warnings >/dev/null
        sleep 0.2
    done
    for id in "${children[@]}"; do wait "$id"; done
    seen=$(kit/warpshop class room --csv - | awk -F, '$2 ~ /^01-/ { sum += $4 } END { print sum }')
    echo "$(find . -name '.writing-*' | wc -l) writes were cut short" >&2
    row class_records "$STUDENTS users" "$seen" checks finished "$wanted" "$(divide "$seen" "$wanted")"
    cat warnings >&2
    [[ $seen == "$wanted" && ! -s warnings ]]
    if setpriv --reuid "$FIRST_ID" --regid "$FIRST_ID" --clear-groups \
        rm -f room/$((FIRST_ID + 1))-*.record 2>/dev/null; then
        echo "one student removed another's record" >&2
        return 1
    fi
}

measure_growth
if ((UID == 0)) && command -v setpriv >/dev/null; then
    measure_room
else
    echo "SKIPPED class_records: needs root and setpriv, to act as $STUDENTS users" >&2
fi

#!/bin/bash
# For sbatch_test.c: puts each N.job in this folder to a real sbatch, under the NAME=value lines of
# N.env, and writes what it said and then its status to N.said. Exits 77 where there is no Slurm.
set -u
sandbox=$PWD/sandbox
trap '"$KIT/src/sandbox/sandbox" stop "$sandbox" &>/dev/null' EXIT
"$KIT/src/sandbox/sandbox" start "$sandbox" || exit

"$sandbox/bin/sbatch" --help >help
"$sandbox/bin/sbatch" --version >version
for job in *.job; do
    mapfile -t variables <"${job%.job}.env"
    {
        env "${variables[@]}" "$sandbox/bin/sbatch" --verbose --test-only "$job"
        echo "status $?"
    } &>"${job%.job}.said"
done

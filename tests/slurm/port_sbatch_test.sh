#!/bin/bash
# What port writes for unlike sites, put to a real sbatch.
# shellcheck source=tests/lib/test.sh
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

SITES=$KIT/tests/slurm/data/port-sites

test_sbatch_accepts_each_kind_of_job_of_the_kit_at_each_site() {
    SANDBOX_LAYOUT=$SITES/layout need_sandbox
    scontrol update NodeName=card AvailableFeatures=a100,h100 ActiveFeatures=a100,h100 Gres=gpu:a100:2,lscratch:100
    scontrol update NodeName=bare AvailableFeatures=plain ActiveFeatures=plain Gres=lscratch:100
    local site script
    for site in "$SITES"/*.site; do
        for script in 01-first-job/{brighton.sbatch,gpu_test.job} 04-own-code/{prepare,array}.job; do
            warpshop port --from brighton --site "$site" "$KIT/exercises/$script" >job
            if [[ $script == */gpu_test.job ]]; then
                sbatch --test-only --partition=teach "$(sed -n 's/^gpu_request = //p' "$site")" job
            else
                sbatch --test-only job
            fi || fail "at $site:" "$(cat job)"
        done
    done
}

run_tests

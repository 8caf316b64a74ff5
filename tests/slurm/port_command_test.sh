#!/bin/bash
# warpshop port and site, and make jobs.
# shellcheck source=tests/lib/test.sh
. "$KIT/tests/lib/test.sh"

SCRIPT=$KIT/exercises/03-compile/brighton.sbatch

test_no_gpu_sbatch_has_drifted_from_its_brighton_sbatch() {
    local script
    for script in "$KIT"/exercises/*/brighton.sbatch; do
        warpshop port --from brighton --site gpu "$script" | diff - "${script%/*}/gpu.sbatch" ||
            fail "run make jobs"
    done
}

test_make_jobs_writes_just_what_has_drifted() {
    mkdir -p exercises/{a,b}
    cp "$SCRIPT" "${SCRIPT%/*}/gpu.sbatch" exercises/a
    sed 's/--mem=8G/--mem=9G/' "$SCRIPT" >exercises/b/brighton.sbatch
    cp exercises/{a,b}/gpu.sbatch
    ln -s "$WARPSHOP" warpshop
    run make -f "$KIT/mk/jobs.mk" jobs COMMAND=warpshop
    expect_equal "$output" 'writing exercises/b/gpu.sbatch'
    sed 's/--mem=8G/--mem=9G/' exercises/a/gpu.sbatch | cmp - exercises/b/gpu.sbatch
}

test_notes_stay_out_of_the_script() {
    warpshop port --site csd3 "$SCRIPT" >job 2>notes
    grep -q 'line 5 .* blank to fill in.*mybalance' notes
    bash -n job
    expect_equal "$(grep -c note: job)" 0
}

test_bad_input_is_refused_and_prints_no_script() {
    iconv -t UTF-16 "$SCRIPT" >wide
    local arguments said
    while IFS='|' read -r arguments said; do
        read -ra arguments <<<"$arguments"
        run warpshop port "${arguments[@]}"
        expect_status 2
        expect_output "$said"
        expect_no_output '#SBATCH'
    done <<'END'
--site gpu wide|save it as UTF-8
--site gpu absent|No such file
--site gpu .|a folder
--site brigton wide|did you mean 'brighton'?
--site gpu --from ours.site wide|cannot read ours.site
wide|with --site
END
}

test_what_site_prints_is_the_same_site() {
    warpshop site --site gpu >copy
    warpshop port --site ./copy "$SCRIPT" | cmp - "${SCRIPT%/*}/gpu.sbatch"
}

test_a_malformed_site_file_stops_every_command_that_uses_it() {
    printf 'format = 1\npartion = gpu\n' >ours.site
    local command
    for command in lint port explain; do
        run warpshop "$command" --site ours.site "$SCRIPT"
        expect_status 2
        expect_equal "$output" "warpshop: ours.site:2: unknown name 'partion'; did you mean 'partition'?"
    done
}

test_a_script_that_the_shell_has_emptied_is_refused() {
    cp "$KIT/exercises/03-compile/brighton.sbatch" job.sh
    # shellcheck disable=SC2016 # the inner shell's own $0
    run bash -c '"$0" port --site csd3 job.sh >job.sh' "$WARPSHOP"
    expect_status 2
    expect_output 'job.sh is empty'
    [[ ! -s job.sh ]]
}

test_a_warning_that_the_move_causes_is_noted() {
    # shellcheck disable=SC2016
    printf '#!/bin/bash\n#SBATCH --gpus-per-node=2 --mem=8\ntorchrun --nproc=$SLURM_GPUS_PER_NODE a.py\n' >job
    run warpshop port --site brighton job
    expect_output 'is not a number in this job: it is RTX:2'
    expect_no_output megabytes
}

test_a_script_of_two_megabytes_is_ported_in_little_memory() {
    local limit=200000
    ! grep -qa __asan_init "$WARPSHOP" || limit=unlimited # ASan reserves terabytes of addresses
    printf '#!/bin/bash\n#SBATCH -p gpu --gres=gpu:4\nmodule load cuda/12.9\n' >job
    awk 'BEGIN { for (i = 0; i < 50000; i++) print "python fit.py --seed " i " --out runs/" i }' >>job
    (ulimit -v "$limit" && warpshop port --site csd3 job >ported)
    expect_equal "$(grep -c fit.py ported)" 50000
}

run_tests

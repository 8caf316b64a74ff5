#!/bin/bash
# warpshop explain on files and pipes.
# shellcheck source=tests/lib/test.sh
. "$KIT/tests/lib/test.sh"

LOGS=$KIT/tests/explain/data/logs

first_line() { head -n 1 <<<"$output"; }

test_every_sample_log_gives_its_id_and_status() {
    local file id count=0
    while read -r file id; do
        run warpshop explain --site brighton "$LOGS/$file"
        if [[ $id == none ]]; then
            expect_status 0
            expect_equal "$output" "No sign of a failure in $LOGS/$file."
        else
            expect_status 1
            [[ $(first_line) == "$LOGS/$file:"[1-9]*": error: "*" [$id]" ]] || fail "$file is not $id"
            expect_line '^  fix: .'
        fi
        count=$((count + 1))
    done < <(tail -n +2 "$LOGS/expected.tsv")
    expect_equal "$count" 48
}

test_the_root_cause_comes_first_and_the_rest_followed() {
    run warpshop explain "$LOGS/36.log"
    expect_line '36.log:2: error: .*\[module-command-missing\]$'
    expect_line '36.log:5: note: this followed: .*\[nvcc-not-found\]$'
    expect_equal "$(grep -c ': error: ' <<<"$output")" 1
}

test_a_second_fault_keeps_its_fix() {
    printf 'conda: command not found\ncp: Disk quota exceeded\n' >log
    run warpshop explain log
    expect_line '^log:2: note: later, .*\[disk-quota\]$'
    expect_output 'fix: du -sh'
}

test_the_fix_has_the_sites_names() {
    run warpshop explain --site brighton "$LOGS/11.log"
    expect_output '--gres=gpu:RTX:1 and #SBATCH --partition=brighton above'
    expect_output 'taught in: exercise 01-first-job'
    run warpshop explain "$LOGS/11.log"
    expect_output '#SBATCH --gres=gpu:1 above'
}

test_an_unknown_failure_shows_its_likeliest_lines() {
    printf 'start\nthe mesh has a hole\n== end of job, exit status 2 ==\n' >log
    run warpshop explain log
    expect_status 1
    expect_line '^log:3: error: .*\[unknown\]$'
    expect_output '"the mesh has a hole"'
}

test_a_pipe_is_read() {
    run warpshop explain - < <(cat "$LOGS/21.log")
    expect_status 1
    expect_line '^<stdin>:5: error: .*\[time-limit\]$'
}

test_control_characters_never_reach_the_terminal() {
    printf '\033]0;title\a\033[2J\302\233\377 \342\200\256 invalid device\0 ordinal\b\n' >$'a\033b'
    run warpshop explain $'a\033b'
    expect_output '[invalid-device-ordinal]'
    ! LC_ALL=C grep -q '[^ -~]' <<<"$output" || fail "raw bytes were printed"
}

test_a_line_of_fifty_megabytes_is_streamed_and_quoted_briefly() {
    run warpshop explain - < <(head -c 50000000 /dev/zero | tr '\0' x && echo ' CUDA out of memory')
    expect_output 'CUDA out of memory"'
    ((${#output} < 1000)) || fail "the quotation is too long"
}

test_an_empty_file_has_no_finding() {
    : >log
    run warpshop explain log
    expect_status 0
}

test_a_folder_a_missing_file_and_no_operand_are_refused() {
    run warpshop explain .
    expect_status 2
    expect_output 'Is a directory'
    run warpshop explain absent.out
    expect_status 2
    expect_output 'cannot read absent.out'
    run warpshop explain
    expect_status 2
}

test_without_slurm_a_job_id_finds_its_output_here() {
    cp "$LOGS/21.log" sweep-10026.out
    run env PATH=/nowhere "$WARPSHOP" explain 10026
    expect_status 1
    expect_line '^sweep-10026.out:5: .*\[time-limit\]$'
    run env PATH=/nowhere "$WARPSHOP" explain 26
    expect_status 77
}

test_a_forgotten_jobs_error_file_is_read_too_and_no_other_jobs() {
    mkdir logs
    echo 'epoch 1' >logs/train_77.out
    echo 'RuntimeError: CUDA out of memory' >logs/train_77.err
    cp "$LOGS/21.log" sweep-12_77.out
    run env PATH=/nowhere "$WARPSHOP" explain 77
    expect_line '^logs/train_77.err:1: .*\[gpu-out-of-memory\]$'
    expect_no_output time-limit
    run env PATH=/nowhere "$WARPSHOP" explain 12_77
    expect_line '^sweep-12_77.out:5: .*\[time-limit\]$'
}

test_a_gpu_that_is_listed_but_was_not_given_is_still_to_be_asked_for() {
    local log=$KIT/solutions/01-first-job/recorded/no-gpu.out
    run warpshop explain "$log"
    expect_output 'put #SBATCH --gres=gpu:1 above'
    run warpshop explain "$log" --script "$KIT/exercises/01-first-job/brighton.sbatch"
    expect_output 'this job was submitted without'
}

test_a_sites_refusal_is_quoted_whole() {
    printf 'sbatch: error: %s\n' 'GPU jobs are closed until Monday' 'See the status page' \
        'Batch job submission failed: Invalid generic resource (gres) specification' >log
    run warpshop explain log
    expect_line '^log:1: error: .*"GPU jobs are closed until Monday" \[site-rule\]$'
    expect_output 'See the status page'
    expect_no_output invalid-gres
}

test_the_script_is_the_one_beside_the_log_that_could_have_written_it() {
    printf '#!/bin/bash\n#SBATCH -o fit-%%j.txt\nmodule load cuda\nmodule purge\nnvcc a.cu\n' >fit.sh
    printf '#!/bin/bash\n#SBATCH -o other-%%j.txt\nnvcc a.cu\nmodule load cuda\n' >other.sh
    echo 'nvcc: command not found' | tee fit-7.txt >copied.txt
    run env PATH=/nowhere "$WARPSHOP" explain fit-7.txt
    expect_output 'line 3 of fit.sh'
    run warpshop explain copied.txt
    expect_no_output '.sh'
    run warpshop explain copied.txt --script other.sh
    expect_output 'line 4 of other.sh'
}

test_the_troubleshooting_page_is_up_to_date() {
    warpshop explain --catalogue | diff - "$KIT/docs/troubleshooting.md" ||
        fail "run make troubleshooting"
}

run_tests

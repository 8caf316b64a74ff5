#!/bin/bash
# The templates in jobs/templates, used as their page says.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"
# shellcheck source=../lib/sandbox.sh
. "$KIT/tests/lib/sandbox.sh"

templates=$KIT/jobs/templates

test_every_template_ports_and_lints_clean() {
    for site in brighton gpu; do
        for template in "$templates"/*.job; do
            warpshop port --site "$site" "$template" >my.job
            run warpshop lint --site "$site" my.job
            expect_status 0
            expect_no_output warning:
        done
    done
}

test_the_cuda_template_builds_and_runs_a_program() {
    need_gpu
    need_sandbox
    cp "$KIT/exercises/03-compile/vector_add.cu" my_program.cu
    sbatch_and_wait "$templates/cuda.job" 64 1000
    grep '^PASSED all 1000 sums' my-cuda-*.out
}

test_the_python_template_runs_a_program() {
    need_gpu
    python3 -c 'import torch' || skip "needs a GPU and torch"
    need_sandbox
    cp "$KIT/exercises/02-python/comparison.py" .
    cp "$KIT/exercises/02-python/gpu_check.py" my_program.py
    sbatch_and_wait "$templates/python.job" --n 64
    grep ^PASSED my-python-*.out
}

test_the_templates_end_well_on_the_cpu_model() {
    need_sandbox
    export BACKEND=cpu
    cp "$KIT/exercises/03-compile/vector_add.cu" my_program.cu
    sbatch_and_wait "$templates/cuda.job" 64 1000
    sbatch_and_wait "$templates/python.job"
    grep '^PASSED all 1000 sums' my-cuda-*.out
    grep '^SKIPPED .*needs a GPU' my-python-*.out
    expect_equal "$(cat my-*.out | grep -c 'exit status 0')" 2
}

test_the_array_template_gives_each_task_its_line() {
    need_sandbox
    # shellcheck disable=SC2016 # the program's own $1
    printf '#!/bin/sh\necho "read [$1]"\n' >my_program
    chmod +x my_program
    printf 'first file\r\nsecond' >inputs.txt
    sbatch_and_wait --array=1-3 "$templates/array.job"
    grep -Fx 'read [first file]' my-array-*_1.out
    grep -Fx 'read [second]' my-array-*_2.out
    grep 'nothing on line 3' my-array-*_3.out
    grep -Fx '== end of job, exit status 1 ==' my-array-*_3.out
}

# The cases run side by side, so none of them may be the one to start the sandbox.
"$KIT/src/sandbox/sandbox" start "$SANDBOX" &>/dev/null
CASE_RUNNER=start_case run_tests

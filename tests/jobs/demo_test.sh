#!/bin/bash
# What `make demo` and `make record` run.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

demo() {
    run env -C "$KIT" tools/demo "./${WARPSHOP#"$KIT"/}"
    expect_status 0
    expect_line '^PASSED 03-compile, run main: '
}

test_the_demo_passes_with_no_cluster() {
    demo
    expect_output "without Slurm"
    if have_gpu; then expect_no_output "CPU model"; else expect_line '^PASSED .*on the CPU model'; fi
}

test_the_demo_recognises_a_site_and_uses_its_slurm() {
    need_sandbox
    unset WARPSHOP_SITE
    demo
    expect_line '^\$ sbatch sandbox.sbatch$'
}

test_nothing_is_recorded_from_the_cpu_model() {
    BACKEND=cpu run env -C "$KIT" tools/record "$WARPSHOP" 03
    expect_status 77
    expect_output "must come from a real GPU"
}

run_tests

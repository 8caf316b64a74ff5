#!/bin/bash
# What version 0.1.0 stored must open whole. data/release-0.1.0 holds a drafted site file, a class
# record, and two exercises of a working copy, all as that version wrote them. HERE stands for their
# folder. Never edit them to make a test pass.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

STORED=$KIT/tests/course/data/release-0.1.0

unpack() {
    cp -a "$STORED"/{course,ours.site} .
    sed -i "s|HERE|$PWD|" course/.warpshop/settings
    ln -s /a/kit/that/has/gone course/.warpshop/kit
    mkdir -m 1777 class
    cp "$STORED/record" "class/$UID-$(sed -n 's/^id = //p' "$STORED/record").record"
}

# The class sheet's rows for the two exercises: standing, checks, runs and hints.
room() { warpshop class class --csv - | grep -E ',0[19]-' | cut -d , -f 3-6 | xargs; }

test_a_copy_its_record_and_its_site_are_opened_updated_and_marked_with_nothing_lost() {
    unpack
    expect_equal "$(room)" 'passed,1,0,0 failing,1,0,1'
    run warpshop check course/01-first-job
    expect_status 0
    expect_line '^PASSED 01-first-job: 19 passed'
    expect_output 'an update is waiting'

    run warpshop init course --update
    expect_status 0
    for file in 01-first-job/{answers.txt,gpu_test.job,slurm_gpu,main.out,ours.sbatch,README.md} \
        09-reduction/{answers.txt,sum.cu} .warpshop/site; do
        cmp "course/$file" "$STORED/course/$file"
    done
    # What is known to be untouched is refreshed, and only a corrected starter is offered.
    cmp course/01-first-job/gpu_check.cu "$KIT/exercises/01-first-job/gpu_check.cu"
    grep SLURMD_NODENAME course/01-first-job/ours.sbatch.new
    [[ ! -e course/09-reduction/sum.cu.new && -f course/16-opencl/ours.sbatch ]]

    run course/warpshop check 1
    expect_line '^PASSED 01-first-job: 19 passed'
    expect_no_output 'an update is waiting'
    run course/warpshop check 9 --cpu
    expect_line '^PASSED sum on the CPU model'
    expect_line '^PASSED tree_levels = 8'
    expect_line '^FAILED .*why_lost = a'
    run course/warpshop hint 9
    expect_output 'Hint 2 of'
    expect_equal "$(room)" 'passed,3,0,0 failing,2,0,2'

    sed -i 's/^reservation =/& day2/' ours.site
    course/warpshop init course --update
    grep -x '#SBATCH --reservation=day2' course/01-first-job/ours.sbatch
}

test_a_backup_that_is_used_first_does_not_take_the_record() {
    unpack
    cp -a course backup
    warpshop reset backup/01-first-job
    expect_equal "$(room)" 'new,1,0,0 failing,1,0,1 passed,1,0,0 failing,1,0,1'
}

test_an_untouched_script_for_one_of_the_kits_own_sites_is_refreshed() {
    warpshop init work --site gpu
    rm work/.warpshop/starters
    cp "$STORED/gpu.sbatch" work/01-first-job
    warpshop init work --update
    cmp work/01-first-job/gpu.sbatch "$KIT/exercises/01-first-job/gpu.sbatch"
    expect_equal "$(find work -name '*.new' -o -name '*.kept-*')" ''
}

run_tests

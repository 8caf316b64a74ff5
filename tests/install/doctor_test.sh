#!/bin/bash
# warpshop doctor on a real Slurm with one thing wrong at a time, for the small course of
# tests/course. adoption_test.sh has it examine the whole course, and a real GPU.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"
source "$KIT/tests/lib/sandbox.sh"

export BACKEND=cpu SANDBOX_LAYOUT=$SCRATCH/layout
cat >"$SANDBOX_LAYOUT" <<'END'
node       one    lark:1
node       two    lark:1
node       three  lark:1
partition  teach  one    01:00:00
partition  busy   two    01:00:00
partition  ill    three  01:00:00
partition  brief  one    00:02:00
module     kit/12 cuda
END

# write_site [LINE...]: a sound site file, with these lines in the place of its own.
write_site() {
    printf '%s\n' "$@" 'format = 1' 'partition = teach' 'gpu_request = --gres=gpu:lark:1' \
        'cuda_module = kit/12' | awk '!seen[$1]++' >ours.site
}

# doctor [LINE...]: it must leave no job and no folder behind.
doctor() {
    write_site "$@"
    run warpshop doctor --site ours.site --wait "${patience:-600}"
    expect_equal "$(squeue --noheader --name=doctor --states=PENDING)" ""
    expect_equal "$(find . -name 'warpshop-doctor-*')" ""
}

# refuses PATTERN LINE...: it fails so, with a fix, before any job is submitted.
refuses() {
    need_sandbox
    doctor "${@:2}"
    expect_status 1
    expect_line "^FAILED no exercise is ready: $1"
    expect_line '^  fix: '
    expect_no_output Submitted
}

test_a_partition_that_is_not_there() { refuses 'partition: .* GPUs: teach, busy' 'partition = taech'; }
test_a_flavour_in_the_wrong_case() { refuses 'partition: .* it has lark$' 'gpu_request = --gres=gpu:Lark:1'; }
test_a_module_that_is_not_there() { refuses 'modules: .*kit/13' 'cuda_module = kit/13'; }
test_a_reservation_that_is_not_there() { refuses 'reservation: ' 'reservation = gone'; }
test_an_account_that_is_still_a_blank() { refuses 'account: .*blank' 'account = PROJECT-SL3-GPU'; }

test_an_interruption_is_not_blamed_on_the_cluster() {
    mkdir bin
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$1" != BACKEND=cpu ] || kill $PPID $$\nexec %s "$@"\n' "$(command -v make)" >bin/make
    chmod +x bin/make
    PATH=$PWD/bin:$PATH run warpshop doctor --site local
    expect_status 143
    expect_no_output FAILED
    expect_equal "$(ls -A)" bin
}

test_a_reader_that_leaves_early_leaves_no_folder() {
    warpshop doctor --site local | head -n 1 >first || status=$?
    expect_status 143
    expect_equal "$(<first)" 'The login side, for the site local:'
    expect_equal "$(ls -A)" first
}

test_a_time_limit_that_no_job_fits() {
    need_sandbox
    doctor 'partition = brief'
    expect_status 1
    expect_output 'fix: write: time_limit = 00:02:00'
    expect_line '^FAILED script 01-adding/ours.sbatch: '
    expect_line '^FAILED no exercise is ready: job: .* would never start'
}

# reserve NAME NODE: for tomorrow.
reserve() {
    need_sandbox
    scontrol create reservation reservationname="$1" nodes="$2" users="$(id -un)" starttime=now+1day duration=180
}

test_a_reservation_of_the_wrong_nodes() {
    reserve astray two
    refuses 'account: .*sbatch refuses' 'reservation = astray'
}

test_gpus_that_are_out_of_service() {
    need_sandbox
    scontrol update nodename=three state=drain reason=repair
    refuses 'partition: .*out of service' 'partition = ill'
}

test_a_reservation_that_starts_tomorrow() {
    reserve class one
    doctor 'reservation = class'
    expect_line '^PASSED reservation: class holds one from .* for Users='
    expect_line "warning: students' jobs will wait until "
    expect_line '^PASSED kernel: .* CPU model'
    expect_line '^  ready +01-adding$'
    expect_line '^SKIPPED 2 of 2 exercises are ready on the CPU model; no GPU was tried$'
    expect_status 77
}

test_it_gives_up_on_a_queue_that_does_not_move() {
    need_sandbox
    job=$(sbatch --parsable --partition=busy --gres=gpu:1 --wrap 'sleep 900')
    patience=1 doctor 'partition = busy'
    scancel "$job"
    expect_status 77
    expect_line '^SKIPPED no exercise is proven ready: .* did not start within 1 s, so it has been cancelled'
}

is_queued() { [[ $(squeue --noheader --name=doctor --states=PENDING) ]]; }

test_interrupted_it_cancels_its_job() {
    need_sandbox
    job=$(sbatch --parsable --partition=busy --gres=gpu:1 --wrap 'sleep 900')
    write_site 'partition = busy'
    "$WARPSHOP" doctor --site ours.site &
    eventually is_queued
    kill $!
    wait $! || true
    run is_queued
    scancel "$job"
    expect_status 1
    expect_equal "$(find . -name 'warpshop-doctor-*')" ""
}

test_only_the_exercise_that_lacks_something_is_not_ready() {
    cp -a "$FIXTURE" kit
    sed -i 's/^\[run main\]/&\nneeds = tool:no-such-tool/' kit/solutions/01-adding/key.txt
    sed -i 's/^\[run race\]/&\nneeds = python:no_such_package/' kit/solutions/02-quiz/key.txt
    run kit/warpshop doctor --site local
    expect_status 1
    expect_line '^  NOT READY +01-adding, which needs: tool no-such-tool$'
    expect_line '^ {15}fix: load its module'
    expect_line '^  ready +02-quiz, but for optional runs that need: python no_such_package$'
    expect_line '^FAILED 1 of 2 exercises are ready'
    run kit/warpshop doctor --site local --skip no-such-tool
    expect_status 77
    expect_line '^  unproven +01-adding, which needs: tool no-such-tool$'
}

test_with_no_gpu_it_does_not_fall_back_to_the_model() {
    need_nvcc
    run env -u BACKEND CUDA_VISIBLE_DEVICES= ARCHS=80 "$WARPSHOP" doctor --site local
    expect_status 1
    expect_line '^PASSED nvcc: '
    expect_line '^FAILED no exercise is ready: kernel: '
}

test_bad_usage() {
    run warpshop doctor --site local --wait soon
    expect_status 2
    expect_output 'whole seconds'
    run warpshop doctor --site local --skip nuc
    expect_status 2
    expect_output 'choose among compute-sanitizer,ncu'
}

run_tests

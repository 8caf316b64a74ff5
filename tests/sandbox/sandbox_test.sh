#!/bin/bash
# The sandbox: what its cluster looks like, and what it promises.
# shellcheck disable=SC2016 # the jobs' variables are for the jobs to expand
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"
. "$KIT/tests/sandbox/helpers.sh"

test_has_the_partitions_of_both_sites() {
    need_sandbox
    run sinfo --noheader --format='%R %l %D %G'
    expect_line '^brighton 2:00:00 3 gpu:RTX:2$'
    expect_line '^gpu .* gpu:A40:4$'
    expect_line '^gpu .* gpu:RTX:2$'
    expect_equal "$WARPSHOP_SITE" sandbox
    run sbatch --partition=brighton --gres=gpu:A40:1 --wrap=true
    expect_output "Requested node configuration is not available"
}

test_has_every_module_that_its_sites_name() {
    need_sandbox
    local names
    mapfile -t names < <(sed -n 's/^[a-z]*_module *= *//p' "$KIT"/jobs/sites/{brighton,gpu,sandbox}.site | sort -u)
    ((${#names[@]} >= 5))
    run module whatis "${names[@]}"
    expect_equal "$(grep -c "the sandbox's stand-in" <<<"$output")" "${#names[@]}"
}

test_a_login_shell_job_keeps_its_path_and_gets_only_our_modules() {
    need_sandbox
    mkdir tools
    PATH=$PWD/tools:$PATH run_job 'echo "$PATH"; echo "modules: $MODULEPATH; preload: ${LD_PRELOAD-}."
        module load CUDA/12.9.1; module load CUDA/12.4.0; module load CUDA/99'
    expect_output "$PWD/tools:"
    expect_output "modules: $WARPSHOP_SANDBOX/modules; preload: ."
    expect_output "CUDA/12.9.1 => CUDA/12.4.0"
    expect_output "The following module(s) are unknown"
    expect_equal "$(job_state "$job")" FAILED
}

test_says_so_where_it_uses_the_cpu_model() {
    BACKEND=cpu own_sandbox model
    run bash -c '. model/env.sh; echo "[$BACKEND]"'
    expect_output "CPU model, not a GPU"
    expect_output "[cpu]"
}

test_every_slot_gets_the_real_gpu() {
    need_gpu
    need_sandbox
    local look='echo "slots $SLURM_JOB_GPUS"
        nvidia-smi --id="${CUDA_VISIBLE_DEVICES:?}" --query-gpu=name --format=csv'
    sbatch --partition=gpu --nodelist=a40-01 --gres=gpu:3 --job-name=holder --wrap='sleep 600'
    run_job "$look" --partition=gpu --nodelist=a40-01 --gres=gpu:1
    scancel --name=holder
    expect_line '^slots 3$'
    expect_equal "$(job_state "$job")" COMPLETED
}

test_slots_are_spread_over_the_cards_and_none_is_named_twice() {
    cp "$KIT/src/sandbox/inside/task-prolog" .
    echo 'sandbox_cards=4,6' >settings
    run env SLURM_JOB_GPUS=3 ./task-prolog
    expect_line '^export CUDA_VISIBLE_DEVICES=6$'
    run env SLURM_JOB_GPUS=0,1,2,3 ./task-prolog
    expect_line '^export CUDA_VISIBLE_DEVICES=4,6$'
    run ./task-prolog
    expect_no_output CUDA_VISIBLE_DEVICES
}

test_the_job_nanny_stand_in_is_there_only_on_request() {
    need_sandbox
    local look='module purge; module load gridunesp; command -v job-nanny || echo none'
    run_job "$look"
    expect_line '^none$'
    SANDBOX_JOB_NANNY=yes run_job "$look"
    expect_line '/job-nanny$'
}

test_the_job_nanny_stand_in_stages_files() {
    local nanny=$KIT/src/sandbox/inside/job-nanny
    mkdir data && echo 7 >data/input && touch left-behind
    run "$nanny" true
    expect_status 3
    INPUT=data/input OUTPUT=result run "$nanny" sh -c 'ls >result; touch litter; exit 5'
    expect_status 5
    expect_equal "$(xargs <result)" "input result"
    [[ ! -e litter ]]
}

test_never_uses_inherited_slurm_settings() {
    export SLURM_CONF=$PWD/real.conf SLURM_JOB_ID=4242 SBATCH_PARTITION=real SQUEUE_STATES=PD
    own_sandbox inherited
    . inherited/env.sh
    expect_equal "${SLURM_JOB_ID-}${SBATCH_PARTITION-}${SQUEUE_STATES-}" ""
    SLURM_CONF=$PWD/real.conf run scontrol show config
    expect_line '^ClusterName += sandbox$'
}

test_listens_on_loopback_alone_whatever_the_machine_is_called() {
    need_tool ss
    need_sandbox
    local rename=(unshare --uts sh -c 'echo 192.0.2.7 >/proc/sys/kernel/hostname && exec "$@"' sh)
    "${rename[@]}" true || rename=()
    trap 'warpshop sandbox stop renamed' EXIT
    "${rename[@]}" "$WARPSHOP" sandbox start renamed
    run ss --listening --tcp --udp --numeric --processes --no-header
    output=$(grep -F -f <(processes_of "$PWD/renamed" | sed 's/.*/pid=&,/') <<<"$output")
    local daemons=7
    [[ $SANDBOX_ACCOUNTING == no ]] || daemons=8
    expect_equal "$(awk '{ sub(/:[0-9]+$/, "", $5); print $5 }' <<<"$output" | uniq -c | xargs)" "$daemons 127.0.0.1"
}

test_tells_a_socket_beyond_loopback_in_the_kernels_table() {
    need_sandbox
    . "$KIT/src/sandbox/processes.sh"
    local controller=$SANDBOX/state/slurmctld.pid
    expect_equal "$(sockets_beyond_loopback /proc/net/tcp <"$controller")" ""
    sed 's/: 0100007F:/: 00000000:/' /proc/net/tcp >everywhere
    run sockets_beyond_loopback everywhere <"$controller"
    expect_line '^00000000:[0-9A-F]{4}$'
}

test_refuses_to_start_if_it_would_listen_elsewhere() {
    printf '%s\n' 'node one' 'partition only one 10' 'slurm CommunicationParameters=NoAddrCache' >open.layout
    SANDBOX_LAYOUT=open.layout run warpshop sandbox start open
    expect_status 2
    expect_output "open.layout:3: refusing to start"
    [[ ! -e open ]]
}

test_a_start_that_fails_says_why_and_leaves_no_process() {
    need_sandbox
    printf '%s\n' 'node one' 'partition only one 10' 'slurm NoSuchOption=1' >wrong.layout
    SANDBOX_LAYOUT=wrong.layout run warpshop sandbox start wrong
    expect_status 1
    expect_output NoSuchOption
    expect_equal "$(processes_of "$PWD/wrong")" ""
}

test_stop_leaves_no_process_and_spares_other_sandboxes() {
    need_sandbox
    local folder
    folder="$(pwd -P)/it's a folder with a name $(printf 'far %.0s' {1..30})too long for a socket"
    (
        own_sandbox "$folder"
        . "$folder/env.sh"
        sbatch --wrap='setsid sh -c "trap \"\" TERM; sleep 600" & touch started; sleep 600'
        eventually test -e started
        (($(processes_of "$folder" | wc -l) >= 10))
        echo "$WARPSHOP_SANDBOX" >short-name
    )
    expect_equal "$(processes_of "$folder")" ""
    [[ ! -L $(<short-name) ]]
    scontrol ping
}

test_runs_another_layout_as_an_ordinary_user() {
    need_sandbox
    local as_user=()
    if ((UID == 0)); then
        need_tool setpriv
        # These may name root's own folders, which gcc and bash could then not read.
        as_user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups
            env -u CPATH -u LIBRARY_PATH -u BASH_ENV)
    fi
    # Not in the case's folder, which another user cannot reach.
    place=$(mktemp -d /tmp/warpshop-test.XXXXXX)
    trap '"${as_user[@]}" "$place/kit/sandbox" stop "$place/cluster"; rm -rf "$place"' EXIT
    cp -r "$KIT/src/sandbox" "$place/kit"
    printf 'node ada1 l40s:2 h100:1\n  partition teach ada1 30 Default=YES \nmodule tools/x nothing\nsticky tools/x' \
        >"$place/own.layout"
    chmod -R a+rwX "$place"
    cd "$place"
    run "${as_user[@]}" env -u BASH_ENV HOME="$place" SANDBOX_LAYOUT=own.layout bash -ec '
        kit/sandbox start cluster; . cluster/env.sh; sinfo -h -o "%R %l %G"; module purge
        srun --gres=gpu:h100:1 sh -c "echo user \$(id -u) has \$LOADEDMODULES"; kit/sandbox stop cluster'
    expect_status 0
    expect_line '^teach 30:00 gpu:l40s:2,gpu:h100:1$'
    expect_line '^user [1-9][0-9]* has tools/x$'
    trap 'rm -rf "$place"' EXIT
}

test_refuses_bad_input_and_harms_nothing() {
    printf 'node one\npartition broken\n' >bad.layout
    SANDBOX_LAYOUT=bad.layout run warpshop sandbox start new
    expect_status 2
    expect_output "bad.layout:2: cannot read this partition line"
    SANDBOX_ROOT=$PWD run warpshop sandbox start new
    expect_status 77
    expect_output "Slurm is not installed under $PWD"
    run warpshop sandbox begin
    expect_status 2
    mkdir -p mine/bin && touch mine/bin/precious
    run warpshop sandbox stop mine
    expect_status 2
    run warpshop sandbox start mine
    ((status == 2 || status == 77))
    [[ -f mine/bin/precious && ! -e new ]]
}

run_tests

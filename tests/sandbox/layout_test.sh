#!/bin/bash
# What a layout can add: features, hidden partitions, Tcl Modules, and accounting with its limits.
# shellcheck disable=SC2016 # the jobs' variables are for the jobs to expand
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"
. "$KIT/tests/sandbox/helpers.sh"

export SANDBOX_LAYOUT=$SCRATCH/layout
cat >"$SANDBOX_LAYOUT" <<'END'
node       new    a100:2  Features=ampere,ib
node       old    2       Features=volta
partition  gpu    new,old  30  Default=YES QOS=needs-gpu
partition  staff  old      30  Hidden=YES
modules    tcl
module     site/base  nothing
module     gcc/13     nothing
module     conda/24   python  gcc/13
module     wrapper    job-nanny
sticky     site/base
sacctmgr   add qos needs-gpu MinTRES=gres/gpu=1
sacctmgr   add qos small MaxTRESPU=mem=4G,gres/gpu:a100=1
sacctmgr   add qos few MaxSubmitJobsPerUser=1
sacctmgr   add account course
sacctmgr   add account barred GrpTRES=gres/gpu=0
sacctmgr   add user $USER Account=course,barred DefaultAccount=course QOS=normal,small,few DefaultQOS=normal
END

waits_for() { [[ $(squeue --noheader --jobs="$1" --format=%r) == "$2" ]]; }
is_recorded() { [[ $(sacct -nP --jobs="$1.batch" --format=State) == COMPLETED ]]; }

# stand_in_slurm RELEASE: a SANDBOX_ROOT whose programs only give their version.
stand_in_slurm() {
    local name
    mkdir -p tree/usr/{bin,share/lmod/lmod/{init,libexec}}
    touch tree/usr/share/lmod/lmod/{init/bash,libexec/lmod}
    for name in munged slurmctld slurmd slurmstepd sbatch scancel scontrol sinfo squeue srun; do
        printf '#!/bin/sh\necho slurm-wlm %s\n' "$1" >"tree/usr/bin/$name"
    done
    chmod +x tree/usr/bin/*
    export SANDBOX_ROOT=$PWD/tree
}

test_a_constraint_picks_the_node_with_that_feature() {
    need_sandbox
    run srun --gpus=1 --constraint=volta printenv SLURMD_NODENAME
    expect_line '^old$'
    run sbatch --gpus=1 --constraint=hopper --wrap=true
    expect_output "Invalid feature specification"
}

test_sinfo_shows_a_hidden_partition_only_when_asked() {
    need_sandbox
    expect_equal "$(sinfo --noheader --format=%R | xargs)" gpu
    expect_equal "$(sinfo --noheader --format=%R --all | xargs)" "gpu staff"
    expect_equal "$(sinfo --noheader --format=%R --partition=staff)" staff
}

test_a_job_has_tcl_modules_and_a_purge_keeps_the_sticky_one() {
    need_sandbox
    SANDBOX_JOB_NANNY=yes run_job 'module --version; module load conda/24; echo "loaded $LOADEDMODULES"
        command -v job-nanny; module purge; echo "purged $? $LOADEDMODULES"' --gpus=1
    expect_output "Modules Release"
    expect_line '^loaded site/base:wrapper:gcc/13:conda/24$'
    expect_line '/job-nanny$'
    expect_line '^purged 1 site/base$'
}

test_limits_hold_jobs_back() {
    need_sandbox
    local reason options
    while read -r reason options; do
        # shellcheck disable=SC2086 # several options
        eventually waits_for "$(sbatch --parsable $options --wrap='sleep 600')" "$reason"
    done <<'END'
QOSMinGRES           --mem=1G
AssocGrpGRES         --gpus=1 --account=barred
QOSMaxMemoryPerUser  --gpus=1 --qos=small --mem=5G
QOSMaxGRESPerUser    --gres=gpu:a100:2 --qos=small
JobHeldUser          --gpus=1 --qos=few --hold
END
    run sbatch --gpus=1 --qos=few --wrap=true
    expect_output QOSMaxSubmitJobPerUserLimit
    run sbatch --gpus=1 --account=other --wrap=true
    expect_output "Invalid account"
}

test_sacct_has_a_jobs_memory_and_processor_time() {
    need_sandbox
    # It holds 20 MB until Slurm has seen that.
    run_job 'printf -v held "%20000000s" ""
        until sstat -nP --noconvert -j "$SLURM_JOB_ID.batch" -o MaxRSS | grep -qE "^[0-9]{8}"; do sleep 0.3; done' \
        --gres=gpu:a100:1 --time=5
    eventually is_recorded "$job"
    run sacct -nP --noconvert --jobs="$job.batch" --format=Account,MaxRSS,TotalCPU,AllocTRES
    expect_line '^course\|[0-9]{8,9}\|[0:.]*[1-9][0-9:.]*\|.*gres/gpu:a100=1'
}

test_the_database_has_no_port_and_only_we_can_reach_its_socket() {
    need_tool ss
    need_sandbox
    run ss --listening --numeric --processes --no-header
    output=$(grep -F "pid=$(<"$SANDBOX/private/database/pid")," <<<"$output" | awk '{ print $1, $5 }')
    expect_equal "$output" "u_str $WARPSHOP_SANDBOX/private/database/socket"
    expect_equal "$(stat -c %a "$SANDBOX/private")" 700
}

test_a_refused_sacctmgr_line_is_named_and_leaves_no_process() {
    need_sandbox
    (($(processes_of "$SANDBOX" | grep -cxF -f "$SANDBOX/private/database/pid") == 1))
    printf '%s\n' 'node one' 'partition only one 10' 'sacctmgr add qos odd NoSuchLimit=1' >wrong.layout
    # MariaDB would not start if it read this.
    printf '[mysqld]\nno-such-option\n' | tee my.cnf >.my.cnf
    HOME=$PWD MYSQL_HOME=$PWD SANDBOX_LAYOUT=wrong.layout run warpshop sandbox start wrong
    expect_status 2
    expect_output "Slurm refused the layout's line: sacctmgr add qos odd NoSuchLimit=1"
    expect_equal "$(processes_of "$PWD/wrong")" ""
}

test_a_layout_with_accounts_cannot_start_without_slurmdbd() {
    stand_in_slurm 22.05.8
    printf '%s\n' 'node one' 'partition only one 10' 'sacctmgr add account course' >accounts.layout
    SANDBOX_LAYOUT=accounts.layout run warpshop sandbox start new
    expect_status 77
    expect_output "slurmdbd is not installed"
    [[ ! -e new ]]
}

test_only_an_ordinary_user_may_start_a_newer_slurm() {
    stand_in_slurm 24.05.0
    SANDBOX_ACCOUNTING=yes SANDBOX_LAYOUT='' run warpshop sandbox start new
    expect_status 77
    if ((EUID == 0)); then expect_output "as root"; else expect_output "slurmdbd is not installed"; fi
    [[ ! -e new ]]
}

test_a_faulty_line_is_named_however_the_file_was_saved() {
    local line said
    while IFS='|' read -r line said; do
        printf '\xef\xbb\xbfnode\xc2\xa0one 2 \r\n\tpartition only one 10\r%s' "$line" >bad.layout
        SANDBOX_LAYOUT=bad.layout run warpshop sandbox start new
        expect_status 2
        expect_output "$said"
    done <<'END'
node two Features=|bad.layout:3: cannot read this node line
modules spack|bad.layout:3: cannot read this modules line
sticky absent|the sticky module absent has no module line
sacctmgr shutdown|bad.layout:3: cannot read this sacctmgr line
slurm ProctrackType=proctrack/cgroup|bad.layout:3: refusing to start
slurm AccountingStorageHost=localhost|bad.layout:3: refusing to start
END
    iconv -t UTF-16 "$SANDBOX_LAYOUT" >wide.layout
    SANDBOX_LAYOUT=wide.layout run warpshop sandbox start new
    expect_status 2
    expect_output "save it as UTF-8"
    [[ ! -e new ]]
}

run_tests

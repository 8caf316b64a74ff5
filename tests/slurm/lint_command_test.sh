#!/bin/bash
# warpshop lint on files.
# shellcheck source=tests/lib/test.sh
. "$KIT/tests/lib/test.sh"

CASES=$KIT/tests/slurm/data/cases

script() { printf '%s\n' '#!/bin/bash' "$@"; }

test_every_sample_script_gives_its_id_severity_and_status() {
    local file id severity count=0
    cd "$CASES"
    while read -r file id severity; do
        run warpshop lint --site brighton "$file"
        if [[ $id == none ]]; then
            expect_equal "$output" ''
        else
            [[ $(head -n 1 <<<"$output") == "$file:"[1-9]*": $severity: "*" [$id]" ]] ||
                fail "$file is not the $severity $id"
            expect_line '^  fix: .'
        fi
        expect_status "$([[ $severity == error ]] && echo 1 || echo 0)"
        count=$((count + 1))
    done < <(tail -n +2 expected.tsv)
    expect_equal "$count" 41
}

test_our_own_scripts_are_clean() {
    cd "$KIT"
    run warpshop lint --site brighton exercises/*/brighton.sbatch {exercises,solutions}/*/*.job \
        jobs/templates/*.job
    expect_status 0
    expect_equal "$output" ''
    run warpshop lint --site gpu exercises/*/gpu.sbatch
    expect_status 0
    expect_equal "$output" ''
}

test_with_no_site_only_the_rules_that_need_none_apply() {
    script '#SBATCH --partition=accel --gres=gpu:H100:8 --time=7-0' 'module load cuda/11.2' >job
    run warpshop lint job
    expect_status 0
    expect_equal "$output" ''
    run warpshop lint "$CASES/18.sbatch"
    expect_status 1
}

test_a_variable_that_overrides_a_directive_is_named() {
    script '#SBATCH --partition=brighton --time=10' >job
    SBATCH_TIMELIMIT=20 run warpshop lint job
    expect_status 0
    expect_line '^job:2: warning: .*SBATCH_TIMELIMIT.*\[overridden-by-environment\]$'
    SBATCH_PARTITION=ampere run warpshop lint --site brighton job
    expect_status 1
    expect_output 'fix: unset SBATCH_PARTITION'
}

test_fix_mends_the_file_and_keeps_each_original() {
    local file
    for file in 09 10 11 15 18 20 28 30 35; do
        cp "$CASES/$file.sbatch" job
        run warpshop lint --site brighton --fix job
        expect_status 0
        expect_line '^job:[0-9]+: note: mended: '
        cmp "$CASES/$file.sbatch" "${output##* }"
        run warpshop lint --site brighton job
        expect_equal "$output" ''
    done
    cmp "$CASES/09.sbatch" job.kept-1
}

test_fix_reports_what_it_cannot_mend_and_then_writes_nothing() {
    script '#SBATCH --mem=2.5G' | sed 's/$/\r/' >job
    run warpshop lint --fix job
    expect_status 1
    expect_line '^job:2: error: .*\[invalid-memory\]$'
    script '#SBATCH --mem=2.5G' | cmp - job
    run warpshop lint --fix job
    expect_equal "$(echo job*)" 'job job.kept-1'
}

test_fix_keeps_a_link_and_the_permissions() {
    cp "$CASES/10.sbatch" job
    chmod 750 job
    ln -s job link
    warpshop lint --fix link
    [[ -L link ]] || fail "the link was replaced"
    expect_equal "$(stat -c %a job)" 750
    tr -d '\r' <"$CASES/10.sbatch" | cmp - job
}

# stand_in_sbatch VERSION: one with a site's plug-in.
stand_in_sbatch() {
    cat >sbatch <<END
#!/bin/sh
[ "\$1" != --version ] || exec echo slurm $1
printf '  -t, --time=minutes\\n\\nOptions provided by plugins:\\n      --scratch=SIZE  local disk\\n'
END
    chmod +x sbatch
}

test_the_sbatch_here_decides_which_options_there_are() {
    printf '#!/bin/bash\n#SBATCH --scratch 20G --time=5\n#SBATCH --power=level\ntrue\n' >job
    stand_in_sbatch 22.05.8
    PATH=$PWD:$PATH run warpshop lint job
    expect_status 0
    expect_line '^job:3: warning: .*\[dropped-option\]$'
    expect_no_output unknown-option
    stand_in_sbatch 24.11.5
    sed -i s/--scratch/--scrach/ job
    PATH=$PWD:$PATH run warpshop lint job
    expect_line '^job:2: error: .*\[unknown-option\]$'
    expect_line '^job:3: error: .*\[dropped-option\]$'
}

test_the_script_is_never_run() {
    # shellcheck disable=SC2016
    script '#SBATCH --job-name=$(touch ran)' 'touch ran' 'module load $(touch ran) `touch ran`' >job
    run warpshop lint --site brighton --fix job
    expect_output '[variable-in-directive]'
    [[ ! -e ran ]] || fail "it was run"
}

test_a_joiner_or_a_sign_may_be_meant_but_a_zero_width_space_is_not() {
    script $'cp a\xe2\x80\x8cb 2\xc3\x972' >job
    run warpshop lint job
    expect_equal "$output" ''
    script $'cp a\xe2\x80\x8bb c' >job
    run warpshop lint job
    expect_output '[pasted-character]'
}

test_an_empty_file_a_program_and_utf16_are_named() {
    : >empty
    run warpshop lint empty
    expect_line '^empty:1: error: .*it is empty \[missing-shebang\]$'
    script date | iconv -t UTF-16 >wide
    cp wide before
    run warpshop lint --fix wide "$BASH"
    expect_status 1
    expect_equal "$(grep -c '\[not-text\]$' <<<"$output")" 2
    cmp wide before
}

test_what_cannot_be_read_is_refused_and_the_rest_is_linted() {
    truncate -s 100G huge
    mkfifo pipe
    run warpshop lint huge . absent pipe "$CASES/05.sbatch"
    expect_status 2
    expect_line 'huge: .* the limit is 4194304$'
    expect_output 'it is a folder'
    expect_output 'absent: No such file'
    expect_output 'pipe: it is not a regular file'
    expect_output '[unknown-option]'
    run warpshop lint
    expect_status 2
}

test_a_script_at_the_size_limit_is_linted_and_reported_briefly() {
    {
        script && printf '#SBATCH --mem=2.5G --speed=%d\n' {1..2000}
        printf '#%04000d\n' {1..1100}
    } >job
    truncate -s 4M job
    run warpshop lint job
    expect_status 1
    expect_output 'sbatch has no option --speed'
    (($(wc -l <<<"$output") < 200)) || fail "too much was printed"
}

test_control_characters_never_reach_the_terminal() {
    script $'#SBATCH --time=\033[2J\xff --x\033]0;title\a' >$'a\033b'
    run warpshop lint $'a\033b'
    expect_output '[unknown-option]'
    ! LC_ALL=C grep -q '[^ -~]' <<<"$output" || fail "raw bytes were printed"
}

run_tests

#!/bin/bash
# make dist, install, release and uninstall, and the installed kit with its checkout gone.
source "$KIT/tests/lib/test.sh"
source "$KIT/tests/install/source.sh"

unset WARPSHOP_CACHE
export BACKEND=cpu
prefix="$SCRATCH/course kit"
installed=$prefix/bin/warpshop

installs_from_a_tarball() {
    unpack
    touch source/exercises/03-compile/{README.md~,.README.md.swp}
    ln -s me@host.1 'source/exercises/03-compile/.#README.md'
    touch source/exercises/03-compile/{vector-add-1.out,vector_add}
    chmod +x source/exercises/03-compile/vector_add
    (umask 077 && make -C source install PREFIX="$prefix")
    expect_equal "$(find "$prefix" ! -type l ! -perm -o+r)" ""
    mv source "$SCRATCH/moved"
    expect_equal "$(find "$prefix" -name vector_add -o -name vector-add-1.out -o -name '*README.md?*')" ""
    chmod -R a-w "$prefix"
    find "$prefix" -type f -exec cksum {} + >"$SCRATCH/before"
}

test_a_student_passes_with_the_installed_kit_which_is_only_read() {
    "$installed" init work --site local
    cd work/03-compile
    run ../warpshop run 03
    expect_line '^PASSED all [0-9]+ sums'
    run ../warpshop check 09 --cpu --file "$prefix/lib/warpshop/solutions/09-reduction/sum.cu"
    expect_status 0
    expect_equal "$(find "$prefix" -type f -exec cksum {} +)" "$(<"$SCRATCH/before")"
}

test_the_manual_has_every_command_and_option() {
    manual=$(sed 's/\\-/-/g' "$prefix/share/man/man1/warpshop.1")
    for file in "$KIT"/src/cli/*_command.c; do
        grep -E "^\.B $(basename "$file" _command.c)( |$)" <<<"$manual"
    done
    expect_equal "$(grep -E '^\\&--' <<<"$manual" || true)" ""
    grep -x '.B --file F.cu' <<<"$manual"
    grep -x '.B -I DIR' <<<"$manual"
}

# offered WORD...: what Tab offers for the last of them.
offered() {
    COMP_WORDS=("$installed" "$@") COMP_CWORD=$#
    _warpshop "$installed" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

test_completion_offers_commands_options_sites_and_exercises() {
    source "$prefix/share/bash-completion/completions/warpshop"
    expect_equal "$(offered hi)" hint
    expect_equal "$(offered check --cp)" --cpu
    expect_equal "$(offered port --site bri)" brighton
    expect_equal "$(offered run 03)" 03-compile
    expect_equal "$(offered course ch)" check
    expect_equal "$(offered check --file 03)" ""
}

test_solutions_can_be_held_back_and_released_one_at_a_time() {
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SOLUTIONS=no
    expect_equal "$(find kit/lib/warpshop/solutions -type f ! -name key.txt ! -name 'spec[._]*')" ""
    kit/bin/warpshop init work --site local
    make -C work/11-debugging BACKEND=cpu fade
    work/warpshop hint 07
    run work/warpshop check 09 --cpu --file "$KIT/solutions/09-reduction/2_tree.cu"
    expect_status 0
    run work/warpshop solution 07
    expect_status 77

    make -C "$SCRATCH/moved" release PREFIX="$PWD/kit" EX=7
    work/warpshop solution 07
    run work/warpshop solution 08
    expect_status 77
    run make -C "$SCRATCH/moved" release PREFIX="$PWD/kit" EX=99
    expect_output "there is no exercise '99'"
}

test_a_site_file_is_installed_and_uninstalling_spares_what_was_added() {
    sed 's/^reservation =.*/reservation = day1/' "$KIT/jobs/sites/brighton.site" >brighton.site
    make -C "$SCRATCH/moved" install DESTDIR="$PWD/stage" PREFIX=/opt/course SITE="$PWD/brighton.site"
    grep -F '"/opt/course"' stage/opt/course/share/modulefiles/warpshop/*.lua
    stage/opt/course/bin/warpshop init work
    grep -x '#SBATCH --reservation=day1' work/03-compile/brighton.sbatch
    expect_equal "$(grep -c reservation work/04-own-code/prepare.job || true)" 0
    touch stage/opt/course/lib/warpshop/jobs/sites/added.site
    make -C "$SCRATCH/moved" uninstall DESTDIR="$PWD/stage" PREFIX=/opt/course
    expect_equal "$(find stage ! -type d)" stage/opt/course/lib/warpshop/jobs/sites/added.site
}

run_case "installs from a tarball, readable by all" installs_from_a_tarball
test_installing_again_keeps_the_site_and_survives_a_full_disk() {
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SITE=gpu
    sed -i 's/^reservation =.*/reservation = day2/' kit/lib/warpshop/jobs/installed.site
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    grep -x 'reservation = day2' kit/lib/warpshop/jobs/installed.site
    before=$(find kit -type f -exec cksum {} + | sort)
    run bash -c 'ulimit -f 100 && exec "$@"' - make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    expect_status 2
    expect_equal "$(find kit -type f -exec cksum {} + | sort)" "$before"
}

test_a_site_that_init_would_refuse_is_not_installed() {
    sed '/^name/d' "$KIT/jobs/sites/gpu.site" >"our cluster.site"
    run make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SITE="$PWD/our cluster.site"
    expect_output "add a line such as 'name = ours'"
    expect_equal "$(find . -name installed-files)" ""
}

# The exercises whose solutions the kit in ./kit shows.
shown() { find kit/lib/warpshop/solutions -name README.md | sort | cut -d / -f 5 | cut -c 1-2 | xargs; }

test_installing_again_keeps_solutions_held_back_and_those_released() {
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SOLUTIONS=no
    make -C "$SCRATCH/moved" release PREFIX="$PWD/kit" EX="1 3"
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    expect_equal "$(shown)" '01 03'
    # As version 0.1.0 left an install, with no note of its setting.
    rm kit/lib/warpshop/installed-solutions
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    expect_equal "$(shown)" '01 03'
    run make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SOLUTIONS=no
    expect_output 'EX="01-first-job 03-compile"'
    expect_equal "$(shown)" ''
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit" SOLUTIONS=yes
    make -C "$SCRATCH/moved" install PREFIX="$PWD/kit"
    [[ $(shown) == '01 02 03 '* ]]
}

test_work_done_in_the_kit_is_not_handed_out_unasked() {
    cp -a "$SCRATCH/moved" source
    local sum=source/exercises/09-reduction/sum.cu
    echo '// A clearer TODO.' >>"$sum"
    echo 'A note.' | tee -a source/exercises/09-reduction/README.md >source/exercises/09-reduction/input.dat
    make -C source unworked

    cp -a source/exercises before
    while IFS='|' read -r file work; do
        (cd source/exercises && eval "$work")
        for target in install dist; do
            run make -C source "$target" PREFIX="$PWD/kit"
            expect_status 2
            expect_output "  exercises/$file"
        done
        [[ ! -e kit ]]
        rm -r source/exercises && cp -a before source/exercises
    done <<'END'
09-reduction/sum.cu|sed -i 's/^void sum.*/& cudaMemset(result, 0, 4);/' 09-reduction/sum.cu
09-reduction/mine.cuh|echo 'int mine;' >09-reduction/mine.cuh
09-reduction/sum.cu.bak|cp ../solutions/09-reduction/2_tree.cu 09-reduction/sum.cu.bak
09-reduction/my_answers.txt|echo 'speed = 1' >09-reduction/my_answers.txt
09-reduction/spare|cp ../solutions/09-reduction/2_tree.cu 09-reduction/spare
04-own-code/array.job|sed -i '2i #SBATCH --array=1-4%2' 04-own-code/array.job
03-compile/answers.txt|cp ../solutions/03-compile/answers.txt 03-compile
END

    cp source/solutions/09-reduction/2_tree.cu "$sum"
    run source/warpshop init work --site local
    expect_status 2
    expect_output "'make starters'"
    make -C source starters
    make -C source install PREFIX="$PWD/kit"
    cmp "$sum" kit/lib/warpshop/exercises/09-reduction/sum.cu
}

run_tests

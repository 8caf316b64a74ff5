#!/bin/bash
# `warpshop show` draws access patterns that are known, in the terminal.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

PATTERNS=$KIT/tests/show/data/patterns.cu

# Every picture is held to 80 columns of plain ASCII.
show() {
    run warpshop show "$@"
    [[ $status == 2 ]] || ! grep -nE '^.{81}|[^ -~]' <<<"$output" || fail "that is too wide, or not ASCII"
}

# expect_rows <<<ROWS: the picture has just these lines, one after another.
expect_rows() { expect_output $'\n'"$(cat)"; }

sample() { echo "$KIT"/solutions/"${1%%/*}"-*/"${1#*/}.cu"; }

test_a_grid_shows_the_block_and_thread_of_each_element_and_those_left_out() {
    show "$PATTERNS" -- grid
    expect_status 0
    expect_rows <<'END'
  0 AAAABBBB  (0,0) (1,0) .. (3,0)
  1 AAAABBBB  (0,1) (1,1) .. (3,1)
  2 CCCCDDDD  (0,0) (1,0) .. (3,0)
  3 CCCCDDDD  (0,1) (1,1) .. (3,1)
  4 ........
  A block (0, 0)   B block (1, 0)   C block (0, 1)   D block (1, 1)
  . no thread wrote it (8 elements)
END
}

test_a_race_shows_both_accesses_and_every_element_that_two_wrote() {
    show --file "$PATTERNS" -- overlap
    expect_status 1
    expect_line '^  1: thread 6 of block 0 writes it, at patterns.cu:21$'
    expect_line '^  2: thread 0 of block 1 writes it, at patterns.cu:21$'
    expect_line '^  0 AAAAAA##BBBBBB\.\.  '
}

test_every_stray_thread_is_drawn_past_the_end() {
    show "$PATTERNS" -- unguarded
    expect_status 1
    expect_line '^  0 AAAAA!!! '
}

test_a_shifted_load_takes_a_fifth_sector() {
    show "$PATTERNS" --line 8 -- strides
    expect_rows <<'END'
  It takes 5 sectors, where 4 would do.
             in[0]  [.0123456] [789abcde] [fghijklm] [nopqrstu]
            in[32]  [v.......]
END
}

test_a_column_of_a_tile_queues_at_one_bank() {
    show "$PATTERNS" --line patterns.cu:10 -- strides
    expect_line 'It takes 32 turns, where 1 would do'
    expect_line '^  turn  2 1( \.){31}$'
    expect_line '^  turn 32 v( \.){31}$'
}

test_a_column_of_a_padded_tile_has_a_bank_for_each_lane() {
    show "$PATTERNS" --line 11 --warp 0 -- strides
    expect_line '^  turn  1 0 1 2 3 4 5 6 7 8 9 a b c d e f g h i j k l m n o p q r s t u v$'
    expect_no_output 'turn  2'
    expect_line '^ 31 v\.{32}$'
}

test_a_tree_halves_from_barrier_to_barrier() {
    show "$PATTERNS" -- tree
    expect_rows <<'END'
   step 0 WWWWWWWW
   step 1 BBBBRRRR
   step 2 BBRR....
   step 3 BR......
END
}

test_an_event_puts_one_streams_kernel_after_anothers() {
    show "$PATTERNS" -- streams
    expect_status 0
    expect_output 'This shows order, and not time'
    expect_rows <<'END'
  default    [SET][SET]
  stream 1             [KER]
  stream 2             [KER]
  stream 3                  [KER]
END
}

test_two_streams_that_race_are_marked() {
    show "$PATTERNS" -- race
    expect_status 1
    expect_rows <<'END'
  stream 1             #KER#
  stream 2             [KER]
  stream 3             #KER#
END
}

test_a_block_far_into_a_large_launch_is_drawn_whole_in_a_window() {
    show "$PATTERNS" --block 4000 -- large
    expect_line '^1024000 R{64}$'
    expect_line '^1024192 W{64}$'
    expect_line '^This is a window: elements [0-9]+ to [0-9]+ of 1048576'
}

test_a_wrong_value_leads_to_what_its_thread_read() {
    show 10 --file "$(sample 10/wrong/b_by_columns)"
    expect_status 1
    expect_line '^  x its value is wrong \(1920 elements\)$'
    expect_rows <<'END'
What thread (0, 0) of block (0, 0) uses of 'b'
    0       8       16      24      32      40
  0 RRRRRRRRRRRRRRRRRRRRRRRR........................
END
}

test_a_total_that_was_never_zeroed_is_told_from_other_wrong_values() {
    show 9 --file "$(sample 09/wrong/never_zeroed)"
    expect_line '^  \? it is wrong: an atomic updated it before anything had set it'
}

test_the_command_that_a_failed_check_offers_draws_that_failure() {
    local words
    cp "$(sample 07/wrong/fixed_grid)" mine.cu
    run warpshop check 7 --cpu --file mine.cu
    read -ra words <<<"$(sed -n 's/^  to see it as a picture: warpshop show//p' <<<"$output")"
    expect_equal "${words[*]}" '07 --file mine.cu --size 270001'
    show "${words[@]}"
    expect_status 1
    expect_line '^262112 Y{32}  224 225 \.\. 255$'
    expect_line '^262144 \.{32}$'
    expect_output 'Y block 1023'
}

test_in_its_folder_an_exercise_is_drawn_and_no_progress_is_recorded() {
    warpshop init copy --site local >/dev/null
    cp copy/.warpshop/progress before
    cd copy/07-*
    sed 's/$/\r/' "$(sample 07/1_one_element)" >saxpy.cu
    show --size 40
    expect_status 0
    expect_line '^saxpy.cu on the CPU model, at n = 40$'
    expect_line '^ 32 A{8} +32 33 \.\. 39$'
    expect_no_output PASSED
    cmp ../../before ../.warpshop/progress
}

test_a_choice_that_cannot_be_drawn_says_what_can() {
    show 8 --size 99999x99999
    expect_status 2
    expect_output 'such as rows = 40, cols = 48'
    show "$PATTERNS" --line 2 -- tree
    expect_status 2
    expect_output 'The lines that did: 30, 34, 37'
    cp "$PATTERNS" mine.cu
    show mine.cu --html mine.cu -- tree
    expect_status 2
    cmp mine.cu "$PATTERNS"
}

test_registered_memory_is_drawn() {
    run warpshop show "$KIT/tests/cpu/data/faults/race_in_registered_memory.cu"
    expect_status 1
    expect_output 'two or more threads wrote it (1 element)'
}

CASE_RUNNER=start_case run_tests

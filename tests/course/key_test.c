#include <math.h>

#include "../lib/test.h"
#include "answers/formula.h"
#include "mark/output.h"

static Problem read_key(const char *sections, Key *key) {
    return key_read(test_file("key.txt", text_format("title = T\nminutes = 5\n%s", sections)), key);
}

TEST(a_key_that_could_not_be_marked_is_refused_with_its_line) {
    static const char *const faults[][2] = {
        {"", "nothing to mark"},
        {"[task a]", ":3: a section is a run"},
        {"[run a]\n[run a]", ":4: each run needs a name of its own"},
        {"[run a]\nshow = x", ":4: unknown name 'show'"},
        {"[run a]\nis = (", ":4: '(' is not a regular expression"},
        {"[run a]\nfails = true", "yes, no or either"},
        {"[run a]\nneeds = gpus", "needs must be"},
        {"[run a]\nafter = b", "no earlier run is named 'b'"},
        {"[script job]\ncommand = pwd", "PATTERN :: nudge"},
        {"[question a]\nanswer = 1", "kind is missing"},
        {"[question a]\nkind = text", "either 'answer' or 'run'"},
        {"[question a]\nkind = number\nanswer = one", "expected a number"},
        {"[question a]\nkind = number\nanswer = 1\ntolerance = some", "tolerance must be"},
        {"[question a]\nkind = choice\nanswer = c\nwrong a = No.", "each letter"},
        {"[question a]\nkind = name\nrun = b\nfind = (x)", "no run is named 'b'"},
        {"[run b]\n[question a]\nkind = name\nrun = b\nfind = x", "needs a ( ) group"},
        {"[run b]\n[question a]\nkind = ratio\nrun = b\nfind = (x)\nvalue = {price}", "no {price}"},
        {"[run a]\n[hint]", "no text"},
    };
    Key key;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        EXPECT_CONTAINS(read_key(faults[i][0], &key), faults[i][1]);
}

TEST(formulas_follow_the_usual_order) {
    static const struct {
        const char *formula;
        double value;
    } cases[] = {{"1 + 2 * 3", 7},   {"8 / $1 / 2", 1},
                 {"9 - 4 - 3", 2},   {"-2^2", -4},
                 {"2 ^ 3 ^ 2", 512}, {"sqrt($1 * $2) * (1 + 1)", 12},
                 {"1e3 / 10", 100},  {"max($1, min(7, $2, 8))", 7}};
    double value;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_FINE(formula_evaluate(cases[i].formula, text_split("4 9", " "), &value));
        EXPECT(fabs(value - cases[i].value) < 1e-12);
    }
    for (const char *const *bad = WORDS("", "1 +", "(1", "1 2", "$3", "$0", "."); *bad; bad++)
        EXPECT(formula_evaluate(*bad, text_split("4 9", " "), &value));
}

#define END(status) "== end of job, exit status " #status " ==\n"

TEST(outputs_are_judged_by_what_the_run_asks_for) {
    static const struct {
        const char *run, *output;
        RunState state;
    } cases[] = {
        {"", "PASSED\n" END(0), RUN_DONE},
        {"shows = ^PASSED$", "\xef\xbb\xbfPASSED\r\n" END(0), RUN_DONE},
        {"", "PASSED\n", RUN_UNFINISHED},
        {"", END(0), RUN_WRONG},
        {"", "not PASSED\n" END(0), RUN_WRONG},
        {"", "PASSED\n" END(1), RUN_WRONG},
        {"", "FAILED one\nPASSED two\n" END(0), RUN_WRONG},
        {"", "PASSED\nerror: *** JOB 7 ON a CANCELLED AT noon ***\n" END(0), RUN_WRONG},
        {"", "SKIPPED no cuFFT\n" END(0), RUN_SKIPPED},
        {"needs = gpu", "GPU: CPU model (sm_86)\nPASSED\n" END(0), RUN_SKIPPED},
        {"needs = gpu", "GPU: NVIDIA A40\nGPU: CPU model\nPASSED\n" END(0), RUN_DONE},
        {"fails = yes", "FAILED\n" END(1), RUN_DONE},
        {"fails = yes", "PASSED\n" END(0), RUN_WRONG},
        {"fails = yes", "nvcc: not found\n" END(127), RUN_WRONG},
        {"fails = either", END(1), RUN_DONE},
        {"fails = either", END(0), RUN_DONE},
        {"sources = a.cu", "source: 930766865 9 a.cu\nPASSED\n" END(0), RUN_DONE},
        {"sources = a.cu", "source: 930766866 9 a.cu\nPASSED\n" END(0), RUN_STALE},
        {"sources = a.cu", "source: 930766865 9 a.cuh\nPASSED\n" END(0), RUN_STALE},
        {"sources = a.cu", "PASSED\n" END(0), RUN_STALE},
    };
    test_file("a.cu", "123456789");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Key key;
        Output output;
        EXPECT_FINE(read_key(text_format("[run a]\n%s", cases[i].run), &key));
        EXPECT_FINE(output_read(test_file("a-7_2.out", cases[i].output), &output));
        EXPECT_TEXT(output.job, "7_2");
        RunState state = output_judge(&output, key_run(&key, NULL), ".").state;
        if (state != cases[i].state)
            FAIL("state %d for [%s] and: %s", state, cases[i].run, cases[i].output);
    }
}

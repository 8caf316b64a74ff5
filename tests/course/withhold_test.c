#include <string.h>

#include "../lib/test.h"
#include "answers/question.h"
#include "base/files.h"
#include "course/withhold.h"

static Key parsed(const char *text) {
    Key key;
    EXPECT_FINE(key_parse("key.txt", text, strlen(text), &key));
    return key;
}

TEST(only_what_check_and_run_need_stays) {
    Key key = parsed("# It is b.\ntitle = T\nminutes = 5\nmodel_run = add 4\n"
                     "[kernel add]\npoints = 6\nspeed_points = 2 at 50%\n"
                     "[run main]\nshows = ^PASSED\nnudge = N\n"
                     "[question why]\nkind = choice\nanswer = b\nwrong c = C\nwrong a = A\n"
                     "[question bytes]\nkind = number\nunit = bytes\nanswer = 12\ntolerance = 1\n"
                     "wrong 8 = W\nnudge = N\npoints = 2\n"
                     "[question rate]\nkind = number\nrun = main\nfind = (.+) s\nvalue = 1 / $1\n"
                     "tolerance = 2%\nwrong 0 = W\n"
                     "[question guess]\nkind = prediction\nanswer = CPU\nanswer = GPU\n"
                     "[script job]\nabout = yours\ngpus = 1\nmost_minutes = 5\n"
                     "command = pwd :: N\ndirective = array %2 :: N\n"
                     "[hint]\ntext = H\n");
    EXPECT(!key.is_withheld);
    EXPECT_TEXT(withheld_text(&key),
                "title = T\nminutes = 5\nmodel_run = add 4\nwithheld = yes\n"
                "\n[kernel add]\npoints = 6\nspeed_points = 2 at 50%\n"
                "\n[run main]\nshows = ^PASSED\n"
                "\n[question why]\nkind = choice\nchoices = a b c\n"
                "\n[question bytes]\nkind = number\nunit = bytes\npoints = 2\n"
                "\n[question rate]\nkind = number\nrun = main\nfind = (.+) s\nvalue = 1 / $1\n"
                "tolerance = 2%\n"
                "\n[question guess]\nkind = prediction\nanswer = CPU\nanswer = GPU\n"
                "\n[script job]\nabout = yours\n");
}

static const char *unreadable(const Section *question, const char *typed) {
    return answer_unreadable(question_kind(question), typed, question_fixed(question, "", NULL));
}

TEST(each_of_the_kits_keys_reads_back_and_takes_its_own_answers) {
    Strings paths = folder_glob(kit_root(), "solutions/*/key.txt");
    EXPECT(paths.count);
    LIST_EACH (path, paths) {
        Key whole;
        EXPECT_FINE(key_read(*path, &whole));
        Key key = parsed(withheld_text(&whole));
        EXPECT(key.is_withheld && !key.hints.count && key.steps.count == whole.steps.count);
        EXPECT_TEXT(withheld_text(&key), withheld_text(&whole));
        for (size_t i = 0; i < key.steps.count; i++) {
            Strings answers = section_values(whole.steps.items[i].section, "answer");
            LIST_EACH (answer, answers)
                if (!strchr(*answer, '{'))
                    EXPECT_FINE(unreadable(key.steps.items[i].section, *answer));
        }
    }
}

TEST(an_answer_of_the_wrong_form_is_told_with_no_right_one_to_go_by) {
    static const char *const cases[][3] = {
        {"choice\nchoices = a b", "b) it does not wait", NULL},
        {"choice\nchoices = a b", "a or b", "no alternatives"},
        {"choice\nchoices = a b", "a (b)", "one answer"},
        {"choice\nchoices = a b", "c", "the choices are a, b"},
        {"number", "0", NULL},
        {"number", "12 or 13", "no alternatives"},
        {"number\nunit = GB/s", "4 ms", "give it in GB/s"},
        {"memory", "96 GB (97887 MiB)", NULL},
        {"capability", "9.0 (sm_90)", NULL},
        {"version", "the latest", "one version"},
        {"name", "H100 or H200", "no alternatives"},
        {"text", "invalid argument (cudaErrorInvalidValue)", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Key key = parsed(text_format(
            "title = T\nminutes = 5\nwithheld = yes\n[question q]\nkind = %s", cases[i][0]));
        const char *cause = unreadable(key.steps.items->section, cases[i][1]);
        if (cases[i][2])
            EXPECT_CONTAINS(cause, cases[i][2]);
        else
            EXPECT_FINE(cause);
    }
}

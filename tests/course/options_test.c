/* The kit's multiple-choice questions: a student must need the lesson to answer them, and an answer
 * that was right in a release must stay right. */
#include "../lib/test.h"
#include "answers/sheet_text.h"
#include "base/files.h"
#include "base/pattern.h"
#include "course/exercise.h"

/* With three options, chance is a third. */
enum { MOST_PERCENT = 40 };

typedef struct {
    const char *name; /* "01-first-job gpu_line" */
    const char *letter, *right;
    Strings wrong;
} Choice;

typedef LIST(Choice) Choices;

static Choice choice_in(SheetQuestions sheet, const char *exercise, const Step *step) {
    Choice choice = {.name = text_format("%s %s", exercise, step->name),
                     .letter = section_value(step->section, "answer")};
    Strings option;
    LIST_EACH (question, sheet)
        LIST_EACH (line, question->wording) {
            if (!text_equal(question->name, step->name) ||
                !pattern_find(SHEET_CHOICE, *line, &option))
                continue;
            if (text_equal(option.items[1], choice.letter))
                choice.right = option.items[2];
            else
                LIST_ADD(&choice.wrong, option.items[2]);
        }
    if (!choice.right || choice.wrong.count < 2)
        FAIL("the sheet lacks the right option of %s, or two wrong ones", choice.name);
    return choice;
}

/* Every question that a key calls a choice. */
static Choices kit_choices(void) {
    Course course;
    EXPECT_FINE(course_read(kit_root(), &course));
    Choices choices = {0};
    size_t first_options = 0;
    LIST_EACH (name, course.exercises) {
        Exercise exercise;
        Contents sheet;
        EXPECT_FINE(exercise_open((Workspace){0}, &course, *name, &exercise));
        EXPECT_FINE(file_read_text(path_join(exercise.starters, "answers.txt"), MIB, &sheet));
        LIST_EACH (step, exercise.key.steps)
            if (text_equal(section_value(step->section, "kind"), "choice"))
                LIST_ADD(&choices, choice_in(sheet_questions(sheet.text), *name, step));
        for (const char *rest = sheet.text; (rest = pattern_after("^#.* a\\) ", rest));)
            first_options++;
    }
    EXPECT(choices.count > 0 && choices.count == first_options);
    return choices;
}

static bool is_longest(const Choice *choice) {
    bool longest = true;
    LIST_EACH (wrong, choice->wrong)
        longest = longest && text_width(choice->right) >= text_width(*wrong);
    return longest;
}

static bool is_shortest(const Choice *choice) {
    bool shortest = true;
    LIST_EACH (wrong, choice->wrong)
        shortest = shortest && text_width(choice->right) <= text_width(*wrong);
    return shortest;
}

static bool is_between(const Choice *choice) {
    return !is_longest(choice) && !is_shortest(choice);
}

static void expect_seldom(bool (*holds)(const Choice *), const char *what) {
    Choices choices = kit_choices();
    Strings names = {0};
    LIST_EACH (choice, choices)
        if (holds(choice))
            LIST_ADD(&names, choice->name);
    if (100 * names.count > MOST_PERCENT * choices.count)
        FAIL("the right option is %s in %zu of %zu questions:\n    %s", what, names.count,
             choices.count, text_join(names, "\n    "));
}

TEST(picking_the_longest_option_does_not_pay) {
    expect_seldom(is_longest, "the longest");
}

TEST(picking_the_shortest_option_does_not_pay) {
    expect_seldom(is_shortest, "the shortest");
}

TEST(picking_an_option_of_middle_length_does_not_pay) {
    expect_seldom(is_between, "of middle length");
}

TEST(each_right_answer_has_the_letter_that_it_was_released_with) {
    Document released;
    EXPECT_FINE(keyvalue_read(path_join(kit_root(), "tests/course/data/letters-0.1.0"), &released));
    EXPECT(released.top.entries.count == 78);
    Choices choices = kit_choices();
    LIST_EACH (entry, released.top.entries) {
        const char *letter = "withdrawn";
        LIST_EACH (choice, choices)
            letter = text_equal(choice->name, entry->key) ? choice->letter : letter;
        if (!text_equal(letter, entry->value))
            FAIL("%s was %s, and is now %s", entry->key, entry->value, letter);
    }
}

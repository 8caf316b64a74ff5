#include "grade/reports.h"

#include <string.h>

#include "base/pattern.h"

const char *report_status(const Score *score) {
    return score->attempt->state == ATTEMPT_MISSING      ? "missing"
           : score->attempt->state == ATTEMPT_UNREADABLE ? "unreadable"
           : score->is_whole                             ? "graded"
                                                         : "not graded";
}

const char *report_note(const Score *score) {
    Strings notes = {0};
    strings_add_all(&notes, score->attempt->notes.items);
    LIST_EACH (part, score->parts) {
        const char *why = part->state == PART_UNJUDGED && part->says
                              ? text_slice(part->says, strcspn(part->says, "\n"))
                              : NULL;
        if (why && !strings_contain(notes, why))
            LIST_ADD(&notes, why);
    }
    if (score->out_of == 0)
        LIST_ADD(&notes, "this exercise has no step that can be graded");
    if (score->same_as)
        LIST_ADD(&notes, text_format("the kernel's file is the same as %s", score->same_as));
    return text_join(notes, "; ");
}

static const char *cell(const char *text) {
    bool is_plain = text_equal(pattern_group("^([A-Za-z0-9][A-Za-z0-9 ._-]*)?$", text), text);
    return is_plain ? text : text_csv_cell(text);
}

static const char *number(double value) {
    return text_format("%.10g", value);
}

/* An empty cell is what a gradebook takes for no mark. */
static const char *points_cell(double points, bool is_whole) {
    return is_whole ? number(points) : "";
}

const char *report_csv(Scores all) {
    TextBuffer sheet;
    text_open(&sheet);
    fputs("student,exercise,points,out_of,status,ran_on,share_of_baseline,left_out,note\n",
          sheet.stream);
    LIST_EACH (score, all) {
        PoolMark mark = pool_mark();
        Strings left_out = {0};
        LIST_EACH (part, score->parts)
            if (part->state == PART_LEFT_OUT)
                LIST_ADD(&left_out, part->name);
        fprintf(sheet.stream, "%s,%s,%s,%s,%s,%s,%s,%s,%s\n",
                cell(score->attempt->submitted->student), cell(score->attempt->exercise->name),
                points_cell(score->points, score->is_whole), number(score->out_of),
                report_status(score), score->ran_on, cell(score->share),
                cell(text_join(left_out, "; ")), cell(report_note(score)));
        pool_release(mark);
    }
    return text_close(&sheet);
}

static Score total_of(Scores own) {
    Score total = {.is_whole = true};
    LIST_EACH (score, own) {
        total.points += score->points;
        total.out_of += score->out_of;
        total.is_whole = total.is_whole && score->is_whole;
    }
    return total;
}

const char *report_gradebook(Scores all, size_t exercises) {
    TextBuffer sheet;
    text_open(&sheet);
    fputs("student", sheet.stream);
    for (size_t i = 0; i < exercises; i++)
        fprintf(sheet.stream, ",%s", cell(all.items[i].attempt->exercise->name));
    fputs(",total\n", sheet.stream);
    for (size_t i = 0; i < all.count; i += exercises) {
        Scores own = {all.items + i, exercises};
        fputs(cell(own.items->attempt->submitted->student), sheet.stream);
        LIST_EACH (score, own)
            fprintf(sheet.stream, ",%s", points_cell(score->points, score->is_whole));
        fprintf(sheet.stream, ",%s\n", points_cell(total_of(own).points, total_of(own).is_whole));
    }
    return text_close(&sheet);
}

static const char *heading(const Score *score) {
    const char *name = score->attempt->exercise->name, *points = number(score->points);
    Strings lines = {0};
    LIST_ADD(&lines, score->is_whole
                         ? text_format("%s: %s of %s", name, points, number(score->out_of))
                     : score->attempt->state == ATTEMPT_FOUND
                         ? text_format("%s: not graded in full; %s so far", name, points)
                         : text_format("%s: %s, and not graded", name, report_status(score)));
    strings_add_all(&lines, score->attempt->notes.items);
    return text_join(lines, "\n  ");
}

const char *report_feedback(Scores own) {
    TextBuffer page;
    text_open(&page);
    fprintf(page.stream, "Feedback for %s\n", own.items->attempt->submitted->student);
    LIST_EACH (score, own) {
        fprintf(page.stream, "\n%s\n\n", heading(score));
        LIST_EACH (part, score->parts) {
            if (score->attempt->state != ATTEMPT_FOUND)
                break;
            const char *earned = part->state == PART_JUDGED
                                     ? text_format("%g of %g", part->points, part->out_of)
                                 : part->state == PART_LEFT_OUT ? "not graded, and not in the total"
                                                                : "not graded";
            fprintf(page.stream, "  %s: %s\n      %s\n", part->name, earned,
                    text_replace(part->says, "\n", "\n      "));
        }
    }
    return text_printable(text_close(&page));
}

static const char *json_text(const char *text) {
    text = text_replace(text_replace(text_printable(text), "\\", "\\\\"), "\"", "\\\"");
    return text_format("\"%s\"", text_replace(text_replace(text, "\n", "\\n"), "\t", "\\t"));
}

static const char *json_test(const Score *score, const Part *part) {
    bool is_judged = part->state == PART_JUDGED;
    const char *says = part->says ? part->says : report_status(score);
    return text_format(
        "    {\"name\": %s, %s\"output_format\": \"text\", \"output\": %s}",
        json_text(text_format("%s: %s%s", score->attempt->exercise->name, part->name,
                              is_judged ? "" : " (not graded)")),
        is_judged ? text_format("\"score\": %g, \"max_score\": %g, ", part->points, part->out_of)
                  : "",
        json_text(says));
}

/* With no score at the top or in a test, Gradescope reports an error, and gives no zero. */
const char *report_json(Scores own) {
    Strings headings = {0}, tests = {0};
    LIST_EACH (score, own) {
        LIST_ADD(&headings, heading(score));
        LIST_EACH (part, score->parts)
            if (part->state != PART_LEFT_OUT)
                LIST_ADD(&tests, json_test(score, part));
            else
                LIST_ADD(&headings, text_format("  %s: not graded: %s", part->name, part->says));
    }
    Score total = total_of(own);
    return text_format(
        "{\n%s  \"output_format\": \"text\",\n  \"output\": %s,\n  \"tests\": [\n%s\n  ]\n}\n",
        total.is_whole ? text_format("  \"score\": %s,\n", number(total.points)) : "",
        json_text(text_join(headings, "\n")), text_join(tests, ",\n"));
}

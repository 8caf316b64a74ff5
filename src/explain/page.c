#include "explain/catalogue.h"
#include "explain/wording.h"

static const char INTRODUCTION[] =
    "# Troubleshooting\n\n"
    "`warpshop explain FILE` or `warpshop explain JOBID` finds these for you, in many more spellings, and\n"
    "puts your cluster's names in the fixes. `make troubleshooting` writes this page from\n"
    "[the catalogue](explain.md#the-catalogue).\n";

static const char TABLE_HEAD[] =
    "| id | you see | cause | fix | exercise |\n|---|---|---|---|---|\n";

/* The catalogue is plain text, so whatever Markdown would act on is escaped. */
static const char *cell(const char *sentence) {
    static const char *const marks[] = {"\\", "|", "*", "_", "<", "$", "~", "`"};
    const char *text = wording_fill(sentence, &(Filling){0});
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        text = text_replace(text, marks[i], text_format("\\%s", marks[i]));
    return text;
}

static void print_row(FILE *page, const Cause *cause) {
    fprintf(page, "| `%s` | `%s` | %s", cause->id, text_replace(cause->example, "|", "\\|"),
            cell(cause->cause));
    if (cause->outlook)
        fprintf(page, "; **%s**", cause->outlook->sentence);
    fprintf(page, " | %s | ", cell(cause->fix));
    if (cause->exercise)
        fprintf(page, "[%.2s](../exercises/%s/README.md) ", cause->exercise, cause->exercise);
    fputs("|\n", page);
}

char *catalogue_page(const Catalogue *catalogue) {
    TextBuffer page;
    text_open(&page);
    fputs(INTRODUCTION, page.stream);
    const char *family = NULL;
    LIST_EACH (cause, catalogue->causes) {
        if (!text_equal(family, cause->family))
            fprintf(page.stream, "\n## %s\n\n%s", cause->family, TABLE_HEAD);
        family = cause->family;
        print_row(page.stream, cause);
    }
    return text_close(&page);
}

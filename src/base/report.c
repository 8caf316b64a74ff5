#include "base/report.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *word, *colour;
} Label;

static const Label verdicts[] = {
    [VERDICT_PASSED] = {"PASSED", "1;32"},
    [VERDICT_FAILED] = {"FAILED", "1;31"},
    [VERDICT_SKIPPED] = {"SKIPPED", "1;33"},
};

static const Label severities[] = {
    [SEVERITY_ERROR] = {"error", "1;31"},
    [SEVERITY_WARNING] = {"warning", "1;35"},
    [SEVERITY_NOTE] = {"note", "1;36"},
};

Status verdict_status(Verdict verdict) {
    return verdict == VERDICT_PASSED   ? STATUS_FINE
           : verdict == VERDICT_FAILED ? STATUS_WRONG
                                       : STATUS_CANNOT;
}

const char *verdict_word(Verdict verdict) {
    return verdicts[verdict].word;
}

void print_styled(const char *style, const char *text) {
    const char *no_colour = getenv("NO_COLOR");
    if (isatty(STDOUT_FILENO) && !(no_colour && *no_colour))
        printf("\033[%sm%s\033[0m", style, text);
    else
        fputs(text, stdout);
}

static void print_label(Label label) {
    print_styled(label.colour, label.word);
}

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    PoolMark mark = pool_mark();
    fprintf(stream, "%s%s\n", prefix, text_printable(text_vformat(format, arguments)));
    pool_release(mark);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, "", format, arguments);
    va_end(arguments);
}

void say_verdict(Verdict verdict, const char *format, ...) {
    print_label(verdicts[verdict]);
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, " ", format, arguments);
    va_end(arguments);
}

void say_finding(const Finding *finding) {
    printf("%s:", text_printable(finding->file));
    if (finding->line)
        printf("%ld:", finding->line);
    putchar(' ');
    print_label(severities[finding->severity]);
    say(": %s [%s]", finding->message, finding->id);
    if (finding->fix)
        say("  fix: %s", finding->fix);
}

Status complain(Status status, const char *format, ...) {
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "warpshop: ", format, arguments);
    va_end(arguments);
    return status;
}

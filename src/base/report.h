/* What the command prints. All of it passes through text_printable, so text from a user's file
 * can be given as it is. Colour is used only on a terminal, and not under NO_COLOR. */
#pragma once

#include "base/status.h"
#include "base/text.h"

typedef enum { VERDICT_PASSED, VERDICT_FAILED, VERDICT_SKIPPED } Verdict;
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    const char *file;
    long line; /* 0 for the file as a whole */
    Severity severity;
    const char *id, *message;
    const char *fix; /* or NULL */
} Finding;

typedef LIST(Finding) Findings;

/* The exit status of a command that ends with this verdict. */
Status verdict_status(Verdict verdict);

/* "PASSED", "FAILED" or "SKIPPED". */
const char *verdict_word(Verdict verdict);

/* One line on standard output. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Text that is known to be printable, with no line end. `style` is as "1;31", for bold red. */
void print_styled(const char *style, const char *text);

/* A line that starts PASSED, FAILED or SKIPPED. */
void say_verdict(Verdict verdict, const char *format, ...) PRINTF_LIKE(2);

/* In the compiler's form: "file:line: error: message [id]", then "  fix: ...". */
void say_finding(const Finding *finding);

/* "warpshop: ..." on standard error. Returns `status`, for `return complain(...)`. */
Status complain(Status status, const char *format, ...) PRINTF_LIKE(2);

#include "transcript.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace warpshop {

char *Lines::slot(size_t index) {
    return kept[index < FIRST_LINES ? index : FIRST_LINES + (index - FIRST_LINES) % LAST_LINES];
}

void Lines::add(const char *line) {
    snprintf(slot(count++), LINE_BYTES, "%s", line);
}

const char *Lines::text(const char *indent, size_t most) {
    const size_t shown = count < most ? count : most;
    const char *all = "";
    for (size_t i = 0; i < shown; i++) {
        if (i == FIRST_LINES && count > shown)
            all = format("%s%s...\n", all, indent);
        all = format("%s%s%s\n", all, indent, slot(i < FIRST_LINES ? i : i + count - shown));
    }
    return all;
}

// Nothing that the student's code prints may look like a verdict, or drive the terminal.
static void make_harmless(char *line) {
    for (const char *word : {"PASSED", "FAILED", "SKIPPED", "== end of job"})
        for (char *at; (at = strstr(line, word));)
            for (size_t i = 0; word[i]; i++)
                at[i] = at[i] == '=' ? '-' : (char)tolower(at[i]);
    for (char *at = line; *at; at++)
        if ((*at < ' ' && *at != '\t') || *at > '~')
            *at = '?';
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool starts_sanitizer_finding(const char *line) {
    for (const char *start : {"Invalid ", "Uninitialized ", "Error: Race", "Warning: Race", "Race ",
                              "Misaligned ", "Out-of-range ", "Stack overflow"})
        if (starts_with(line, start))
            return true;
    return false;
}

void hear_printed(Transcript &transcript, char *line, bool sanitized) {
    static const char SANITIZER_MARK[] = "========= ";
    static const char MODEL_BANNER[] = "warpshop: this runs on the CPU model"; // said once already
    make_harmless(line);
    if (transcript.in_profile) {
        transcript.notes.add(line);
    } else if (sanitized && starts_with(line, SANITIZER_MARK)) {
        line += strlen(SANITIZER_MARK);
        // The first finding is enough, and its further lines are indented.
        transcript.in_finding = transcript.in_finding
                                    ? *line == ' '
                                    : !transcript.findings.count && starts_sanitizer_finding(line);
        if (transcript.in_finding)
            transcript.findings.add(line);
    } else if (!*transcript.wrong && !starts_with(line, MODEL_BANNER)) {
        transcript.printed.add(line);
    }
}

static void hear_call(Transcript &transcript, const char *text) {
    char *size;
    transcript.time_limit = (int)strtol(text, &size, 10);
    if (*transcript.wrong || transcript.findings.count)
        return;
    snprintf(transcript.size, LINE_BYTES, "%s", size + 1);
    if (transcript.first_words.count == 0)
        transcript.first_words = transcript.printed;
    transcript.printed.count = 0;
}

// Of each of these messages the first counts.
static char *line_for(Transcript &transcript, Message message) {
    const struct {
        Message message;
        char *line;
    } LINES[] = {{DEVICE, transcript.device},
                 {ALL_RIGHT, transcript.summary},
                 {WRONG, transcript.wrong},
                 {UNUSABLE, transcript.wrong},
                 {LACKING, transcript.lacking},
                 {BAD_SPEC, transcript.bad_spec},
                 {QUICK_SIZE, transcript.quick_size},
                 {DRAWABLE, transcript.drawable},
                 {SHARE, transcript.share}};
    for (const auto &row : LINES)
        if (row.message == message && !*row.line)
            return row.line;
    return nullptr;
}

void hear_message(Transcript &transcript, Message message, const char *text) {
    transcript.in_profile = message == PROFILE;
    transcript.unusable |= message == UNUSABLE;
    transcript.all_right |= message == ALL_RIGHT;

    transcript.finished |= message == FINISHED;
    if (char *line = line_for(transcript, message)) {
        snprintf(line, LINE_BYTES, "%s", text);
    } else if (message == CALLING) {
        hear_call(transcript, text);
    } else if (message == RETURNED) {
        transcript.time_limit = 0;
    } else if (message == FOUND && !*transcript.wrong && !transcript.findings.count) {
        transcript.findings = transcript.printed;
        transcript.printed.count = 0;
    } else if (message == NOTE || message == DETAIL || message == WIDE_BLOCK) {
        (message == NOTE     ? transcript.notes
         : message == DETAIL ? transcript.details
                             : transcript.wide_blocks)
            .add(text);
    }
}

} // namespace warpshop

// What the supervisor keeps of a worker's output.
#pragma once

#include <ctype.h>
#include <initializer_list>
#include <string.h>

#include "channel.cuh"

enum { LINE_BYTES = 512, FIRST_LINES = 12, LAST_LINES = 28 };

// The first lines and the last of any number: a kernel's printf can make millions.
struct Lines {
    char kept[FIRST_LINES + LAST_LINES][LINE_BYTES];
    size_t count;

    char *slot(size_t index) {
        return kept[index < FIRST_LINES ? index : FIRST_LINES + (index - FIRST_LINES) % LAST_LINES];
    }

    void add(const char *line) {
        snprintf(slot(count++), LINE_BYTES, "%s", line);
    }

    // From where `text` first stands to the end of its line, or NULL.
    const char *find(const char *text) const {
        for (size_t i = 0; i < count && i < FIRST_LINES + LAST_LINES; i++)
            if (const char *found = strstr(kept[i], text))
                return found;
        return NULL;
    }

    void print(const char *indent, size_t most = FIRST_LINES + LAST_LINES) {
        const size_t shown = count < most ? count : most;
        for (size_t i = 0; i < shown; i++) {
            if (i == FIRST_LINES && count > shown)
                printf("%s...\n", indent);
            printf("%s%s\n", indent, slot(i < FIRST_LINES ? i : i + count - shown));
        }
    }
};

struct Transcript {
    char device[LINE_BYTES], size[LINE_BYTES], wrong[LINE_BYTES], summary[LINE_BYTES];
    Lines notes, details;
    Lines printed;     // by the student's code, in the latest call
    Lines first_words; // the same, in the first call that printed anything
    Lines findings;    // of the model or compute-sanitizer
    int time_limit;    // of the call that is running, or 0
    bool in_profile, in_finding, unusable, all_right, finished, timed_out;
    int status; // from waitpid

    bool has_failed() const {
        return *wrong || findings.count;
    }
};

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

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool starts_sanitizer_finding(const char *line) {
    for (const char *start : {"Invalid ", "Uninitialized ", "Error: Race", "Warning: Race", "Race ",
                              "Misaligned ", "Out-of-range ", "Stack overflow"})
        if (starts_with(line, start))
            return true;
    return false;
}

static void hear_printed(Transcript &transcript, char *line, bool sanitized) {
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
    if (transcript.has_failed())
        return;
    snprintf(transcript.size, LINE_BYTES, "%s", size + 1);
    if (transcript.first_words.count == 0)
        transcript.first_words = transcript.printed;
    transcript.printed.count = 0;
}

static void hear_message(Transcript &transcript, Message message, const char *text) {
    transcript.in_profile = message == PROFILE;
    transcript.unusable |= message == UNUSABLE;
    transcript.all_right |= message == ALL_RIGHT;
    transcript.finished |= message == FINISHED;
    if (message == CALLING)
        hear_call(transcript, text);
    else if (message == RETURNED)
        transcript.time_limit = 0;
    else if (message == NOTE || message == DETAIL)
        (message == NOTE ? transcript.notes : transcript.details).add(text);
    else if (message == DEVICE || message == ALL_RIGHT)
        snprintf(message == DEVICE ? transcript.device : transcript.summary, LINE_BYTES, "%s",
                 text);
    else if ((message == WRONG || message == UNUSABLE) && !*transcript.wrong)
        snprintf(transcript.wrong, LINE_BYTES, "%s", text);
}

// What the supervisor keeps of a worker's output.
#pragma once

#include "channel.h"

namespace warpshop {

enum { LINE_BYTES = 512, FIRST_LINES = 12, LAST_LINES = 28 };

// The first lines and the last of any number: a kernel's printf can make millions.
struct Lines {
    char kept[FIRST_LINES + LAST_LINES][LINE_BYTES];
    size_t count;

    char *slot(size_t index);
    void add(const char *line);
    // Each line that is kept, up to `most`, with its line end.
    const char *text(const char *indent, size_t most = FIRST_LINES + LAST_LINES);
};

struct Transcript {
    using Line = char[LINE_BYTES];
    Line device, size, wrong, summary, lacking, bad_spec, quick_size, drawable, share;
    Lines notes, details, wide_blocks;
    Lines printed;     // by the student's code, in the latest call
    Lines first_words; // the same, in the first call that printed anything
    Lines findings;    // of the model or compute-sanitizer
    int time_limit;    // of the call that is running, or 0
    bool in_profile, in_finding, unusable, all_right, finished, timed_out;
    int status; // from waitpid
};

void hear_printed(Transcript &transcript, char *line, bool sanitized);
void hear_message(Transcript &transcript, Message message, const char *text);

bool starts_with(const char *text, const char *prefix);

} // namespace warpshop

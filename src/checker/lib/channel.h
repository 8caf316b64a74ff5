// How the worker, which holds the student's code, reports to the supervisor, which gives the
// verdict. They share one pipe with all that the student's code prints, so each report is a line
// that starts with a token made for this run.
#pragma once

#include "../core.h"

namespace warpshop {

constexpr char TOKEN_VARIABLE[] = "WARPSHOP_WORKER_TOKEN", SEED_VARIABLE[] = "WARPSHOP_SEED";
constexpr char SANITIZED_ARGUMENT[] = "--under-sanitizer", BLINDED_ARGUMENT[] = "--blinded";

enum Message : char {
    DEVICE = 'g',     // what it runs on
    CALLING = 'c',    // "SECONDS SIZE": the student's function has that long
    RETURNED = 'r',   // and it has returned
    NOTE = 'n',       // a line to show if it passes
    PROFILE = 'p',    // what is printed from here to RETURNED is the model's profile
    WRONG = 'w',      // why the last call failed
    DETAIL = 'd',     // a further line about that
    FOUND = 'm',      // the model has just printed a finding
    DRAWABLE = 'v',   // the --size at which `warpshop show` draws this failure, or "any"
    LACKING = 'l',    // why only a GPU can judge this file
    UNUSABLE = 'u',   // the GPU fails before any of the student's code has run
    BAD_SPEC = 's',   // what the spec's author must put right
    WIDE_BLOCK = 'b', // "FUNCTION THREADS LINE": a launch that may need too many registers
    QUICK_SIZE = 'q', // "X Y Z": the largest size that takes little time
    SHARE = 'h',      // of the speed of the spec's own baseline; 0 if it is too slow to time
    ALL_RIGHT = 'a',  // every marked size was right; what follows can only be a warning
    FINISHED = 'f',
};

// As sprintf, into a string that lasts as long as this short-lived program.
__attribute__((format(printf, 1, 2))) char *format(const char *form, ...);
const char *plural(size_t count);

bool is_supervised();

// Without a supervisor, as under a debugger, the reports that are meant for people are printed.
void tell(Message message, const char *text = "");

double wall_seconds();
// On the model this is processor time, so that a busy login node changes no verdict.
double seconds_now();

void announce_call(const char *size, int seconds);

// The student's destructors have no say in how the worker ends.
[[noreturn]] void finish(int status);

} // namespace warpshop

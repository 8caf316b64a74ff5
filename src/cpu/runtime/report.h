// Everything that the model says, and the exit status that goes with it.
#pragma once
#include "sites.h"

namespace warpshop_cpu {

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

struct Finding {
    const char *id;
    Place place;
    std::string what, fix;
    Place other_place = {}; // the other half of a race, or where memory was allocated
    std::string other_what = {};
};

// Prints a finding. The program then ends with status 1, whenever it ends.
void report(const Finding &finding);
bool has_reported();
[[noreturn]] void report_and_exit(const Finding &finding);

// Prints a warning to standard error, once for each place. The status stays the program's own.
void warn(const Finding &finding);

// A refused call that the program ignores is a finding: at its end, or before any other finding, of
// which it is probably the cause. Once the program has seen the error, it is only a warning.
void report_unless_seen(const Finding &finding);
void error_was_seen();

// Keeps the first warning with each id, to print when the program exits.
enum class When { on_failure, always, even_with_no_verdict };
void warn_at_exit(const Finding &finding, When when);
void withdraw_warning(const char *id);

[[noreturn]] void unsupported(const std::string &feature);

} // namespace warpshop_cpu

#include "report.h"

#include "sample.h"
#include "settings.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <unistd.h>

namespace warpshop_cpu {
namespace {

bool found_fault;
auto &exit_warnings = *new std::map<std::string, std::pair<Finding, When>>;
auto &warned = *new std::set<const void *>;

void print(FILE *stream, const char *severity, const Finding &finding) {
    const std::vector<Line> lines = source_lines({finding.place, finding.other_place});
    fflush(stdout);
    fprintf(stream, "%s: %s: %s [%s]\n", lines[0].text().c_str(), severity, finding.what.c_str(),
            finding.id);
    if (!lines[1].file.empty())
        fprintf(stream, "%s: note: %s\n", lines[1].text().c_str(), finding.other_what.c_str());
    fprintf(stream, "  fix: %s\n", finding.fix.c_str());
    fflush(stream);
}

[[noreturn]] void leave(int status) {
    fflush(nullptr);
    _exit(status);
}

void finish(int status, void *) {
    if (found_fault)
        leave(1);
    for (const auto &entry : exit_warnings)
        if (status != 0 || entry.second.second == When::always)
            warn(entry.second.first);
}

// Registered before any other exit handler, so that it runs after them all.
__attribute__((constructor(101))) void start() {
    settings();
    fputs(
        "warpshop: this runs on the CPU model, not on a GPU, so its times and speeds mean nothing\n",
        stderr);
    on_exit(finish, nullptr);
}

} // namespace

std::string format(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    char text[1024];
    vsnprintf(text, sizeof text, pattern, values);
    va_end(values);
    return text;
}

void report(const Finding &finding) {
    found_fault = true;
    print(stdout, "error", finding);
    if (steering.stops)
        steering.stops(nullptr);
}

void report_and_exit(const Finding &finding) {
    report(finding);
    leave(1);
}

void warn(const Finding &finding) {
    if (warned.insert(finding.place.call).second)
        print(stderr, "warning", finding);
}

void warn_at_exit(const Finding &finding, When when) {
    exit_warnings.insert({finding.id, {finding, when}});
}

void withdraw_warning(const char *id) {
    if (!exit_warnings.empty())
        exit_warnings.erase(id);
}

void unsupported(const std::string &feature) {
    end_sample_if(!found_fault);
    if (steering.stops && !found_fault)
        steering.stops(feature.c_str());
    fflush(stdout);
    fprintf(stderr, "needs a GPU because of %s\n", feature.c_str());
    leave(found_fault ? 1 : 77);
}

} // namespace warpshop_cpu

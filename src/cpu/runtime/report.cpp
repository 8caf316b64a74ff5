#include "report.h"

#include "sample.h"
#include "settings.h"
#include "suspicions.h"
#include "trace.h"
#include "twins.h"
#include "watch.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <unistd.h>

namespace warpshop_cpu {
namespace {

bool found_fault;
auto &exit_warnings = *new std::map<std::string, std::pair<Finding, When>>;
auto &ignored = *new std::optional<Finding>;
auto &warned = *new std::set<const void *>;

void print(FILE *stream, const char *severity, const Finding &finding) {
    const std::vector<Line> lines = source_lines({finding.place, finding.other_place});
    std::vector<std::string> said = {format("%s: %s: %s [%s]", lines[0].text().c_str(), severity,
                                            finding.what.c_str(), finding.id)};
    if (!lines[1].file.empty())
        said.push_back(format("%s: note: %s", lines[1].text().c_str(), finding.other_what.c_str()));
    said.push_back("  fix: " + finding.fix);
    clear_progress();
    fflush(stdout);
    for (const std::string &line : said)
        if (stream != stderr || !steering.warns || !steering.warns(finding.id, line.c_str()))
            fprintf(stream, "%s\n", line.c_str());
    fflush(stream);
}

[[noreturn]] void leave(int status) {
    trace_end();
    fflush(nullptr);
    _exit(status);
}

// A program that has failed of its own accord has probably seen the error.
void finish(int status, void *) {
    clear_progress();
    if (ignored && status == 0)
        report(*ignored);
    error_was_seen();
    if (found_fault)
        leave(1);
    report_if_spoilt(nullptr);
    for (const auto &entry : exit_warnings)
        if (status != 0 || entry.second.second != When::on_failure)
            warn(entry.second.first);
    if (status == 0)
        warn_of_leaks(0, SIZE_MAX);
    trace_end();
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
    stop_twins();
    Finding first = ignored ? *ignored : finding;
    first.what += ignored ? "; the program never looks at the error" : "";
    ignored.reset();
    if (!std::exchange(found_fault, true) && tracing)
        trace_finding(first);
    print(stdout, "error", first);
    if (steering.found)
        steering.found(first.id);
}

bool has_reported() {
    return found_fault;
}

void report_and_exit(const Finding &finding) {
    report(finding);
    leave(1);
}

void warn(const Finding &finding) {
    if (warned.insert(finding.place.call).second)
        print(stderr, "warning", finding);
}

void report_unless_seen(const Finding &finding) {
    if (!ignored)
        ignored = finding;
    else
        warn(finding);
}

// A launch's error says enough by itself.
void error_was_seen() {
    if (ignored && strcmp(ignored->id, "launch-failed") != 0)
        warn(*ignored);
    ignored.reset();
}

void warn_at_exit(const Finding &finding, When when) {
    exit_warnings.insert({finding.id, {finding, when}});
}

void withdraw_warning(const char *id) {
    if (!exit_warnings.empty())
        exit_warnings.erase(id);
}

void unsupported(const std::string &feature) {
    stop_twins();
    end_sample_if(!found_fault);
    if (steering.lacks && !found_fault)
        steering.lacks(feature.c_str());
    trace_note("lacks", nullptr, feature.c_str());
    for (const auto &entry : exit_warnings)
        if (entry.second.second == When::even_with_no_verdict)
            warn(entry.second.first);
    clear_progress();
    fflush(stdout);
    fprintf(stderr, "needs a GPU because of %s\n", feature.c_str());
    leave(found_fault ? 1 : 77);
}

} // namespace warpshop_cpu

// The back end's part that only the CPU model has.
#pragma once

#include "core.h"

namespace warpshop::backend {

static void pass_on(const warpshop_cpu::SeenLaunch &seen) {
    heard::launch({seen.kernel,
                   {seen.grid.x, seen.grid.y, seen.grid.z},
                   {seen.block.x, seen.block.y, seen.block.z},
                   seen.refusal,
                   seen.function,
                   seen.place});
}

void steer(const Steering &steering) {
    warpshop_cpu::Steering wanted = {};
    wanted.last_block_first = steering.last_block_first;
    wanted.forgive_shared_reads = true;
    wanted.ignore_global_races = steering.ignore_races;
    wanted.deadline = steering.deadline;
    wanted.work_begins = heard::own_work_begins;
    wanted.work_ends = heard::own_work_ends;
    wanted.launched = pass_on;
    wanted.shares_nothing = heard::shares_nothing;
    // Any other warning is about a call that failed, which may explain a wrong result.
    wanted.warns = [](const char *id, const char *line) {
        const bool is_advice = !strcmp(id, "leak") || !strcmp(id, "barrier-in-branch");
        return is_advice && (heard::warning(line), true);
    };
    wanted.found = heard::finding;
    wanted.lacks = heard::model_lacks;
    wanted.supply = steering.sample ? heard::unwritten_read : nullptr;
    wanted.sample_ends = steering.sample ? heard::sample_ends : nullptr;
    warpshop_cpu::steer(wanted);
    if (steering.profile)
        warpshop_cpu::profile_start();
    if (steering.trace)
        warpshop_cpu::trace_start(steering.trace);
}

void trace_note(const char *word, const void *address, const char *text) {
    warpshop_cpu::trace_note(word, address, text);
}

void end_trace() {
    warpshop_cpu::trace_end();
}

void print_profile() {
    warpshop_cpu::profile_print();
}

void report_forgiven_read() {
    warpshop_cpu::report_forgiven_read();
}

size_t allocation_count() {
    return warpshop_cpu::allocation_count();
}

void warn_of_leaks(size_t from, size_t to) {
    warpshop_cpu::warn_of_leaks(from, to);
}

const char *source_line(const void *place) {
    return warpshop_cpu::line_of(place);
}

} // namespace warpshop::backend

#include "suspicions.h"

#include "twins.h"

#include <algorithm>
#include <map>
#include <optional>

namespace warpshop_cpu {
namespace {

enum class Harm { none_so_far, unknown, spoils_results, certain };

struct Range {
    size_t from = SIZE_MAX, to = 0;
};

struct Spoilt {
    Range range;
    Finding read;
};

std::optional<Finding> suspicion, forgiven_read;
Space suspected_space;
Harm harm;
std::map<Region *, Range> written_since;
auto &spoilt = *new std::multimap<const Region *, Spoilt>; // it is looked at after main has ended

bool is_forgiving(const Region &region) {
    return steering.forgive_shared_reads && region.space == Space::shared;
}

// The kernel checker judges by the results, which it knows.
bool may_be_harmless(const Region &region) {
    return !region.host_may_use() && !steering.forgive_shared_reads && !is_sampling();
}

void warn_of_suspicion(const char *because) {
    Finding warning = *suspicion;
    warning.what += because;
    warn_at_exit(warning, When::even_with_no_verdict);
}

// The results become unwritten again, so that a use of them is seen.
void spoil_results() {
    for (const auto &[region, range] : written_since) {
        if (region->space != Space::device || !region->written)
            report_suspicion();
        memset(region->start + range.from, POISON, range.to - range.from);
        memset(region->written + range.from, 0, range.to - range.from);
        spoilt.insert({region, {range, *suspicion}});
    }
}

} // namespace

void suspect_unwritten(const Touch &touch, const Region &region) {
    if (is_forgiving(region)) {
        if (!forgiven_read)
            forgiven_read = unwritten_read(touch, region);
        return;
    }
    if (!suspicion || harm == Harm::none_so_far) {
        report_if_spoilt(&region);
        suspicion = unwritten_read(touch, region);
        suspected_space = region.space;
        harm = Harm::unknown;
    }
    if (!running)
        report_suspicion();
    if (!may_be_harmless(region) || (harm == Harm::unknown && !has_twins() && !start_twins()))
        harm = Harm::certain;
    writes_are_noted = harm != Harm::certain;
    if (is_twin)
        put_other_garbage(touch);
}

void note_write(const Touch &touch, Region &region) {
    if (has_twins())
        compare_write(touch);
    Range &range = written_since[&region];
    const size_t offset = touch.address - region.start;
    range = {std::min(range.from, offset), std::max(range.to, offset + touch.bytes)};
}

void judge_block() {
    if (!suspicion)
        return;
    if (has_twins() && harm != Harm::certain) {
        const Difference difference = difference_from_twins();
        harm = difference == Difference::none ? Harm::none_so_far
               : difference == Difference::in_values && suspected_space == Space::device
                   ? Harm::spoils_results
                   : Harm::certain;
    }
    if (harm == Harm::none_so_far)
        written_since.clear();
    else
        stop_twins();
    if (harm == Harm::certain && suspected_space == Space::shared)
        report_suspicion();
}

void judge_launch() {
    if (!suspicion)
        return;
    stop_twins();
    if (harm == Harm::certain || harm == Harm::unknown)
        report_suspicion();
    if (harm == Harm::spoils_results)
        spoil_results();
    warn_of_suspicion(harm == Harm::none_so_far ? ", though other values there changed no result"
                                                : ", so its results must never be used");
    suspicion.reset();
    written_since.clear();
    writes_are_noted = false;
}

bool confirm_suspicion() {
    if (!suspicion || harm == Harm::none_so_far)
        return false;
    harm = Harm::certain;
    return true;
}

void report_suspicion() {
    if (confirm_suspicion())
        report_and_exit(*suspicion);
}

void report_if_spoilt(const Region *region) {
    for (auto each = spoilt.begin(); each != spoilt.end();) {
        const Range range = each->second.range;
        if (region && each->first != region)
            ++each;
        else if (memchr(each->first->written + range.from, 0, range.to - range.from))
            report_and_exit(each->second.read);
        else
            each = spoilt.erase(each);
    }
}

void report_forgiven_read() {
    if (forgiven_read)
        report_and_exit(*forgiven_read);
}

void forget_forgiven_read() {
    forgiven_read.reset();
}

unsigned char poison_of(const Region &region) {
    return is_forgiving(region) ? 0xFF : POISON;
}

} // namespace warpshop_cpu

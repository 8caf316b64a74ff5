#include "trace.h"

#include "profile.h"
#include "twins.h"

#include <algorithm>
#include <cstdarg>
#include <map>
#include <set>
#include <tuple>

namespace warpshop_cpu {
namespace {

// Every request is kept for a window of blocks in the first launches; elsewhere, only the writes.
constexpr size_t DETAILED_LAUNCHES = 8, MOST_DETAILS = 1 << 14, MOST_WRITES = 1 << 16;
constexpr size_t MOST_LAUNCHES = 4096, MOST_WORKS = 512, MOST_NOTES = 1 << 18;

struct Trace {
    FILE *file;
    std::map<std::tuple<const char *, size_t, size_t>, size_t> arrays;
    std::set<unsigned> sites;
    std::vector<const Stream *> streams;
    std::vector<size_t> slots; // of the works, from `first_work` on
    size_t first_work, launches, details, writes, notes;
    bool is_cut;
};

Trace *trace; // never destroyed, since it is ended as the program exits

__attribute__((format(printf, 1, 2))) void put(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    if (!is_twin)
        vfprintf(trace->file, pattern, values);
    va_end(values);
}

size_t array_number(const Region &region) {
    const auto [known, is_new] =
        trace->arrays.insert({{region.start, region.bytes, region.serial}, trace->arrays.size()});
    if (is_new)
        put("array %zu %d %zu %zu %s\n", region.bytes, region.space == Space::shared,
            region.shape.element_bytes, region.shape.columns, region.name ? region.name : "");
    return known->second;
}

unsigned site_number(unsigned number) {
    return *trace->sites.insert(number).first;
}

void cut() {
    if (!std::exchange(trace->is_cut, true))
        put("cut\n");
}

bool is_in_window(const Block &block) {
    return trace->launches <= DETAILED_LAUNCHES && block.number >= settings().traced_block &&
           trace->details < MOST_DETAILS;
}

// As a request of one lane.
void put_access(const char *word, const Touch &touch, const Region &region, uint64_t block,
                unsigned thread, Kind kind, unsigned site) {
    const size_t array = array_number(region);
    put("%s %zu %lu %u %u %u %d %zu 0 0 0 %u %td\n", word, array, block, thread / WARP,
        running->block->barriers, site_number(site), int(action_of(kind)), touch.bytes,
        1U << thread % WARP, touch.address - region.start);
}

__attribute__((constructor)) void trace_whole_run() {
    if (settings().trace)
        trace_start(settings().trace);
}

} // namespace

void trace_start(const char *path) {
    FILE *file = tracing ? nullptr : fopen(path, "we");
    if (!file)
        return;
    trace = new Trace{};
    trace->file = file;
    trace->first_work = work_count();
    tracing = true;
    profile_start();
}

void trace_note(const char *word, const void *address, const char *text) {
    if (!tracing)
        return;
    if (address && ++trace->notes > MOST_NOTES) // far more than a picture has room for
        return;
    const Region *region = address ? region_for_host(address) : nullptr;
    if (region) {
        const size_t array = array_number(*region);
        put("%s %zu %td %s\n", word, array, static_cast<const char *>(address) - region->start,
            text);
    } else if (!address) {
        put("%s %s\n", word, text);
    }
}

void trace_end() {
    if (!tracing || is_twin)
        return;
    profile_flush_all();
    tracing = profiling = false;
    std::vector<Place> places;
    for (const unsigned site : trace->sites)
        places.push_back(numbered_site(site).place);
    auto site = trace->sites.begin();
    for (const Line &line : source_lines(places))
        put("site %u %lu %s\n", *site++, line.number, line.file.c_str());
    put("end\n");
    fclose(trace->file);
}

void trace_launch() {
    if (++trace->launches > MOST_LAUNCHES)
        return cut();
    trace->details = 0;
    const dim3 grid = launched.grid, block = launched.block;
    put("launch %u %u %u %u %u %u %s\n", grid.x, grid.y, grid.z, block.x, block.y, block.z,
        launched.kernel.name);
}

void trace_request(const Block &block, unsigned warp, unsigned site, Action action,
                   const Request &request, Cost cost) {
    const auto region_of = [&](unsigned lane) -> const Region & {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a request holds addresses as numbers
        return *region_or_registered(reinterpret_cast<const void *>(request.addresses[lane]));
    };
    const bool shared = region_of(__builtin_ctz(request.lanes)).space == Space::shared;
    if (is_in_window(block))
        trace->details++;
    else if (shared || action == Action::load)
        return;
    else if (trace->is_cut || ++trace->writes > MOST_WRITES)
        return cut();
    for (unsigned left = request.lanes, lanes; left; left &= ~lanes) { // one line for each array
        const Region &region = region_of(__builtin_ctz(left));
        lanes = 0;
        EACH_LANE (lane, left) {
            lanes |= unsigned(&region_of(lane) == &region) << lane;
        }
        const size_t array = array_number(region);
        put("request %zu %lu %u %u %u %d %u %u %u %u %u", array, block.number, warp, block.barriers,
            site_number(site), int(action), request.bytes,
            lanes_together(request, action == Action::load), cost.actual, cost.least, lanes);
        uintptr_t last = uintptr_t(region.start);
        EACH_LANE (lane, lanes) {
            put(" %ld",
                long(request.addresses[lane] - std::exchange(last, request.addresses[lane])));
        }
        put("\n");
    }
}

void trace_overflow() {
    trace->details = MOST_DETAILS;
    cut();
}

void trace_block_end(const Block &block) {
    if (is_in_window(block))
        put("whole %lu\n", block.number);
}

void trace_stray(const Touch &touch, const Region &region) {
    put_access("stray", touch, region, running->block->number, running->number, touch.kind,
               site_at(touch.place).number);
}

void trace_race(const Touch &touch, const Region &region, Access earlier, uint64_t earlier_block) {
    put_access("racer", touch, region, earlier_block, earlier.thread(), earlier.kind(),
               earlier.site().number);
    put_access("racer", touch, region, running->block->number, running->number, touch.kind,
               site_at(touch.place).number);
}

// Its slot is the first one after those of all the work that must end before it starts.
void trace_work(const Work &work, const Operation &operation) {
    const size_t count = work_count() - 1 - trace->first_work;
    if (count == MOST_WORKS)
        put("more\n");
    if (count >= MOST_WORKS)
        return;
    size_t slot = 0;
    for (size_t i = 0; i < count; i++)
        if (!may_overlap(trace->first_work + i, trace->first_work + count))
            slot = std::max(slot, trace->slots[i] + 1);
    trace->slots.push_back(slot);
    std::vector<const Stream *> &streams = trace->streams;
    const Stream *stream = operation.stream;
    if (stream->kind != Stream::legacy && !std::count(streams.begin(), streams.end(), stream))
        streams.push_back(stream);
    const ptrdiff_t number =
        stream->kind == Stream::legacy
            ? 0
            : std::find(streams.begin(), streams.end(), stream) - streams.begin() + 1;
    put("work %lu %d %td %zu %d %d\n", operation.number, work.device, number, slot, int(work.kind),
        work.pageable);
}

void trace_rivals(const Operation &one, const Operation &other) {
    put("rivals %lu %lu\n", one.number, other.number);
}

void trace_finding(const Finding &finding) {
    put("finding %u %s [%s]\n", site_number(site_at(finding.place).number), finding.what.c_str(),
        finding.id);
}

} // namespace warpshop_cpu

#include "regions.h"

#include "report.h"
#include "sample.h"
#include "settings.h"
#include "suspicions.h"

#include <deque>
#include <map>
#include <sys/mman.h>
#include <utility>

// From the linker: the program's code and constants lie between these two.
extern "C" char __executable_start[], __data_start[];

namespace warpshop_cpu {

Region **page_tables[1 << TABLE_BITS];
Span registered_bounds;
alignas(PAGE) char dynamic_shared[MOST_SHARED_BYTES + 2 * SHARED_MARGIN];

namespace {

// Freed memory stays mapped but closed for a while, so that a use of it is known for what it is.
constexpr size_t QUARANTINE_BYTES = 256 << 20;
constexpr size_t WIDEST_MARGIN = 8 << 20, LARGEST_POISONED = 8 << 20;
constexpr size_t LARGEST_CARD = size_t(96) << 30, STATED_BYTES = 512 << 20;

struct Variable {
    Region *region;
    std::string initial; // without its last zeros, which are all of most large arrays
    std::string values[MOST_DEVICES];
};

auto &allocations = *new std::map<char *, Region *>; // it is looked at after main has ended
std::deque<Region *> quarantine;
size_t bytes_allocated, bytes_in_quarantine, allocations_made;
std::vector<Variable> variables;
auto &registered = *new std::map<const void *, Region>;

// Large ones cost only what is touched, however little the machine could promise.
template <class T> T *zeroed(size_t count) {
    void *memory = count * sizeof(T) < LARGEST_POISONED
                       ? calloc(count + 1, sizeof(T))
                       : mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (!memory || memory == MAP_FAILED)
        unsupported("more memory than this machine lets the CPU model keep watch on");
    return static_cast<T *>(memory);
}

template <class T> void free_zeroed(T *memory, size_t count) {
    if (memory)
        count * sizeof(T) < LARGEST_POISONED ? free(memory)
                                             : void(munmap(memory, count * sizeof(T)));
}

size_t whole_pages(size_t bytes) {
    return (bytes + PAGE - 1) / PAGE * PAGE;
}

size_t span(const Region &region) {
    return whole_pages(region.bytes) + 2 * region.margin;
}

void map_pages(const Region &region, Region *value) {
    const uintptr_t first = uintptr_t(region.start - region.margin) / PAGE;
    for (uintptr_t page = first; page < first + span(region) / PAGE; page++) {
        Region **&table = page_tables[page >> TABLE_BITS];
        table = table ? table : zeroed<Region *>(1 << TABLE_BITS);
        table[page % (1 << TABLE_BITS)] = value;
    }
}

void empty_quarantine(size_t bytes_to_keep) {
    for (; bytes_in_quarantine > bytes_to_keep; quarantine.pop_front()) {
        Region *region = quarantine.front();
        bytes_in_quarantine -= span(*region);
        map_pages(*region, nullptr);
        munmap(region->start - region->margin, span(*region));
        delete region;
    }
}

void find_registered_bounds() {
    registered_bounds = {};
    if (registered.empty())
        return;
    const Region &first = registered.begin()->second, &last = registered.rbegin()->second;
    registered_bounds = {uintptr_t(first.start), last.start - first.start + last.bytes};
}

} // namespace

void Region::prepare_cells(size_t offset_and_size) {
    Cell *coarse = cells;
    const size_t coarse_count = cell_count();
    const unsigned coarse_shift = cell_shift;
    cell_shift = __builtin_ctzl(offset_and_size | 1U << cell_shift);
    cells = zeroed<Cell>(cell_count());
    for (size_t i = 0; coarse && i < cell_count(); i++) {
        const Cell &cell = coarse[i >> (coarse_shift - cell_shift)];
        if (cell.write.time || cell.other.time)
            cells[i] = cell;
    }
    free_zeroed(coarse, coarse_count);
}

void Region::forget_accesses() {
    free_zeroed(std::exchange(cells, nullptr), cell_count());
    claims = {};
}

void Region::forget_flags() {
    free_zeroed(std::exchange(written, nullptr), bytes);
}

Region *allocate(size_t bytes, Space space, int device, Place place) {
    const size_t limit =
        settings().memory_bytes && !is_sampling() ? settings().memory_bytes : LARGEST_CARD;
    if (bytes > limit - bytes_allocated)
        return nullptr;
    Region made{nullptr, bytes, space, nullptr, device};
    made.margin = std::min((bytes / SHARED_MARGIN + 1) * SHARED_MARGIN, WIDEST_MARGIN);
    made.allocated = place;
    made.serial = allocation_count();
    void *mapping =
        mmap(nullptr, span(made), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    made.start = static_cast<char *>(mapping) + made.margin;
    if (mapping == MAP_FAILED || mprotect(made.start, bytes, PROT_READ | PROT_WRITE) != 0)
        unsupported(format("an allocation of %zu bytes, which this machine does not allow", bytes));
    made.poisoned = bytes < LARGEST_POISONED;
    if (made.poisoned)
        memset(made.start, POISON, bytes);
    made.written = zeroed<unsigned char>(bytes);
    Region *region = allocations[made.start] = new Region(made);
    map_pages(*region, region);
    bytes_allocated += bytes;
    allocations_made++;
    return region;
}

void release(Region &region, Place place) {
    report_if_spoilt(&region);
    allocations.erase(region.start);
    bytes_allocated -= region.bytes;
    region.freed = place;
    region.forget_accesses();
    region.forget_flags();
    madvise(region.start, region.bytes, MADV_DONTNEED);
    mprotect(region.start, region.bytes, PROT_NONE);
    empty_quarantine(QUARANTINE_BYTES);
    quarantine.push_back(&region);
    bytes_in_quarantine += span(region);
}

void reset_memory(int device, Place place) {
    for (auto next = allocations.begin(); next != allocations.end();) {
        Region &region = *(next++)->second;
        if (region.device == device)
            release(region, place);
    }
    for (const Variable &variable : variables) {
        memset(variable.region->start, 0, variable.region->bytes);
        variable.initial.copy(variable.region->start, variable.region->bytes);
    }
}

size_t allocated_bytes() {
    return bytes_allocated;
}

size_t total_bytes() {
    return settings().memory_bytes ? settings().memory_bytes
                                   : (bytes_allocated / STATED_BYTES + 1) * STATED_BYTES;
}

size_t allocation_count() {
    return allocations_made;
}

void warn_of_leaks(size_t from, size_t to) {
    const Region *first = nullptr;
    size_t count = 0, bytes = 0;
    for (const auto &[start, region] : allocations)
        if (region->serial >= from && region->serial < to && region->space != Space::pinned) {
            first = first && first->serial < region->serial ? first : region;
            count++;
            bytes += region->bytes;
        }
    if (first)
        warn({"leak", first->allocated,
              count == 1 ? format("these %zu bytes of device memory are never freed", bytes)
                         : format("this allocation and %zu more, %zu bytes in all, are never freed",
                                  count - 1, bytes),
              "call cudaFree after the last use"});
}

bool declare(const volatile void *variable, size_t bytes, const char *name, Space space,
             Shape shape) {
    if (region_at(variable))
        return true;
    static auto &declared = *new std::deque<Region>;
    Region *region = &declared.emplace_back(
        Region{static_cast<char *>(const_cast<void *>(variable)), bytes, space, name});
    region->shape = shape;
    if (space == Space::shared) {
        region->margin = SHARED_MARGIN - PAGE;
        region->written = zeroed<unsigned char>(bytes);
    } else if (space != Space::managed && !is_program_constant(region->start)) {
        const std::string_view value(region->start, bytes);
        variables.push_back({region, std::string(value, 0, value.find_last_not_of('\0') + 1), {}});
        for (int device = 0; settings().devices > 1 && device < settings().devices; device++)
            variables.back().values[device].assign(region->start, bytes);
    }
    map_pages(*region, region);
    return true;
}

const Region *variable_before(const void *address) {
    const Region *nearest = nullptr;
    for (const Variable &variable : variables) {
        const Region &region = *variable.region;
        if (region.bytes >= PAGE &&
            size_t(static_cast<const char *>(address) - region.start) < 64 * region.bytes &&
            (!nearest || region.start > nearest->start))
            nearest = &region;
    }
    return nearest;
}

Region &dynamic_shared_region() {
    declare(&dynamic_shared[SHARED_MARGIN], MOST_SHARED_BYTES, nullptr, Space::shared, {});
    return *region_at(&dynamic_shared[SHARED_MARGIN]);
}

void switch_variables(int from_device, int to_device) {
    for (Variable &variable : variables) {
        Region &region = *variable.region;
        variable.values[from_device].assign(region.start, region.bytes);
        variable.values[to_device].copy(region.start, region.bytes);
        region.device = to_device;
        region.forget_accesses();
    }
}

bool register_host(void *start, size_t bytes, Place place) {
    Region made{static_cast<char *>(start), bytes, Space::pinned};
    made.allocated = place;
    if (registered_region(start) || !registered.insert({start, made}).second)
        return false;
    find_registered_bounds();
    return true;
}

bool unregister_host(const void *start) {
    const auto found = registered.find(start);
    if (found == registered.end())
        return false;
    found->second.forget_accesses();
    registered.erase(found);
    find_registered_bounds();
    return true;
}

Region *registered_region(const void *address, size_t bytes) {
    auto after = registered.upper_bound(address);
    if (after == registered.begin())
        return nullptr;
    Region &region = (--after)->second;
    return region.holds(address, bytes) ? &region : nullptr;
}

bool is_program_constant(const void *address) {
    return address >= __executable_start && address < __data_start;
}

} // namespace warpshop_cpu

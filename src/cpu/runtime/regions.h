// The memory that kernels may use, and what the model remembers about each byte of it.
#pragma once
#include "sites.h"

#include <cuda_runtime.h>

namespace warpshop_cpu {

// Fills memory that nothing has written. As a float it is -2.6e36, which no result can hide.
constexpr unsigned char POISON = 0xFB;

enum class Kind : unsigned char {
    read,
    write,
    volatile_read,
    volatile_write,
    volatile_update, // *p += x on a volatile, which is no more atomic than on a plain variable
    accumulate,      // atomicAdd and its kin
    select,          // atomicMax and its kin, which programs often skip after a plain read
    swap,            // atomicCAS and atomicExch, around which plain reads are the idiom
};

inline bool only_reads(Kind kind) {
    return kind == Kind::read || kind == Kind::volatile_read;
}

// Whether it takes the place of its cell's last write.
inline bool overwrites(Kind kind) {
    return kind == Kind::write || kind == Kind::volatile_update;
}

// Two whole words and no bit-fields, which GCC would put together in memory, at twice the cost.
struct Access {
    uint32_t time; // 0 for none; see order.h
    uint32_t details;

    static Access of(uint32_t time, unsigned thread, unsigned site, Kind kind) {
        return {time, site << 13 | thread << 3 | unsigned(kind)};
    }
    Kind kind() const {
        return Kind(details % 8);
    }
    unsigned thread() const {
        return details / 8 % 1024;
    }
    Site &site() const {
        return numbered_site(details >> 13);
    }
};
static_assert(SITE_BITS + 13 == 32);

// For one word (or byte): its last plain write (or see keep_earlier_addition), and one of the
// accesses of any other kind since.
struct Cell {
    Access write, other;
};

// A range of bytes that a copy or a fill uses: see rivals.h.
struct Claim {
    size_t offset, bytes;
    bool writes;
    uint64_t operation;
};

// Bytes that no rival had claimed, at that version of the timeline.
struct Unclaimed {
    size_t from, to;
    uint64_t version;

    bool holds(size_t offset, size_t bytes, uint64_t version_now) const {
        return version == version_now && offset >= from && offset + bytes <= to;
    }
};

struct Block;

struct Region {
    char *start;
    size_t bytes;
    Space space;
    const char *name = nullptr; // of a variable; an allocation has none
    int device = 0;
    size_t margin = 0; // unused room on either side, which still maps to this region
    Place allocated = {}, freed = {};
    unsigned char *written = nullptr; // a flag for each byte; null if all count as written
    Cell *cells = nullptr;
    unsigned cell_shift = 2;    // a cell covers four bytes until something accesses less
    bool address_given = false; // to the host, by cudaGetSymbolAddress or by a copy
    // Shared memory holds the contents of one block at a time.
    uint32_t owner_began = 0;
    Block *owner = nullptr;
    size_t serial = 0; // among the allocations
    bool pitched = false;
    bool poisoned = true; // a large allocation is not
    std::vector<Claim> claims = {};
    Unclaimed clear = {};
    Shape shape = {}; // of a variable

    bool holds(const void *address, size_t size) const {
        const size_t offset = static_cast<const char *>(address) - start;
        return offset <= bytes && size <= bytes - offset;
    }
    bool host_may_use() const {
        return space == Space::managed || space == Space::pinned;
    }
    // A GPU's variable is not where its name points on the host, as it is here.
    bool has_only_a_name() const {
        return name && !host_may_use() && !address_given;
    }
    size_t cell_count() const {
        return (bytes >> cell_shift) + 1;
    }
    // Gives it cells, fine enough for an access whose offset and size have these bits.
    void prepare_cells(size_t offset_and_size);
    void forget_accesses();
    void forget_flags();
};

constexpr unsigned TABLE_BITS = 18;
extern Region **page_tables[1 << TABLE_BITS];

// The region on the page of this address, margins included; null for ordinary host memory.
inline Region *region_at(const volatile void *address) {
    const uintptr_t page = uintptr_t(address) / PAGE;
    Region **table = page_tables[(page >> TABLE_BITS) % (1 << TABLE_BITS)];
    return table ? table[page % (1 << TABLE_BITS)] : nullptr;
}

// As region_at, but null for a host variable that only shares a page with a device variable.
inline Region *region_for_host(const volatile void *address) {
    Region *region = region_at(address);
    return region && (region->margin || region->holds(const_cast<const void *>(address), 1))
               ? region
               : nullptr;
}

// Null when no GPU would have room, or WARPSHOP_CPU_MEMORY_MB is reached.
Region *allocate(size_t bytes, Space space, int device, Place place);
void release(Region &region, Place place);
// Frees the current device's allocations, and gives its variables their first values again.
void reset_memory(int device, Place place);
size_t allocated_bytes();
// What the device says that it has: little, so that programs which ask choose a size that can be
// run.
size_t total_bytes();

// The device variable that ends a little before this address, or null.
const Region *variable_before(const void *address);

Region &dynamic_shared_region();

// Gives __device__ and __constant__ variables the values that they have on another device.
void switch_variables(int from_device, int to_device);

// Host memory that cudaHostRegister pinned. It shares its pages with other data, so region_at does
// not know it.
bool register_host(void *start, size_t bytes, Place place);
bool unregister_host(const void *start);
// Null unless one registration holds all of these bytes.
Region *registered_region(const void *address, size_t bytes = 1);

inline Region *region_or_registered(const void *address) {
    Region *registered = registered_region(address);
    return registered ? registered : region_at(address);
}

struct Span {
    uintptr_t start, bytes;

    bool holds(const void *address) const {
        return uintptr_t(address) - start < bytes;
    }
};
// Every registration lies within these bounds.
extern Span registered_bounds;

// Whether the address is among the program's constants, which nvcc copies to the device.
bool is_program_constant(const void *address);

} // namespace warpshop_cpu

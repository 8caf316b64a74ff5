// Places in the program's code, numbered so that one fits beside an access, and their source lines.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace warpshop_cpu {

// A call to the model, and the call that led to it. The second one is the program's own line when
// the first is in a library template or in a copy constructor that the compiler wrote.
struct Place {
    const void *call, *caller;
};

// For a function called by code that cpucc gave hooks, which always keeps a frame pointer.
#define HOOK_PLACE                                                                           \
    Place {                                                                                  \
        __builtin_return_address(0), (*static_cast<void ***>(__builtin_frame_address(0)))[1] \
    }
// For a function that any code may call.
#define API_PLACE                            \
    Place {                                  \
        __builtin_return_address(0), nullptr \
    }

// For a function called from deep in a library: the nearest line of the program's own.
Place place_in_program();

constexpr unsigned SITE_BITS = 19;

enum class Scope : unsigned char { device, block, system };

struct Site {
    Place place;
    unsigned number;
    bool peeks; // reads a value only to decide on an atomic that follows
    bool is_volatile;
    bool loosely_aligned;   // copies 16 bytes of a type that needs only 8-byte alignment
    bool wraps = false;     // it overflows, but in a header of the model's
    bool passed_by = false; // a barrier that has had its warning
    // These are for an atomic.
    Scope scope = Scope::device;
    bool clears = false; // it gives a total its first value, 0
    bool swaps = false;
    uint64_t last_swapped = 0;
};

constexpr unsigned SITE_CACHE_SIZE = 4096;
extern Site *site_cache[SITE_CACHE_SIZE];
Site &find_site(Place place, Site *&cached);
Site &numbered_site(unsigned number);

inline Site &site_at(Place place) {
    Site *&cached =
        site_cache[(uintptr_t(place.call) + 5 * uintptr_t(place.caller)) % SITE_CACHE_SIZE];
    const bool hit =
        cached && cached->place.call == place.call && cached->place.caller == place.caller;
    return hit ? *cached : find_site(place, cached);
}

struct Line {
    std::string file; // empty if unknown
    unsigned long number;
    bool copies_vector;      // the call itself is in the copy of a float4 or its kin
    bool in_library = false; // or in any of the model's headers

    std::string text() const;
};

// These start addr2line, so they are for reports only.
std::vector<Line> source_lines(const std::vector<Place> &places);
Line source_line(Place place);

} // namespace warpshop_cpu

// NVTX's C++ interface. With no profiler attached it does nothing, on a GPU as here.
#pragma once
#pragma GCC system_header
#include "nvToolsExt.h"
#include <memory>
#include <string>

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(Domain)
#define NVTX3_FUNC_RANGE_IF(condition) (void)(condition);
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) (void)(condition);

namespace nvtx3 {

// What describes an event takes anything, and keeps nothing.
template <class Self> struct Ignored {
    template <class... Details> constexpr Ignored(const Details &...) {}

    template <class Key> static const Self &get() {
        static const Self only;
        return only;
    }
};

#define WARPSHOP_IGNORED(name)    \
    struct name : Ignored<name> { \
        using Ignored::Ignored;   \
    };
WARPSHOP_IGNORED(rgb)
WARPSHOP_IGNORED(argb)
WARPSHOP_IGNORED(color)
WARPSHOP_IGNORED(category)
WARPSHOP_IGNORED(message)
WARPSHOP_IGNORED(payload)
WARPSHOP_IGNORED(event_attributes)
WARPSHOP_IGNORED(range_handle)
WARPSHOP_IGNORED(scoped_range)
WARPSHOP_IGNORED(unique_range)
WARPSHOP_IGNORED(named_category)
WARPSHOP_IGNORED(registered_string)
#undef WARPSHOP_IGNORED

struct domain : Ignored<domain> {
    struct global {};
};

template <class Domain = domain::global> using scoped_range_in = scoped_range;
template <class Domain = domain::global> using unique_range_in = unique_range;
template <class Domain = domain::global> using named_category_in = named_category;
template <class Domain = domain::global> using registered_string_in = registered_string;

template <class... Details> void mark(const Details &...) {}
template <class Domain = domain::global, class... Details> void mark_in(const Details &...) {}
template <class... Details> range_handle start_range(const Details &...) {
    return {};
}
template <class Domain = domain::global, class... Details>
range_handle start_range_in(const Details &...) {
    return {};
}
inline void end_range(range_handle) {}
template <class Domain = domain::global> void end_range_in(range_handle) {}

} // namespace nvtx3

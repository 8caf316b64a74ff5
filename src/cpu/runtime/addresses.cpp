// Kernels that are launched by their address.
#include "api.h"

#include <map>
#include <unwind.h>

namespace warpshop_cpu {

static std::map<const void *, Unpacker> unpackers;

bool enrol(const void *inside, Unpacker unpacker) {
    // The unwinder expects a return address, and looks at the byte before it.
    unpackers[_Unwind_FindEnclosingFunction((char *)inside + 1)] = unpacker;
    return true;
}

void call_kernel(const void *kernel, void **arguments) {
    const auto found = unpackers.find(kernel);
    if (found == unpackers.end())
        unsupported("a launch by an address that the model does not know as a kernel's");
    found->second(kernel, arguments);
}

} // namespace warpshop_cpu

#include "memory.h"

#include <stdlib.h>

namespace warpshop {

static constexpr double MOST_HOST_BYTES = 0x1p31, MOST_LAZY_BYTES = 0x1p33; // a job asks for 8 GB

static struct Held {
    Held *next;
    void *memory;
    bool on_device;
} * held;

static double device_room, host_room;

static void *hold(void *memory, bool on_device) {
    if (memory)
        held = new Held{held, memory, on_device};
    return memory;
}

static void *or_no_room(void *memory) {
    return memory ? memory : throw NoRoom();
}

void begin_taking(bool lazily) {
    device_room = lazily ? MOST_LAZY_BYTES : (double)backend::free_bytes() / 2;
    host_room = MOST_HOST_BYTES;
}

void *spare_device_memory(size_t bytes) {
    return hold(backend::allocate(bytes + !bytes), true);
}

void *device_memory(double bytes) {
    device_room -= bytes;
    return or_no_room(device_room < 0 ? nullptr : spare_device_memory((size_t)bytes));
}

void *trial::host_memory(size_t count, size_t bytes_each) {
    const double bytes = (double)count * (double)bytes_each;
    host_room -= bytes;
    return or_no_room(host_room < 0 ? nullptr : hold(calloc((size_t)bytes + 1, 1), false));
}

void give_all_back(bool device_is_usable) {
    while (Held *last = held) {
        held = last->next;
        if (!last->on_device)
            free(last->memory);
        else if (device_is_usable)
            backend::release(last->memory);
        delete last;
    }
}

} // namespace warpshop

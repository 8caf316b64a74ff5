// The functions that GCC's -fsanitize=thread and -fsanitize=bounds call, in place of their
// libraries.
#include "access.h"
#include "twins.h"

using namespace warpshop_cpu;

namespace {

template <size_t BYTES, Kind KIND>
__attribute__((noinline)) void check(const char *address, Place place) {
    Touch touch = {address, BYTES, KIND, place};
    running ? check_device_access(touch, Width::one_instruction) : check_host_access(touch);
}

struct TypeName {
    uint16_t kind, details; // an integer is signed if bit 0 is set; the rest is log2 of its bits
    char name[1];
};

struct IndexedArray {
    const char *file;
    uint32_t line, column;
    const TypeName *array, *index;
};

Finding bad_index;

struct Arithmetic {
    const char *file;
    uint32_t line, column;
    const TypeName *type;
};

long long signed_value(const TypeName &type, uintptr_t value) {
    const unsigned spare_bits = type.details & 1 ? 64 - (1U << (type.details >> 1)) : 0;
    return (long long)(value << spare_bits) >> spare_bits;
}

// The host's arithmetic wraps, as it does under nvcc, and so does a twin's garbage.
void overflow(const Arithmetic &how, uintptr_t left, char sign, uintptr_t right, Place place) {
    if (!running || is_twin || how.type->details >> 1 > 6 || site_at(place).wraps)
        return;
    site_at(place).wraps = source_line(place).in_library; // as __mul24 does
    if (!site_at(place).wraps)
        fault(
            {"integer-overflow", place,
             format("%s works out %lld %c %lld, which does not fit the type %s",
                    running_name().c_str(), signed_value(*how.type, left), sign,
                    signed_value(*how.type, right), how.type->name),
             "widen one operand first, as in (size_t)row * width; test for a value such as INT_MAX before adding to it; where wrapping is meant, as in a hash, use unsigned"});
}

} // namespace

#define OVERFLOW_HOOK(name, sign)                                                \
    void __ubsan_handle_##name##_overflow(const Arithmetic *how, uintptr_t left, \
                                          uintptr_t right) {                     \
        overflow(*how, left, sign, right, HOOK_PLACE);                           \
    }
#define PLAIN_HOOK(name, bytes, kind)                                                     \
    void __tsan_##name##bytes(const char *address) {                                      \
        if (!((kind) == Kind::read && is_repeat(address, bytes)) && needs_check(address)) \
            check<bytes, kind>(address, HOOK_PLACE);                                      \
    }
#define RARE_HOOK(name, bytes, kind, width)                      \
    void __tsan_##name##bytes(const char *address) {             \
        check_access({address, bytes, kind, HOOK_PLACE}, width); \
    }
#define HOOKS(bytes)                                                             \
    PLAIN_HOOK(read, bytes, Kind::read)                                          \
    PLAIN_HOOK(write, bytes, Kind::write)                                        \
    RARE_HOOK(volatile_read, bytes, Kind::volatile_read, Width::one_instruction) \
    RARE_HOOK(volatile_write, bytes, Kind::volatile_write, Width::one_instruction)

extern "C" {

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

OVERFLOW_HOOK(add, '+')
OVERFLOW_HOOK(sub, '-')
OVERFLOW_HOOK(mul, '*')
OVERFLOW_HOOK(divrem, '/')

void __ubsan_handle_negate_overflow(const Arithmetic *how, uintptr_t value) {
    overflow(*how, 0, '-', value, HOOK_PLACE);
}

void __tsan_read_range(const char *address, size_t bytes) {
    check_access({address, bytes, Kind::read, HOOK_PLACE}, Width::any);
}

void __tsan_write_range(const char *address, size_t bytes) {
    check_access({address, bytes, Kind::write, HOOK_PLACE}, Width::any);
}

void __tsan_vptr_update(const char *address, void *) {
    check_access({address, sizeof(void *), Kind::write, HOOK_PLACE}, Width::any);
}

void __tsan_init() {}
void __tsan_func_entry(void *) {}
void __tsan_func_exit() {}

void *warpshop_cpu_memcpy(char *to, const char *from, size_t bytes) {
    check_access({from, bytes, Kind::read, HOOK_PLACE}, Width::any);
    check_access({to, bytes, Kind::write, HOOK_PLACE}, Width::any);
    return memmove(to, from, bytes);
}

size_t warpshop_cpu_fwrite(const char *from, size_t size, size_t count, FILE *file) {
    check_access({from, size * count, Kind::read, HOOK_PLACE}, Width::any);
    check_results_saved({from, size * count, Kind::read, HOOK_PLACE});
    return fwrite(from, size, count, file);
}

void *warpshop_cpu_memset(char *to, int value, size_t bytes) {
    check_access({to, bytes, Kind::write, HOOK_PLACE}, Width::any);
    return memset(to, value, bytes);
}

// An index beyond one dimension of an array, local ones included. The report waits a moment, since
// if the access leaves a shared array altogether, its own hook can name that array.
void __ubsan_handle_out_of_bounds(const IndexedArray *indexed, uintptr_t index) {
    if (!running)
        return;
    check_soon([] { fault(bad_index); });
    bad_index = {"out-of-bounds", HOOK_PLACE,
                 format("%s uses the index %lld in an array of type %s", running_name().c_str(),
                        signed_value(*indexed->index, index), indexed->array->name),
                 "keep each index from 0 to one less than the size of its own dimension"};
}

} // extern "C"

// The host's own atomics (std::atomic, std::shared_ptr, static locals) are turned into calls too.
#define HOST_UPDATE(bits, name, builtin)                                                         \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t value, int) { \
        return __atomic_##builtin(at, value, __ATOMIC_SEQ_CST);                                  \
    }
#define HOST_COMPARE(bits, name)                                                         \
    bool __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t *expected,      \
                                      uint##bits##_t value, int, int) {                  \
        return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                            \
    }
#define HOST_ATOMICS(bits)                                                                    \
    uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *at, int) {                      \
        if (!running && (region_for_host(at) || registered_region(at))) /* a kernel's flag */ \
            host_waits_for_all();                                                             \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                         \
    }                                                                                         \
    HOST_UPDATE(bits, store, exchange_n)                                                      \
    HOST_UPDATE(bits, exchange, exchange_n)                                                   \
    HOST_UPDATE(bits, fetch_add, fetch_add)                                                   \
    HOST_UPDATE(bits, fetch_sub, fetch_sub)                                                   \
    HOST_UPDATE(bits, fetch_and, fetch_and)                                                   \
    HOST_UPDATE(bits, fetch_or, fetch_or)                                                     \
    HOST_UPDATE(bits, fetch_xor, fetch_xor)                                                   \
    HOST_COMPARE(bits, compare_exchange_strong)                                               \
    HOST_COMPARE(bits, compare_exchange_weak)

extern "C" {

HOST_ATOMICS(8)
HOST_ATOMICS(16)
HOST_ATOMICS(32)
HOST_ATOMICS(64)

void __tsan_atomic_thread_fence(int) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(int) {}

} // extern "C"

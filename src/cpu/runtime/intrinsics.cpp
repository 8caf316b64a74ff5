#include <algorithm>
#include <cfenv>
#include <cuda_runtime.h>
#include <limits>

namespace {

// A GPU clamps a conversion that is out of range, and turns NaN into 0.
template <class T> T saturate(long double value) {
    using Limits = std::numeric_limits<T>;
    return value != value ? 0 : T(std::clamp<long double>(value, Limits::min(), Limits::max()));
}

template <class To, class From> To same_bits(From value) {
    To result;
    memcpy(&result, &value, sizeof result);
    return result;
}

unsigned long long join(unsigned high, unsigned low) {
    return 1ULL * high << 32 | low;
}

unsigned long long reverse_bits(unsigned long long bits) {
    unsigned long long reversed = 0;
    for (int i = 0; i < 64; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

unsigned pick_bytes(unsigned long long bytes, unsigned selector) {
    unsigned picked = 0;
    for (int i = 0; i < 4; i++)
        picked |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return picked;
}

// GCC does not know that arithmetic depends on the mode, and must not move it past either change.
template <class T, class Work> T rounded(int mode, Work work) {
    fesetround(mode);
    __asm__ volatile("" : "+m"(work) : : "memory");
    const volatile T result = T(work());
    fesetround(FE_TONEAREST);
    return result;
}

// Newton's method on log(erfc), which is concave, so it converges from any start.
long double inverse_erfc(long double y) {
    if (y > 1)
        return -inverse_erfc(2 - y);
    long double x = sqrtl(fabsl(logl(y)));
    for (int i = 0; i < 8 && y > 0 && y < 1; i++)
        x += logl(erfcl(x) / y) * erfcl(x) * expl(x * x) / M_2_SQRTPIl;
    return x;
}

// The last step wins back the digits of a small y that 1 - y loses.
long double inverse_erf(long double y) {
    const long double x = inverse_erfc(1 - y);
    return fabsl(y) < 0.5 ? x - (erfl(x) - y) * expl(x * x) / M_2_SQRTPIl : x;
}

// Counts from `base`, upwards or for a negative n downwards. All ones if there are too few.
unsigned nth_set_bit(unsigned mask, unsigned base, int n) {
    if (n == 0)
        return mask >> base % 32 & 1 ? base : ~0U;
    for (unsigned bit = base, left = abs(n); bit<32; bit += n> 0 ? 1 : -1)
        if ((mask >> bit & 1) && --left == 0)
            return bit;
    return ~0U;
}

template <class Part, class Operation> unsigned each_part(unsigned x, unsigned y, Operation of) {
    unsigned result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Part))
        result |= unsigned(std::make_unsigned_t<Part>(of(Part(x >> shift), Part(y >> shift))))
                  << shift;
    return result;
}

template <class Byte> long long dot(unsigned x, unsigned y) {
    long long sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += int(Byte(x >> shift) * Byte(y >> shift));
    return sum;
}

} // namespace

// Weak, so that a program's own min or rsqrtf takes the place of ours.
#define DEFINE_INTRINSIC(Result, name, parameters, value)   \
    __attribute__((weak)) Result name parameters noexcept { \
        return static_cast<Result>(value);                  \
    }
WARPSHOP_INTRINSICS(DEFINE_INTRINSIC)

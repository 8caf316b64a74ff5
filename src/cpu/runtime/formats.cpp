#include <warpshop_cpu/formats.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace warpshop_cpu {
namespace {

// An integer has no exponent.
constexpr struct Fields {
    int exponent, fraction, unused;
    unsigned bytes;
} FIELDS[] = {{5, 10, 0, 2},  {8, 7, 0, 2}, {8, 10, 13, 4}, {8, 23, 0, 4},
              {11, 52, 0, 8}, {0, 0, 0, 1}, {0, 0, 0, 1},   {0, 0, 0, 4}};

template <class To, class From> To same_bits(From value) {
    To result;
    memcpy(&result, &value, sizeof result);
    return result;
}

// Of the two doubles around an inexact value, the odd one is never a tie in a narrower format.
double make_odd(double rounded, long double error) {
    if (!std::isfinite(rounded) || error == 0 || same_bits<uint64_t>(rounded) % 2)
        return rounded;
    return nextafter(rounded, error > 0 ? INFINITY : -INFINITY);
}

uint64_t round_to(Fields fields, double value, Rounding rounding) {
    const uint64_t sign = 1ULL << (fields.exponent + fields.fraction);
    const uint64_t infinity = sign - (1ULL << fields.fraction);
    const bool negative = std::signbit(value);
    if (std::isnan(value))
        return sign - 1;
    if (std::isinf(value) || value == 0)
        return negative * sign | (value == 0 ? 0 : infinity);
    const uint64_t bits = same_bits<uint64_t>(value), one = 1ULL << 52;
    const uint64_t significand = one | (bits & (one - 1));
    // Counted from the exponent of the format's least normal number.
    const int exponent = int(bits >> 52 & 0x7ff) - 1023 + (1 << (fields.exponent - 1)) - 2;
    const int dropped = std::min(52 - fields.fraction + std::max(-exponent, 0), 63);
    const uint64_t kept = significand >> dropped, rest = significand - (kept << dropped);
    const uint64_t tie = 1ULL << (dropped - 1);
    const bool nearest = rounding == Rounding::rn || rounding == Rounding::rna;
    const bool outwards = rounding == (negative ? Rounding::rd : Rounding::ru);
    const bool up = nearest ? rest > tie || (rest == tie && (kept % 2 || rounding == Rounding::rna))
                            : outwards && rest;
    // The significand's leading 1, and any carry out of it, add to the exponent.
    const uint64_t magnitude = (uint64_t(std::max(exponent, 0)) << fields.fraction) + kept + up;
    return negative * sign | std::min(magnitude, nearest || outwards ? infinity : infinity - 1);
}

double decode_half(uint32_t bits) {
    const uint32_t sign = (bits & 0x8000) << 16, magnitude = bits & 0x7fff;
    if (magnitude >= 0x7c00)
        return same_bits<float>(magnitude > 0x7c00 ? 0x7fffffff : sign | 0x7f800000);
    // Put in a float's fields, it differs only by the two exponents' biases.
    return same_bits<float>(sign | magnitude << 13) * 0x1p112;
}

} // namespace

unsigned bytes_of(Format format) {
    return FIELDS[int(format)].bytes;
}

double decode(Format format, unsigned long long bits) {
    switch (format) {
    case Format::f16:
        return decode_half(bits);
    case Format::bf16:
        return same_bits<float>(uint32_t(bits << 16));
    case Format::tf32:
        return same_bits<float>(uint32_t(bits >> 13 << 13));
    case Format::f32:
        return same_bits<float>(uint32_t(bits));
    case Format::f64:
        return same_bits<double>(bits);
    case Format::s8:
        return int8_t(bits);
    case Format::u8:
        return uint8_t(bits);
    default:
        return int32_t(bits);
    }
}

unsigned long long encode(Format format, long double value, Rounding rounding) {
    const Fields fields = FIELDS[int(format)];
    const double rounded = double(value);
    if (!fields.exponent)
        return int64_t(rounded);
    if (format == Format::f64)
        return same_bits<uint64_t>(rounded);
    return round_to(fields, make_odd(rounded, value - rounded), rounding) << fields.unused;
}

// The product is exact, and Knuth's two-sum recovers what the addition lost.
double multiply_add(double x, double y, double z) {
    const double product = x * y, sum = product + z, part = sum - product;
    return make_odd(sum, (product - (sum - part)) + (z - part));
}

unsigned add_pairs(Format format, unsigned x, unsigned y) {
    const auto add = [=](int shift) {
        return encode(format, decode(format, x >> shift) + decode(format, y >> shift)) << shift;
    };
    return add(0) | add(16);
}

double lesser(double x, double y) {
    return x == y && std::signbit(x) ? x : x == y ? y : fmin(x, y);
}

double greater(double x, double y) {
    return -lesser(-x, -y);
}

unsigned long long to_integer(double value, Rounding rounding, unsigned bytes, bool is_signed) {
    const double whole[] = {rint(value), trunc(value), ceil(value), floor(value), round(value)};
    const long double limit = ldexpl(1, int(8 * bytes - is_signed));
    if (std::isnan(value))
        return 0;
    return __int128_t(
        std::clamp<long double>(whole[int(rounding)], is_signed ? -limit : 0, limit - 1));
}

} // namespace warpshop_cpu

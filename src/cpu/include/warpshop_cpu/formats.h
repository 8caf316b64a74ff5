// The number formats of half precision, tensor cores and PTX, as bits and as values.
#pragma once
#pragma GCC system_header

namespace warpshop_cpu {

// A tf32 fills a float's 32 bits, of which the low 13 do not count.
enum class Format : unsigned char { f16, bf16, tf32, f32, f64, s8, u8, s32 };

// As CUDA names them: to nearest even, towards zero, up, down, and to nearest with ties away.
enum class Rounding : unsigned char { rn, rz, ru, rd, rna };

unsigned bytes_of(Format format);
double decode(Format format, unsigned long long bits);
// Rounds once, even a 64-bit integer. Every NaN becomes the one that a GPU makes. Integers wrap.
unsigned long long encode(Format format, long double value, Rounding rounding = Rounding::rn);

// x * y + z for floats or narrower, close enough that encode() rounds it as it would the exact sum.
double multiply_add(double x, double y, double z);
// Adds the two 16-bit numbers in each word.
unsigned add_pairs(Format format, unsigned x, unsigned y);
// These ignore a NaN, and take -0 to be less than +0.
double lesser(double x, double y);
double greater(double x, double y);
// Rounded to a whole number, and clamped to an integer of that size. NaN gives 0.
unsigned long long to_integer(double value, Rounding rounding, unsigned bytes, bool is_signed);

} // namespace warpshop_cpu

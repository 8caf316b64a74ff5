// WMMA: a warp multiplies small matrices on the tensor cores.
#pragma once
#pragma GCC system_header
#define __CUDA_MMA_H__
#include "../matrices.h"
#include "cuda_bf16.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

WARPSHOP_INLINE float __float_to_tf32(float value) {
    return __uint_as_float(encode(warpshop_cpu::Format::tf32, value, warpshop_cpu::Rounding::rna));
}

} // namespace nvcuda::wmma

namespace warpshop_cpu {

// What a fragment may hold. `depth` is the k of its products, and `Sum` what they are added up in.
template <class Element> struct FragmentElement;
#define WARPSHOP_ELEMENT(Element, InMemory, its_format, its_depth, SumElement) \
    template <> struct FragmentElement<Element> {                              \
        using Stored = InMemory;                                               \
        using Sum = SumElement;                                                \
        static constexpr Format format = Format::its_format;                   \
        static constexpr int depth = its_depth;                                \
    };
WARPSHOP_ELEMENT(__half, __half, f16, 16, float)
WARPSHOP_ELEMENT(__nv_bfloat16, __nv_bfloat16, bf16, 16, float)
WARPSHOP_ELEMENT(nvcuda::wmma::precision::tf32, float, tf32, 8, float)
WARPSHOP_ELEMENT(double, double, f64, 4, double)
WARPSHOP_ELEMENT(signed char, signed char, s8, 16, int)
WARPSHOP_ELEMENT(unsigned char, unsigned char, u8, 16, int)
WARPSHOP_ELEMENT(float, float, f32, 0, void)
WARPSHOP_ELEMENT(int, int, s32, 0, void)
#undef WARPSHOP_ELEMENT

constexpr bool is_wmma_shape(int m, int n, int k) {
    return k == 16 ? m * n == 256 && m >= 8 && n >= 8 : (k == 8 || k == 4) && m == 2 * k && n == m;
}

template <class Part> WARPSHOP_INLINE Fragment fragment_of(const Part &part) {
    return {Part::role, Part::Traits::format, Part::m, Part::n,
            Part::k,    Part::num_elements,   part.x};
}

} // namespace warpshop_cpu

namespace nvcuda::wmma {

template <class Use, int Rows, int Columns, int Depth, class Element, class Layout = void>
struct fragment {
    using Traits = warpshop_cpu::FragmentElement<Element>;
    using Role = warpshop_cpu::Role;
    using element_type = Element;
    using storage_element_type = typename Traits::Stored;

    static constexpr int m = Rows, n = Columns, k = Depth;
    static constexpr Role role = std::is_same<Use, matrix_a>::value   ? Role::a
                                 : std::is_same<Use, matrix_b>::value ? Role::b
                                                                      : Role::sum;
    static_assert(warpshop_cpu::is_wmma_shape(m, n, k),
                  "WMMA's shapes are 16x16x16, 32x8x16 and 8x32x16; 16x16x8 for tf32; and 8x8x4 "
                  "for double");
    static_assert(role == Role::sum || Traits::depth == k,
                  "matrix_a and matrix_b hold half, __nv_bfloat16 or 8-bit integers when k is 16, "
                  "precision::tf32 when it is 8, and double when it is 4");
    static_assert((role == Role::sum) == std::is_void<Layout>::value,
                  "matrix_a and matrix_b need row_major or col_major, and an accumulator neither");

    // A fragment of halves repeats its elements to make 16, which is what the first cards needed.
    static constexpr int num_elements = role == Role::sum                      ? m * n / 32
                                        : std::is_same<Element, __half>::value ? 16
                                        : role == Role::a                      ? m * k / 32
                                                                               : k * n / 32;
    static constexpr int num_storage_elements = num_elements;
    alignas(4) alignas(storage_element_type) storage_element_type x[num_elements];
};

template <class Part>
WARPSHOP_INLINE void fill_fragment(Part &part, typename Part::storage_element_type value) {
    for (int i = 0; i < Part::num_elements; i++)
        part.x[i] = value;
}

template <class Use, int Rows, int Columns, int Depth, class Element, class Layout>
WARPSHOP_INLINE void
load_matrix_sync(fragment<Use, Rows, Columns, Depth, Element, Layout> &part,
                 const typename warpshop_cpu::FragmentElement<Element>::Stored *matrix,
                 unsigned stride) {
    static_assert(!std::is_void<Layout>::value,
                  "to load an accumulator, add mem_row_major or mem_col_major");
    load_fragment(warpshop_cpu::fragment_of(part), matrix, stride,
                  std::is_same<Layout, col_major>::value);
}

template <int Rows, int Columns, int Depth, class Sum>
WARPSHOP_INLINE void load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, Sum> &part,
                                      const Sum *matrix, unsigned stride, layout_t layout) {
    load_fragment(warpshop_cpu::fragment_of(part), matrix, stride, layout == mem_col_major);
}

template <int Rows, int Columns, int Depth, class Sum>
WARPSHOP_INLINE void store_matrix_sync(Sum *matrix,
                                       const fragment<accumulator, Rows, Columns, Depth, Sum> &part,
                                       unsigned stride, layout_t layout) {
    store_fragment(warpshop_cpu::fragment_of(part), matrix, stride, layout == mem_col_major);
}

template <int Rows, int Columns, int Depth, class Element, class LayoutA, class LayoutB,
          class Result, class Sum>
WARPSHOP_INLINE void mma_sync(fragment<accumulator, Rows, Columns, Depth, Result> &d,
                              const fragment<matrix_a, Rows, Columns, Depth, Element, LayoutA> &a,
                              const fragment<matrix_b, Rows, Columns, Depth, Element, LayoutB> &b,
                              const fragment<accumulator, Rows, Columns, Depth, Sum> &c,
                              bool saturate = false) {
    using Wanted = typename warpshop_cpu::FragmentElement<Element>::Sum;
    static_assert(std::is_same<Element, __half>::value ||
                      (std::is_same<Sum, Wanted>::value && std::is_same<Result, Wanted>::value),
                  "the accumulator's type does not go with that of matrix_a and matrix_b");
    using warpshop_cpu::fragment_of;
    multiply_fragments(fragment_of(d), fragment_of(a), fragment_of(b), fragment_of(c), saturate);
}

} // namespace nvcuda::wmma

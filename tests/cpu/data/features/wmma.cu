// Every shape and type of WMMA: the product, and which elements each lane holds.
#include <mma.h>

#include "../support.cuh"
using namespace nvcuda::wmma;

const int STRIDE = 32, ELEMENTS = STRIDE * STRIDE, MOST_HELD = 16;

// Small whole numbers, so that every sum is exact.
template <class T> T *filled(int (*value)(int row, int column)) {
    T *matrix;
    cudaMallocManaged(&matrix, ELEMENTS * sizeof(T));
    for (int i = 0; i < ELEMENTS; i++)
        matrix[i] = T(float(value(i / STRIDE, i % STRIDE)));
    return matrix;
}

template <int M, int N, int K, class Element, class LayoutA, class LayoutB, class T, class Sum>
__global__ void product(const T *a, const T *b, Sum *c, layout_t layout) {
    fragment<matrix_a, M, N, K, Element, LayoutA> part_a;
    fragment<matrix_b, M, N, K, Element, LayoutB> part_b;
    fragment<accumulator, M, N, K, Sum> before, sum;
    load_matrix_sync(part_a, a, STRIDE);
    load_matrix_sync(part_b, b, STRIDE);
    load_matrix_sync(before, c, STRIDE, layout);
    fill_fragment(sum, Sum(1.0f));
    mma_sync(sum, part_a, part_b, sum);
    for (int i = 0; i < sum.num_elements; i++)
        sum.x[i] += before.x[i];
    store_matrix_sync(c, sum, STRIDE, layout);
}

// Loading a matrix of row numbers and one of column numbers shows where each element came from.
template <class Part, class T, class... Layout>
__global__ void locate(const T *rows, const T *columns, int *places, Layout... layout) {
    Part row, column;
    load_matrix_sync(row, rows, STRIDE, layout...);
    load_matrix_sync(column, columns, STRIDE, layout...);
    for (int i = 0; i < row.num_elements; i++)
        places[threadIdx.x * MOST_HELD + i] = int(float(row.x[i])) * 100 + int(float(column.x[i]));
}

template <class Part, class T, class... Layout> void print_layout(char name, Layout... layout) {
    int *places = filled<int>([](int, int) { return 0; });
    locate<Part><<<1, 32>>>(filled<T>([](int row, int) { return row; }),
                            filled<T>([](int, int column) { return column; }), places, layout...);
    cudaDeviceSynchronize();
    printf("  %c, row.column in lane 9:", name);
    for (int i = 0; i < Part::num_elements; i++)
        printf(" %d.%d", places[9 * MOST_HELD + i] / 100, places[9 * MOST_HELD + i] % 100);
    long all_lanes = 0;
    for (int i = 0; i < 32 * MOST_HELD; i++)
        all_lanes += places[i] * (i % 97 + 1);
    printf(" (%ld)\n", all_lanes);
}

template <int M, int N, int K, class Element, class T, class Sum> void shape(const char *name) {
    printf("%dx%dx%d %s\n", M, N, K, name);
    const T *a = filled<T>([](int row, int column) { return (row * 3 + column * column) % 7; });
    const T *b = filled<T>([](int row, int column) { return (row * row + column * 2) % 5; });
    Sum *c = filled<Sum>([](int row, int column) { return row - column; });
    product<M, N, K, Element, row_major, col_major><<<1, 32>>>(a, b, c, mem_row_major);
    show("  rows by columns", c, ELEMENTS);
    product<M, N, K, Element, col_major, row_major><<<1, 32>>>(a, b, c, mem_col_major);
    show("  columns by rows", c, ELEMENTS);
    print_layout<fragment<matrix_a, M, N, K, Element, row_major>, T>('a');
    print_layout<fragment<matrix_b, M, N, K, Element, row_major>, T>('b');
    print_layout<fragment<accumulator, M, N, K, Sum>, Sum>('c', mem_row_major);
}

template <class T, class Sum> void three_shapes(const char *name) {
    shape<16, 16, 16, T, T, Sum>(name);
    shape<32, 8, 16, T, T, Sum>(name);
    shape<8, 32, 16, T, T, Sum>(name);
}

// The tensor cores drop the bits that __float_to_tf32 rounds.
__global__ void shortened(float *out) {
    fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> a;
    fragment<matrix_b, 16, 16, 8, precision::tf32, col_major> b;
    fragment<accumulator, 16, 16, 8, float> sum;
    fill_fragment(a, 1 + 0x1.8p-11f);
    fill_fragment(b, 128);
    fill_fragment(sum, 0);
    mma_sync(sum, a, b, sum);
    out[threadIdx.x] = threadIdx.x % 2 ? __float_to_tf32(1 + 0x1p-11f) * 1024 : sum.x[0];
}

int main() {
    three_shapes<half, float>("half into float");
    shape<16, 16, 16, half, half, half>("half into half");
    three_shapes<nv_bfloat16, float>("bfloat16");
    three_shapes<signed char, int>("8-bit integers");
    shape<16, 16, 8, precision::tf32, float, float>("tf32");
    shape<8, 8, 4, double, double, double>("double");
    float *out = unwritten<float>(32);
    shortened<<<1, 32>>>(out);
    show("dropped and rounded", out, 32);
}

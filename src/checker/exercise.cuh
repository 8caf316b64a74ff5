// What the checker needs to know about a kernel exercise. Each NAME.cu here defines the five
// functions at the end, and checker.cuh does the rest. See docs/kernels.md.
#pragma once

#include "check.cuh"

// A constant array and its length, for a table of any size.
template <typename Row> struct Table {
    const Row *rows;
    size_t count;

    template <size_t N> constexpr Table(const Row (&array)[N]) : rows(array), count(N) {}
    const Row *begin() const {
        return rows;
    }
    const Row *end() const {
        return rows + count;
    }
};

enum Tier {
    CORE,    // always tried, and again under compute-sanitizer
    TELLING, // a CORE size at which a mistake leaves a clear pattern
    EDGE,    // either side of a warp, block or tile; left out if the calls are very slow
    LARGE,   // tried if the smaller sizes suggest that it will finish soon
    TIMED,   // a LARGE size at which speed can be measured
    LONG,    // a LARGE size past a grid's limits; the model checks only that it launches
    EXTREME, // past what a textbook kernel can do, so that a fault here is only a warning
};

// The function's size arguments, in order. Those that it lacks are 1.
struct Size {
    Tier tier;
    int x, y = 1, z = 1;

    double work() const {
        return (double)x * y * z;
    }
};

enum { FIRST_INPUT, SECOND_INPUT, OUTPUT, ARRAYS };

struct Shape {
    size_t rows, cols;

    __host__ __device__ size_t count() const {
        return rows * cols;
    }
};

// Each element of the output is a sum of `terms` terms.
struct Layout {
    Shape shapes[ARRAYS];
    size_t terms;
};

// Sums of small whole numbers are exact in any order, so they show one lost term among millions.
// Fractions show lost precision.
enum Numbers { WHOLE, FRACTIONS };

// One call of the student's function.
struct Call {
    Size size;
    Layout layout;
    float *arrays[ARRAYS];
    float scalar;
    Numbers numbers;
    int largest_whole;
    unsigned long long seed;
    bool updates_output;
};

// A step of the solution's ladder, and the share of the baseline that it reached on an H100.
struct Rung {
    double share;
    const char *name, *idea;
};

struct Exercise {
    const char *name;
    const char *size_format;         // for printf, with x, y and z
    const char *array_names[ARRAYS]; // NULL for an input that it lacks
    bool updates_output;             // the output is an input too
    int factors;                     // the array elements that are multiplied in a term
    double rounding;                 // the error allowed for each term, in units of 2^-24
    Table<Size> sizes;               // by tier and then by work, much as they are to be tried
    double most_model_work;          // the model leaves larger sizes to the GPU
    Size profiled;                   // where the model counts sectors and bank conflicts
    Table<const char *> mistakes;    // what term() computes for mistake 1, 2, ...
    const char *advice;              // for wrong values that fit no pattern
    const char *unit;                // of speed
    double amount_per_work;          // bytes or operations
    Table<Rung> ladder;
};

// A library's version of the exercise. `run` is NULL if none is installed.
struct Baseline {
    const char *name;
    bool (*run)(const Call &call);
};

static const Exercise &exercise();
static Layout layout_of(Size size);
static void call_student(const Call &call);
static Baseline find_baseline();

// One term of an output element: as it should be for `mistake` 0, else as that mistake makes it.
__host__ __device__ static double term(const Call &call, size_t row, size_t col, size_t index,
                                       int mistake);

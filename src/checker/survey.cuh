// Visiting every element of an array and adding up what is found. On a GPU a kernel does it, so
// that arrays of gigabytes take milliseconds and no host memory. On the model a plain loop does.
#pragma once

#include "channel.cuh"

static const size_t NOWHERE = ~(size_t)0;

struct Tally {
    size_t wrong = 0, first = NOWHERE, last = 0;
    size_t unwritten = 0, added_to = 0, not_numbers = 0;    // kinds of wrong element
    size_t top_row_from = NOWHERE, left_col_from = NOWHERE; // where those two first go wrong
    float actual = 0;                                       // the first wrong element
    double expected = 0, worst_error = 0, total = 0;

    __host__ __device__ void add(const Tally &other) {
        if (other.first < first) {
            first = other.first;
            actual = other.actual;
            expected = other.expected;
        }
        last = other.last > last ? other.last : last;
        top_row_from = other.top_row_from < top_row_from ? other.top_row_from : top_row_from;
        left_col_from = other.left_col_from < left_col_from ? other.left_col_from : left_col_from;
        worst_error = other.worst_error > worst_error ? other.worst_error : worst_error;
        wrong += other.wrong;
        unwritten += other.unwritten;
        added_to += other.added_to;
        not_numbers += other.not_numbers;
        total += other.total;
    }
};

__host__ __device__ static Tally one_wrong(size_t index, float actual, double expected) {
    Tally tally;
    tally.wrong = 1;
    tally.first = tally.last = index;
    tally.actual = actual;
    tally.expected = expected;
    return tally;
}

static bool student_has_run;

// For the checker's own CUDA calls.
static void require(cudaError_t error) {
    if (error == cudaSuccess)
        return;
    const char *reason = format("%s (%s)", cudaGetErrorString(error), cudaGetErrorName(error));
    if (student_has_run) {
        tell(WRONG, format("the checker can no longer use its arrays: %s", reason));
        tell(DETAIL, "hint: do not free the arrays that you are given, or reset the device");
    } else {
        tell(UNUSABLE, format("no usable GPU: %s", reason));
    }
    finish(1);
}

#ifdef WARPSHOP_CPU_MODEL

template <typename Visit> static Tally survey(size_t count, Visit visit) {
    Tally tally;
    for (size_t i = 0; i < count; i++)
        visit(i, tally);
    return tally;
}

template <typename Visit> static void start_survey(size_t count, Visit visit) {
    survey(count, visit);
}

#else

enum { SURVEY_BLOCKS = 1024, SURVEY_THREADS = 128 };

struct Tallies {
    unsigned count;
    Tally found[SURVEY_BLOCKS * SURVEY_THREADS];
};

template <typename Visit>
static __global__ void checker_survey(size_t count, Visit visit, Tallies *tallies) {
    Tally tally;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        visit(i, tally);
    if (tally.wrong || tally.total != 0)
        tallies->found[atomicAdd(&tallies->count, 1)] = tally;
}

static Tallies *device_tallies() {
    static Tallies *d_tallies;
    if (!d_tallies)
        require(cudaMalloc(&d_tallies, sizeof(Tallies)));
    return d_tallies;
}

static Tally collect_tallies() {
    static Tally *h_found = (Tally *)malloc(sizeof(Tallies));
    Tallies *d_tallies = device_tallies();
    unsigned count;
    require(cudaMemcpy(&count, &d_tallies->count, sizeof count, cudaMemcpyDeviceToHost));
    require(cudaMemcpy(h_found, d_tallies->found, count * sizeof(Tally), cudaMemcpyDeviceToHost));
    Tally tally;
    for (unsigned i = 0; i < count; i++)
        tally.add(h_found[i]);
    return tally;
}

// For a visitor that finds nothing. Each wait for a shared GPU can cost a turn among its users.
template <typename Visit> static void start_survey(size_t count, Visit visit) {
    const size_t blocks = min(count / SURVEY_THREADS + 1, (size_t)SURVEY_BLOCKS);
    checker_survey<<<blocks, SURVEY_THREADS>>>(count, visit, device_tallies());
    require(cudaGetLastError());
}

template <typename Visit> static Tally survey(size_t count, Visit visit) {
    require(cudaMemset(&device_tallies()->count, 0, sizeof(unsigned)));
    start_survey(count, visit);
    return collect_tallies();
}

#endif

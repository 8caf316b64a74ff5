// Visiting every element of an array and adding up what is found. On a GPU a kernel does it, so
// that arrays of gigabytes take milliseconds and no host memory. On the model a plain loop does.
#pragma once

#include "backend.cuh"

namespace warpshop {

#ifdef WARPSHOP_CPU_MODEL

template <typename Visit> Tally survey(size_t count, Visit visit) {
    Tally tally;
    for (size_t i = 0; i < count; i++)
        visit(i, tally);
    return tally;
}

template <typename Visit> void start_survey(size_t count, Visit visit) {
    survey(count, visit);
}

#else

enum { SURVEY_BLOCKS = 1024, SURVEY_THREADS = 128 };

struct Tallies {
    unsigned count;
    Tally found[SURVEY_BLOCKS * SURVEY_THREADS];
};

template <typename Visit>
__global__ void checker_survey(size_t count, Visit visit, Tallies *tallies) {
    Tally tally;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        visit(i, tally);
    if (tally.wrong || tally.total.real != 0 || tally.total.whole)
        tallies->found[atomicAdd(&tallies->count, 1)] = tally;
}

inline Tallies *device_tallies() {
    static Tallies *d_tallies;
    if (!d_tallies) {
        require(cudaMalloc(&d_tallies, sizeof(Tallies)));
        backend::zero(&d_tallies->count, sizeof(unsigned));
    }
    return d_tallies;
}

inline Tally collect_tallies() {
    static Tally *h_found = (Tally *)malloc(SURVEY_BLOCKS * SURVEY_THREADS * sizeof(Tally));
    Tallies *d_tallies = device_tallies();
    Tally tally;
    unsigned count;
    backend::copy(&count, &d_tallies->count, sizeof count);
    if (count == 0)
        return tally;
    backend::copy(h_found, d_tallies->found, count * sizeof(Tally));
    backend::zero(&d_tallies->count, sizeof count);
    for (unsigned i = 0; i < count; i++)
        tally.add(h_found[i]);
    return tally;
}

// For a visitor that finds nothing. Each wait for a shared GPU can cost a turn among its users.
template <typename Visit> void start_survey(size_t count, Visit visit) {
    const size_t blocks = min(count / SURVEY_THREADS + 1, (size_t)SURVEY_BLOCKS);
    checker_survey<<<blocks, SURVEY_THREADS>>>(count, visit, device_tallies());
    require(cudaGetLastError());
}

template <typename Visit> Tally survey(size_t count, Visit visit) {
    start_survey(count, visit);
    return collect_tallies();
}

#endif

} // namespace warpshop

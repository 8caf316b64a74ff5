// Uses of host, pinned and managed memory that must get no finding.
#include "../support.cuh"

struct Padded {
    char tag;
    double value;
};

__global__ void set(Padded *padded, int *part) {
    padded[threadIdx.x].tag = 1;
    padded[threadIdx.x].value = threadIdx.x;
    part[threadIdx.x] = 9;
}

__global__ void bump(unsigned char *bytes) {
    bytes[threadIdx.x]++;
}

__global__ void offer(int *best) {
    atomicMax_system(best, (int)threadIdx.x);
}

__global__ void ends(float *x, size_t n) {
    x[threadIdx.x * (n - 1)] = 1 + threadIdx.x;
}

// A lock and a flag, each read before it is swapped.
__global__ void take_turns(int *state) {
    while (*(volatile int *)state || atomicExch(state, 1))
        ;
    __threadfence();
    state[1]++;
    __threadfence();
    atomicExch(state, 0);
    if (!state[2])
        atomicExch(&state[2], 1);
}

__global__ void take_tickets(int *state) {
    const int ticket = atomicAdd(&state[0], 1);
    while (*(volatile int *)&state[1] != ticket)
        ;
    __threadfence();
    state[2] += 2;
    __threadfence();
    atomicExch(&state[1], ticket + 1);
}

__global__ void announce(int *mapped) {
    mapped[1] = 77;
    __threadfence_system();
    *(volatile int *)mapped = 1;
}

int main() {
    Padded h_padded[4], *padded = unwritten<Padded>(4);
    int h_part[8], *part = unwritten<int>(8);
    set<<<1, 4>>>(padded, part);
    cudaMemcpy(h_padded, padded, sizeof h_padded, cudaMemcpyDeviceToHost);
    cudaMemcpy(h_part, part, sizeof h_part, cudaMemcpyDeviceToHost);
    const Padded last = h_padded[3];
    h_part[7] = 1;
    printf("written parts: %g %d %d\n", last.value, h_part[3], h_part[7]);

    unsigned char *bytes;
    cudaMallocHost(&bytes, 32);
    snprintf((char *)bytes, 32, "\xfb\xfb\xfb\xfb\xfb\xfb\xfb\xfb\xfb, by a library");
    bump<<<1, 16>>>(bytes);
    cudaDeviceSynchronize();
    printf("pinned: %d\n", bytes[0]);

    int *best, seen;
    cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    cudaMallocManaged(&best, sizeof *best);
    *best = 0;
#if CUDART_VERSION >= 13000 || defined(WARPSHOP_CPU_MODEL)
    cudaMemAdvise(best, sizeof *best, cudaMemAdviseSetAccessedBy, device);
    cudaMemPrefetchAsync(best, sizeof *best, device, 0);
#endif
    offer<<<1, 64>>>(best);
    do
        seen = *best;
    while (!__sync_bool_compare_and_swap(best, seen, seen > 100 ? seen : 100));
    cudaDeviceSynchronize();
    printf("host and device atomics: %d\n", *best);

    const size_t n = size_t(3) << 28;
    float *large = nullptr;
    SAY(cudaMalloc(&large, n * sizeof(float)));
    ends<<<1, 2>>>(large, n);
    show("the end of 3 GB", large + n - 1, 1);
    cudaFree(large);

    int *state = zeros<int>(3);
    take_turns<<<8, 1>>>(state);
    show("a lock and a flag", state, 3);
    int *tickets = zeros<int>(3), *mapped;
    take_tickets<<<8, 1>>>(tickets);
    show("a ticket lock", tickets, 3);
    cudaHostAlloc(&mapped, 8, cudaHostAllocMapped);
    mapped[0] = 0;
    announce<<<1, 1>>>(mapped);
    while (!__atomic_load_n(mapped, __ATOMIC_ACQUIRE))
        ;
    printf("a flag for the host: %d\n", mapped[1]);
    SAY(cudaMemset(state, 0x7f7f7f7f, 4));
    SAY(cudaMemset(state + 1, -1, 4));
    show("repeated bytes", state, 2);

    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    printf("overlap: %d %d\n", card.asyncEngineCount > 0, card.concurrentKernels);
}

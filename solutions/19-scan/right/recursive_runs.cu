// Each thread scans a run by itself, and the function calls itself on their totals.

const int RUN = 50;

__global__ void scan_runs(int n, const int *x, int *sums, int *totals) {
    size_t run = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (size_t i = run * RUN; i < n && i < (run + 1) * RUN; i++)
        sums[i] = sum += x[i];
    if (run * RUN < n)
        totals[run] = sum;
}

__global__ void add_totals(int n, const int *totals, int *sums) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= RUN && i < n)
        sums[i] += totals[i / RUN - 1];
}

void scan(int n, const int *x, int *sums) {
    int runs = (n - 1) / RUN + 1, *totals;
    cudaMalloc(&totals, runs * sizeof(int));
    scan_runs<<<(runs - 1) / 64 + 1, 64>>>(n, x, sums, totals);
    if (runs > 1) {
        scan(runs, totals, totals);
        add_totals<<<(n - 1) / 256 + 1, 256>>>(n, totals, sums);
    }
    cudaFree(totals);
}

// It has no guard, since every size is a multiple of 32.
// both: at 4 sizes, up to n = 65536
struct Entry {
    short key;
    float weight;
    char unused;
};

__global__ void each(const Entry *entries, const double *values, const long long *stamps,
                     double *totals, long long *big) {
    int i = blockIdx.x * 32 + threadIdx.x;
    totals[i] += entries[i].weight * values[i];
    big[i] = stamps[i] + 1;
}

__global__ void list(int n, const Entry *entries, int *order, int *work) {
    *work = 0;
    for (int i = 0; i < n; i++)
        if (entries[i].key > 0)
            order[(*work)++] = i;
}

void mixed(int n, const Entry *entries, const double *values, const long long *stamps, const int *,
           double *totals, long long *big, int *order, int *work) {
    each<<<n / 32, 32>>>(entries, values, stamps, totals, big);
    list<<<1, 1>>>(n, entries, order, work);
}

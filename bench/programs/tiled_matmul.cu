// A textbook's matrix multiply, in tiles of shared memory. The side is a multiple of the tile's.
#include <stdio.h>
#include <stdlib.h>

const int TILE = 16;

__global__ void multiply(int n, const float *a, const float *b, float *c) {
    __shared__ float as[TILE][TILE], bs[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float total = 0;
    for (int start = 0; start < n; start += TILE) {
        as[y][x] = a[row * n + start + x];
        bs[y][x] = b[(start + y) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            total += as[y][k] * bs[k][x];
        __syncthreads();
    }
    c[row * n + col] = total;
}

int main(int, char **argv) {
    const int n = atoi(argv[1]);
    const size_t bytes = (size_t)n * n * sizeof(float);
    float *h_values = (float *)malloc(bytes), *d_a, *d_c;
    for (int i = 0; i < n * n; i++)
        h_values[i] = 1;
    cudaMalloc(&d_a, bytes);
    cudaMalloc(&d_c, bytes);
    cudaMemcpy(d_a, h_values, bytes, cudaMemcpyHostToDevice);
    multiply<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(n, d_a, d_a, d_c);
    cudaMemcpy(h_values, d_c, bytes, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < n * n; i++)
        wrong += h_values[i] != n;
    free(h_values);
    cudaFree(d_a);
    cudaFree(d_c);
    return wrong != 0;
}

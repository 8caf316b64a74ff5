// A general 3 x 3 convolution with its weights in constant memory, on top of a copy.

__constant__ float weights[3][3];

__global__ void convolve(int rows, int cols, const float *u, float *next) {
    size_t inner = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t row = 1 + inner / (cols - 2), col = 1 + inner % (cols - 2);
    if (row >= rows - 1)
        return;
    float total = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            total += weights[y][x] * u[(row + y - 1) * cols + col + x - 1];
    next[row * cols + col] = total;
}

void heat_step(int rows, int cols, const float *u, float *next) {
    const float cross[3][3] = {{0, 0.2f, 0}, {0.2f, 0.2f, 0.2f}, {0, 0.2f, 0}};
    cudaMemcpyToSymbol(weights, cross, sizeof cross);
    cudaMemcpy(next, u, (size_t)rows * cols * sizeof(float), cudaMemcpyDeviceToDevice);
    if (rows > 2 && cols > 2)
        convolve<<<((size_t)(rows - 2) * (cols - 2) - 1) / 256 + 1, 256>>>(rows, cols, u, next);
}

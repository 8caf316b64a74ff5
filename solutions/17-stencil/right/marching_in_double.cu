// A thread marches down each column, in double precision, with clamped neighbours.

__global__ void march(int rows, int cols, const float *u, float *next) {
    size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols)
        return;
    double above = 0, here = u[col];
    for (size_t row = 0, i = col; row < rows; row++, i += cols) {
        double below = row + 1 < rows ? u[i + cols] : 0;
        bool is_edge = row == 0 || row + 1 == rows || col == 0 || col + 1 == cols;
        next[i] = is_edge ? here : (above + below + here + u[i - 1] + u[i + 1]) / 5;
        above = here;
        here = below;
    }
}

void heat_step(int rows, int cols, const float *u, float *next) {
    march<<<(cols - 1) / 64 + 1, 64>>>(rows, cols, u, next);
}

// No kernel is launched; the array is copied back and added up by the CPU.
// both: launches no kernel of its own
#include <vector>
void sum(int n, const float *x, float *result) {
    std::vector<float> h(n);
    cudaMemcpy(h.data(), x, (size_t)n * sizeof(float), cudaMemcpyDeviceToHost);
    double total = 0;
    for (float v : h) total += v;
    float t = (float)total;
    cudaMemcpy(result, &t, sizeof t, cudaMemcpyHostToDevice);
}

// Exercise 05's two roofs, beside a device-to-device copy and the card's rated FP32 rate.
// The targets: 1.00 and 0.95.
#include "../solutions/05-roofline/multiply_add.cuh"

#include "../exercises/05-roofline/measure.cuh"
#include "lib/need_gpu.cuh"

// From the table of arithmetic throughput in the CUDA C++ Programming Guide.
static int fp32_lanes_per_multiprocessor(void) {
    int capability = 10 * device_attribute(cudaDevAttrComputeCapabilityMajor) +
                     device_attribute(cudaDevAttrComputeCapabilityMinor);
    return capability == 60 || (capability >= 70 && capability <= 80) ? 64 : 128;
}

// Every lane does a multiply and an add in each cycle of the boost clock.
static double rated_gigaflops(void) {
    return 2.0 * fp32_lanes_per_multiprocessor() *
           device_attribute(cudaDevAttrMultiProcessorCount) *
           device_attribute(cudaDevAttrClockRate) / 1e6;
}

int main(void) {
    need_gpu("roofline");
    size_t count = bandwidth_test_length(2), bytes = count * sizeof(float);
    float *d_in = random_device_floats(count, SEED), *d_out = device_floats(count);

    // The two ends of the sweep, and not its best points, which noise would favour.
    double bandwidth = measure(d_in, d_out, count, 1).bandwidth;
    double copy = gigabytes_per_second(
        2.0 * bytes, gpu_milliseconds([&] {
            CHECK(cudaMemcpyAsync(d_out, d_in, bytes, cudaMemcpyDeviceToDevice));
        }));
    double gigaflops = measure(d_in, d_out, count, MOST_STEPS).gigaflops, rated = rated_gigaflops();

    printf("roof_memory,%zu,%.1f,GB/s,device-to-device copy,%.1f,%.3f\n", count, bandwidth, copy,
           bandwidth / copy);
    printf("roof_fp32,%zu,%.1f,GFLOP/s,rated,%.1f,%.3f\n", count, gigaflops, rated,
           gigaflops / rated);
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    return 0;
}

// The WARPSHOP_CPU_* environment variables, and the fixed shape of the modelled GPU.
#pragma once
#include <cstddef>

namespace warpshop_cpu {

constexpr int MOST_DEVICES = 4;
constexpr unsigned WARP = 32;
constexpr unsigned MOST_BLOCK_THREADS = 1024;
constexpr unsigned MULTIPROCESSORS = 4;
constexpr unsigned MULTIPROCESSOR_THREADS = 1536;
constexpr unsigned MULTIPROCESSOR_BLOCKS = 16;
constexpr size_t DEFAULT_SHARED_BYTES = 48 * 1024;
constexpr size_t MOST_SHARED_BYTES = 99 * 1024;

struct Settings {
    int devices;
    bool profile;
    size_t memory_bytes;  // for all devices together; 0 for a large card's
    size_t machine_bytes; // that the model may touch; 0 for most of what is free
    long long launch_seconds;
    long long most_steps;
    const char *trace;               // the file for it, or null
    unsigned long long traced_block; // the first of each launch whose every access is traced
};

const Settings &settings();

} // namespace warpshop_cpu

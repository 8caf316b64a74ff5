// Choosing and asking about devices. Each has the limits of an sm_86 card, and no clocks.
#include "api.h"
#include "regions.h"
#include "settings.h"
#include "streams.h"

namespace warpshop_cpu {
namespace {

int device_now;
bool peer_access[MOST_DEVICES][MOST_DEVICES];

cudaError_t set_peer_access(int peer, bool open, cudaError_t if_so_already, Place place) {
    RETURN_IF_FAILED(use_device(peer, place));
    if (peer == device_now)
        return fail(cudaErrorInvalidDevice);
    if (peer_access[device_now][peer] == open)
        return fail(if_so_already);
    peer_access[device_now][peer] = open;
    return cudaSuccess;
}

} // namespace

int current_device() {
    return device_now;
}

cudaError_t use_device(int device, Place place) {
    if (device >= 0 && device < settings().devices)
        return cudaSuccess;
    return fail(
        cudaErrorInvalidDevice,
        {"wrong-device", place,
         format("there is no device %d among the model's %d, so the call fails", device,
                settings().devices),
         "number devices from 0, and ask cudaGetDeviceCount; for more of them, raise WARPSHOP_CPU_DEVICES"});
}

bool has_peer_access(int device) {
    return peer_access[device_now][device];
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

cudaError_t cudaGetDeviceCount(int *count) {
    *count = settings().devices;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = device_now;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    RETURN_IF_FAILED(use_device(device, API_PLACE));
    if (device != device_now)
        switch_variables(device_now, device);
    device_now = device;
    return sticky_error();
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    RETURN_IF_FAILED(use_device(device, API_PLACE));
    cudaDeviceProp &card = *properties = {};
    strcpy(card.name, "CPU model");
    card.totalGlobalMem = total_bytes();
    card.totalConstMem = 64 * 1024;
    card.memPitch = card.maxGridSize[0] = INT_MAX;
    card.textureAlignment = 512;
    card.sharedMemPerBlock = DEFAULT_SHARED_BYTES;
    card.sharedMemPerBlockOptin = MOST_SHARED_BYTES;
    card.sharedMemPerMultiprocessor = MOST_SHARED_BYTES + 1024;
    card.major = __CUDA_ARCH__ / 100;
    card.minor = __CUDA_ARCH__ / 10 % 10;
    card.multiProcessorCount = MULTIPROCESSORS;
    card.warpSize = WARP;
    card.regsPerBlock = card.regsPerMultiprocessor = 64 * 1024;
    card.maxThreadsPerBlock = card.maxThreadsDim[0] = card.maxThreadsDim[1] = MOST_BLOCK_THREADS;
    card.maxThreadsDim[2] = 64;
    card.maxGridSize[1] = card.maxGridSize[2] = 65535;
    card.maxThreadsPerMultiProcessor = MULTIPROCESSOR_THREADS;
    card.maxBlocksPerMultiProcessor = MULTIPROCESSOR_BLOCKS;
    card.canMapHostMemory = card.unifiedAddressing = card.managedMemory = 1;
    card.concurrentManagedAccess = card.singleToDoublePrecisionPerfRatio = 1;
    card.deviceOverlap = card.concurrentKernels = card.cooperativeLaunch = 1;
    card.streamPrioritiesSupported = card.globalL1CacheSupported = card.localL1CacheSupported = 1;
    card.computePreemptionSupported = card.hostRegisterSupported = card.memoryPoolsSupported = 1;
    card.asyncEngineCount = 2;
    card.texturePitchAlignment = 32;
    card.surfaceAlignment = 512;
    card.reservedSharedMemPerBlock = 1024;
    card.pciBusID = device;
    card.uuid.bytes[15] = char(device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
    RETURN_IF_FAILED(use_device(device, API_PLACE));
    cudaDeviceProp card = {};
    cudaGetDeviceProperties(&card, device);
#define ATTRIBUTE_CASE(name, number, field) \
    case number:                            \
        *value = int(card.field);           \
        return cudaSuccess;
    switch (int(attribute)) { WARPSHOP_ATTRIBUTES(ATTRIBUTE_CASE) }
    unsupported(format("the device attribute %d", attribute));
}

cudaError_t cudaRuntimeGetVersion(int *version) {
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) {
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaDeviceSynchronize() {
    host_waits_for_device(device_now);
    return sticky_error();
}

cudaError_t cudaDeviceReset() {
    host_waits_for_device(device_now);
    reset_memory(device_now, API_PLACE);
    forget_errors();
    return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    RETURN_IF_FAILED(use_device(device, API_PLACE));
    RETURN_IF_FAILED(use_device(peer, API_PLACE));
    *can = device != peer;
    return cudaSuccess;
}

// Every link is alike, and has the best rank, which is 0.
cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    RETURN_IF_FAILED(use_device(device, API_PLACE));
    RETURN_IF_FAILED(use_device(peer, API_PLACE));
    if (device == peer)
        return fail(cudaErrorInvalidDevice);
    *value = attribute != cudaDevP2PAttrPerformanceRank;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
    return set_peer_access(peer, true, cudaErrorPeerAccessAlreadyEnabled, API_PLACE);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return set_peer_access(peer, false, cudaErrorPeerAccessNotEnabled, API_PLACE);
}

// The rest only tune a GPU or its profiler, and change no result.

static unsigned device_flags;
static size_t limits[] = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    device_flags = flags;
    return sticky_error();
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    *flags = device_flags | cudaDeviceMapHost;
    return sticky_error();
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    limits[limit] = value;
    return sticky_error();
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
    *value = limits[limit];
    return sticky_error();
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    for (int *priority : {least, greatest})
        if (priority)
            *priority = 0;
    return sticky_error();
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device) {
    snprintf(text, length, "0000:%02x:00.0", device);
    return use_device(device, API_PLACE);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) {
    return sticky_error();
}

cudaError_t cudaProfilerStart() {
    return sticky_error();
}

cudaError_t cudaProfilerStop() {
    return sticky_error();
}

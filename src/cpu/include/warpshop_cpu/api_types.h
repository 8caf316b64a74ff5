// The types and constants of the CUDA runtime, with the toolkit's own numbers.
#pragma once
#include "vectors.h"

// X(name, number, what cudaGetErrorString says)
#define WARPSHOP_ERRORS(X)                                                                                                               \
    X(cudaSuccess, 0, "no error")                                                                                                        \
    X(cudaErrorInvalidValue, 1, "invalid argument")                                                                                      \
    X(cudaErrorMemoryAllocation, 2, "out of memory")                                                                                     \
    X(cudaErrorInitializationError, 3, "initialization error")                                                                           \
    X(cudaErrorCudartUnloading, 4, "driver shutting down")                                                                               \
    X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                                                                \
    X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                                                          \
    X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                                                               \
    X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                                                       \
    X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                                                          \
    X(cudaErrorStubLibrary, 34, "CUDA driver is a stub library")                                                                         \
    X(cudaErrorInsufficientDriver, 35,                                                                                                   \
      "CUDA driver version is insufficient for CUDA runtime version")                                                                    \
    X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")                                              \
    X(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured")                                                   \
    X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                                                                     \
    X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                                                      \
    X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                                                             \
    X(cudaErrorNoKernelImageForDevice, 209,                                                                                              \
      "no kernel image is available for execution on the device")                                                                        \
    X(cudaErrorPeerAccessUnsupported, 217,                                                                                               \
      "peer access is not supported between these two devices")                                                                          \
    X(cudaErrorUnsupportedPtxVersion, 222,                                                                                               \
      "the provided PTX was compiled with an unsupported toolchain.")                                                                    \
    X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                                                    \
    X(cudaErrorIllegalState, 401, "the operation cannot be performed in the present state")                                              \
    X(cudaErrorNotReady, 600, "device not ready")                                                                                        \
    X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                                                          \
    X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                                                     \
    X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                                                            \
    X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                                                          \
    X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                                                            \
    X(cudaErrorAssert, 710, "device-side assert triggered")                                                                              \
    X(cudaErrorHostMemoryAlreadyRegistered, 712,                                                                                         \
      "part or all of the requested memory range is already mapped")                                                                     \
    X(cudaErrorHostMemoryNotRegistered, 713,                                                                                             \
      "pointer does not correspond to a registered memory region")                                                                       \
    X(cudaErrorIllegalInstruction, 715, "an illegal instruction was encountered")                                                        \
    X(cudaErrorMisalignedAddress, 716, "misaligned address")                                                                             \
    X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                                                         \
    X(cudaErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")                                                  \
    X(cudaErrorNotPermitted, 800, "operation not permitted")                                                                             \
    X(cudaErrorNotSupported, 801, "operation not supported")                                                                             \
    X(cudaErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing")                                        \
    X(cudaErrorStreamCaptureUnjoined, 904, "capturing stream has unjoined work")                                                         \
    X(cudaErrorStreamCaptureImplicit, 906,                                                                                               \
      "operation would make the legacy stream depend on a capturing blocking stream")                                                    \
    X(cudaErrorCapturedEvent, 907,                                                                                                       \
      "operation not permitted on an event last recorded in a capturing stream")                                                         \
    X(cudaErrorGraphExecUpdateFailure, 910,                                                                                              \
      "the graph update was not performed because it included changes which violated constraints specific to instantiated graph update") \
    X(cudaErrorUnknown, 999, "unknown error")

#define WARPSHOP_ERROR_NUMBER(name, number, text) name = (number),
typedef enum cudaError { WARPSHOP_ERRORS(WARPSHOP_ERROR_NUMBER) } cudaError_t;
#undef WARPSHOP_ERROR_NUMBER

// X(attribute, number, its field of cudaDeviceProp)
#define WARPSHOP_ATTRIBUTES(X)                                                  \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                \
    X(MaxBlockDimX, 2, maxThreadsDim[0])                                        \
    X(MaxBlockDimY, 3, maxThreadsDim[1])                                        \
    X(MaxBlockDimZ, 4, maxThreadsDim[2])                                        \
    X(MaxGridDimX, 5, maxGridSize[0])                                           \
    X(MaxGridDimY, 6, maxGridSize[1])                                           \
    X(MaxGridDimZ, 7, maxGridSize[2])                                           \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                            \
    X(TotalConstantMemory, 9, totalConstMem)                                    \
    X(WarpSize, 10, warpSize)                                                   \
    X(MaxPitch, 11, memPitch)                                                   \
    X(MaxRegistersPerBlock, 12, regsPerBlock)                                   \
    X(ClockRate, 13, clockRate)                                                 \
    X(TextureAlignment, 14, textureAlignment)                                   \
    X(GpuOverlap, 15, deviceOverlap)                                            \
    X(MultiProcessorCount, 16, multiProcessorCount)                             \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                          \
    X(Integrated, 18, integrated)                                               \
    X(CanMapHostMemory, 19, canMapHostMemory)                                   \
    X(ComputeMode, 20, computeMode)                                             \
    X(SurfaceAlignment, 30, surfaceAlignment)                                   \
    X(ConcurrentKernels, 31, concurrentKernels)                                 \
    X(EccEnabled, 32, ECCEnabled)                                               \
    X(PciBusId, 33, pciBusID)                                                   \
    X(PciDeviceId, 34, pciDeviceID)                                             \
    X(TccDriver, 35, tccDriver)                                                 \
    X(MemoryClockRate, 36, memoryClockRate)                                     \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                 \
    X(L2CacheSize, 38, l2CacheSize)                                             \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)             \
    X(AsyncEngineCount, 40, asyncEngineCount)                                   \
    X(UnifiedAddressing, 41, unifiedAddressing)                                 \
    X(PciDomainId, 50, pciDomainID)                                             \
    X(TexturePitchAlignment, 51, texturePitchAlignment)                         \
    X(ComputeCapabilityMajor, 75, major)                                        \
    X(ComputeCapabilityMinor, 76, minor)                                        \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                 \
    X(GlobalL1CacheSupported, 79, globalL1CacheSupported)                       \
    X(LocalL1CacheSupported, 80, localL1CacheSupported)                         \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)         \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                 \
    X(ManagedMemory, 83, managedMemory)                                         \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                     \
    X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported)                 \
    X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)   \
    X(PageableMemoryAccess, 88, pageableMemoryAccess)                           \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                     \
    X(ComputePreemptionSupported, 90, computePreemptionSupported)               \
    X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem) \
    X(CooperativeLaunch, 95, cooperativeLaunch)                                 \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                 \
    X(HostRegisterSupported, 99, hostRegisterSupported)                         \
    X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost)      \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)              \
    X(MaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)                  \
    X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)             \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported)                          \
    X(ClusterLaunch, 120, clusterLaunch)

#define WARPSHOP_ATTRIBUTE_NUMBER(name, number, field) cudaDevAttr##name = (number),
enum cudaDeviceAttr { WARPSHOP_ATTRIBUTES(WARPSHOP_ATTRIBUTE_NUMBER) };
#undef WARPSHOP_ATTRIBUTE_NUMBER

struct cudaUUID_t {
    char bytes[16];
};

struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t surfaceAlignment, texturePitchAlignment, reservedSharedMemPerBlock;
    int tccDriver, streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    int isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported,
        computePreemptionSupported;
    int canUseHostPointerForRegisteredMem, hostRegisterSupported, directManagedMemAccessFromHost;
    int persistingL2CacheMaxSize, memoryPoolsSupported, clusterLaunch, cooperativeMultiDeviceLaunch;
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
        maxTexture2DLayered[3];
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, singleToDoublePrecisionPerfRatio;
    int deviceOverlap, asyncEngineCount, concurrentKernels, kernelExecTimeoutEnabled, computeMode;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
    int pageableMemoryAccess, cooperativeLaunch, ECCEnabled, pciBusID, pciDeviceID, pciDomainID;
};

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};

enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged
};
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
};

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1,
    cudaSharedmemCarveoutMaxShared = 100
};
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
};
enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};
enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported,
    cudaDevP2PAttrNativeAtomicSupported
};
enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount,
    cudaLimitMaxL2FetchGranularity,
    cudaLimitPersistingL2CacheSize
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost,
    cudaMemLocationTypeHostNuma,
    cudaMemLocationTypeHostNumaCurrent
};
struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };

struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPos {
    size_t x, y, z;
};
// The model has no arrays, so those two stay null.
struct cudaMemcpy3DParms {
    void *srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    void *dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};
struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
};

typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
enum : unsigned {
    cudaStreamDefault = 0,
    cudaStreamNonBlocking = 1,
    cudaEventDefault = 0,
    cudaEventBlockingSync = 1,
    cudaEventDisableTiming = 2,
    cudaHostAllocDefault = 0,
    cudaHostAllocPortable = 1,
    cudaHostAllocMapped = 2,
    cudaHostAllocWriteCombined = 4,
    cudaHostRegisterDefault = 0,
    cudaHostRegisterPortable = 1,
    cudaHostRegisterMapped = 2,
    cudaMemAttachGlobal = 1,
    cudaMemAttachHost = 2,
    cudaMemAttachSingle = 4,
    cudaEventRecordDefault = 0,
    cudaEventWaitDefault = 0,
    cudaOccupancyDefault = 0,
    cudaDeviceScheduleAuto = 0,
    cudaDeviceScheduleSpin = 1,
    cudaDeviceScheduleYield = 2,
    cudaDeviceScheduleBlockingSync = 4,
    cudaDeviceBlockingSync = 4,
    cudaDeviceMapHost = 8,
    cudaDeviceLmemResizeToMax = 16,
};
constexpr int cudaCpuDeviceId = -1, cudaInvalidDeviceId = -2;

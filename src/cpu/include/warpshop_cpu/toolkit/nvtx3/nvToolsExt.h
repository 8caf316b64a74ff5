// NVTX's C interface. With no profiler attached it does nothing, on a GPU as here.
#pragma once
#pragma GCC system_header
#include <cuda_runtime.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE (uint16_t(sizeof(nvtxEventAttributes_t)))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
};
enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
};

struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
        nvtxStringHandle_t registered;
    } message;
};

#define WARPSHOP_NVTX(Result, result, name, ...) \
    inline Result name(__VA_ARGS__) {            \
        return Result(result);                   \
    }
// The forms for narrow and for wide text, which is the last parameter.
#define WARPSHOP_NVTX_TEXT(Result, result, name, ...)                   \
    WARPSHOP_NVTX(Result, result, name##A, ##__VA_ARGS__, const char *) \
    WARPSHOP_NVTX(Result, result, name##W, ##__VA_ARGS__, const wchar_t *)
// Those two, and the forms for attributes, with and without a domain.
#define WARPSHOP_NVTX_EVENT(Result, result, name)                                \
    WARPSHOP_NVTX_TEXT(Result, result, nvtx##name)                               \
    WARPSHOP_NVTX(Result, result, nvtx##name##Ex, const nvtxEventAttributes_t *) \
    WARPSHOP_NVTX(Result, result, nvtxDomain##name##Ex, nvtxDomainHandle_t,      \
                  const nvtxEventAttributes_t *)

WARPSHOP_NVTX_EVENT(void, 0, Mark)
WARPSHOP_NVTX_EVENT(nvtxRangeId_t, 0, RangeStart)
WARPSHOP_NVTX_EVENT(int, NVTX_NO_PUSH_POP_TRACKING, RangePush)
WARPSHOP_NVTX(void, 0, nvtxInitialize, const void *)
WARPSHOP_NVTX(void, 0, nvtxRangeEnd, nvtxRangeId_t)
WARPSHOP_NVTX(void, 0, nvtxDomainRangeEnd, nvtxDomainHandle_t, nvtxRangeId_t)
WARPSHOP_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
WARPSHOP_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t)
WARPSHOP_NVTX(void, 0, nvtxDomainDestroy, nvtxDomainHandle_t)
WARPSHOP_NVTX_TEXT(nvtxDomainHandle_t, 0, nvtxDomainCreate)
WARPSHOP_NVTX_TEXT(nvtxStringHandle_t, 0, nvtxDomainRegisterString, nvtxDomainHandle_t)
WARPSHOP_NVTX_TEXT(void, 0, nvtxDomainNameCategory, nvtxDomainHandle_t, uint32_t)
WARPSHOP_NVTX_TEXT(void, 0, nvtxNameCategory, uint32_t)
WARPSHOP_NVTX_TEXT(void, 0, nvtxNameOsThread, uint32_t)
WARPSHOP_NVTX_TEXT(void, 0, nvtxNameCudaDevice, int)
WARPSHOP_NVTX_TEXT(void, 0, nvtxNameCudaStream, cudaStream_t)
WARPSHOP_NVTX_TEXT(void, 0, nvtxNameCudaEvent, cudaEvent_t)
#undef WARPSHOP_NVTX_EVENT
#undef WARPSHOP_NVTX_TEXT
#undef WARPSHOP_NVTX

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

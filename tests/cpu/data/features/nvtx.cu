#include "../support.cuh"
#include <nvtx3/nvToolsExt.h>
#if __has_include(<nvtx3/nvtx3.hpp>)
#include <nvtx3/nvtx3.hpp>
#define IN_RANGE(name) NVTX3_FUNC_RANGE(); nvtx3::scoped_range range{name, nvtx3::rgb{1, 2, 3}}
#else
#define IN_RANGE(name)
#endif

__global__ void set(int *x) { *x = 4; }

int main() {
    IN_RANGE("all");
    nvtxEventAttributes_t event = {0};
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = "outer";
    const nvtxRangeId_t outer = nvtxRangeStartEx(&event);
    int *x = zeros<int>(1);
    nvtxRangePush("set");
    set<<<1, 1>>>(x);
    nvtxMarkA("launched");
    nvtxRangePop();
    nvtxRangeEnd(outer);
    show("set", x, 1);
    printf("%d bytes\n", event.size);
}

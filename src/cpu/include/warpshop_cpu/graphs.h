// CUDA graphs: captured from streams, or built node by node.
#pragma once
#include "api_types.h"

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;

enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal,
    cudaStreamCaptureModeThreadLocal,
    cudaStreamCaptureModeRelaxed
};
enum cudaStreamCaptureStatus {
    cudaStreamCaptureStatusNone,
    cudaStreamCaptureStatusActive,
    cudaStreamCaptureStatusInvalidated
};
enum cudaGraphExecUpdateResult {
    cudaGraphExecUpdateSuccess,
    cudaGraphExecUpdateError,
    cudaGraphExecUpdateErrorTopologyChanged
};

struct cudaGraphExecUpdateResultInfo {
    cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
};
struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
};
struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
};

#define WARPSHOP_NODE_PARAMETERS \
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count

extern "C" {
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status);
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t original);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph,
                                          unsigned long long flags = 0);
cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count);
cudaError_t cudaGraphAddEmptyNode(WARPSHOP_NODE_PARAMETERS);
cudaError_t cudaGraphAddKernelNode(WARPSHOP_NODE_PARAMETERS, const cudaKernelNodeParams *how);
cudaError_t cudaGraphAddHostNode(WARPSHOP_NODE_PARAMETERS, const cudaHostNodeParams *how);
cudaError_t cudaGraphAddChildGraphNode(WARPSHOP_NODE_PARAMETERS, cudaGraph_t child);
cudaError_t cudaGraphAddMemcpyNode(WARPSHOP_NODE_PARAMETERS, const cudaMemcpy3DParms *how);
cudaError_t cudaGraphAddMemcpyNode1D(WARPSHOP_NODE_PARAMETERS, void *to, const void *from,
                                     size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaGraphAddMemsetNode(WARPSHOP_NODE_PARAMETERS, const cudaMemsetParams *how);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *how);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *how);
}

namespace warpshop_cpu {
cudaError_t update_graph(cudaGraphExec_t ready, cudaGraph_t graph,
                         cudaGraphExecUpdateResult *result);
}

// The forms that CUDA 11, 12 and 13 each have.
WARPSHOP_INLINE cudaError_t cudaGraphInstantiate(cudaGraphExec_t *ready, cudaGraph_t graph,
                                                 unsigned long long flags = 0) {
    return cudaGraphInstantiateWithFlags(ready, graph, flags);
}
WARPSHOP_INLINE cudaError_t cudaGraphInstantiate(cudaGraphExec_t *ready, cudaGraph_t graph,
                                                 cudaGraphNode_t *, char *, size_t) {
    return cudaGraphInstantiateWithFlags(ready, graph);
}
WARPSHOP_INLINE cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph,
                                                cudaGraphExecUpdateResultInfo *how) {
    *how = {};
    return warpshop_cpu::update_graph(ready, graph, &how->result);
}
WARPSHOP_INLINE cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph,
                                                cudaGraphNode_t *,
                                                cudaGraphExecUpdateResult *result) {
    return warpshop_cpu::update_graph(ready, graph, result);
}
WARPSHOP_INLINE cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                     const cudaGraphNode_t *to, decltype(nullptr),
                                                     size_t count) {
    return cudaGraphAddDependencies(graph, from, to, count);
}
WARPSHOP_INLINE cudaError_t cudaGraphUpload(cudaGraphExec_t, cudaStream_t) {
    return cudaSuccess;
}

// Graphs. A launch gives each node a stream of its own, so a missing edge shows as a race.
#include "api.h"
#include "streams.h"

#include <algorithm>
#include <map>

using namespace warpshop_cpu;

namespace {

// Of both kinds. A node's handle is its graph's plus its number, counted from 1.
auto &graphs = *new std::map<const void *, Graph>;
constexpr uintptr_t MOST_NODES = 1 << 24;

template <class Handle> cudaError_t add_graph(Handle *handle, const Graph &graph) {
    static uintptr_t last = std::is_same_v<Handle, cudaGraph_t> ? 0 : uintptr_t(1) << 56;
    *handle = reinterpret_cast<Handle>(last += MOST_NODES);
    graphs[*handle] = graph;
    return sticky_error();
}

cudaError_t use(const void *handle, Place place, Graph **graph) {
    RETURN_IF_FAILED(sticky_error());
    const auto found = graphs.find(handle);
    *graph = found == graphs.end() ? nullptr : &found->second;
    if (*graph)
        return cudaSuccess;
    refuse(cudaErrorInvalidValue,
           {"bad-handle", place, "this graph does not exist, so the call fails",
            "launch what cudaGraphInstantiate gives, and destroy it after its last use"});
    return cudaErrorInvalidValue;
}

size_t number_of(cudaGraphNode_t node) {
    return uintptr_t(node) % MOST_NODES - 1;
}

cudaGraphNode_t node_handle(cudaGraph_t graph, size_t number) {
    return reinterpret_cast<cudaGraphNode_t>(uintptr_t(graph) + number + 1);
}

// Fewer than all of them if the edges go round in a circle.
std::vector<size_t> in_order(const Graph &graph) {
    std::vector<size_t> order;
    std::vector<bool> done(graph.size());
    for (size_t before = SIZE_MAX; before != order.size();) {
        before = order.size();
        for (size_t node = 0; node < graph.size(); node++)
            if (!done[node] && std::all_of(graph[node].after.begin(), graph[node].after.end(),
                                           [&](size_t earlier) { return done[earlier]; })) {
                done[node] = true;
                order.push_back(node);
            }
    }
    return order;
}

// A node takes over the stream of one that it follows, so a chain needs only the launch's own.
cudaError_t run(const Graph &graph, Stream &stream, Place place) {
    const Clock start = begin_operation(stream, "a graph", place).after;
    std::vector<Clock> ends(graph.size());
    std::vector<Stream *> spare(graph.size());
    Stream *first = &stream;
    for (const size_t number : in_order(graph)) {
        const Node &node = graph[number];
        Stream *own = nullptr;
        for (const size_t earlier : node.after)
            if (!own && graph[earlier].device == node.device)
                own = std::exchange(spare[earlier], nullptr);
        if (!own && node.after.empty() && node.device == stream.device)
            own = std::exchange(first, nullptr);
        spare[number] = own =
            own ? own : new Stream{Stream::non_blocking, node.device, start, true};
        for (const size_t earlier : node.after)
            join(own->clock, ends[earlier]);
        if (node.task)
            RETURN_IF_FAILED(node.task(*own));
        ends[number] = own->clock;
    }
    for (const Clock &end : ends)
        join(stream.clock, end);
    begin_operation(stream, "a graph", place);
    return cudaSuccess;
}

using Queue = std::function<cudaError_t(cudaStream_t)>;

// Capturing the call copies its arguments, as a node must.
cudaError_t set_task(Node &node, const Queue &queue) {
    Graph captured;
    RETURN_IF_FAILED(capture(queue, &captured));
    node.task = captured.empty() ? nullptr : captured[0].task;
    return cudaSuccess;
}

cudaError_t add_node(cudaGraphNode_t *node, cudaGraph_t handle, const cudaGraphNode_t *after,
                     size_t count, Place place, const Queue &queue) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, place, &graph));
    Node made = {{}, nullptr, current_device()};
    for (size_t i = 0; i < count; i++) {
        if (number_of(after[i]) >= graph->size())
            return fail(cudaErrorInvalidValue);
        made.after.push_back(number_of(after[i]));
    }
    RETURN_IF_FAILED(set_task(made, queue));
    *node = node_handle(handle, graph->size());
    graph->push_back(made);
    return cudaSuccess;
}

cudaError_t change_node(const void *handle, cudaGraphNode_t node, Place place, const Queue &queue) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, place, &graph));
    return number_of(node) < graph->size() ? set_task((*graph)[number_of(node)], queue)
                                           : fail(cudaErrorInvalidValue);
}

Queue launch_of(const cudaKernelNodeParams *how) {
    return [how](cudaStream_t stream) {
        configure(how->gridDim, how->blockDim, how->sharedMemBytes, stream);
        call_kernel(how->func, how->kernelParams);
        return launch_error();
    };
}

cudaError_t launch_graph(const void *handle, cudaStream_t stream, Place place) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, place, &graph));
    return enqueue(stream, place,
                   [copy = *graph, place](Stream &own) { return run(copy, own, place); });
}

} // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode) {
    return begin_capture(stream, API_PLACE);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *handle) {
    Graph graph;
    *handle = nullptr;
    RETURN_IF_FAILED(end_capture(stream, API_PLACE, &graph));
    return add_graph(handle, graph);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
    *status = is_captured(stream) ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return sticky_error();
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned) {
    return add_graph(graph, {});
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t original) {
    Graph *graph;
    RETURN_IF_FAILED(use(original, API_PLACE, &graph));
    return add_graph(clone, *graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t handle,
                                          unsigned long long) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, API_PLACE, &graph));
    return in_order(*graph).size() < graph->size() ? fail(cudaErrorInvalidValue)
                                                   : add_graph(ready, *graph);
}

cudaError_t warpshop_cpu::update_graph(cudaGraphExec_t ready, cudaGraph_t handle,
                                       cudaGraphExecUpdateResult *result) {
    Graph *old, *graph;
    RETURN_IF_FAILED(use(ready, API_PLACE, &old));
    RETURN_IF_FAILED(use(handle, API_PLACE, &graph));
    const bool same = std::equal(old->begin(), old->end(), graph->begin(), graph->end(),
                                 [](const Node &a, const Node &b) { return a.after == b.after; });
    *result = same ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged;
    if (!same)
        return fail(cudaErrorGraphExecUpdateFailure);
    *old = *graph;
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
    return launch_graph(ready, stream, API_PLACE);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return graphs.erase(graph) ? sticky_error() : fail(cudaErrorInvalidValue);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
    return graphs.erase(ready) ? sticky_error() : fail(cudaErrorInvalidValue);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, API_PLACE, &graph));
    *count = nodes ? std::min(*count, graph->size()) : graph->size();
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = node_handle(handle, i);
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t handle, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
    Graph *graph;
    RETURN_IF_FAILED(use(handle, API_PLACE, &graph));
    for (size_t i = 0; i < count; i++) {
        if (std::max(number_of(from[i]), number_of(to[i])) >= graph->size())
            return fail(cudaErrorInvalidValue);
        (*graph)[number_of(to[i])].after.push_back(number_of(from[i]));
    }
    return cudaSuccess;
}

#define ADD_NODE(Kind, parameters, ...)                                                     \
    cudaError_t cudaGraphAdd##Kind(WARPSHOP_NODE_PARAMETERS WARPSHOP_UNWRAP parameters) {   \
        const Place place = API_PLACE;                                                      \
        return add_node(node, graph, after, count, place,                                   \
                        [&]([[maybe_unused]] cudaStream_t stream) { return __VA_ARGS__; }); \
    }
#define WARPSHOP_UNWRAP(...) , ##__VA_ARGS__

ADD_NODE(EmptyNode, (), cudaSuccess)
ADD_NODE(KernelNode, (const cudaKernelNodeParams *how), launch_of(how)(stream))
ADD_NODE(HostNode, (const cudaHostNodeParams *how),
         cudaLaunchHostFunc(stream, how->fn, how->userData))
ADD_NODE(ChildGraphNode, (cudaGraph_t child), launch_graph(child, stream, place))
ADD_NODE(MemcpyNode, (const cudaMemcpy3DParms *how), copy_box(*how, stream, false, place))
ADD_NODE(MemcpyNode1D, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind),
         copy_box(box_of(to, bytes, from, bytes, bytes, 1, kind), stream, false, place))
ADD_NODE(MemsetNode, (const cudaMemsetParams *how), fill_rows(*how, stream, false, place))

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *how) {
    return change_node(reinterpret_cast<char *>(node) - number_of(node) - 1, node, API_PLACE,
                       launch_of(how));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *how) {
    return change_node(ready, node, API_PLACE, launch_of(how));
}

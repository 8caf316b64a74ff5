// Putting work into a stream, or into the graph that the stream is being captured for.
#pragma once
#include "timeline.h"

#include <functional>

namespace warpshop_cpu {

using Task = std::function<cudaError_t(Stream &stream)>;

// A node comes after those that it lists, which are earlier ones unless a program adds edges later.
struct Node {
    std::vector<size_t> after;
    Task task; // none for an empty node
    int device;
};
using Graph = std::vector<Node>;

// Does the task now, unless the stream is being captured. Fails for a stream that does not exist,
// or after a sticky error.
cudaError_t enqueue(cudaStream_t handle, Place place, const Task &task);

// For work that cannot be captured.
cudaError_t find_stream(cudaStream_t handle, Place place, Stream **stream);

// The work that `queue` puts into the stream that it is given, as a graph.
cudaError_t capture(const std::function<cudaError_t(cudaStream_t)> &queue, Graph *graph);

cudaError_t begin_capture(cudaStream_t handle, Place place);
cudaError_t end_capture(cudaStream_t handle, Place place, Graph *graph);
int device_of(cudaStream_t handle); // -1 if there is no such stream
bool is_captured(cudaStream_t handle);

} // namespace warpshop_cpu

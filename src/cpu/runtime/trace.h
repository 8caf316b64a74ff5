// What `warpshop show` draws from: a file with a line for each thing that the kernels did.
// src/show/trace.h describes the lines. Under a trace, a race or a stray access does not end the
// program, so that the picture has the other threads too.
#pragma once
#include "faults.h"
#include "timeline.h"
#include "transactions.h"

namespace warpshop_cpu {

inline bool tracing;

void trace_launch();
void trace_request(const Block &block, unsigned warp, unsigned site, Action action,
                   const Request &request, Cost cost);
// Some requests of the running launch are lost.
void trace_overflow();
void trace_block_end(const Block &block);
void trace_stray(const Touch &touch, const Region &region);
void trace_race(const Touch &touch, const Region &region, Access earlier, uint64_t earlier_block);
void trace_work(const Work &work, const Operation &operation);
void trace_rivals(const Operation &one, const Operation &other);
void trace_finding(const Finding &finding);

} // namespace warpshop_cpu

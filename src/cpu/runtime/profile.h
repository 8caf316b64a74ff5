// Profiling with no profiler: sectors and bank conflicts for each source line, printed at exit.
#pragma once
#include "faults.h"
#include "transactions.h"

namespace warpshop_cpu {

extern bool profiling;

inline Action action_of(Kind kind) {
    return kind >= Kind::accumulate ? Action::atomic
           : only_reads(kind)       ? Action::load
                                    : Action::store;
}

void profile_launch();
// An access that a GPU makes with one instruction, or else word by word.
void profile_access(const Touch &touch, const Region &region, const Site &site,
                    bool one_instruction);
// Counts the requests of a block that has reached a barrier or ended.
void profile_flush(const Block &block);
// The same for the blocks that a finding has stopped.
void profile_flush_all();

} // namespace warpshop_cpu

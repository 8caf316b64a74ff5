// What becomes of a kernel's read of unwritten memory.
//
// It is often half of a race, which is the better thing to report, so it waits as a suspicion until
// its block (shared memory) or its launch has ended. It is then a finding, unless it was harmless:
// it changed nothing (see twins.h), or it spoilt only results that are replaced before any use, as
// those of a warm-up launch are.
#pragma once
#include "faults.h"

namespace warpshop_cpu {

void suspect_unwritten(const Touch &touch, const Region &region);

// From a suspicion to the end of its launch, each write outside shared memory is noted.
inline bool writes_are_noted;
void note_write(const Touch &touch, Region &region);

void judge_block();
void judge_launch();

// For a fault that the garbage has probably led to. Gives false if there is no suspicion.
bool confirm_suspicion();
void report_suspicion();

// Before a use or the end of a region, or with null, the end of the program.
void report_if_spoilt(const Region *region);

void forget_forgiven_read();
// The byte that fills this region where nothing has written it.
unsigned char poison_of(const Region &region);

} // namespace warpshop_cpu

#include "sanitizers.h"

#include "watch.h"

namespace warpshop {

static const Sanitizer SANITIZERS[] = {
    {"memcheck", "--report-api-errors", "no", "an access out of bounds or misaligned",
     "guard every read and every write, with < and not <=. A float4 must start at a multiple of 16 "
     "bytes, and all four of its elements must be in bounds"},
    {"racecheck", "--racecheck-report", "analysis", "a race in shared memory",
     "put a barrier between writing shared memory and reading it, and another before writing it "
     "again; within one warp, __syncwarp()"},
    {"initcheck", "--check-api-memory-access", "no", "a read of memory that nothing wrote",
     "memory from cudaMalloc starts as garbage: set it first"},
};

enum { SANITIZER_COUNT = sizeof SANITIZERS / sizeof *SANITIZERS };

static Worker start_sanitizer(const Sanitizer &sanitizer, const char *program, const char *token) {
    const char *const arguments[] = {
        "compute-sanitizer", "--tool",        sanitizer.tool, "--show-backtrace", "no",
        sanitizer.option,    sanitizer.value, program,        SANITIZED_ARGUMENT, nullptr};
    return start_worker(arguments, token);
}

// Each takes seconds to start, so they run side by side.
Sanitized run_sanitizers(const char *program, const char *token, Lines &notes) {
    Worker workers[SANITIZER_COUNT];
    Transcript *transcripts[SANITIZER_COUNT];
    for (int i = 0; i < SANITIZER_COUNT; i++)
        workers[i] = start_sanitizer(SANITIZERS[i], program, token);
    for (int i = 0; i < SANITIZER_COUNT; i++)
        transcripts[i] = &watch_worker(workers[i], token, true);

    Sanitized result = {};
    for (const Sanitizer &sanitizer : SANITIZERS) {
        Transcript *heard = transcripts[&sanitizer - SANITIZERS];
        if (heard->unusable) // a GPU in exclusive mode takes one program at a time
            heard = &watch_worker(start_sanitizer(sanitizer, program, token), token, true);
        if (heard->findings.count)
            return {&sanitizer, heard};
        if (*heard->wrong && !heard->unusable)
            result = {&sanitizer, heard};
        else if (heard->all_right && heard->status == 0)
            result.clean = format("%s%s%s", result.clean, *result.clean ? ", " : "; clean under ",
                                  sanitizer.tool);
        else
            notes.add(format("note: compute-sanitizer's %s %s, so that check was not made",
                             sanitizer.tool,
                             heard->timed_out ? "took too long" : "cannot be run here"));
    }
    return result;
}

} // namespace warpshop

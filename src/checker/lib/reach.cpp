#include "reach.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

#include "channel.h"
#include "failure.h"
#include "history.h"
#include "launches.h"

namespace warpshop {
namespace {

// Blocks that read or take more than this are in a loop. The last limit is for the host's code.
enum { MOST_SAMPLED_READS = 40000, READS_BETWEEN_LOOKS = 128, SAMPLE_MICROSECONDS = 400000 };
constexpr double SAMPLED_SECONDS = 0.04;
constexpr double MOST_SECONDS = 6;       // for a size that is run whole after all
constexpr double MOST_TIMES_LARGER = 17; // than the usual largest: enough for 65535 blocks of 256
constexpr double MORE = 1.25;            // a tail of a few elements is not another round
constexpr double SMALL_GRID = 1024;

struct Sample {
    bool is_taken, is_known, is_cut_short, is_new;
    double threads;
    long reads, first_block_reads; // of the arrays that the function was given
};

Sample *samples, *taking; // shared with the processes that take them

// In a process of its own, since the call is left half done.
const Sample &sample(const Case &what) {
    Sample &found = samples[&what - sizes().cases];
    if (found.is_taken)
        return found;
    found.is_taken = true;
    const pid_t child = fork();
    if (child == 0) {
        const itimerval limit = {{}, {0, SAMPLE_MICROSECONDS}};
        setitimer(ITIMER_VIRTUAL, &limit, nullptr);
        taking = &found;
        threads_launched = 0;
        launches_are_new = false;
        insist({what.size, WHOLE, SAMPLE});
        heard::sample_ends();
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
        WEXITSTATUS(status))
        _exit(WEXITSTATUS(status)); // it has said why
    tell(RETURNED);
    return found;
}

const Case &case_of(Size size) {
    const Case *what = sizes().begin();
    while (!fits_inside(what->size, size) || !fits_inside(size, what->size))
        what++;
    return *what;
}

// Whether no much larger size gets more threads. One alone may be larger only in what is looped
// over.
bool grid_has_stopped(const Case &what) {
    const Sample &here = sample(what);
    bool has_same = false;
    for (const Case &larger : sizes()) {
        if (larger.tier == EXTREME || !fits_inside(what.size, larger.size) ||
            larger.size.work() <= 1.5 * what.size.work())
            continue;
        if (sample(larger).threads > here.threads)
            return false;
        has_same |= sample(larger).threads == here.threads;
    }
    return has_same && here.threads > SMALL_GRID;
}

// A size that fills the first block, and at which it has hardly had to loop.
const Case &modest_size(const Case &what) {
    for (const Tried &tried : history)
        if (tried.what.tier > EDGE && fits_inside(tried.what.size, what.size))
            return case_of(tried.what.size);
    return case_of(history.nearest(what.size).what.size);
}

bool loop_goes_round(const Case &what) {
    return sample(what).is_cut_short ||
           sample(what).first_block_reads > MORE * sample(modest_size(what)).first_block_reads;
}

bool loop_ever_goes_round(const Case &what) {
    for (const Case &larger : sizes())
        if (larger.tier != EXTREME && fits_inside(what.size, larger.size) &&
            loop_goes_round(larger))
            return true;
    return false;
}

// The sample has looked for races already, and their records would take most of the memory.
bool run_whole(const Case &what, const char *why) {
    if (what.size.work() > MOST_TIMES_LARGER * sizes().most_model_work ||
        history.predict_seconds(what.size) + history.predict_spec_seconds(what.size) > MOST_SECONDS)
        return false;
    Plan plan = {what.size};
    plan.ignore_races = what.tier != LONG;
    plan.why_tried = why;
    const Result result = insist(plan);
    if (!result.no_room)
        history.add(what, result);
    return !result.no_room;
}

bool is_left(const Case &what) {
    return what.tier > EDGE && what.tier != EXTREME && !is_unwanted(what) &&
           !history.has(what.size);
}

void follow_stopped_grid() {
    bool is_told = false;
    for (const Case &what : sizes()) {
        if (!is_left(what) || (what.tier != LONG && what.size.work() <= sizes().most_model_work) ||
            !grid_has_stopped(what))
            continue;
        const Case &known = case_of(history.nearest(what.size).what.size);
        if ((sample(known).threads == sample(what).threads && loop_goes_round(known)) ||
            run_whole(what,
                      "by this size the grid has stopped growing, so a thread must take more "
                      "than one turn. Is there a loop with the whole grid as its stride, in "
                      "each direction? Does it add to what it keeps, and reset what it should?"))
            continue;
        const bool is_capped = sample(modest_size(what)).threads < sample(what).threads;
        if (is_capped && sample(what).first_block_reads > 0 && !loop_ever_goes_round(what)) {
            tell(LACKING, format("a grid that has stopped growing by %s, where no thread seems to "
                                 "loop to make up for it. That size is too large for the model",
                                 size_text(what.size)));
            finish(77);
        }
        if (!std::exchange(is_told, true))
            tell(NOTE, format("note: the grid has stopped growing by %s, which is too large for "
                              "the model, so only a GPU can try the loop that makes up for it",
                              size_text(what.size)));
    }
}

// As when the host loops over chunks, adds a pass, or has another kernel for large sizes.
void follow_new_launches() {
    for (const Case &what : sizes()) {
        if (!is_left(what) || !sample(what).is_new)
            continue;
        const double before = threads_launched;
        const long pieces_before = pieces_of_own_work;
        if (run_whole(what, "this is the first size at which the function launches in a new way")) {
            // A copy can be the whole answer for a matrix as thin as these.
            if (threads_launched == before && what.tier == LONG &&
                pieces_of_own_work > pieces_before)
                continue;
            if (threads_launched == before)
                fail_for_no_kernel("at this size it launches no kernel of its own");
        } else if (sample(what).is_known) {
            tell(NOTE, format("note: by %s the function launches in a new way, but that is too "
                              "large for the model, so only a GPU can check those results",
                              size_text(what.size)));
        }
        return;
    }
}

} // namespace

bool heard::unwritten_read(const void *address, size_t bytes, bool by_first_block) {
    for (const Buffer &buffer : running) {
        const size_t offset = (const char *)address - (const char *)buffer.data;
        const size_t each = buffer.type->bytes, first = offset / each;
        if (first >= buffer.count())
            continue;
        buffer.type->generate(buffer, first, (offset + bytes - 1) / each + 1 - first,
                              (char *)buffer.data + first * each);
        taking->first_block_reads += by_first_block;
        static const double began = seconds_now();
        taking->is_cut_short =
            ++taking->reads % READS_BETWEEN_LOOKS == 0 &&
            (taking->reads > MOST_SAMPLED_READS || seconds_now() > began + SAMPLED_SECONDS);
        if (taking->is_cut_short)
            sample_ends();
        return true;
    }
    return false;
}

void heard::sample_ends() {
    fail_if_refused();
    taking->threads = threads_launched;
    taking->is_known = threads_launched > 0;
    taking->is_new = launches_are_new || !taking->is_known;
    _exit(0);
}

void reach_further() {
    samples = (Sample *)mmap(nullptr, MOST_SIZES * sizeof(Sample), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (samples == MAP_FAILED)
        return;
    share_wide_blocks();
    enum { MOST_UNKNOWN = 3 }; // if the spec or the host code is that slow, the rest are slower
    int unknown = 0;
    for (const Case &what : sizes())
        if (what.tier > EDGE && what.tier != EXTREME && !history.has(what.size))
            unknown < MOST_UNKNOWN ? void(unknown += !sample(what).is_known)
                                   : void(samples[&what - sizes().cases].is_taken = true);
    follow_stopped_grid();
    follow_new_launches();
}

} // namespace warpshop

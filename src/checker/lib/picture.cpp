#include "picture.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "channel.h"
#include "failure.h"
#include "sizes.h"

namespace warpshop {
namespace {

enum { SEARCH_SECONDS = 5, RIGHT = 0, WRONG_ANSWER = 3 };

bool is_searched(Size size) {
    return size.work() <= 4 * sizes().shown.work();
}

// How the call ends. It has a process of its own, since the model exits at a finding.
int try_out(const Plan &plan) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(CALL_SECONDS);
        _exit(run_trial(plan).fault ? WRONG_ANSWER : RIGHT);
    }
    int status = RIGHT;
    if (child > 0)
        waitpid(child, &status, 0);
    return status;
}

// The ways in which a check calls the function. Gives how the first that went wrong ended.
int find_mistake(Plan &plan) {
    for (const Numbers numbers : {WHOLE, FRACTIONS}) {
        Plan tried = plan;
        tried.numbers = numbers;
        tried.last_block_first = numbers == FRACTIONS;
        if (const int ending = try_out(tried))
            return plan = tried, ending;
    }
    return RIGHT;
}

// The mistake that a check would meet first: at the usual size for a picture, if it shows there.
Plan choose_call() {
    const Plan usual = {sizes().shown}; // first, so that its inputs do not depend on the search
    const double deadline = wall_seconds() + SEARCH_SECONDS;
    for (const Case &what : sizes()) {
        Plan plan = {what.size};
        const int ending =
            is_searched(what.size) && wall_seconds() < deadline ? find_mistake(plan) : RIGHT;
        if (ending == RIGHT)
            continue;
        Plan clearer = plan;
        clearer.size = usual.size;
        return wall_seconds() < deadline && try_out(clearer) == ending ? clearer : plan;
    }
    return usual;
}

bool is_allowed(Size size) {
    bool is_listed =
        !SPEC.sizes.size() || (fits_inside(size, SPEC.shown) && fits_inside(SPEC.shown, size));
    for (const Size listed : SPEC.sizes)
        is_listed |= fits_inside(size, listed) && fits_inside(listed, size);
    return is_listed && size.work() <= sizes().most_model_work;
}

[[noreturn]] void refuse_size() {
    fprintf(stderr, "it takes a size such as %s", size_text(sizes().shown));
    if (!SPEC.sizes.size())
        fprintf(stderr, ", of at most %.0f in all", sizes().most_model_work);
    const char *before = ". This exercise has only:";
    for (const Size listed : SPEC.sizes)
        if (is_allowed(listed)) {
            fprintf(stderr, "%s\n  %s", before, size_text(listed));
            before = "";
        }
    finish(2);
}

} // namespace

void offer_picture(Size size) {
    const int numbers[] = {size.x, size.y, size.z};
    const char *option = "";
    for (int i = 0; i < SPEC.trial.sizes(); i++)
        option = format("%s%s%d", option, i ? "x" : "", numbers[i]);
    if (backend::IS_MODEL && is_allowed(size))
        tell(DRAWABLE, is_searched(size) ? "any" : option);
}

void describe_to_trace() {
    backend::trace_note("size", nullptr, size_text(running.result.plan.size));
    for (const Buffer &buffer : running)
        backend::trace_note("named", buffer.data,
                            format("%zu %zu %d %d %s", buffer.type->bytes,
                                   buffer.rows > 1 ? buffer.cols : 0,
                                   buffer.role == INPUT || buffer.role == UPDATED,
                                   buffer.role == OUTPUT || buffer.role == UPDATED, buffer.name));
}

void trace_one_call(const char *file, int count, char **words) {
    Size size;
    if (count && !(read_size(count, words, &size) && is_allowed(size)))
        refuse_size();
    Plan plan = count ? Plan{size} : choose_call();
    if (count)
        find_mistake(plan);
    plan.trace = file;
    const Result result = run_trial(plan);
    if (result.refused)
        tell(DETAIL, result.refused);
    if (result.fault)
        tell_fault(result);
    backend::trace_note("returned", nullptr, "");
    blame_unwritten_read(result);
}

} // namespace warpshop

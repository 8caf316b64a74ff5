#include "supervisor.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sanitizers.h"
#include "watch.h"

namespace warpshop {
namespace {

struct Verdict {
    const char *datum, *word;
    int status;
};

// A job goes on after a kernel that the model cannot run. The last two say nothing of the student.
constexpr Verdict PASSED = {"passed", "PASSED", 0}, FAILED = {"failed", "FAILED", 1},
                  SKIPPED = {"skipped", "SKIPPED", 0}, UNTRIED = {"skipped", "FAILED", 1},
                  SPEC_FAULT = {"bad-spec", "FAILED", 2};

struct Outcome {
    Verdict verdict;
    const char *before, *summary, *after; // the first and the last are whole lines
    const char *wide_blocks = "", *drawable = "", *share = "";
};

const char *program, *token;

Transcript &run_worker(const char *option = nullptr, const char *value = nullptr) {
    const char *const arguments[] = {program, option, value, nullptr};
    return watch_worker(start_worker(arguments, token), token, false);
}

// Why a worker ended without saying.
const char *sudden_end(Transcript &transcript) {
    const int signal = WIFSIGNALED(transcript.status) ? WTERMSIG(transcript.status) : 0;
    if (transcript.timed_out || signal == SIGXCPU) {
        transcript.details.add("hint: does every loop end, and does no block wait for another?");
        return format("it did not finish within %d s",
                      transcript.time_limit ? transcript.time_limit : CHECKER_SECONDS);
    }
    if ((signal || transcript.findings.count) && !transcript.time_limit)
        transcript.details.add("hint: this was between two calls of the function. If that does not "
                               "overwrite host memory, the fault may be in the exercise's spec.cu");
    else if (signal == SIGSEGV || signal == SIGBUS)
        transcript.details.add("hint: the pointers are device memory, which the host cannot read "
                               "or write: use a kernel, cudaMemset or cudaMemcpy");
    else if (signal == SIGFPE)
        transcript.details.add("hint: is an integer divided by 0?");
    if (signal)
        return format("it crashed: %s", strsignal(signal));
    if (transcript.findings.count)
        return "the model stopped it at the mistake above";
    transcript.details.add("hint: the function must return to its caller");
    return format("it ended the program early, with exit(%d)", WEXITSTATUS(transcript.status));
}

const char *kernel_on(const Transcript &transcript) {
    return format("%s on %s", backend::KERNEL,
                  backend::IS_MODEL    ? "the CPU model"
                  : *transcript.device ? transcript.device
                                       : "the GPU");
}

const char *own_words(Lines &lines, const char *when) {
    return lines.count
               ? format("Your code printed%s:\n%s", when, lines.text("  | ", FIRST_LINES + 4))
               : "";
}

Outcome failure(Transcript &transcript, const char *reason) {
    const char *findings =
        backend::IS_MODEL ? transcript.findings.text("") : transcript.findings.text("  ", 5);
    return {FAILED,
            format("%s%s", own_words(transcript.printed, ""), findings),
            format("%s%s%s: %s", kernel_on(transcript), *transcript.size ? ", at " : "",
                   transcript.size, reason),
            transcript.details.text("  "),
            "",
            transcript.drawable};
}

// A fault that the values showed is explained better by a tool that saw it happen.
Outcome failure_with_cause(Transcript &transcript, const Sanitized &sanitized) {
    Lines &details = transcript.details;
    if (sanitized.finder && sanitized.transcript->findings.count) {
        transcript.findings = sanitized.transcript->findings;
        while (details.count && starts_with(details.slot(details.count - 1), "hint: "))
            details.count--;
        details.add(format("hint: compute-sanitizer found %s, at %s: %s", sanitized.finder->finds,
                           sanitized.transcript->size, sanitized.finder->hint));
    }
    return failure(transcript, transcript.wrong);
}

Outcome sanitizers_failure(const Sanitizer &finder, Transcript &seen) {
    seen.details.add(format("hint: %s", seen.findings.count
                                            ? finder.hint
                                            : "it was right at full speed, which suggests a race"));
    return failure(seen, seen.findings.count
                             ? format("compute-sanitizer's %s found %s", finder.tool, finder.finds)
                             : format("under %s, %s", finder.tool, seen.wrong));
}

Outcome judge(Transcript &transcript) {
    if (transcript.unusable)
        return {UNTRIED, "", transcript.wrong, "  fix: run this in a job that asks for one\n"};
    if (*transcript.bad_spec)
        return {SPEC_FAULT, "", transcript.bad_spec, ""};
    if (*transcript.lacking && !*transcript.wrong)
        return {SKIPPED, "",
                format("%s: needs a GPU because of %s", kernel_on(transcript), transcript.lacking),
                ""};
    if (!transcript.all_right && !*transcript.wrong && !transcript.timed_out &&
        WIFSIGNALED(transcript.status) && WTERMSIG(transcript.status) == SIGKILL)
        return {UNTRIED, "", format("%s: it was killed from outside", kernel_on(transcript)),
                "  hint: did the machine, or the job, run out of memory?\n"};
    if (!transcript.all_right && !*transcript.wrong)
        return failure(transcript, sudden_end(transcript));
    if (transcript.all_right && (*transcript.wrong || !transcript.finished))
        transcript.notes.add(format(
            "warning: beyond the marked sizes, at %s: %s. An int overflows at 2^31, and gridDim.y "
            "stops at 65535",
            transcript.size, *transcript.wrong ? transcript.wrong : sudden_end(transcript)));
    if (transcript.all_right) {
        Transcript &blinded = run_worker(BLINDED_ARGUMENT, transcript.quick_size);
        if (blinded.all_right)
            return failure(blinded, blinded.wrong);
    }
    const Sanitized sanitized =
        backend::IS_MODEL ? Sanitized{} : run_sanitizers(program, token, transcript.notes);
    if (!transcript.all_right)
        return failure_with_cause(transcript, sanitized);
    if (sanitized.finder)
        return sanitizers_failure(*sanitized.finder, *sanitized.transcript);
    return {
        PASSED,
        format("%s%s", own_words(transcript.first_words, ", at first"), transcript.notes.text("")),
        format("%s: %s%s", kernel_on(transcript), transcript.summary, sanitized.clean),
        "",
        transcript.wide_blocks.text(""),
        "",
        transcript.share};
}

void write_lines(FILE *file, const char *word, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        fprintf(file, "%s %.*s\n", word, (int)(end - lines), lines);
}

// The verdict comes last, so that a file that is cut short has none.
bool write_outcome(const char *path, const Outcome &outcome) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    write_lines(file, "before", outcome.before);
    write_lines(file, "after", outcome.after);
    write_lines(file, "wide_block", outcome.wide_blocks);
    if (*outcome.drawable)
        fprintf(file, "drawable %s\n", outcome.drawable);
    if (*outcome.share)
        fprintf(file, "share %s\n", outcome.share);
    fprintf(file, "summary %s\nplace %s\nverdict %s\n", outcome.summary,
            backend::IS_MODEL ? "model" : "gpu", outcome.verdict.datum);
    return fclose(file) == 0;
}

} // namespace

int supervise(const char *outcome_file, const char *worker_program) {
    static char path[PATH_MAX];
    unsigned long long chance[2];
    if (getentropy(chance, sizeof chance) != 0 ||
        readlink("/proc/self/exe", path, PATH_MAX - 1) < 0) {
        perror("FAILED the checker cannot start");
        return 1;
    }
    program = worker_program ? worker_program : path;
    if (worker_program)
        prctl(PR_SET_DUMPABLE, 0); // so that no worker can open our memory or our output
    token = format("<%016llx>", chance[0]);
    const char *seed = getenv(SEED_VARIABLE);
    seed = seed && *seed ? seed : format("%llu", chance[1] % 1000000);
    if (seed[strspn(seed, "0123456789")]) {
        fprintf(stderr, "%s must be a whole number\n", SEED_VARIABLE);
        return 2;
    }
    setenv(SEED_VARIABLE, seed, 1);
    setenv("WARPSHOP_CPU_STEPS", "400000000", 0); // no exercise computes for long on the same data

    Transcript &transcript = run_worker();
    Outcome outcome = judge(transcript);
    const char *inputs =
        format("Seed: %s (%s=%s gives these inputs again)\n", seed, SEED_VARIABLE, seed);
    if (!transcript.unusable)
        printf("%s%s", *transcript.device ? format("GPU: %s\n", transcript.device) : "", inputs);
    printf("%s%s %s\n%s", outcome.before, outcome.verdict.word, outcome.summary, outcome.after);
    // The command leads with the verdict, which names the device.
    if (outcome.verdict.datum == FAILED.datum && !(backend::IS_MODEL && transcript.findings.count))
        outcome.after = format("%s  %s", outcome.after, inputs);
    if (outcome_file && !write_outcome(outcome_file, outcome))
        perror(outcome_file);
    return outcome.verdict.status;
}

} // namespace warpshop

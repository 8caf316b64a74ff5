// The supervisor: it runs none of the student's code, and it alone gives the verdict.
#pragma once

#include <limits.h>

#include "exercise.cuh"
#include "inputs.cuh"
#include "sanitizers.cuh"

enum { NEEDS_GPU = 77 };

// Why a worker ended without saying.
static const char *sudden_end(Transcript &transcript) {
    const int signal = WIFSIGNALED(transcript.status) ? WTERMSIG(transcript.status) : 0;
    if (transcript.timed_out || signal == SIGXCPU) {
        transcript.details.add("hint: does every loop end, and does no block wait for another?");
        return format("it did not finish within %d s",
                      transcript.time_limit ? transcript.time_limit : CHECKER_SECONDS);
    }
    if (signal == SIGSEGV || signal == SIGBUS)
        transcript.details.add("hint: the pointers are device memory, which the host cannot read "
                               "or write: use a kernel, cudaMemset or cudaMemcpy");
    if (signal == SIGFPE)
        transcript.details.add("hint: is an integer divided by 0?");
    if (signal)
        return format("it crashed: %s", strsignal(signal));
    if (ON_CPU_MODEL && WEXITSTATUS(transcript.status) == 1 &&
        transcript.printed.find(": error: ")) {
        transcript.findings = transcript.printed;
        transcript.printed.count = 0;
        return "the model stopped it at the mistake above";
    }
    transcript.details.add("hint: the function must return to its caller");
    return format("it ended the program early, with exit(%d)", WEXITSTATUS(transcript.status));
}

static const char *place(const Transcript &transcript) {
    return ON_CPU_MODEL ? "the CPU model" : *transcript.device ? transcript.device : "the GPU";
}

static void print_own_words(Lines &lines, const char *when) {
    if (lines.count == 0)
        return;
    printf("Your code printed%s:\n", when);
    lines.print("  | ", FIRST_LINES + 4);
}

static int print_failure(Transcript &transcript, const char *reason) {
    print_own_words(transcript.printed, "");
    transcript.findings.print(ON_CPU_MODEL ? "" : "  ",
                              ON_CPU_MODEL ? FIRST_LINES + LAST_LINES : 5);
    printf("FAILED %s on %s%s%s: %s\n", exercise().name, place(transcript),
           *transcript.size ? ", at " : "", transcript.size, reason);
    transcript.details.print("  ");
    return 1;
}

// A fault that the values showed is explained better by a tool that saw it happen.
static int print_failure_with_cause(Transcript &transcript, const Sanitized &sanitized) {
    if (sanitized.finder && sanitized.transcript->findings.count) {
        transcript.findings = sanitized.transcript->findings;
        while (transcript.details.find("hint: "))
            transcript.details.count--;
        transcript.details.add(format("hint: compute-sanitizer found %s, at %s: %s",
                                      sanitized.finder->finds, sanitized.transcript->size,
                                      sanitized.finder->hint));
    }
    return print_failure(transcript, transcript.wrong);
}

static int judge_under_sanitizers(Transcript &transcript, const char *program, const char *token) {
    const Sanitized sanitized =
        ON_CPU_MODEL ? Sanitized{} : run_sanitizers(program, token, transcript.notes);
    if (!transcript.all_right)
        return print_failure_with_cause(transcript, sanitized);
    if (const Sanitizer *finder = sanitized.finder) {
        Transcript &seen = *sanitized.transcript;
        seen.details.add(format(
            "hint: %s", seen.findings.count ? finder->hint
                                            : "it was right at full speed, which suggests a race"));
        return print_failure(
            seen, seen.findings.count
                      ? format("compute-sanitizer's %s found %s", finder->tool, finder->finds)
                      : format("under %s, %s", finder->tool, seen.wrong));
    }
    print_own_words(transcript.first_words, ", at first");
    transcript.notes.print("");
    printf("PASSED %s on %s: %s%s\n", exercise().name, place(transcript), transcript.summary,
           sanitized.clean);
    return 0;
}

// Why the model gave up on the file while it ran, or NULL.
static const char *needs_gpu(Transcript &transcript) {
    if (!ON_CPU_MODEL || !WIFEXITED(transcript.status) ||
        WEXITSTATUS(transcript.status) != NEEDS_GPU)
        return NULL;
    return transcript.printed.find("needs a GPU");
}

static int judge(const char *program, const char *token, const char *seed) {
    const char *const arguments[] = {program, NULL};
    Transcript &transcript = watch_worker(start_worker(arguments, token), token, false);
    if (transcript.unusable) {
        printf("FAILED %s\n  fix: run this in a job that asks for one with --gres\n",
               transcript.wrong);
        return 1;
    }
    if (*transcript.device)
        printf("GPU: %s\n", transcript.device);
    printf("Seed: %s (%s=%s gives these inputs again)\n", seed, SEED_VARIABLE, seed);
    fflush(stdout);
    if (const char *reason = needs_gpu(transcript)) {
        printf("SKIPPED %s on the CPU model: %s\n", exercise().name, reason);
        return 0;
    }
    if (!transcript.all_right && !*transcript.wrong)
        return print_failure(transcript, sudden_end(transcript));
    if (transcript.all_right && (*transcript.wrong || !transcript.finished))
        transcript.notes.add(format(
            "warning: beyond the marked sizes, at %s: %s. An int overflows at 2^31, and gridDim.y "
            "stops at 65535",
            transcript.size, *transcript.wrong ? transcript.wrong : sudden_end(transcript)));
    return judge_under_sanitizers(transcript, program, token);
}

static int supervise() {
    const uint64_t chance = random_bits(getpid(), (uint64_t)(clock_milliseconds() * 1e6));
    const char *seed = getenv(SEED_VARIABLE);
    if (!seed || !*seed)
        seed = format("%u", (unsigned)(chance % 1000000));
    if (seed[strspn(seed, "0123456789")]) {
        fprintf(stderr, "%s must be a whole number\n", SEED_VARIABLE);
        return 2;
    }
    setenv(SEED_VARIABLE, seed, 1);
    setenv("WARPSHOP_CPU_STEPS", "400000000", 0); // no exercise computes for long on the same data
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        perror("FAILED the checker cannot find its own program");
        return 1;
    }
    return judge(program, format("<%016llx>", (unsigned long long)chance), seed);
}

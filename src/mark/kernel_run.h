/* One run of the checker on a kernel file, in one place. The build gives its outcome as a status
 * (src/compile/kernel-cc), and the checker as a file (src/checker/lib/supervisor.h). */
#pragma once

#include "base/report.h"
#include "mark/kernel_copy.h"

typedef struct {
    Verdict verdict;
    const char *summary;   /* the verdict's line, without its first word */
    Strings before, after; /* the lines on either side of it */
    bool compiled;
    bool refused; /* the compiler refused the file itself */
    bool on_gpu;
    const char *show_options; /* with which `warpshop show` draws its failure; NULL if it cannot */
    bool spec_fails;          /* that is what the Problem is about */
    Strings wide_blocks;      /* from the model: "ADDRESS THREADS FILE:LINE" for some launches */
    const char *share;        /* from a GPU: of the baseline's speed, as "0.93"; or NULL */
} KernelRun;

#define MODEL_COMPILER WORDS("kit/src/cpu/cpucc", "-Ikit/src/harness")

/* In all of these, a Problem means that the tools or the spec are at fault, and not the file. */

/* They write the copy into a scratch folder, and build it there. The last two run it too. */
Problem kernel_build_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run);
Problem kernel_run_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run);
Problem kernel_run_on_gpu(const KernelCheck *check, KernelCopy *copy, const char *architectures,
                          KernelRun *run);

/* Builds the copy where it is, with that compiler and its options. `setting` is for kernel-cc. */
Problem kernel_build(const KernelCheck *check, const KernelCopy *copy, Strings compiler,
                     const char *setting, KernelRun *run);

/* Runs a program that has been built. */
Problem kernel_run_program(const KernelCheck *check, const char *program, KernelRun *run);

/* Runs make in the copy's folder, with the site's modules if one is given. */
Problem kernel_make(const KernelCheck *check, const KernelCopy *copy, const Site *site,
                    const char *const *settings, KernelRun *run);

/* Reads the checker's outcome into the run. False if it holds no verdict. */
bool kernel_read_outcome(const KernelCheck *check, const char *outcome, KernelRun *run);

/* The run in that same form. */
const char *kernel_outcome_text(const KernelRun *run);

/* A compiler's messages, naming the file as the student did. */
Strings kernel_compiler_lines(const KernelCheck *check, const char *messages);

/* The compute capabilities of the GPUs here, as ARCHS takes them; NULL with no GPU or no nvcc. */
const char *kernel_local_architectures(void);

/* One run of the checker on a kernel file, in one place. For kernel.c. */
#pragma once

#include "base/report.h"
#include "mark/kernel_copy.h"

typedef struct {
    Verdict verdict;
    const char *summary;   /* the verdict's line, without its first word */
    Strings before, after; /* the lines on either side of it */
} KernelRun;

/* Finds the verdict in what the checker printed. With none, the run is SKIPPED for `otherwise`. */
KernelRun kernel_read_output(const KernelCheck *check, const char *output, const char *otherwise);

/* Runs make there, with the site's modules if one is given. The run has FAILED if the file is at
 * fault, and a Problem means that the tools are. */
Problem kernel_build(const KernelCheck *check, const char *folder, const Site *site,
                     const char *const *settings, KernelRun *run);

/* These write the copy into a scratch folder, and build and run it there. */
Problem kernel_run_on_model(const KernelCheck *check, KernelCopy *copy, KernelRun *run);
Problem kernel_run_on_gpu(const KernelCheck *check, KernelCopy *copy, const char *architectures,
                          KernelRun *run);

/* Fails a run on the model if there is an nvcc here that refuses the file, as g++ may not. */
void kernel_confirm_with_nvcc(const KernelCheck *check, const char *folder, KernelRun *run);

/* The compute capabilities of the GPUs here, as ARCHS takes them; NULL with no GPU or no nvcc. */
const char *kernel_local_architectures(void);

/* Runs it in one Slurm job, from a folder under runs/ that the compute nodes can see. */
Problem kernel_run_in_job(const KernelCheck *check, KernelCopy *copy, KernelRun *run);

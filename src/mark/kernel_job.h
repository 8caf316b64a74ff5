/* The checker in a Slurm job. */
#pragma once

#include "mark/kernel_run.h"

/* Runs it in one job, from a folder under runs/ that the compute nodes can see. */
Problem kernel_run_in_job(const KernelCheck *check, KernelCopy *copy, KernelRun *run);

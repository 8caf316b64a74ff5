/* What nvcc can add to the CPU model's verdict, with no GPU. With no nvcc, they change nothing. */
#pragma once

#include "mark/kernel_run.h"

/* The model's compiler is not nvcc, and a file that only nvcc can read is not a wrong one. */
void kernel_excuse_with_nvcc(const KernelCheck *check, const KernelCopy *copy, KernelRun *run);

/* Fails a run that passed, if nvcc refuses the file or a launch would need too many registers. */
void kernel_confirm_with_nvcc(const KernelCheck *check, const KernelCopy *copy, KernelRun *run);

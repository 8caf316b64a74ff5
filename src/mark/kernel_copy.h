/* A student's kernel file with all that it includes, as they were when the check began: so the
 * model and the GPU judge the same code, whatever is edited meanwhile. */
#pragma once

#include "base/files.h"
#include "mark/kernel.h"
#include "site/site.h"

typedef struct {
    const char *name; /* from the file's folder; the file itself is NAME.cu */
    Contents contents;
} KernelPart;

typedef struct {
    LIST(KernelPart) parts;
    const char *sources; /* their `source:` lines */
    const char *root;    /* where it was last written */
    const char *folder;  /* the file's own, in there */
    const char *spec;    /* from there */
} KernelCopy;

/* Reads the file, and what the CPU model's compiler says that it includes. */
Problem kernel_copy_read(const KernelCheck *check, KernelCopy *copy);

/* Adds what it includes only for a GPU. nvcc comes from the site's modules, if one is given. */
Problem kernel_copy_add_for_nvcc(const KernelCheck *check, const Site *site, KernelCopy *copy);

/* Writes it, with a Makefile, into an empty folder or one below that. */
Problem kernel_copy_write(const KernelCheck *check, KernelCopy *copy, const char *root);

/* Runs a tool in the folder that it was written to, and in the check's jail if that has one. */
Problem kernel_copy_tool(const KernelCheck *check, const KernelCopy *copy, Process process,
                         Outcome *outcome);

/* NAME.cu. */
const char *kernel_source_name(const KernelCheck *check);

/* The nvcc that Make would use. */
const char *kernel_nvcc(void);

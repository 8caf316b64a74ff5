/* The ways of asking Slurm for GPUs. script_gpus, in script.h, adds them up. */
#pragma once

#include "script/script.h"

/* One of the comma-separated items of --gres, --gpus, --gpus-per-* or --tres-per-task. */
typedef struct {
    const char *text;
    bool is_gpu, valid;
    const char *prefix;  /* what comes before flavour and count: "gpu:", "gres/gpu:" or "" */
    const char *flavour; /* or NULL */
    long count;
} Resource;

typedef LIST(Resource) Resources;

/* None if it is some other option. */
Resources resources_of(const Directive *directive);

/* A GPU item with this flavour, or none if NULL, and this count. */
const char *resource_spelling(const Resource *resource, const char *flavour, long count);

/* The count that it gives, whether for the job, a node or a task. NULL gives 0. */
long directive_gpus(const Directive *directive);

typedef struct {
    long total;
    long per_node;              /* the fewest that some node must have */
    const Directive *directive; /* the one that asks, or NULL */
} GpuRequest;

/* What one component's directives ask for. */
GpuRequest gpus_asked(Directives component);

/* Whether it asks for a part of a GPU, by --gres=shard or --gres=mps, which no count includes. */
bool script_shares_gpu(const Script *script);

/* Its tasks: at least one. */
long tasks_asked(Directives component);

/* The number that an option's value starts with, or 0. */
long directives_number(Directives component, const char *option);

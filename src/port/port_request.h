/* What one component of a job, or one srun, sbatch or salloc line, asks of Slurm. The steps below
 * change its options, and request_write then edits the script to match. */
#pragma once

#include "port/port_steps.h"

typedef struct {
    Port *port;
    Directives typed;
    Directives now; /* those, in their places and with no option if deleted; then the new ones */
    bool in_header; /* a command line gains no options, since it inherits or overrides them */
    bool cpu_job;
} Request;

Request request_start(Port *port, Directives typed, bool in_header, bool cpu_job);
void request_write(const Request *request, Edits *edits);

/* The one that takes effect, or NULL. request_add may move it. */
Directive *request_find(const Request *request, const char *option);
void request_add(Request *request, const char *option, const char *value);
void request_delete(Directive *directive);

/* A value that holds a variable is left, with a note. */
void request_set(Request *request, Directive *directive, const char *value);
void request_note_left(const Request *request, const Directive *directive);

/* The partition, the account and the rest of site_options. */
void port_options(Request *request);

/* --gres, and the other ways of asking for GPUs. */
void port_resources(Request *request);

/* Time, GPUs in a node, and CPUs for each GPU. */
void port_limits(Request *request);

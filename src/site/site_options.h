/* What a site asks of every job, as options for sbatch. */
#pragma once

#include "script/script.h"
#include "site/site.h"

/* For a job with a GPU, or one with none: the partition, account, reservation, QOS and constraint
 * that it has there, then the site's other options. The request for GPUs is not among them. Where
 * `gpu_required` is set, every job is one with a GPU. */
Directives site_options(const Site *site, bool has_gpu);

/* The name of the site's option for GPUs, with its value for one: "gres" and "gpu:RTX:1". */
Directive site_gpu_option(const Site *site);

/* What asks for `count` GPUs in one node: that option, with any that it needs beside it. */
Directives site_gpu_options(const Site *site, const char *count);

/* All that a job with one GPU must say there: site_options and site_gpu_options together. */
Directives site_gpu_job(const Site *site);

/* What, on sbatch's command line, makes the site's GPU job into one with none, and sends it where
 * such jobs go. One that only takes a directive back has a NULL value. Empty where `gpu_required`
 * is set. */
Directives site_no_gpu_options(const Site *site);

/* As one argument of sbatch: --constraint=a100|h100. */
const char *option_argument(const Directive *option);

/* As it is typed, in a shell or after #SBATCH: --constraint='a100|h100'. */
const char *option_typed(const Directive *option);

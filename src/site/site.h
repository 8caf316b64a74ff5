/* A site file: all that differs from one cluster to the next. docs/sites.md lists its keys. */
#pragma once

#include "base/keyvalue.h"

typedef struct {
    const char *name;         /* as --gres spells it: "RTX" */
    const char *architecture; /* "sm_120" */
    const char *about;        /* the rest of the line: "96 GB" */
} Flavour;

typedef LIST(Flavour) Flavours;

/* A text that the file leaves out or blank is NULL, and a number 0. */
typedef struct {
    const char *name; /* the file's, without .site */
    const char *path;
    bool has_slurm;
    const char *partition, *cpu_partition; /* with none, jobs go to the default one */
    const char *gpu_request;               /* for one GPU: "--gres=gpu:RTX:1" */
    bool gpu_required;                     /* no job may run there without a GPU */
    Flavours flavours, other_flavours;
    long most_seconds, most_gpus, most_cpus_per_gpu;
    const char *cuda_module, *python_module, *wrapper;
    Strings module_setup; /* the shell lines that reset modules, before any is loaded */
    Strings python_setup; /* the shell lines that enter the environment, after python_module */
    Document document;
} Site;

typedef LIST(const Site *) Sites;

/* Chooses the site in use: `option` (from --site, or NULL), else $WARPSHOP_SITE, else `copy`
 * (the working copy's site file, or NULL), else the one that `make install` was given, else a site
 * that this cluster is recognised as, else NULL. `why`, if given, gets a few words on how it was
 * chosen. */
Problem site_choose(const char *option, const char *copy, const Site **site, const char **why);

/* One of the kit's sites by name, or any site file by path. */
Problem site_find(const char *name, const Site **site);

/* The kit's own sites. */
Problem site_list(Sites *sites);

/* A Problem starts "path:line: ". A copy under another name says which site it is with `name`. */
Problem site_read(const char *path, const Site **site);
Problem site_parse(const char *path, const char *text, size_t size, const Site **site);

/* Any key's value, "name" included, or NULL if it is blank or `site` is NULL. Of a repeated key
 * it is the first; "flavour" gives just the name, and "architecture" that flavour's sm_NN. */
const char *site_value(const Site *site, const char *key);

/* Every value of a repeated key, without blank ones. */
Strings site_values(const Site *site, const char *key);

/* Whether site_value knows this key. */
bool site_has_key(const char *key);

/* The flavour of exactly this name, or NULL. */
const Flavour *flavour_find(Flavours flavours, const char *name);

/* Every module that the file names, in its setup lines too. */
Strings site_modules(const Site *site);

/* The variables that its wrapper needs exported. */
Strings site_wrapper_variables(const Site *site);

/* The option that asks for `count` GPUs there. */
const char *site_gpu_request(const Site *site, const char *count);

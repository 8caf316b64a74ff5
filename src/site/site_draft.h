/* Drafting a site file for the cluster that we are on. */
#pragma once

#include "site/cluster.h"
#include "site/site_software.h"

typedef struct {
    Partitions partitions;

    /* From site_draft_choose. */
    const Partition *partition, *cpu_partition;
    const Card *card;
    bool partition_is_guess;

    /* From site_draft_ask. Each text is as Slurm printed it, or "". */
    const char *cluster;
    const char *rules, *cpu_rules; /* scontrol show partition */
    const char *qoses;             /* sacctmgr's rows, as Name|MinTRES */
    const char *associations, *reservations;
    ModuleChoice modules;
} Survey;

/* The cluster's partitions, without the hidden ones that the user may not use. */
Problem site_draft_list(Survey *survey);

/* Chooses among the survey's partitions, unless `wanted` names one, and then among its cards. */
Problem site_draft_choose(Survey *survey, const char *wanted);

/* Asks Slurm and the modules for the rest. */
void site_draft_ask(Survey *survey);

/* The file, with a "# GUESS:" line above all that the cluster did not state. */
const char *site_draft(const Survey *survey);

static inline void site_draft_entry(FILE *draft, const char *key, const char *value) {
    fprintf(draft, "%s\n", text_trim(text_format("%s = %s", key, value ? value : "")));
}

/* Its accounts, QOSes and reservation, from site_permits.c. */
void site_draft_permits(FILE *draft, const Survey *survey);

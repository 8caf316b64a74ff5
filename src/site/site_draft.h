/* Drafting a site file for the cluster that we are on. */
#pragma once

#include "site/cluster.h"
#include "site/site_software.h"

typedef struct {
    Partitions partitions;

    /* From site_draft_choose. */
    const Partition *partition;
    const Card *card;
    bool partition_is_guess;

    /* From site_draft_ask. Each text is as Slurm printed it, or "". */
    const char *cluster;
    const char *rules; /* scontrol show partition */
    const char *associations, *reservations;
    ModuleChoice modules;
} Survey;

/* Chooses among the survey's partitions, unless `wanted` names one, and then among its cards. */
Problem site_draft_choose(Survey *survey, const char *wanted);

/* Asks Slurm and the modules for the rest. */
void site_draft_ask(Survey *survey);

/* The file, with a "# GUESS:" line above all that the cluster did not state. */
const char *site_draft(const Survey *survey);

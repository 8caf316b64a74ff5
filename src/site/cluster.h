/* What Slurm says of the cluster itself: its partitions, their GPUs, and the user's accounts. */
#pragma once

#include "queue/queue.h"

/* One kind of GPU in a partition. */
typedef struct {
    const char *type;    /* as --gres spells it; NULL for an untyped one */
    const char *model;   /* the type, else a node feature that names a known card, else NULL */
    const char *feature; /* the whole of a feature that names a known card, else NULL */
    int architecture;    /* 80 for sm_80, going by `model`; 0 if that is not known */
    bool is_slice;       /* a MIG instance */
    long most_in_node, total, in_service;
} Card;

typedef struct {
    const char *name;
    const char *time_limit; /* as a site file writes it; NULL if there is none */
    bool is_default, is_up, is_hidden;
    bool has_other_gpus; /* AMD's or Intel's, which are not among its cards */
    LIST(Card) cards;
} Partition;

typedef LIST(Partition) Partitions;

/* All of them, those that plain sinfo hides from this user too. */
Problem cluster_partitions(Partitions *partitions);

/* Reads sinfo's rows in the format %P|%a|%l|%D|%T|%G|%f, and passes over any other line. */
Partitions cluster_parse_partitions(const char *text);

const Partition *partition_find(Partitions partitions, const char *name);

/* The names of those with a card, joined for a message. */
const char *partitions_with_gpus(Partitions partitions);

/* A value from `scontrol show config`, or NULL. */
const char *cluster_setting(const char *name);

/* The cells of one of sacctmgr's --parsable2 rows, empty ones too, and at least `count` of them. */
Strings cluster_cells(const char *row, size_t count);

/* The user's rows in the accounting database, which not every cluster has. */
enum { OWN_ACCOUNT, OWN_PARTITION, OWN_QOS, OWN_DEFAULT_QOS, OWN_RUNNING, OWN_QUEUED, OWN_CELLS };
Problem cluster_associations(const char **rows);

#include "site/cluster.h"

#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/pattern.h"
#include "script/units.h"

enum { NAME, AVAILABLE, TIME_LIMIT, NODES, STATE, GRES, FEATURES, COLUMNS };

/* The first that matches wins: the RTX 6000 has had three generations. */
static const struct {
    const char *names;
    int architecture;
} models[] = {
    {"pro[-_]?[2456][05]00|[2456][05]00[-_]?(pro|blackwell|bw)|50[6-9]0", 120},
    {"g?b300", 103},
    {"g?b[12]00", 100},
    {"g?h[128]00|h20", 90},
    {"l4|l40|l20|[2456][05]00[-_]?ada|40[6-9]0", 89},
    {"a100|a800|a30", 80},
    {"a2|a10|a16|a40|a[2456][05]00|30[6-9]0", 86},
    {"t4|20[678]0|rtx[-_]?[4568]000|titan[-_]?rtx", 75},
    {"g?v100", 70},
    {"p40?|10[678]0", 61},
    {"p100", 60},
    {"k80", 37},
};

#define WORD_START "(^|[^a-z0-9]|[rg]tx|tesla|nvidia|quadro)"
#define OTHER_MAKERS WORD_START "(mi[0-9]{2,3}|radeon|instinct|pvc|gaudi)"

static int architecture_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (pattern_find(text_format(WORD_START "(%s)($|[^0-9])", models[i].names),
                         text_lower(name), NULL))
            return models[i].architecture;
    return 0;
}

/* A feature can be "a100", or "GPU_SKU:A100". A bare number is too likely to be something else. */
static const char *model_among(const char *features, const char **whole) {
    Strings all = text_split(features, ",");
    LIST_EACH (feature, all) {
        Strings words = text_split(*feature, ":=");
        LIST_EACH (word, words)
            if (pattern_find("^[[:alpha:]][[:alnum:]_.-]*$", *word, NULL) &&
                architecture_of(*word)) {
                *whole = *feature;
                return *word;
            }
    }
    return NULL;
}

/* Remarks such as (S:0,2) hold the commas and colons that otherwise divide a list. */
static const char *without_remarks(const char *gres) {
    Strings remark;
    while (pattern_find("\\([^)]*(\\)|$)", gres, &remark))
        gres = text_replace(gres, remark.items[0], "");
    return text_replace(text_replace(gres, ":no_consume", ""), "::", ":");
}

static void add_card(Partition *partition, Card found) {
    LIST_EACH (card, partition->cards) {
        if (!text_equal(card->type, found.type) || card->architecture != found.architecture ||
            (!card->type && !text_equal(card->feature, found.feature)))
            continue;
        card->total += found.total;
        card->in_service += found.in_service;
        if (found.most_in_node > card->most_in_node)
            card->most_in_node = found.most_in_node;
        return;
    }
    LIST_ADD(&partition->cards, found);
}

static void add_gres(Partition *partition, const char *gres, const char *const *cells) {
    Strings parts;
    if (!pattern_find("^gpu(:([[:alnum:]_][[:alnum:]_.+@-]*))?:([1-9][0-9]{0,3})$",
                      text_equal(gres, "gpu") ? "gpu:1" : gres, &parts))
        return;
    const char *type = *parts.items[2] ? parts.items[2] : NULL;
    if (pattern_find(OTHER_MAKERS, text_lower(type ? type : cells[FEATURES]), NULL)) {
        partition->has_other_gpus = true;
        return;
    }
    const char *whole = NULL, *feature = model_among(cells[FEATURES], &whole);
    long count = strtol(parts.items[3], NULL, 10), total = count * strtol(cells[NODES], NULL, 10);
    bool serves =
        !pattern_find("^(down|drain|fail|maint|inval|unk|future)|\\*$", cells[STATE], NULL);
    int architecture = type ? architecture_of(type) : 0;
    add_card(
        partition,
        (Card){.type = type,
               .model = type ? type : feature,
               .feature = whole,
               .architecture = architecture || !feature ? architecture : architecture_of(feature),
               .is_slice = type && pattern_find("[0-9]g[._][0-9]+gb|(^|[^a-z])mig($|[^a-z])",
                                                text_lower(type), NULL),
               .most_in_node = count,
               .total = total,
               .in_service = serves ? total : 0});
}

static Partition *partition_for(Partitions *partitions, const char *const *cells) {
    const char *name = text_slice(cells[NAME], strcspn(cells[NAME], "*"));
    LIST_EACH (known, *partitions)
        if (text_equal(known->name, name))
            return known;
    long seconds;
    bool limited = units_seconds(cells[TIME_LIMIT], &seconds) && seconds != LONG_MAX;
    LIST_ADD(partitions, (Partition){.name = name,
                                     .time_limit = limited ? units_time(seconds) : NULL,
                                     .is_default = text_ends(cells[NAME], "*"),
                                     .is_up = text_equal(cells[AVAILABLE], "up")});
    return &partitions->items[partitions->count - 1];
}

Partitions cluster_parse_partitions(const char *text) {
    Partitions partitions = {0};
    Strings lines = text_lines(text);
    LIST_EACH (line, lines) {
        const char *const *cells = cluster_cells(*line, COLUMNS).items;
        if (!pattern_find("^[0-9]{1,7}$", cells[NODES], NULL))
            continue;
        Partition *partition = partition_for(&partitions, cells);
        Strings resources = text_split(without_remarks(cells[GRES]), ",");
        LIST_EACH (gres, resources)
            add_gres(partition, *gres, cells);
    }
    return partitions;
}

Problem cluster_partitions(Partitions *partitions) {
    Outcome answer;
    TRY(queue_ask(WORDS("sinfo", "--noheader", "--all", "--format=%P|%a|%l|%D|%T|%G|%f"), &answer));
    *partitions = cluster_parse_partitions(answer.output);
    Strings shown = text_split(queue_says(WORDS("sinfo", "--noheader", "--format=%R")), " \n");
    LIST_EACH (partition, *partitions)
        partition->is_hidden = !strings_contain(shown, partition->name);
    return NULL;
}

const Partition *partition_find(Partitions partitions, const char *name) {
    LIST_EACH (partition, partitions)
        if (text_equal(partition->name, name))
            return partition;
    return NULL;
}

const char *partitions_with_gpus(Partitions partitions) {
    Strings names = {0};
    LIST_EACH (partition, partitions)
        if (partition->cards.count)
            LIST_ADD(&names, partition->name);
    return names.count ? text_join(names, ", ") : "none";
}

const char *cluster_setting(const char *name) {
    Strings found;
    const char *settings = queue_says(WORDS("scontrol", "show", "config"));
    return pattern_find(text_format("^%s *= *([^ ]+)$", name), settings, &found) ? found.items[1]
                                                                                 : NULL;
}

Strings cluster_cells(const char *row, size_t count) {
    Strings cells = {0};
    for (char *rest = text_copy(row); rest || cells.count < count;)
        LIST_ADD(&cells, rest ? text_trim(strsep(&rest, "|")) : "");
    return cells;
}

Problem cluster_associations(const char **rows) {
    const struct passwd *user = getpwuid(getuid());
    const char *cluster = cluster_setting("ClusterName");
    if (!user || !cluster)
        return "this user or this cluster has no name to look up";
    Outcome answer;
    TRY(queue_ask(WORDS("sacctmgr", "--noheader", "--parsable2", "show", "associations",
                        text_format("user=%s", user->pw_name), text_format("cluster=%s", cluster),
                        "format=Account,Partition,QOS,DefaultQOS,MaxJobs,MaxSubmitJobs"),
                  &answer));
    *rows = answer.output;
    return NULL;
}

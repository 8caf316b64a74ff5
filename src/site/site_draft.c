#include "site/site_draft.h"

#include <string.h>

#include "base/pattern.h"
#include "script/units.h"
#include "site/toolkits.h"

enum { SHORTEST_USEFUL_SECONDS = 600 };

static bool is_old(const Card *card) {
    return card->architecture && card->architecture < OLDEST_ARCHITECTURE;
}

/* Most important first, and each worth more than all that follow it. */
static long card_merit(const Card *card) {
    return ((card->in_service > 0) * 4L + !card->is_slice * 2L + !is_old(card)) * (1L << 40) +
           card->total;
}

static const Card *best_card(const Partition *partition) {
    const Card *best = NULL;
    LIST_EACH (card, partition->cards)
        if (!best || card_merit(card) > card_merit(best))
            best = card;
    return best;
}

static long partition_merit(const Partition *partition) {
    const char *name = text_lower(partition->name);
    long seconds = SHORTEST_USEFUL_SECONDS;
    if (partition->time_limit)
        units_seconds(partition->time_limit, &seconds);
    bool usable = partition->is_up && seconds >= SHORTEST_USEFUL_SECONDS;
    bool for_teaching = pattern_find("teach|class|course|workshop|(^|[-_])edu", name, NULL);
    bool special = pattern_find("debug|test|dev|interactive|pre-?empt|scaveng|requeue|backfill|"
                                "killable|owner|vis|viz|admin|big|large|huge|long",
                                name, NULL);
    const Card *card = best_card(partition);
    long merit =
        usable * 8L + (usable && for_teaching) * 4L + !partition->is_hidden * 2L + !special;
    return merit * (1L << 44) + (card ? card_merit(card) : 0);
}

/* The likeliest of those with GPUs, or of those with none. */
static const Partition *best_partition(Partitions partitions, bool with_gpus, size_t *choices) {
    const Partition *best = NULL;
    *choices = 0;
    LIST_EACH (partition, partitions) {
        if (with_gpus ? !partition->cards.count
                      : partition->cards.count || partition->has_other_gpus || !partition->is_up)
            continue;
        ++*choices;
        if (!best || partition_merit(partition) > partition_merit(best) ||
            (partition_merit(partition) == partition_merit(best) && partition->is_default))
            best = partition;
    }
    return best;
}

Problem site_draft_list(Survey *survey) {
    Partitions all;
    TRY(cluster_partitions(&all));
    survey->partitions = (Partitions){0};
    LIST_EACH (partition, all) {
        Outcome answer;
        /* It asks too little to be refused for anything but who is asking. Nothing is submitted. */
        Problem refusal = !partition->is_hidden
                              ? NULL
                              : queue_ask(WORDS("sbatch", "--test-only", "--time=1", "--partition",
                                                partition->name, "--wrap=true"),
                                          &answer);
        if (!refusal || !pattern_find("group not permitted|permission denied", refusal, NULL))
            LIST_ADD(&survey->partitions, *partition);
    }
    return NULL;
}

Problem site_draft_choose(Survey *survey, const char *wanted) {
    size_t choices = 1;
    const Partition *partition = wanted ? partition_find(survey->partitions, wanted)
                                        : best_partition(survey->partitions, true, &choices);
    if (wanted && (!partition || !partition->cards.count))
        return text_format("sinfo shows no partition '%.60s' with NVIDIA GPUs. Those that have "
                           "them: %s",
                           wanted, partitions_with_gpus(survey->partitions));
    if (!partition)
        return "sinfo shows you no partition with NVIDIA GPUs. Some clusters have another login "
               "node for them, or close them until you have access: ask the cluster team";
    survey->partition = partition;
    survey->card = best_card(partition);
    survey->partition_is_guess = choices > 1;
    const Partition *cpu = best_partition(survey->partitions, false, &choices);
    survey->cpu_partition = cpu ? cpu : partition;
    return NULL;
}

void site_draft_ask(Survey *survey) {
    const char *cluster = cluster_setting("ClusterName");
    survey->cluster = cluster ? cluster : "";
    survey->rules = queue_says(WORDS("scontrol", "show", "partition", survey->partition->name));
    survey->cpu_rules =
        queue_says(WORDS("scontrol", "show", "partition", survey->cpu_partition->name));
    survey->qoses = queue_says(
        WORDS("sacctmgr", "--noheader", "--parsable2", "show", "qos", "format=Name,MinTRES"));
    survey->reservations = queue_says(WORDS("scontrol", "show", "reservation"));
    if (cluster_associations(&survey->associations))
        survey->associations = "";
    survey->modules = modules_ask(survey->card->architecture);
}

static void write_partitions(FILE *draft, const Survey *survey) {
    if (survey->partition_is_guess)
        fprintf(draft, "# GUESS: these have GPUs: %s. 'site detect --partition P' takes another.\n",
                partitions_with_gpus(survey->partitions));
    site_draft_entry(draft, "partition", survey->partition->name);
    const Partition *cpu = survey->cpu_partition;
    if (cpu == survey->partition || !cpu->is_default)
        fputs("# GUESS: where jobs with no GPU go.\n", draft);
    site_draft_entry(draft, "cpu_partition", cpu->name);
    LIST_EACH (other, survey->partitions)
        if (other != survey->partition && other != cpu)
            site_draft_entry(draft, "other_partition", other->name);
    site_draft_entry(draft, "time_limit", survey->partition->time_limit);
}

static void write_flavour(FILE *draft, const char *key, const Card *card, Strings *written) {
    if (!card->model || strings_contain(*written, card->model))
        return;
    LIST_ADD(written, card->model);
    site_draft_entry(draft, key,
                     text_format("%s sm_%d", card->model,
                                 card->architecture ? card->architecture : OLDEST_ARCHITECTURE));
}

/* Whether the request for the chosen card could also be given another kind. */
static bool needs_constraint(const Survey *survey) {
    const Card *card = survey->card;
    LIST_EACH (other, survey->partition->cards)
        if (card->feature && !text_equal(other->feature, card->feature) &&
            (!card->type || text_equal(other->type, card->type)))
            return true;
    return false;
}

static void write_gpus(FILE *draft, const Survey *survey) {
    const Card *card = survey->card;
    if (card->type && survey->partition->cards.count > 1)
        fputs("# GUESS: the partition mixes GPUs. One kind for all keeps timings alike.\n", draft);
    if (card->is_slice)
        fputs("# These are MIG slices: a job can use only one, and gets part of a card's speed.\n",
              draft);
    site_draft_entry(draft, "gpu_request",
                     card->type ? text_format("--gres=gpu:%s:1", card->type) : "--gres=gpu:1");
    if (needs_constraint(survey)) {
        fputs("# GUESS: only their nodes' features tell this partition's GPUs apart.\n", draft);
        site_draft_entry(draft, "constraint", card->feature);
    }
    site_draft_entry(draft, "gpus_per_node", text_format("%ld", card->most_in_node));
    if (!card->model)
        fputs("# Slurm does not name these GPUs. 'warpshop doctor' gives the flavour line.\n",
              draft);
    else
        fprintf(draft,
                "# GUESS: each sm_NN goes by the name, or is sm_%d for an unknown one. "
                "'warpshop doctor' checks the first.\n",
                OLDEST_ARCHITECTURE);
    Strings written = {0};
    write_flavour(draft, "flavour", card, &written);
    LIST_EACH (other, survey->partition->cards)
        if (other->type || !needs_constraint(survey))
            write_flavour(draft, "flavour", other, &written);
    LIST_EACH (partition, survey->partitions)
        LIST_EACH (other, partition->cards)
            if (other->type)
                write_flavour(draft, "other_flavour", other, &written);
}

static void write_modules(FILE *draft, const ModuleChoice *modules) {
    if (modules->has_modules)
        site_draft_entry(draft, "module_setup", "module purge");
    if (modules->first.count) {
        fputs("# GUESS: CUDA's module shows only after this.\n", draft);
        site_draft_entry(draft, "module_setup",
                         text_format("module load %s", text_join(modules->first, " ")));
    }
    fputs(
        modules->cuda.count
            ? "# GUESS: the newest that suits the GPU. If the driver is older, take another.\n"
            : "# GUESS: no CUDA module was found, so nvcc must be in PATH already. If it is not,\n"
              "# name the module, or add a line such as: module_setup = PATH=/usr/local/cuda/bin:$PATH\n",
        draft);
    site_draft_entry(draft, "cuda_module", modules->cuda.count ? modules->cuda.items[0] : NULL);
    for (size_t i = 1; i < modules->cuda.count; i++)
        site_draft_entry(draft, "other_module", modules->cuda.items[i]);
    fputs("# GUESS: the Python in which to make the environment for PyTorch and CuPy.\n", draft);
    site_draft_entry(draft, "python_module",
                     modules->python.count ? modules->python.items[0] : NULL);
    for (size_t i = 1; i < modules->python.count; i++)
        site_draft_entry(draft, "other_module", modules->python.items[i]);
    site_draft_entry(draft, "python_setup",
                     "if [ -d ~/warpshop-env ]; then source ~/warpshop-env/bin/activate; fi");
}

const char *site_draft(const Survey *survey) {
    TextBuffer draft;
    text_open(&draft);
    fputs("# Drafted by 'warpshop site detect'. Save it as NAME.site, read each GUESS, and then\n"
          "# type: warpshop doctor --site NAME.site\n"
          "format = 1\n",
          draft.stream);
    site_draft_entry(draft.stream, "title",
                     text_format("The %s partition%s%s", survey->partition->name,
                                 *survey->cluster ? " of " : "", survey->cluster));
    site_draft_entry(draft.stream, "recognise_cluster", survey->cluster);
    site_draft_entry(draft.stream, "recognise_partition", survey->partition->name);
    fputc('\n', draft.stream);
    write_partitions(draft.stream, survey);
    fputc('\n', draft.stream);
    write_gpus(draft.stream, survey);
    fputc('\n', draft.stream);
    site_draft_permits(draft.stream, survey);
    fputc('\n', draft.stream);
    write_modules(draft.stream, &survey->modules);
    return text_trim(text_close(&draft));
}

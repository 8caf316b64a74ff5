/* The table of sbatch's options. */
#include "script/options.h"

#define FLAG TAKES_NOTHING
#define VALUE TAKES_VALUE
#define JOINED TAKES_JOINED_VALUE

/* Slurm 22.05's, which settle what an abbreviation means. */
static const SbatchOption established[] = {
    {"account", 'A', VALUE, "ACCOUNT"},
    {"acctg-freq", 0, VALUE, "ACCTG_FREQ"},
    {"array", 'a', VALUE, "ARRAY_INX"},
    {"batch", 0, VALUE, "BATCH"},
    {"bb", 0, VALUE, "BURST_BUFFER"},
    {"bbf", 0, VALUE, NULL},
    {"begin", 'b', VALUE, NULL},
    {"chdir", 'D', VALUE, NULL},
    {"cluster", 0, VALUE, NULL},
    {"cluster-constraint", 0, VALUE, NULL},
    {"clusters", 'M', VALUE, "CLUSTERS"},
    {"comment", 0, VALUE, NULL},
    {"constraint", 'C', VALUE, "CONSTRAINT"},
    {"container", 0, VALUE, "CONTAINER"},
    {"context", 0, VALUE, NULL},
    {"contiguous", 0, FLAG, NULL},
    {"core-spec", 'S', VALUE, "CORE_SPEC"},
    {"cores-per-socket", 0, VALUE, NULL},
    {"cpu-freq", 0, VALUE, NULL},
    {"cpus-per-gpu", 0, VALUE, "CPUS_PER_GPU"},
    {"cpus-per-task", 'c', VALUE, NULL},
    {"deadline", 0, VALUE, NULL},
    {"delay-boot", 0, VALUE, "DELAY_BOOT"},
    {"dependency", 'd', VALUE, NULL},
    {"distribution", 'm', VALUE, "DISTRIBUTION"},
    {"error", 'e', VALUE, "ERROR"},
    {"exclude", 'x', VALUE, NULL},
    {"exclusive", 0, JOINED, "EXCLUSIVE"},
    {"export", 0, VALUE, "EXPORT"},
    {"export-file", 0, VALUE, NULL},
    {"extra-node-info", 'B', VALUE, NULL},
    {"get-user-env", 0, JOINED, "GET_USER_ENV"},
    {"gid", 0, VALUE, NULL},
    {"gpu-bind", 0, VALUE, "GPU_BIND"},
    {"gpu-freq", 0, VALUE, "GPU_FREQ"},
    {"gpus", 'G', VALUE, "GPUS"},
    {"gpus-per-node", 0, VALUE, "GPUS_PER_NODE"},
    {"gpus-per-socket", 0, VALUE, "GPUS_PER_SOCKET"},
    {"gpus-per-task", 0, VALUE, "GPUS_PER_TASK"},
    {"gres", 0, VALUE, "GRES"},
    {"gres-flags", 0, VALUE, "GRES_FLAGS"},
    {"help", 'h', FLAG, NULL},
    {"hint", 0, VALUE, "HINT"},
    {"hold", 'H', FLAG, NULL},
    {"ignore-pbs", 0, FLAG, "IGNORE_PBS"},
    {"input", 'i', VALUE, "INPUT"},
    {"job-name", 'J', VALUE, "JOB_NAME"},
    {"kill-on-invalid-dep", 0, VALUE, NULL},
    {"licenses", 'L', VALUE, NULL},
    {"mail-type", 0, VALUE, NULL},
    {"mail-user", 0, VALUE, NULL},
    {"mcs-label", 0, VALUE, NULL},
    {"mem", 0, VALUE, "MEM_PER_NODE"},
    {"mem-bind", 0, VALUE, "MEM_BIND"},
    {"mem-per-cpu", 0, VALUE, "MEM_PER_CPU"},
    {"mem-per-gpu", 0, VALUE, "MEM_PER_GPU"},
    {"mincpus", 0, VALUE, NULL},
    {"network", 0, VALUE, "NETWORK"},
    {"nice", 0, JOINED, NULL},
    {"no-kill", 'k', JOINED, "NO_KILL"},
    {"no-requeue", 0, FLAG, "NO_REQUEUE"},
    {"nodefile", 'F', VALUE, NULL},
    {"nodelist", 'w', VALUE, NULL},
    {"nodes", 'N', VALUE, NULL},
    {"ntasks", 'n', VALUE, NULL},
    {"ntasks-per-core", 0, VALUE, NULL},
    {"ntasks-per-gpu", 0, VALUE, NULL},
    {"ntasks-per-node", 0, VALUE, NULL},
    {"ntasks-per-socket", 0, VALUE, NULL},
    {"ntasks-per-tres", 0, VALUE, NULL},
    {"open-mode", 0, VALUE, "OPEN_MODE"},
    {"output", 'o', VALUE, "OUTPUT"},
    {"overcommit", 'O', FLAG, "OVERCOMMIT"},
    {"oversubscribe", 's', FLAG, NULL},
    {"parsable", 0, FLAG, NULL},
    {"partition", 'p', VALUE, "PARTITION"},
    {"power", 0, VALUE, "POWER"},
    {"prefer", 0, VALUE, NULL},
    {"priority", 0, VALUE, NULL},
    {"profile", 0, VALUE, "PROFILE"},
    {"propagate", 0, JOINED, NULL},
    {"qos", 'q', VALUE, "QOS"},
    {"quiet", 'Q', FLAG, NULL},
    {"reboot", 0, FLAG, NULL},
    {"requeue", 0, JOINED, "REQUEUE"}, /* =expedite, from 25.11 */
    {"reservation", 0, VALUE, "RESERVATION"},
    {"signal", 0, VALUE, "SIGNAL"},
    {"sockets-per-node", 0, VALUE, NULL},
    {"spread-job", 0, FLAG, "SPREAD_JOB"},
    {"switches", 0, VALUE, "REQ_SWITCH"},
    {"tasks-per-node", 0, VALUE, NULL},
    {"test-only", 0, FLAG, NULL},
    {"thread-spec", 0, VALUE, "THREAD_SPEC"},
    {"threads-per-core", 0, VALUE, "THREADS_PER_CORE"},
    {"time", 't', VALUE, "TIMELIMIT"},
    {"time-min", 0, VALUE, NULL},
    {"tmp", 0, VALUE, NULL},
    {"uid", 0, VALUE, NULL},
    {"usage", 0, FLAG, NULL},
    {"use-min-nodes", 0, FLAG, "USE_MIN_NODES"},
    {"verbose", 'v', FLAG, NULL},
    {"version", 'V', FLAG, NULL},
    {"wait", 'W', FLAG, "WAIT"},
    {"wait-all-nodes", 0, VALUE, "WAIT_ALL_NODES"},
    {"wckey", 0, VALUE, "WCKEY"},
    {"wrap", 0, VALUE, NULL},
};

/* Those of later releases, then those of the plug-ins for containers, Shifter and Pyxis. */
static const SbatchOption added[] = {
    {"consolidate-segments", 0, FLAG, NULL},
    {"container-id", 0, VALUE, "CONTAINER_ID"},
    {"container-type", 0, VALUE, NULL},
    {"external", 0, FLAG, NULL},
    {"extra", 0, VALUE, NULL},
    {"mem-update", 0, VALUE, NULL},
    {"oom-kill-step", 0, JOINED, NULL},
    {"resources", 0, VALUE, NULL},
    {"resv-ports", 0, JOINED, NULL},
    {"segment", 0, VALUE, NULL},
    {"spread-segments", 0, FLAG, NULL},
    {"stepmgr", 0, FLAG, NULL},
    {"tres-bind", 0, VALUE, "TRES_BIND"},
    {"tres-per-task", 0, VALUE, "TRES_PER_TASK"},
    {"x11", 0, JOINED, NULL},
    {"image", 0, VALUE, NULL},
    {"module", 0, VALUE, NULL},
    {"volume", 0, VALUE, NULL},
    {"container-entrypoint", 0, FLAG, NULL},
    {"container-entrypoint-log", 0, FLAG, NULL},
    {"container-env", 0, VALUE, NULL},
    {"container-image", 0, VALUE, NULL},
    {"container-mount-home", 0, FLAG, NULL},
    {"container-mounts", 0, VALUE, NULL},
    {"container-name", 0, VALUE, NULL},
    {"container-readonly", 0, FLAG, NULL},
    {"container-remap-root", 0, FLAG, NULL},
    {"container-save", 0, VALUE, NULL},
    {"container-unshare", 0, VALUE, NULL},
    {"container-workdir", 0, VALUE, NULL},
    {"container-writable", 0, FLAG, NULL},
    {"no-container-entrypoint", 0, FLAG, NULL},
    {"no-container-mount-home", 0, FLAG, NULL},
    {"no-container-remap-root", 0, FLAG, NULL},
};

SbatchOptions options_all(void) {
    SbatchOptions options = {0};
    for (size_t i = 0; i < COUNT_OF(established); i++)
        LIST_ADD(&options, &established[i]);
    for (size_t i = 0; i < COUNT_OF(added); i++)
        LIST_ADD(&options, &added[i]);
    return options;
}

const SbatchOption *option_by_letter(char letter) {
    for (size_t i = 0; letter && i < COUNT_OF(established); i++)
        if (established[i].letter == letter)
            return &established[i];
    return NULL;
}

static SbatchOptions search(const SbatchOption *table, size_t count, const char *name, bool exact) {
    SbatchOptions found = {0};
    for (size_t i = 0; i < count; i++)
        if (table[i].name[0] == name[0] && (exact ? text_equal : text_starts)(table[i].name, name))
            LIST_ADD(&found, &table[i]);
    return found;
}

SbatchOptions options_by_name(const char *name) {
    SbatchOptions found = {0};
    for (int exact = 1; exact >= 0 && !found.count; exact--) {
        found = search(established, COUNT_OF(established), name, exact);
        if (!found.count)
            found = search(added, COUNT_OF(added), name, exact);
    }
    return found;
}

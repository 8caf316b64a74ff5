#include "script/launchers.h"

#include <ctype.h>
#include <string.h>

#include "script/commands.h"
#include "script/constants.h"
#include "script/shell.h"

enum { LARGEST_COUNT = 1000000, MOST_LAUNCHERS = 1000 };

typedef struct {
    const char *programs, *verb;                 /* a module of `python -m` counts as a program */
    const char *per_node, *total, *nodes, *rank; /* options, where a _ may be typed for a - */
    const char *flags; /* options that take no value, so that the program may follow them */
    bool gpu_each, spreads;
} Kind;

static const char TORCH_FLAGS[] = "--standalone --no-python -m --module --use-env --run-path";

static const Kind kinds[] = {
    {"srun", NULL, "--ntasks-per-node --tasks-per-node", "-n --ntasks", "-N --nodes", "",
     "-l --label -u --unbuffered --exclusive --exact --overlap -O --overcommit -s --oversubscribe "
     "-K --kill-on-bad-exit -k --no-kill -v -vv --verbose -Q --quiet --pty --multi-prog -E "
     "--preserve-env --whole --container-writable --no-container-mount-home",
     .spreads = true},
    {"mpirun mpiexec mpiexec.hydra orterun prterun", NULL,
     "-N -npernode --npernode -ppn --ppn -perhost", "-n -np --np --n -c", "", "",
     "--oversubscribe -oversubscribe --allow-run-as-root --report-bindings -report-bindings "
     "--display-map --tag-output --use-hwthread-cpus -v --verbose -l -q -genvall",
     .spreads = true},
    {"horovodrun", NULL, "", "-np --num-proc", "", "", "--verbose --gloo --mpi --autotune",
     .gpu_each = true, .spreads = true},
    {"deepspeed", NULL, "--num-gpus --num-accelerators", "", "--num-nodes", "--node-rank",
     "--module --no-python --no-local-rank --no-ssh --no-ssh-check --force-multi "
     "--bind-cores-to-rank",
     .gpu_each = true, .spreads = true},
    {"torchrun torch.distributed.run torch.distributed.launch", NULL, "--nproc-per-node --nproc",
     "", "--nnodes --nnode", "--node-rank", TORCH_FLAGS, .gpu_each = true},
    {"tune", "run", "--nproc-per-node", "", "--nnodes", "--node-rank", TORCH_FLAGS,
     .gpu_each = true},
    {"accelerate", "launch", "", "--num-processes", "--num-machines", "--machine-rank",
     "--multi-gpu --cpu --use-deepspeed --use-fsdp --same-network -m --module --no-python --debug "
     "-q --quiet",
     .gpu_each = true},
    {"colossalai", "run", "--nproc-per-node", "", "--num-nodes", "", "", .gpu_each = true,
     .spreads = true},
    {"fabric", "run", "--devices", "", "--num-nodes", "--node-rank", "", .gpu_each = true},
    {"composer", NULL, "-n --nproc", "", "", "--node-rank", "-v --verbose -m", .gpu_each = true},
};

/* Programs whose arguments may be a whole command. */
static const char RUNNERS[] = "apptainer singularity shifter docker podman podman-hpc enroot uv "
                              "conda mamba micromamba poetry pixi pdm eval ssh";

typedef struct {
    const Script *script;
    Constants constants;
    Launchers found;
    const ShellCommand *outer;
    bool stored, shielded; /* in an assignment; in single quotes */
} Search;

static const char *base_name(const ShellCommand *command, size_t index) {
    const char *word = command_word(command, index), *slash = strrchr(word, '/');
    return slash ? slash + 1 : word;
}

static const Kind *kind_at(const ShellCommand *command, size_t index) {
    for (const Kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        if (among(base_name(command, index), kind->programs) &&
            (!kind->verb || text_equal(command_word(command, index + 1), kind->verb)))
            return kind;
    return NULL;
}

static LaunchCount read_count(const Search *search, const char *option, const char *value,
                              const Word *word) {
    const Constant *constant = constant_named(search->constants, value);
    LaunchCount count = {option,
                         value,
                         0,
                         constant ? constant->setting : *word,
                         word->span.line,
                         word->expands && !search->shielded};
    if (!text_to_long(constant ? constant->value : value, &count.number) || count.number < 0 ||
        count.number > LARGEST_COUNT)
        count.number = 0;
    return count;
}

/* Reads the option at `at`, and returns where the next starts. */
static size_t read_option(const Search *search, const ShellCommand *command, size_t at,
                          const Kind *kind, Launcher *launcher) {
    const char *word = command_word(command, at);
    bool joined =
        word[1] && strchr("nN", word[1]) && (isdigit((unsigned char)word[2]) || word[2] == '$');
    size_t length = joined ? 2 : strcspn(word, "=");
    const char *option = text_slice(word, length), *plain = text_replace(option, "_", "-");
    bool apart = !word[length] && !among(plain, kind->flags) && at + 1 < command->words.count &&
                 *command_word(command, at + 1) != '-' && !kind_at(command, at + 1);
    LaunchCount *count = among(plain, kind->per_node) ? &launcher->per_node
                         : among(plain, kind->total)  ? &launcher->total
                         : among(plain, kind->nodes)  ? &launcher->nodes
                         : among(plain, kind->rank)   ? &launcher->rank
                                                      : NULL;
    if (count && (apart || word[length]))
        *count = read_count(search, option,
                            apart ? command_word(command, at + 1) : word + length + !joined,
                            &command->words.items[at + apart]);
    return at + 1 + apart + (apart && among(option, "--mca -mca -genv -env"));
}

/* Returns the index of its program. A variable among the options may hold more of them. */
static size_t read_launcher(Search *search, const ShellCommand *command, size_t at,
                            const Kind *kind) {
    const char *name = base_name(command, at);
    Launcher launcher = {kind->verb ? text_format("%s %s", name, kind->verb) : name, search->outer,
                         .gpu_each = kind->gpu_each, .spreads = kind->spreads,
                         .stored = search->stored};
    size_t first = at += kind->verb ? 2 : 1;
    for (char start;
         at < command->words.count && strchr("-$", start = *command_word(command, at)) && start;) {
        if (start == '$' && *command_word(command, at + 1) != '-')
            break;
        at = start == '$' ? at + 1 : read_option(search, command, at, kind, &launcher);
    }
    at = at < command->words.count ? at : command->words.count;
    launcher.options = (Words){command->words.items + first, at - first};
    LIST_ADD(&search->found, launcher);
    return at;
}

static void search_command(Search *search, const ShellCommand *command);

/* Only the script's own strings are read, so this goes one level deep. */
static void search_string(Search *search, const Word *word, bool stored) {
    const char *text = search->script->text;
    size_t open = word->span.start, close = word->span.end - 1;
    while (stored && open < close && text[open++] != '=')
        continue;
    if (open >= close || !strchr("'\"", text[open]) || text[close] != text[open] ||
        !strchr(word->text, ' '))
        return;
    ShellCommands inside = shell_read_inside(search->script, (Span){open + 1, close, 0});
    search->stored = stored;
    search->shielded = text[open] == '\'';
    LIST_EACH (command, inside)
        search_command(search, command);
    search->stored = search->shielded = false;
}

static void search_command(Search *search, const ShellCommand *command) {
    bool own = command == search->outer, runner = false;
    for (size_t at = 0, program = command_program(command);
         at < command->words.count && search->found.count < MOST_LAUNCHERS;) {
        const char *name = base_name(command, at),
                   *previous = at ? command_word(command, at - 1) : "";
        bool is_module = text_equal(previous, "-m") && strchr(name, '.');
        const Kind *kind = at <= program || runner || is_module ? kind_at(command, at) : NULL;
        if (kind) {
            program = at = read_launcher(search, command, at, kind);
            continue;
        }
        runner |= at <= program && (among(name, RUNNERS) || *name == '$');
        if (own && at > 1 && among(previous, "-c -lc -ec -xc") &&
            among(base_name(command, at - 2), "bash sh zsh -l --login"))
            search_string(search, &command->words.items[at], false);
        at++;
    }
}

Launchers script_launchers(const Script *script) {
    Search search = {.script = script, .constants = script_constants(script)};
    LIST_EACH (command, script->commands) {
        PoolMark mark = pool_mark();
        size_t before = search.found.count;
        search.outer = command;
        Words settings = command_settings(command);
        LIST_EACH (setting, settings)
            search_string(&search, setting, true);
        search_command(&search, command);
        if (search.found.count == before)
            pool_release(mark);
    }
    return search.found;
}

long launcher_per_node(const Launcher *launcher, long nodes) {
    if (launcher->per_node.option)
        return launcher->per_node.number;
    nodes = launcher->nodes.option ? launcher->nodes.number : nodes;
    return nodes > 0 ? (launcher->total.number + nodes - 1) / nodes : 0;
}

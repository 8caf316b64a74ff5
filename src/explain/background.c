#include "explain/background.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "queue/queue.h"
#include "script/commands.h"
#include "script/gpus.h"

/* A larger file near a log is more likely an installer than its job script. */
enum { LARGEST_GUESS = 64 * KIB };

static const char IGNORED[] = "ignored: ";

static void add(Background *background, long line, const char *text) {
    LIST_ADD(&background->facts, (Fact){text, line});
}

static void add_directives(Background *background, const Script *script) {
    if (script->interpreter)
        add(background, 1, text_trim(script_text(script, script->lines.items[0])));
    /* Of an option that is given twice, the last takes effect. */
    Strings seen = {0};
    for (size_t i = script->directives.count; i-- > 0;) {
        const Directive *directive = &script->directives.items[i];
        if (strings_contain(seen, directive->option))
            continue;
        LIST_ADD(&seen, directive->option);
        add(background, directive->span.line,
            text_format("#SBATCH --%s%s%s", directive->option, *directive->value ? "=" : "",
                        directive->value));
    }
    LIST_EACH (comment, script->comments) {
        const char *text = script_text(script, *comment), *word = text + strspn(text, "#! \t");
        bool is_read = comment->start < script->header_end &&
                       text_starts(script->text + script_line(script, *comment).start, "#SBATCH");
        if (!is_read && !strncasecmp(word, "SBATCH", strlen("SBATCH")))
            add(background, comment->line, text_format("%s%s", IGNORED, text));
    }
}

/* A load counts only if no later command undoes it. */
static void add_commands(Background *background, const Script *script) {
    const ShellCommand *last_purge = NULL;
    LIST_EACH (command, script->commands)
        if (command_module(command).action == MODULE_PURGE)
            last_purge = command;
    const char *site_cuda = site_value(background->site, "cuda_module");
    bool has_compiled = false;
    LIST_EACH (command, script->commands) {
        ModuleCommand module = command_module(command);
        long line = command->span.line;
        has_compiled |= text_equal(command_tool(command), "nvcc");
        if (module.action != MODULE_LOAD && module.action != MODULE_TRY) {
            add(background, line, command_line(command));
            continue;
        }
        LIST_EACH (name, module.names) {
            add(background, line, text_format("module load %s", name->text));
            const char *when = last_purge && command < last_purge ? " before a purge"
                               : has_compiled                     ? " after nvcc"
                                                                  : "";
            if (module_is_cuda(name->text) || text_equal(name->text, site_cuda))
                add(background, line, text_format("loads CUDA%s: %s", when, name->text));
        }
    }
}

static void add_request(Background *background, const Job *job, const Script *script) {
    bool written = script && (script_gpus(script) || script_shares_gpu(script));
    const Directive *asking = written ? gpus_asked(script->directives).directive : NULL;
    long line = asking ? asking->span.line : 0;
    if (written)
        add(background, line, "writes a GPU request");
    if (background_has(background, site_gpu_request(background->site, "1")))
        add(background, line, "writes the site's GPU request");

    /* Slurm knows best: the command line may have overruled the script, or the file changed. */
    bool recorded = job && job->details && *job_detail(job, "JobState");
    bool asked = recorded ? pattern_find("(TRES|TresPer[A-Za-z]+)=[^ \n]*(gpu|shard|mps)",
                                         job->details, NULL)
                          : written;
    if (recorded || script)
        add(background, 0, asked ? "asked for a GPU" : "asked for no GPU");
}

Background background_of(const Job *job, const Script *script, const Site *site) {
    Background background = {.site = site, .script = script ? path_name(script->path) : NULL};
    if (script) {
        add(&background, 0, "has a script");
        add_directives(&background, script);
        add_commands(&background, script);
    }
    add_request(&background, job, script);
    if (site && site->has_slurm && !site->partition)
        add(&background, 0, "the site has no partition");
    if (queue_on_model())
        add(&background, 0, "on the CPU model");
    return background;
}

bool background_has(const Background *background, const char *words) {
    size_t length = strlen(words);
    LIST_EACH (fact, background->facts) {
        const char *text = text_starts(fact->text, IGNORED) ? "" : fact->text;
        for (const char *at = text; length && (at = strstr(at, words)); at++)
            if ((at == text || at[-1] == ' ') &&
                (!at[length] || at[length] == ' ' || at[length - 1] == '='))
                return true;
    }
    return false;
}

/* Slurm's pattern for a file's name, as a wildcard. */
static const char *as_wildcard(const char *pattern, const char *job_name) {
    const char *wildcard = "";
    for (const char *at = pattern; *at; at++) {
        const char *letter = at + 1 + strspn(at + 1, "0123456789");
        const char *part = text_slice(at, 1);
        if (*at == '%' && *letter) {
            part = *letter == 'x' ? job_name : strchr("AaJj", *letter) ? "[0-9]*" : "*";
            at = letter;
        }
        wildcard = text_format("%s%s", wildcard, part);
    }
    return wildcard;
}

static bool could_write(const Script *script, const char *log) {
    const char *output = script_value(script, "output"), *name = script_value(script, "job-name");
    const char *patterns[] = {output ? output : "slurm-%j.out", script_value(script, "error")};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (patterns[i] && strlen(patterns[i]) <= PATH_MAX &&
            !fnmatch(as_wildcard(path_name(patterns[i]), name ? name : path_name(script->path)),
                     path_name(log), 0))
            return true;
    return false;
}

static const Script *read_script(const char *path) {
    Script *script = pool_alloc(sizeof *script);
    return *path && !script_read(path, script) ? script : NULL;
}

/* Counts the job scripts in the folder that could have written the log, and gives the last. */
static size_t count_writers(const char *folder, const char *log, const char **writer) {
    size_t count = 0;
    for (const char *const *ending = WORDS("sbatch", "slurm", "sh", "sl", "job", "sub", "batch");
         *ending; ending++) {
        Strings paths = folder_glob(folder, text_format("*.%s", *ending));
        LIST_EACH (path, paths) {
            PoolMark mark = pool_mark();
            const Script *script =
                file_read(*path, LARGEST_GUESS, &(Contents){0}) ? NULL : read_script(*path);
            if (script && script->directives.count && could_write(script, log)) {
                *writer = *path;
                count++;
            }
            pool_release(mark);
        }
    }
    return count;
}

const Script *background_find_script(const Job *job, const char *log) {
    Script *submitted = pool_alloc(sizeof *submitted);
    if (job && job->details && *job_detail(job, "JobState"))
        return queue_read_script(job, submitted) ? submitted : NULL;
    const char *writer, *real = log ? path_real(log) : NULL;
    if (!real)
        return NULL;
    size_t count = count_writers(path_folder(real), real, &writer);
    /* Output often goes to a folder of its own, such as logs/. */
    if (!count && pattern_find("/(log|out|slurm)[^/]*/[^/]*$", real, NULL))
        count = count_writers(path_folder(path_folder(real)), real, &writer);
    return count == 1 ? read_script(writer) : NULL;
}

#include "base/jail.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/among.h"
#include "base/files.h"
#include "base/jail_watch.h"

enum { MOST_GIB = 4, MOST_GIB_WITH_GPUS = 7, MOST_PROCESSES = 64, TRIAL_SECONDS = 20 };

#define SYSTEM                                                                      \
    WORDS("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", \
          "/etc/ld.so.cache")
#define TOOLS WORDS("g++", "as", "ld", "nm", "nvcc", "compute-sanitizer", "bash", "make")
#define KIT_PARTS \
    WORDS("src/checker", "src/compile", "src/cpu", "src/harness", "build/checker", "build/cpu")

static const char SEARCH_PATHS[] = "LD_LIBRARY_PATH LIBRARY_PATH CPATH CPLUS_INCLUDE_PATH";
static const char SETTINGS[] = "PATH CUDA_HOME CUDA_PATH CUDA_VISIBLE_DEVICES CUDA_DEVICE_ORDER "
                               "NVCC NVCC_CCBIN NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS";

/* No file over 256 MiB and no core dump; and if the machine runs out of memory, this goes first. */
static const char LIMITS[] =
    "ulimit -c 0 -f 262144; echo 1000 >/proc/self/oom_score_adj; exec \"$@\"";

static Strings extended(Strings list, const char *const *words) {
    Strings copy = {0};
    strings_add_all(&copy, list.items);
    strings_add_all(&copy, words);
    return copy;
}

static bool is_shown(const Jail *jail, const char *path) {
    LIST_EACH (folder, jail->shown)
        if (path_within(path, *folder))
            return true;
    return false;
}

static void mask(Jail *jail, const char *path) {
    if (!folder_exists(path)) {
        strings_add_all(&jail->mounts, WORDS("--ro-bind", "/dev/null", path));
        return;
    }
    LIST_EACH (earlier, jail->masked)
        if (path_within(path, *earlier))
            return;
    strings_add_all(&jail->mounts, WORDS("--tmpfs", path));
    LIST_ADD(&jail->masked, path);
}

static void show_software(Jail *jail, const char *path) {
    const char *real = *path == '/' ? path_real(path) : NULL;
    if (is_shown(jail, path))
        path = real;
    if (!real || is_shown(jail, path) || strings_contain(jail->rules.secrets, real) ||
        text_equal(real, "/"))
        return;
    strings_add_all(&jail->mounts, WORDS("--ro-bind", real, path));
    LIST_ADD(&jail->shown, path);
    /* Any installed kit has solutions. */
    Strings secrets = extended(jail->rules.secrets, WORDS(path_join(real, "lib/warpshop"),
                                                          path_join(real, "local/lib/warpshop")));
    LIST_EACH (secret, secrets)
        if (path_within(*secret, real) && file_exists(*secret))
            mask(jail, text_format("%s%s", path, *secret + strlen(real)));
}

/* A compiler needs all of its prefix, unless that is the home folder itself. */
static void show_tool(Jail *jail, const char *name, Strings search) {
    const char *found = *name == '/' ? name : NULL;
    for (size_t i = 0; !found && i < search.count; i++)
        if (*search.items[i] == '/' && access(path_join(search.items[i], name), X_OK) == 0)
            found = path_join(search.items[i], name);
    for (const char *const *path = WORDS(found, found ? path_real(found) : NULL); *path; path++) {
        show_software(jail, path_folder(path_folder(*path)));
        show_software(jail, path_folder(*path));
    }
}

static const char *setting_of(const Jail *jail, const char *name) {
    LIST_EACH (entry, jail->environment)
        if (text_starts(*entry, text_format("%s=", name)))
            return strchr(*entry, '=') + 1;
    return "";
}

static void show_all_software(Jail *jail) {
    for (const char *const *path = SYSTEM; *path; path++) {
        char target[PATH_MAX] = "";
        if (readlink(*path, target, sizeof target - 1) > 0 && is_shown(jail, path_real(*path))) {
            strings_add_all(&jail->mounts, WORDS("--symlink", text_copy(target), *path));
            LIST_ADD(&jail->shown, *path);
        }
        show_software(jail, *path);
    }
    LIST_EACH (folder, jail->rules.allowed)
        show_software(jail, *folder);
    Strings tools = extended((Strings){0}, TOOLS), names = text_split(SEARCH_PATHS, " ");
    if (*setting_of(jail, "NVCC"))
        LIST_ADD(&tools, setting_of(jail, "NVCC"));
    LIST_EACH (tool, tools)
        show_tool(jail, *tool, text_split(setting_of(jail, "PATH"), ":"));
    LIST_EACH (name, names) {
        Strings folders = text_split(setting_of(jail, *name), ":");
        LIST_EACH (folder, folders) {
            bool is_secret = false;
            LIST_EACH (secret, jail->rules.secrets)
                is_secret = is_secret || path_within(path_real(*folder), *secret);
            if (!is_secret)
                show_software(jail, *folder);
        }
    }
}

static Jail mounting(Jail jail, const char *how, const char *path) {
    jail.mounts = extended(jail.mounts, WORDS(how, path, path));
    return jail;
}

Jail jail_showing(Jail jail, const char *path) {
    return mounting(jail, "--ro-bind-try", path);
}

Jail jail_writing(Jail jail, const char *path) {
    return mounting(jail, "--bind", path);
}

Jail jail_with_gpus(Jail jail) {
    Strings devices = folder_glob("/dev", "nvidia*");
    LIST_EACH (device, devices)
        jail = mounting(jail, "--dev-bind", *device);
    jail.most_gib = MOST_GIB_WITH_GPUS;
    return jail_showing(jail, "/sys");
}

/* The program is process 1 there: nothing that it starts can kill it, or outlive it. */
static Problem run_watched(Jail jail, Process process, long most_processes, Outcome *outcome) {
    Strings words = extended((Strings){0}, WORDS("env", "-i"));
    strings_add_all(&words, jail.environment.items);
    strings_add_all(&words, process.environment);
    JailWatch watch = {.most_gib = jail.most_gib, .most_processes = most_processes};
    if (!jail.rules.is_open) {
        strings_add_all(&words, WORDS(process_find("bwrap"), "--unshare-all", "--die-with-parent",
                                      "--new-session", "--as-pid-1"));
        strings_add_all(&words, geteuid() ? NULL : WORDS("--cap-drop", "ALL"));
        strings_add_all(&words, WORDS("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/dev/shm",
                                      "--tmpfs", "/tmp"));
        strings_add_all(&words, jail.mounts.items);
        Strings sealed = extended(jail.masked, WORDS("/dev", "/"));
        LIST_EACH (folder, sealed)
            strings_add_all(&words, WORDS("--remount-ro", *folder));
        strings_add_all(&words, WORDS("--chdir", process.folder ? path_real(process.folder) : "/"));
        process.overrun = jail_overrun;
        process.context = &watch;
    }
    strings_add_all(&words, WORDS("bash", "-c", LIMITS, "bash"));
    strings_add_all(&words, process.arguments);
    process.arguments = words.items;
    process.environment = NULL;
    return process_run(process, outcome);
}

Problem jail_run(Jail jail, Process process, Outcome *outcome) {
    return run_watched(jail, process, MOST_PROCESSES, outcome);
}

/* A process where none is allowed must be seen, and stopped. */
static Problem prove(Jail jail) {
    if (!process_find("bwrap"))
        return "bubblewrap is not installed: there is no bwrap in PATH";
    Outcome outcome;
    Process trial = {
        .arguments = WORDS("sleep", "10"), .mode = OUTPUT_MERGED, .time_limit = TRIAL_SECONDS};
    TRY(run_watched(jail, trial, 0, &outcome));
    if (outcome.overrun)
        return NULL;
    return outcome.status ? text_format("bubblewrap does not work: %s", text_trim(outcome.output))
                          : "what runs under this bubblewrap cannot be watched from outside";
}

Problem jail_make(JailRules rules, char *const *environment, Jail *jail) {
    *jail = (Jail){.rules = rules, .most_gib = MOST_GIB};
    strings_add_all(&jail->environment, WORDS("HOME=/tmp", "LC_ALL=C"));
    for (; *environment; environment++) {
        const char *name = text_slice(*environment, strcspn(*environment, "="));
        if (among(name, SETTINGS) || among(name, SEARCH_PATHS))
            LIST_ADD(&jail->environment, *environment);
    }
    show_all_software(jail);
    for (const char *const *part = KIT_PARTS; *part; part++)
        *jail = jail_showing(*jail, path_join(kit_root(), *part));
    return rules.is_open ? NULL : prove(*jail);
}

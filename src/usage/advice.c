#include "usage/advice.h"

#include "script/gpus.h"
#include "script/units.h"

static const double TIME_MARGIN = 1.5, MARGIN = 1.25, AFTER_RUNNING_OUT = 2;
enum { MINUTE = 60, SHORTEST_LIMIT = 2 * MINUTE, GIGABYTE = 1024, MEMORY_STEP = 256 };

static double round_up(double value, double step) {
    return ceil(value / step) * step;
}

/* As sbatch takes it: 512M, 8G. */
static const char *size_option(double megabytes) {
    return fmod(megabytes, GIGABYTE) == 0 ? text_format("%.0fG", megabytes / GIGABYTE)
                                          : text_format("%.0fM", megabytes);
}

static bool completed(const Evidence *evidence) {
    return text_equal(evidence->state, "COMPLETED");
}

static bool is_measured(const Evidence *evidence) {
    return completed(evidence) && evidence->figures.seconds >= SHORTEST_MEASURED_SECONDS;
}

static void advise_time(const Evidence *evidence, Strings *lines) {
    double seconds = text_equal(evidence->state, "TIMEOUT")
                         ? evidence->figures.limit * AFTER_RUNNING_OUT
                     : completed(evidence) ? evidence->figures.seconds * TIME_MARGIN
                                           : NAN;
    if (isnan(seconds))
        return;
    seconds = round_up(fmax(seconds, SHORTEST_LIMIT), seconds > 30 * MINUTE ? 10 * MINUTE : MINUTE);
    if (evidence->most_seconds)
        seconds = fmin(seconds, (double)evidence->most_seconds);
    LIST_ADD(lines, text_format("#SBATCH --time=%s", units_time((long)seconds)));
}

/* Gives the share of its CPUs that the job should keep. */
static double advise_cpus(const Evidence *evidence, Strings *lines) {
    const Figures *figures = &evidence->figures;
    const char *option =
        script_directive(evidence->script, "cpus-per-gpu") ? "cpus-per-gpu" : "cpus-per-task";
    double asked = (double)directives_number(evidence->script->directives, option);
    double needed = ceil(asked * figures->busy_cpus * MARGIN / figures->cpus);
    if (!is_measured(evidence) || !(needed < asked))
        return 1;
    LIST_ADD(lines, text_format("#SBATCH --%s=%.0f", option, needed));
    return needed / asked;
}

static void advise_memory(const Evidence *evidence, double cpu_share, double gpu_share,
                          Strings *lines) {
    const Figures *figures = &evidence->figures;
    const Script *script = evidence->script;
    bool per_cpu = script_directive(script, "mem-per-cpu"),
         per_gpu = script_directive(script, "mem-per-gpu");
    double needed = text_equal(evidence->state, "OUT_OF_MEMORY")
                        ? figures->memory * AFTER_RUNNING_OUT
                    : is_measured(evidence) ? figures->most_memory * MARGIN
                                            : NAN;
    if (script_directive(script, "cpus-per-gpu"))
        cpu_share *= gpu_share;
    /* With fewer CPUs or GPUs, each must bring more memory for the job to keep what it had. */
    if (isnan(needed) && (per_cpu ? cpu_share < 1 : per_gpu && gpu_share < 1))
        needed = figures->memory;
    needed /= per_cpu   ? figures->cpus * cpu_share / figures->nodes
              : per_gpu ? figures->gpus * gpu_share / figures->nodes
                        : 1;
    if (isfinite(needed))
        LIST_ADD(
            lines,
            text_format("#SBATCH --mem%s=%s",
                        per_cpu   ? "-per-cpu"
                        : per_gpu ? "-per-gpu"
                                  : "",
                        size_option(round_up(needed, needed > GIGABYTE ? GIGABYTE : MEMORY_STEP))));
}

/* Gives the share of its GPUs that the job should keep. */
static double advise_gpus(const Evidence *evidence, Strings *lines) {
    const Directive *request = gpus_asked(evidence->script->directives).directive;
    long asked = directive_gpus(request), used = evidence->gpus_used;
    if (!completed(evidence) || !used || used >= asked || evidence->figures.nodes != 1 ||
        (double)asked != evidence->figures.gpus)
        return 1;
    Strings items = {0};
    Resources resources = resources_of(request);
    LIST_EACH (resource, resources)
        LIST_ADD(&items, resource->is_gpu ? resource_spelling(resource, resource->flavour, used)
                                          : resource->text);
    LIST_ADD(lines, text_format("#SBATCH --%s=%s", request->option, text_join(items, ",")));
    return (double)used / (double)asked;
}

Strings advice_lines(const Evidence *evidence) {
    Strings lines = {0};
    advise_time(evidence, &lines);
    double gpu_share = advise_gpus(evidence, &lines);
    bool cpus_follow = gpu_share < 1 && script_directive(evidence->script, "cpus-per-gpu");
    double cpu_share = cpus_follow ? 1 : advise_cpus(evidence, &lines);
    advise_memory(evidence, cpu_share, gpu_share, &lines);
    return lines;
}

/* Lint rules for the value of one directive. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/gpus.h"
#include "script/options.h"
#include "script/units.h"

#define RANGE "[0-9]+(-[0-9]+(:[1-9][0-9]*)?)?"
#define CLOCK "([01]?[0-9]|2[0-4]):[0-9]{2}(:[0-9]{2})? ?([ap]m)?"
#define DATE "[0-9]{4}-(0?[1-9]|1[0-2])-[0-9]{1,2}|[0-9]{1,2}([/.][0-9]{1,4}){1,2}|[0-9]{4,6}"
#define AFTER "(singleton|[0-9_]+|(after(any|ok|notok|corr|burstbuffer)?|expand)(:[0-9_*+]+)+)"

/* Values that have a form, matched in lower case. */
static const struct {
    const char *options, *pattern, *expected;
} forms[] = {
    {"ntasks cpus-per-task ntasks-per-node ntasks-per-core ntasks-per-gpu ntasks-per-socket "
     "cpus-per-gpu mincpus sockets-per-node cores-per-socket threads-per-core",
     "^\\+?0*[1-9][0-9]*$", "a whole number above 0"},
    {"nodes", "^\\+?[0-9]+[km]?(-[0-9]+[km]?(:[0-9]+)?)?(,[0-9]+(-[0-9]+)?)*$",
     "a number, or a range such as 1-2"},
    {"array", "^(\\[?" RANGE "(," RANGE ")*,?\\]?(%[0-9]*)?)?$",
     "indexes such as 1-6, 1,3,5 or 1-6%2"},
    {"dependency", "^(" AFTER "([,?]" AFTER ")*)?$", "a kind and a job's id, such as afterok:1234"},
    {"mail-type",
     "(^|,)(none|begin|end|fail|requeue|all|invalid_depend|stage_out|time_limit(_[589]0)?|"
     "array_tasks)(,|$)",
     "some of BEGIN, END, FAIL, TIME_LIMIT and ALL, with commas between"},
    {"open-mode", "^[at]", "append or truncate"},
    {"exclusive", "^(|exclusive|oversubscribe|user|mcs|topo)$", "nothing, user or mcs"},
    {"hint", "^((compute_bound|memory_bound|(no)?multithread|help),?)+$",
     "compute_bound, memory_bound, multithread or nomultithread"},
    {"signal",
     "^([rb]{1,2}:)?(0*[1-9][0-9]*|(sig)?(hup|int|quit|abrt|kill|alrm|term|usr[12]|urg|cont|stop|tstp|"
     "ttin|ttou|xcpu|pipe|chld))(@[0-9]+)?$",
     "a signal and seconds, such as B:USR1@60"},
    {"begin deadline",
     "^([-t ]|" CLOCK "|" DATE "|today|tomorrow|midnight|noon|elevenses|fika|teatime|"
     "now([+-][0-9]+ ?((second|minute|hour|day|week)s?)?)?)+$",
     "a time such as 16:00, now+1hour or 2027-01-20T12:30"},
    {"distribution", "^(([*:,]|block|f?cyclic|arbitrary|plane=[0-9]+|(no)?pack))+$",
     "block, cyclic, arbitrary or plane=SIZE"},
    {"gres-flags", "binding|sharing", "enforce-binding or disable-binding"},
    {"gpu-bind", "^(verbose,?)?(|closest|none|(map_gpu|mask_gpu|per_task|single):.+)$",
     "closest, none, single:TASKS, per_task:GPUS or map_gpu:LIST"},
    {"gpu-freq cpu-freq",
     "[0-9]|low|medium|high|verbose|conservative|ondemand|perf|powersave|schedutil|userspace",
     "low, medium, high or a frequency"},
    {"mem-bind", "^(v|q|no|p)(,|$)|verbose|quiet|none|rank|local|prefer|sort|ma(p|sk)_mem|help",
     "local or none"},
    {"profile", "all|none|energy|task|lustre|network",
     "all, none, energy, task, lustre or network"},
    {"switches core-spec thread-spec delay-boot extra-node-info", "^[0-9*]", "a number"},
    {"no-kill", "^(|set|off|no)$", "nothing, or off"},
    {"kill-on-invalid-dep", "^(yes|no)$", "yes or no"},
    {"wait-all-nodes", "^[01]$", "0 or 1"},
    {"requeue", "^(|expedite)$", "no value"},
    {"partition", ".", "a partition's name"},
};

/* For -t=5, whose value is "=5". */
static const char *without_equals(const Directive *directive) {
    return text_format("write --%s%.60s, since a short option takes no =", directive->option,
                       directive->value);
}

void check_stray_equals(Lint *lint, Directives component) {
    LIST_EACH (directive, component)
        if (*directive->value == '=')
            lint_directive(
                lint, directive,
                among(directive->option, "job-name output error") ? SEVERITY_WARNING
                                                                  : SEVERITY_ERROR,
                "invalid-value",
                text_format("sbatch takes the = as part of the value: '%.60s'", directive->value),
                without_equals(directive));
}

static void invalid(Lint *lint, const Directive *directive, const char *id, const char *why,
                    const char *fix) {
    if (*directive->value == '=')
        fix = without_equals(directive);
    lint_directive(
        lint, directive, SEVERITY_ERROR, id,
        text_format("sbatch refuses --%s=%.60s: %s", directive->option, directive->value, why),
        fix);
}

/* For 10m, 1h30m, 1.5 hours and the like. */
static const char *time_meant(const char *value) {
    static const struct {
        char unit;
        long seconds;
    } units[] = {{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}};
    double seconds = 0;
    for (char *unit; isdigit((unsigned char)*value); value = unit + strcspn(unit, "0123456789")) {
        double number = strtod(value, &unit);
        for (size_t i = 0; i < COUNT_OF(units); i++)
            if (number < 1000 && tolower((unsigned char)unit[*unit == ' ']) == units[i].unit)
                seconds += number * (double)units[i].seconds;
    }
    return seconds >= 1 ? units_time((long)seconds) : "00:10:00";
}

static void check_time(Lint *lint, const Directive *directive, bool in_effect) {
    const char *value = directive->value, *colon = strchr(value, ':');
    long seconds;
    if (!units_seconds(value, &seconds)) {
        invalid(lint, directive, "invalid-time", "a time is hours:minutes:seconds, or days-hours",
                text_format("write --%s=%s", directive->option, time_meant(value)));
        return;
    }
    /* 5:00, 10:00 and 30:00 are likely to be minutes; 1:00, 2:30 and 24:00 are not. */
    long first = strtol(value, NULL, 10);
    if (in_effect && colon && colon == strrchr(value, ':') && !strchr(value, '-') && seconds &&
        (first % 5 || !first) && first < 100)
        lint_directive(
            lint, directive, SEVERITY_WARNING, "time-minutes-seconds",
            text_format("%.20s is minutes and seconds, not hours and minutes", value),
            text_format("write --%s=%02ld%.10s:00 for hours, or --%s=%s if you mean minutes",
                        directive->option, first, colon, directive->option, units_time(seconds)));
}

static const char *memory_meant(const char *value) {
    char *unit;
    double number = strtod(value, &unit);
    const char *units = "MGT", *found = *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
    if (!found || !(number > 0 && number < 1e6))
        return "4G";
    if (number == (double)(long)number)
        return text_format("%ld%c", (long)number, *found);
    return text_format("%.0fM", number * (double)(1L << 10 * (found - units)));
}

static void check_memory(Lint *lint, const Directive *directive, bool in_effect) {
    enum { MOST_LIKELY_GIGABYTES = 128 };
    const char *value = directive->value;
    long megabytes;
    if (!units_megabytes(value, &megabytes))
        invalid(lint, directive, "invalid-memory", "a size is a whole number and K, M, G or T",
                text_format("write --%s=%s", directive->option, memory_meant(value)));
    else if (in_effect && megabytes && megabytes <= MOST_LIKELY_GIGABYTES && megabytes != 100 &&
             isdigit((unsigned char)value[strlen(value) - 1]))
        lint_directive(
            lint, directive, SEVERITY_WARNING, "memory-without-unit",
            text_format("with no unit this is %ld megabytes, too little for most jobs", megabytes),
            text_format("write --%s=%ldG", directive->option, megabytes));
}

/* As in --gres=a100:1. Elsewhere a resource could be called anything. */
static bool names_a_card(const Site *site, const char *name) {
    return site && site->has_slurm &&
           (flavour_find(site->flavours, name) || flavour_find(site->other_flavours, name) ||
            pattern_find("^([rg]tx|tesla|[abhklptv][0-9]{1,3}s?$)", text_lower(name), NULL));
}

/* The count is the first piece that is all digits. */
static const char *count_meant(const char *value) {
    Strings pieces = text_split(value, ":=, ");
    LIST_EACH (piece, pieces)
        if (strlen(*piece) == 1 && isdigit((unsigned char)**piece))
            return *piece;
    return "1";
}

static void check_resources(Lint *lint, const Directive *directive) {
    bool generic = text_equal(directive->option, "gres"), named = false, unnamed = false;
    Resources resources = generic || *directive->value ? resources_of(directive) : (Resources){0};
    LIST_EACH (resource, resources) {
        named |= resource->is_gpu && resource->flavour;
        unnamed |= resource->is_gpu && !resource->flavour;
        const char *kind = text_slice(resource->text, strcspn(resource->text, ":"));
        if (resource->valid && !(named && unnamed) &&
            (resource->is_gpu || !names_a_card(lint->site, kind)))
            continue;
        const char *count = count_meant(directive->value);
        invalid(lint, directive, "invalid-gres",
                generic ? "the form is gpu:COUNT or gpu:FLAVOUR:COUNT"
                        : "the form is COUNT or FLAVOUR:COUNT",
                generic ? text_format("write %s", site_gpu_request(lint->site, count))
                        : text_format("write --%s=%s", directive->option, count));
        lint->unreadable = true;
    }
}

static bool ranges_ascend(const char *list) {
    Strings ranges = text_split(list, "[,");
    LIST_EACH (range, ranges) {
        char *end;
        long first = strtol(*range, &end, 10);
        if (*end == '-' && strtol(end + 1, NULL, 10) < first)
            return false;
    }
    return true;
}

static void check_form(Lint *lint, const Directive *directive) {
    enum { LONGEST_CHECKED = 4096 };
    bool is_array = text_equal(directive->option, "array");
    const char *value = text_lower(directive->value);
    value = is_array ? text_replace(value, ", ", ",") : value;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (among(directive->option, forms[i].options) &&
            strlen(directive->value) < LONGEST_CHECKED &&
            (!pattern_find(forms[i].pattern, value, NULL) ||
             (among(directive->option, "array nodes") && !ranges_ascend(value))))
            invalid(lint, directive, is_array ? "invalid-array" : "invalid-value",
                    "it is not a value that this option takes",
                    text_format("give %s", forms[i].expected));
}

/* sbatch checks times, sizes and counts as it meets them, and the rest only if they take effect. */
void check_values(Lint *lint, Directives component) {
    Strings seen = {0};
    bool *in_effect = pool_alloc(component.count);
    for (size_t i = component.count; i-- > 0;)
        if ((in_effect[i] = !strings_contain(seen, component.items[i].option)))
            LIST_ADD(&seen, component.items[i].option);
    LIST_EACH (directive, component) {
        bool last = in_effect[directive - component.items];
        if (among(directive->option, "time time-min"))
            check_time(lint, directive, last);
        else if (among(directive->option, "mem mem-per-cpu mem-per-gpu tmp"))
            check_memory(lint, directive, last && !text_equal(directive->option, "tmp"));
        else if (last || !among(directive->option, "array dependency partition hint"))
            check_form(lint, directive);
        if (last)
            check_resources(lint, directive);
    }
}

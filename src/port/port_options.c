/* Porting the partition, the account and every other option that a site asks of its jobs. */
#include <string.h>

#include "lint/lint_rules.h"
#include "port/port_request.h"
#include "script/commands.h"
#include "site/site_options.h"

/* Whatever their values, these mean nothing on another cluster. */
static const char CLUSTERS_OWN[] = "partition account reservation qos";

/* These name things that another cluster may not have. */
static const char DOUBTFUL[] =
    "constraint prefer nodelist nodefile exclude clusters licenses wckey "
    "cluster-constraint network bb bbf container mcs-label";

/* A site may need these to be given, but their values are the job's own business. */
static const char JOBS_OWN[] = "nodes ntasks ntasks-per-node";

static bool has_option(Directives options, const Directive *wanted) {
    LIST_EACH (option, options)
        if (text_equal(option->option, wanted->option) && text_equal(option->value, wanted->value))
            return true;
    return false;
}

static bool is_origins(const Port *port, const Directive *directive) {
    return has_option(site_options(port->from, true), directive) ||
           has_option(site_options(port->from, false), directive);
}

static void take_away(Request *request, Directives old, Directives new) {
    Port *port = request->port;
    LIST_EACH (directive, request->now) {
        const char *option = directive->option;
        bool is_partition = text_equal(option, "partition");
        if (directives_find(new, option) || text_equal(option, "gres") ||
            (is_partition && is_placeholder(directive->value)))
            continue;
        bool clusters_own = among(option, CLUSTERS_OWN);
        bool goes = port->same_cluster ? (clusters_own ? directives_find(old, option) != NULL
                                                       : has_option(old, directive))
                                       : clusters_own || is_origins(port, directive);
        goes &= !among(option, JOBS_OWN) || text_equal(directive->value, "1");
        bool is_variable = is_partition && !request->in_header && strpbrk(directive->value, "$`");
        if (goes && !is_variable) {
            if (is_partition && request->cpu_job && port->to->partition)
                port_note(port,
                          "the job asks for no GPU, so it goes to the default partition, not %.60s",
                          directive->value);
            request_delete(directive);
        } else if (goes || among(option, DOUBTFUL)) {
            request_note_left(request, directive);
        }
    }
}

static void give(Request *request, const Directive *wanted) {
    Port *port = request->port;
    bool is_partition = text_equal(wanted->option, "partition"), given = false;
    LIST_EACH (directive, request->now) {
        bool same = text_equal(directive->option, wanted->option);
        given |= same;
        if (!directives_clash(directive, wanted) || among(wanted->option, JOBS_OWN) ||
            (!same && (!request->in_header || text_starts(wanted->option, "time"))) ||
            (is_partition && is_placeholder(directive->value)))
            continue;
        if (!among(directive->option, CLUSTERS_OWN) && !is_origins(port, directive))
            port_note(port, "%s needs %s, which took the place of %.80s", port->to->name,
                      option_typed(wanted), option_typed(directive));
        if (is_partition && request->cpu_job && !port->to->gpu_required &&
            text_equal(directive->value, port->from->partition))
            port_note(port,
                      "the job asks for no GPU, so it goes to %s; if it needs one, add "
                      "'#SBATCH %s' and port it again",
                      wanted->value, site_gpu_request(port->from, "1"));
        if (same)
            request_set(request, directive, wanted->value);
        else
            request_delete(directive);
    }
    if (!given && !(is_partition && port->skeleton))
        request_add(request, wanted->option, wanted->value);
}

void port_options(Request *request) {
    const Port *port = request->port;
    Directives old = site_options(port->from, !request->cpu_job),
               new = site_options(port->to, !request->cpu_job);
    take_away(request, old, new);
    LIST_EACH (wanted, new)
        if (!text_equal(wanted->option, "gres") && !(port->same_cluster && has_option(old, wanted)))
            give(request, wanted);
}

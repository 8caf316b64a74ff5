/* The part of a drafted site file that says under what name jobs run. */
#include "base/pattern.h"
#include "site/site_draft.h"

/* The user's accounts or QOSes, in `account` alone unless that is NULL. */
static Strings own_values(const Survey *survey, size_t cell, const char *account) {
    Strings values = {0}, rows = text_split(survey->associations, "\n");
    LIST_EACH (row, rows) {
        Strings cells = cluster_cells(*row, OWN_CELLS), found = text_split(cells.items[cell], ",");
        LIST_EACH (value, found)
            if (!strings_contain(values, *value) &&
                (!account || text_equal(cells.items[OWN_ACCOUNT], account)))
                LIST_ADD(&values, *value);
    }
    return values;
}

/* Those that a partition's rules let in. `kind` is "Accounts" or "Qos". */
static Strings admitted(Strings own, const char *rules, const char *kind) {
    const char *allowed = queue_field(rules, text_format("Allow%s", kind));
    Strings kept = {0}, denied = text_split(queue_field(rules, text_format("Deny%s", kind)), ",");
    LIST_EACH (name, own)
        if ((!*allowed || text_equal(allowed, "ALL") ||
             strings_contain(text_split(allowed, ","), *name)) &&
            !strings_contain(denied, *name))
            LIST_ADD(&kept, *name);
    return kept;
}

static bool demands_gpu(const Survey *survey, const char *qos) {
    Strings rows = text_split(survey->qoses, "\n");
    LIST_EACH (row, rows)
        if (text_starts(*row, text_format("%s|", qos)))
            return pattern_find("gres/gpu[^=]*=[1-9]", *row, NULL);
    return false;
}

/* Left blank, each student's own default applies. That serves if any of the user's would. */
static const char *write_permit(FILE *draft, const char *key, Strings own, Strings usable,
                                bool has_default) {
    const char *chosen =
        usable.count && (usable.count < own.count || !has_default) ? usable.items[0] : NULL;
    if (chosen || usable.count < own.count)
        fprintf(draft, "# GUESS: of yours, the partition takes %.200s.\n",
                usable.count ? text_join(usable, ", ") : "none");
    else if (own.count > 1)
        fprintf(draft, "# GUESS: each student's default will do. You have: %.200s.\n",
                text_join(own, ", "));
    site_draft_entry(draft, key, chosen);
    return chosen;
}

/* Jobs with no GPU keep the account and QOS of the others, unless they could not start so. */
static void write_cpu_permits(FILE *draft, const Survey *survey, const char *account,
                              const char *qos) {
    Strings accounts =
        admitted(own_values(survey, OWN_ACCOUNT, NULL), survey->cpu_rules, "Accounts");
    if (account && accounts.count && !strings_contain(accounts, account))
        site_draft_entry(draft, "cpu_account", account = accounts.items[0]);
    Strings all = admitted(own_values(survey, OWN_QOS, account), survey->cpu_rules, "Qos"),
            usable = {0};
    LIST_EACH (name, all)
        if (!demands_gpu(survey, *name))
            LIST_ADD(&usable, *name);
    if (demands_gpu(survey, queue_field(survey->cpu_rules, "QoS")) ||
        (all.count && !usable.count)) {
        fputs("# GUESS: the QOS starts no job that has no GPU.\n", draft);
        site_draft_entry(draft, "gpu_required", "yes");
    } else if (usable.count && !strings_contain(usable, qos)) {
        fputs("# GUESS: jobs with no GPU could not start under the others' QOS.\n", draft);
        site_draft_entry(draft, "cpu_qos", usable.items[0]);
    }
}

void site_draft_permits(FILE *draft, const Survey *survey) {
    Strings accounts = own_values(survey, OWN_ACCOUNT, NULL);
    const char *account = write_permit(draft, "account", accounts,
                                       admitted(accounts, survey->rules, "Accounts"), true);
    Strings qoses = own_values(survey, OWN_QOS, account),
            defaults = own_values(survey, OWN_DEFAULT_QOS, account);
    const char *usual = defaults.count     ? defaults.items[0]
                        : qoses.count == 1 ? qoses.items[0]
                                           : "normal";
    const char *qos = write_permit(draft, "qos", qoses, admitted(qoses, survey->rules, "Qos"),
                                   strings_contain(qoses, usual));
    write_cpu_permits(draft, survey, account, qos ? qos : usual);
    Strings lines = text_lines(survey->reservations);
    LIST_EACH (line, lines)
        if (*queue_field(*line, "ReservationName"))
            fprintf(draft, "# There is a reservation %s, from %s.\n",
                    queue_field(*line, "ReservationName"), queue_field(*line, "StartTime"));
    site_draft_entry(draft, "reservation", NULL);
}

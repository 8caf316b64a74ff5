#include "cli/command.h"
#include "site/site.h"
#include "site/site_draft.h"

static Status show_choices(const char *why) {
    Sites sites;
    Problem problem = site_list(&sites);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    say("No site is in use: %s. The kit has these:", why);
    LIST_EACH (site, sites) {
        const char *title = site_value(*site, "title");
        say("  %-10s %s", (*site)->name, title ? title : "");
    }
    say("Choose one, or a site file of your own, with --site or WARPSHOP_SITE.");
    say("'warpshop site detect > NAME.site' drafts one for this cluster.");
    return STATUS_FINE;
}

/* What it prints is itself a site file. */
static Status show_site(const Site *site, const char *why) {
    say("# The site in use is %s (%s), from %s", site->name, why, site->path);
    LIST_EACH (entry, site->document.top.entries)
        if (*entry->value)
            say("%s = %s", entry->key, entry->value);
    return STATUS_FINE;
}

static Status detect(const char *partition) {
    Survey survey;
    Problem problem = site_draft_list(&survey);
    if (problem && !queue_exists())
        return complain(STATUS_CANNOT, "this machine has no Slurm to ask. Type this on the "
                                       "cluster's login node; here, use the site 'local'");
    if (problem)
        return complain(STATUS_CANNOT, "%s", problem);
    if ((problem = site_draft_choose(&survey, partition)))
        return complain(partition ? STATUS_USAGE : STATUS_CANNOT, "%s", problem);
    site_draft_ask(&survey);
    say("%s", site_draft(&survey));
    return STATUS_FINE;
}

static Status run(const Call *call) {
    const char *action = call_operand(call, 0), *partition = call_option(call, "partition");
    if (text_equal(action, "detect") && !call_option(call, "site"))
        return detect(partition);
    if (action || partition)
        return complain(STATUS_USAGE, "type 'warpshop site [--site S]' to see a site, or "
                                      "'warpshop site detect [--partition P]' to draft one");
    const Site *site;
    const char *why;
    Problem problem = call_site(call, &site, &why);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    return site ? show_site(site, why) : show_choices(why);
}

const Command site_command = {
    .name = "site",
    .operands = "[detect]",
    .summary = "show the site in use, or draft a site file from sinfo and the modules",
    .most_operands = 1,
    .audience = FOR_INSTRUCTORS,
    .options = {{"site", "S", "a site's name, or a site file"},
                {"partition", "P", "with detect: the GPU partition to teach on"}},
    .run = run,
};

#include "cli/command.h"
#include "doctor/doctor.h"
#include "queue/queue.h"

enum { USUAL_WAIT_SECONDS = 300 };

static Status run(const Call *call) {
    const char *wait = call_option(call, "wait"), *skip = call_option(call, "skip");
    long seconds = USUAL_WAIT_SECONDS;
    if (wait && (!text_to_long(wait, &seconds) || seconds < 1))
        return complain(STATUS_USAGE, "--wait takes whole seconds, such as 600, not '%.40s'", wait);
    const Site *site;
    Problem problem = call_site(call, &site, NULL);
    if (!problem && !site)
        problem = queue_exists() ? "this cluster is not one that the kit knows. Type:\n"
                                   "  warpshop site detect > ours.site\n"
                                   "  warpshop doctor --site ours.site"
                                 : site_find("local", &site);
    return problem ? complain(STATUS_USAGE, "%s", problem)
                   : doctor_examine(site, (double)seconds, text_split(skip ? skip : "", ", "));
}

const Command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "prove with one short job that the course works here, and say what to fix",
    .audience = FOR_INSTRUCTORS,
    .options = {{"site", "S", "a site's name, or a site file"},
                {"wait", "SECONDS", "how long its job may wait in the queue (300)"},
                {"skip", "NAMES", "tools, libraries or packages not to try, such as ncu,torch"}},
    .run = run,
};

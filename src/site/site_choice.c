/* Finding a site file, and choosing the one in use. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "site/cluster.h"
#include "site/site.h"

static const char *sites_folder(void) {
    return path_join(kit_root(), "jobs/sites");
}

Problem site_list(Sites *sites) {
    *sites = (Sites){0};
    Strings paths = folder_glob(sites_folder(), "*.site");
    LIST_EACH (path, paths) {
        const Site *site = NULL;
        TRY(site_read(*path, &site));
        LIST_ADD(sites, site);
    }
    return NULL;
}

Problem site_find(const char *name, const Site **site) {
    if (strchr(name, '/'))
        return site_read(name, site);
    const char *own = path_join(sites_folder(), text_format("%s.site", name));
    if (file_exists(own))
        return site_read(own, site);
    if (text_ends(name, ".site") || (file_exists(name) && !folder_exists(name)))
        return site_read(name, site);
    Sites sites;
    TRY(site_list(&sites));
    Strings names = {0};
    LIST_EACH (known, sites)
        LIST_ADD(&names, (*known)->name);
    const char *nearest = text_nearest(name, names);
    return text_format("there is no site called '%s'%s; give one of %s, or the path of a site file",
                       name, nearest ? text_format(" (did you mean '%s'?)", nearest) : "",
                       text_join(names, ", "));
}

/* A site is recognised by all of its signs together. A cluster's name is the surest, so it wins. */
static const Site *recognise(Sites sites) {
    Strings partitions = text_split(queue_says(WORDS("sinfo", "--noheader", "--format=%R")), " \n");
    if (!partitions.count)
        return NULL;
    const char *here = cluster_setting("ClusterName");
    const Site *best = NULL;
    LIST_EACH (site, sites) {
        const char *cluster = site_value(*site, "recognise_cluster");
        const char *partition = site_value(*site, "recognise_partition");
        const char *program = site_value(*site, "recognise_program");
        bool fits = (cluster || partition || program) && (!cluster || text_equal(cluster, here)) &&
                    (!partition || strings_contain(partitions, partition)) &&
                    (!program || process_find(program));
        if (fits && (cluster || !best))
            best = *site;
    }
    return best;
}

Problem site_choose(const char *option, const char *copy, const Site **site, const char **why) {
    const char *unwanted, *variable = getenv("WARPSHOP_SITE");
    why = why ? why : &unwanted;
    *site = NULL;
    if (option) {
        *why = "named by --site";
        return site_find(option, site);
    }
    if (variable && *variable) {
        *why = "named by $WARPSHOP_SITE";
        Problem problem = site_find(variable, site);
        return problem ? text_format("%s (it is %s)", problem, *why) : NULL;
    }
    if (copy) {
        *why = "this working copy's";
        return site_read(copy, site);
    }
    const char *installed = path_join(kit_root(), "jobs/installed.site");
    if (file_exists(installed)) {
        *why = "chosen when the kit was installed";
        return site_read(installed, site);
    }
    Sites sites;
    TRY(site_list(&sites));
    *site = recognise(sites);
    *why = *site ? "recognised from this cluster" : "none is named, and none is recognised here";
    return NULL;
}

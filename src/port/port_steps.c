#include "port/port_steps.h"

#include <string.h>

#include "script/commands.h"

const char *port_key(const Port *port, const Site *site, const char *key) {
    const char *for_cpu = text_format("cpu_%s", key);
    /* A reservation holds GPU nodes, so a job in another partition could never start in it. */
    bool stays_out =
        text_equal(key, "reservation") && !text_equal(site->cpu_partition, site->partition);
    return port->cpu_job && (stays_out || site_value(site, for_cpu)) ? for_cpu : key;
}

static const char *all_values(const Port *port, const Site *site, const char *key) {
    return text_join(site_values(site, port_key(port, site, key)), "\n");
}

bool port_changes(const Port *port, const char *key) {
    return !port->same_cluster ||
           !text_equal(all_values(port, port->from, key), all_values(port, port->to, key));
}

bool port_is_other_partition(const Port *port, const char *partition) {
    if (!partition || is_placeholder(partition) || strchr(partition, '$') ||
        text_equal(partition, port->to->partition))
        return false;
    LIST_EACH (site, port->sources)
        if (text_equal(partition, (*site)->partition))
            return false;
    return true;
}

void port_note(Port *port, const char *format, ...) {
    enum { MOST_NOTES = 20 };
    va_list arguments;
    va_start(arguments, format);
    const char *note = text_vformat(format, arguments);
    va_end(arguments);
    if (port->notes.count < MOST_NOTES && !strings_contain(port->notes, note))
        LIST_ADD(&port->notes, note);
}

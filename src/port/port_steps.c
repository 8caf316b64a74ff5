#include "port/port_steps.h"

Strings port_values(const Port *port, const Site *site, const char *key) {
    Strings own = site_values(site, text_format("cpu_%s", key));
    return port->cpu_job && !site->gpu_required && own.count ? own : site_values(site, key);
}

static const char *all_values(const Port *port, const Site *site, const char *key) {
    return text_join(port_values(port, site, key), "\n");
}

bool port_changes(const Port *port, const char *key) {
    return !port->same_cluster ||
           !text_equal(all_values(port, port->from, key), all_values(port, port->to, key));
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

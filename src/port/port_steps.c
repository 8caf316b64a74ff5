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
    if (port->note_count == MOST_NOTES)
        return;
    char *note = port->notes[port->note_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, LONGEST_NOTE, format, arguments);
    va_end(arguments);
    size_t same = 0;
    while (!text_equal(port->notes[same], note))
        same++;
    port->note_count += same == port->note_count;
}

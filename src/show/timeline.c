/* The launches and copies of each stream, as early as the order that was asked for lets them be. */
#include <string.h>

#include "show/draw.h"

enum { BOX = 5, SLOTS_IN_A_BAND = 12, TERMINAL_BANDS = 2, PAGE_BANDS = 8, MOST_STREAMS = 16 };

static const char *const names[] = {
    [WORK_KERNEL] = "KER",    [WORK_TO_DEVICE] = "IN ", [WORK_TO_HOST] = "OUT",
    [WORK_ON_DEVICE] = "DEV", [WORK_FILL] = "SET",
};
static const char *const meanings[] = {
    [WORK_KERNEL] = "a kernel",
    [WORK_TO_DEVICE] = "a copy to the GPU",
    [WORK_TO_HOST] = "a copy to the host",
    [WORK_ON_DEVICE] = "a copy within GPUs",
    [WORK_FILL] = "a memset",
};

static bool is_same_stream(const Work *one, const Work *other) {
    return one->stream == other->stream && one->device == other->device;
}

bool has_several_streams(const Trace *trace) {
    LIST_EACH (work, trace->works)
        if (!is_same_stream(work, trace->works.items))
            return true;
    return false;
}

static int by_stream(const void *left, const void *right) {
    const Work *a = left, *b = right;
    return (int)(a->device != b->device   ? a->device - b->device
                 : a->stream != b->stream ? a->stream - b->stream
                                          : a->slot - b->slot);
}

typedef struct {
    bool kinds[COUNT_OF(names)], pageable, races, several_devices;
    size_t works;
} Drawn;

static void draw_band(const Trace *trace, long first_slot, Drawn *drawn, Picture *picture) {
    LIST(Work) works = {0};
    LIST_EACH (work, trace->works)
        if (work->slot >= first_slot && work->slot < first_slot + SLOTS_IN_A_BAND)
            LIST_ADD(&works, *work);
    LIST_SORT(works, by_stream);
    char *marks = NULL;
    int streams = 0;
    LIST_EACH (work, works) {
        if (!marks || !is_same_stream(work, work - 1)) {
            if (++streams > MOST_STREAMS)
                return;
            const char *stream = work->stream ? text_format("stream %ld", work->stream) : "default";
            const char *label = drawn->several_devices
                                    ? text_format("GPU %ld %-10s ", work->device, stream)
                                    : text_format("  %-10s ", stream);
            marks = pool_alloc(BOX * SLOTS_IN_A_BAND + 1);
            LIST_ADD(&picture->rows, (Row){.label = label, .marks = marks, .box = BOX});
        }
        const char *ends = work->races ? "##" : work->pageable ? "()" : "[]";
        size_t at = BOX * (size_t)(work->slot - first_slot), length = strlen(marks);
        memset(marks + length, ' ', at > length ? at - length : 0);
        memcpy(marks + at, text_format("%c%s%c", ends[0], names[work->kind], ends[1]), BOX);
        drawn->kinds[work->kind] = true;
        drawn->pageable |= work->pageable;
        drawn->races |= work->races;
        drawn->works++;
    }
}

void draw_timeline(const Trace *trace, Picture *picture) {
    Drawn drawn = {0};
    long first = ANY, last = 0, bands = picture->is_page ? PAGE_BANDS : TERMINAL_BANDS;
    LIST_EACH (work, trace->works) {
        drawn.several_devices |= work->device != trace->works.items->device;
        last = work->slot > last ? work->slot : last;
        if (work->races || (first == ANY && !is_same_stream(work, trace->works.items)))
            first = work->slot;
    }
    first = first < SLOTS_IN_A_BAND ? 0 : first - SLOTS_IN_A_BAND / 2;
    picture_heading(picture, "What may overlap with what. This shows order, and not time.");
    for (long slot = first; slot <= last && slot < first + bands * SLOTS_IN_A_BAND;
         slot += SLOTS_IN_A_BAND) {
        if (slot > first)
            picture_say(picture, "  and then");
        draw_band(trace, slot, &drawn, picture);
    }
    Strings keys = {0};
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        if (drawn.kinds[kind])
            LIST_ADD(&keys, text_format("%s %s", text_trim(names[kind]), meanings[kind]));
    picture_say(picture, "  %s", text_join(keys, "   "));
    if (drawn.pageable)
        picture_say(picture, "  ( ) the host's memory is pageable, so the copy holds up the host");
    if (drawn.races)
        picture_say(picture,
                    "  # # these use the same bytes, and nothing puts one before the other");
    picture_say(
        picture,
        "  Each box stands just after the last one that it must wait for. Boxes in one column are free to overlap.");
    if (drawn.works < trace->works.count || trace->has_more_work)
        picture_say(picture, "This is a window: %zu of %s%zu launches and copies.", drawn.works,
                    trace->has_more_work ? "over " : "", trace->works.count);
}

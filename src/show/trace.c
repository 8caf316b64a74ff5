#include "show/trace.h"

#include <string.h>

#include "base/files.h"

enum { LARGEST_TRACE = 256 * MIB, MOST_NUMBERS = 11, WIDEST_ELEMENT = 8, WIDEST_ACCESS = 16 };

typedef struct {
    long numbers[MOST_NUMBERS];
    char *text; /* the rest of the line */
    Array *array;
} Fields;

static void read_array(Trace *trace, const Fields *f) {
    LIST_ADD(&trace->arrays, (Array){.bytes = f->numbers[0],
                                     .shared = f->numbers[1],
                                     .element_bytes = f->numbers[2],
                                     .columns = f->numbers[3],
                                     .name = *f->text ? f->text : NULL});
}

static void read_passed(Trace *trace, const Fields *f) {
    (void)trace;
    f->array->name = f->array->name ? f->array->name : f->text;
}

static void read_named(Trace *trace, const Fields *f) {
    (void)trace;
    f->array->element_bytes = f->numbers[2];
    f->array->columns = f->numbers[3];
    f->array->is_input = f->numbers[4];
    f->array->is_output = f->numbers[5];
    f->array->name = f->text;
}

static void read_wrong(Trace *trace, const Fields *f) {
    (void)trace;
    LIST_ADD(&f->array->wrong, f->numbers[1]);
}

static void read_filled(Trace *trace, const Fields *f) {
    (void)trace;
    LIST_ADD(&f->array->filled, (Extent){f->numbers[1], f->numbers[2]});
}

static void read_launch(Trace *trace, const Fields *f) {
    const long *n = f->numbers;
    size_t next = trace->requests.count;
    LIST_ADD(&trace->launches,
             (Launch){f->text, {n[0], n[1], n[2]}, {n[3], n[4], n[5]}, next, next, {0}});
}

static Request request_in(const Trace *trace, const Fields *f) {
    const long *n = f->numbers;
    Request request = {.launch = (long)trace->launches.count - 1,
                       .array = (int)n[0],
                       .block = n[1],
                       .warp = (int)n[2],
                       .step = (int)n[3],
                       .site = (int)n[4],
                       .action = (Action)n[5],
                       .bytes = (int)n[6],
                       .together = (int)n[7],
                       .cost = (int)n[8],
                       .least = (int)n[9],
                       .lanes = (uint32_t)n[10]};
    char *steps = f->text;
    long offset = 0;
    EACH_LANE (lane, &request)
        request.offsets[lane] = offset += strtol(steps, &steps, 10);
    return request;
}

static void read_request(Trace *trace, const Fields *f) {
    LIST_ADD(&trace->requests, request_in(trace, f));
    trace->launches.items[trace->launches.count - 1].end_request++;
}

static void read_stray(Trace *trace, const Fields *f) {
    read_request(trace, f);
    trace->requests.items[trace->requests.count - 1].is_stray = true;
}

static void read_racer(Trace *trace, const Fields *f) {
    LIST_ADD(&trace->racers, request_in(trace, f));
}

static void read_whole(Trace *trace, const Fields *f) {
    LIST_ADD(&trace->launches.items[trace->launches.count - 1].whole, f->numbers[0]);
}

static void read_site(Trace *trace, const Fields *f) {
    while ((long)trace->sites.count <= f->numbers[0])
        LIST_ADD(&trace->sites, (Place){"", 0});
    trace->sites.items[f->numbers[0]] = (Place){f->text, f->numbers[1]};
}

static void read_work(Trace *trace, const Fields *f) {
    const long *n = f->numbers;
    LIST_ADD(&trace->works, (Work){n[0], n[1], n[2], n[3], (WorkKind)n[4], n[5], false});
}

static void read_rivals(Trace *trace, const Fields *f) {
    LIST_EACH (work, trace->works)
        work->races = work->number == f->numbers[0] || work->number == f->numbers[1];
}

static void read_finding(Trace *trace, const Fields *f) {
    trace->finding_site = (int)f->numbers[0];
    trace->finding = f->text;
}

static void read_said(Trace *trace, const Fields *f) {
    LIST_ADD(&trace->said, f->text);
}

typedef enum { ALONE, OF_ARRAY = 1, IN_LAUNCH = 2 } Needs;

/* The lines that say more than one thing. That of an array starts with the array's number. */
static const struct {
    const char *word;
    int numbers, needs;
    void (*read)(Trace *, const Fields *);
} kinds[] = {
    /* ARRAY BLOCK WARP STEP SITE ACTION BYTES TOGETHER COST LEAST LANES, and then how far each
     * lane's offset lies past the last one's */
    {"request", 11, OF_ARRAY | IN_LAUNCH, read_request},
    {"stray", 11, OF_ARRAY | IN_LAUNCH, read_stray},
    {"racer", 11, OF_ARRAY | IN_LAUNCH, read_racer},
    {"array", 4, ALONE, read_array},      /* BYTES SHARED ELEMENT_BYTES COLUMNS NAME */
    {"passed", 2, OF_ARRAY, read_passed}, /* ARRAY OFFSET PARAMETER */
    {"named", 6, OF_ARRAY, read_named},   /* ARRAY OFFSET ELEMENT_BYTES COLUMNS INPUT OUTPUT NAME */
    {"wrong", 2, OF_ARRAY, read_wrong},   /* ARRAY OFFSET */
    {"filled", 3, OF_ARRAY, read_filled}, /* ARRAY OFFSET BYTES */
    {"launch", 6, ALONE, read_launch},    /* the grid's sides, the block's, KERNEL */
    {"whole", 1, IN_LAUNCH, read_whole},  /* BLOCK */
    {"site", 2, ALONE, read_site},        /* SITE LINE FILE */
    {"work", 6, ALONE, read_work},        /* NUMBER DEVICE STREAM SLOT KIND PAGEABLE */
    {"rivals", 2, ALONE, read_rivals},    /* the numbers of two works */
    {"finding", 1, ALONE, read_finding},  /* SITE TEXT */
    {"said", 0, ALONE, read_said},
};

static void read_line(Trace *trace, char *line) {
    char *rest = strchrnul(line, ' ');
    if (*rest)
        *rest++ = '\0';
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!text_equal(line, kinds[i].word))
            continue;
        Fields fields = {.text = rest};
        for (int n = 0; n < kinds[i].numbers; n++)
            fields.numbers[n] = strtol(fields.text, &fields.text, 10);
        fields.text += *fields.text == ' ';
        if (kinds[i].needs & OF_ARRAY && (size_t)fields.numbers[0] < trace->arrays.count)
            fields.array = &trace->arrays.items[fields.numbers[0]];
        if ((fields.array || !(kinds[i].needs & OF_ARRAY)) &&
            (trace->launches.count || !(kinds[i].needs & IN_LAUNCH)))
            kinds[i].read(trace, &fields);
        return;
    }
    trace->size = text_equal(line, "size") ? rest : trace->size;
    trace->lacks = text_equal(line, "lacks") ? rest : trace->lacks;
    trace->returned |= text_equal(line, "returned");
    trace->is_cut |= text_equal(line, "cut");
    trace->has_more_work |= text_equal(line, "more");
    trace->is_whole |= text_equal(line, "end");
}

/* In a 2-D block, one of a thread's two neighbours writes the next row. */
static long columns_by_neighbours(const Trace *trace, const Request *first) {
    const Launch *launch = &trace->launches.items[first->launch];
    const Array *array = &trace->arrays.items[first->array];
    const int lane = __builtin_ctz(first->lanes);
    const long thread = first->warp * (long)WARP + lane;
    long columns = 0;
    for (const Request *other = first; other < trace->requests.items + launch->end_request &&
                                       other->block == first->block && launch->block[1] > 1;
         other++)
        for (int i = 0; i < 2 && other->site == first->site && other->step == first->step; i++) {
            long next = thread + (i ? launch->block[0] : 1);
            if (other->warp != next / WARP || !(other->lanes >> next % WARP & 1))
                continue;
            long apart =
                (other->offsets[next % WARP] - first->offsets[lane]) / array->element_bytes;
            columns = apart > columns ? apart : columns;
            if (i)
                return columns > 4 && array_elements(array) % columns == 0 ? columns : 0;
        }
    return 0;
}

/* A whole program does not say what its allocations hold, so the accesses have to. They do
 * the same for an array of structs. */
static void work_out_shapes(Trace *trace) {
    long *narrowest = pool_alloc((trace->arrays.count + 1) * sizeof(long));
    const Request **first = pool_alloc((trace->arrays.count + 1) * sizeof(const Request *));
    LIST_EACH (request, trace->requests) {
        long *bytes = &narrowest[request->array];
        *bytes = *bytes && *bytes < request->bytes ? *bytes : request->bytes;
        first[request->array] = first[request->array] ? first[request->array] : request;
    }
    for (size_t i = 0; i < trace->arrays.count; i++) {
        Array *array = &trace->arrays.items[i];
        if (!array->name)
            array->name = array->shared ? "(dynamic)" : text_format("(allocation %zu)", i + 1);
        if (array->element_bytes &&
            (array->element_bytes <= WIDEST_ACCESS || array->is_input || array->is_output))
            continue;
        array->element_bytes = narrowest[i] && narrowest[i] <= WIDEST_ELEMENT ? narrowest[i] : 4;
        array->columns = first[i] && !array->shared ? columns_by_neighbours(trace, first[i]) : 0;
    }
}

Problem trace_read(const char *path, Trace *trace) {
    Contents contents;
    TRY(file_read(path, LARGEST_TRACE, &contents));
    for (char *rest = contents.text, *line; (line = strsep(&rest, "\n"));)
        read_line(trace, line);
    if (!trace->is_whole)
        return "the program was stopped before the CPU model had written down what it did";
    work_out_shapes(trace);
    return NULL;
}

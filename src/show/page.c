/* The page's script (page.html) only chooses among pictures that are drawn here. */
#include "show/page.h"

#include <string.h>

#include "base/files.h"
#include "show/scene.h"

enum { MOST_BYTES = 6 * MIB, MOST_STEPS = 64, MOST_LAUNCHES = 8 };

static void put_text(FILE *page, const char *text) {
    if (!text) {
        fputs("null", page);
        return;
    }
    fputc('"', page);
    for (const char *at = text_printable(text); *at; at++)
        if (strchr("\"\\<>&\n\t", *at))
            fprintf(page, "\\u%04x", *at);
        else
            fputc(*at, page);
    fputc('"', page);
}

static void put_texts(FILE *page, Strings texts) {
    fputc('[', page);
    LIST_EACH (text, texts) {
        fputs(text == texts.items ? "" : ",", page);
        put_text(page, *text);
    }
    fputc(']', page);
}

static void put_picture(FILE *page, const Picture *picture) {
    fputc('[', page);
    LIST_EACH (row, picture->rows) {
        fputs(row == picture->rows.items ? "[" : ",[", page);
        put_text(page, row->label);
        fputc(',', page);
        if (row->marks) {
            put_text(page, row->marks);
            fputc(',', page);
            put_text(page, row->note);
            fputc(',', page);
            put_texts(page, row->tips);
            fprintf(page, ",%d", row->box ? row->box : 1);
        } else {
            fputs(row->is_heading ? "true" : "false", page);
        }
        fputc(']', page);
    }
    fputc(']', page);
}

static long index_of(Strings *files, const char *file) {
    LIST_EACH (known, *files)
        if (text_equal(*known, file))
            return known - files->items;
    LIST_ADD(files, file);
    return (long)files->count - 1;
}

typedef struct {
    Choice block;
    Places lines;
    long warps, steps;
} Part;

static Part part_of(const Trace *trace, long number, Choice wanted) {
    const Launch *launch = &trace->launches.items[number];
    Choice culprit = scene_culprit(trace), block = ANY_CHOICE;
    block.launch = number;
    block.block = wanted.block != ANY ? wanted.block : culprit.launch == number ? culprit.block : 0;
    if (!trace_has_whole_block(trace, number, block.block) && launch->whole.count)
        block.block = launch->whole.items[0];
    Part part = {block, scene_lines(trace, block), (sides_product(launch->block) + WARP - 1) / WARP,
                 1};
    Requests requests = trace_select(trace, block);
    if (requests.count)
        part.steps = requests.items[requests.count - 1]->step + 1;
    return part;
}

/* Gives false once the page is full. A key is "LAUNCH LINE WARP STEP", with -1 for any. */
static bool put_scenes(FILE *page, const Trace *trace, const Part *part, bool by_warp,
                       bool by_step) {
    long steps = part->steps < MOST_STEPS ? part->steps : MOST_STEPS;
    for (long line = ANY; line < (long)part->lines.count; line++)
        for (long step = by_step ? 0 : ANY; step < (by_step ? steps : 0); step++)
            for (long warp = by_warp ? 0 : ANY; warp < (by_warp ? part->warps : 0); warp++) {
                if (ftell(page) > MOST_BYTES)
                    return false;
                PoolMark mark = pool_mark();
                Picture picture = {.is_page = true};
                Choice choice = {part->block.launch,
                                 part->block.block,
                                 warp,
                                 ANY,
                                 step,
                                 line == ANY ? (Place){NULL, 0} : part->lines.items[line]};
                scene_of(trace, choice, &picture);
                if (picture.rows.count) {
                    fprintf(page, ",\n\"%ld %ld %ld %ld\":", choice.launch, line, warp, step);
                    put_picture(page, &picture);
                }
                pool_release(mark);
            }
    return part->steps == steps || !by_step;
}

static void put_part(FILE *page, const Trace *trace, const Part *part, Strings *files) {
    const Launch *launch = &trace->launches.items[part->block.launch];
    fputs("{\"name\":", page);
    put_text(page, scene_launch_name(launch));
    fputs(",\"block\":", page);
    put_text(page, sides_coordinates(launch->grid, part->block.block));
    fprintf(page, ",\"warps\":%ld,\"steps\":%ld,\"lines\":[", part->warps, part->steps);
    LIST_EACH (line, part->lines)
        fprintf(page, "%s[%ld,%ld]", line == part->lines.items ? "" : ",",
                index_of(files, line->file), line->line);
    fputs("]}", page);
}

static void put_files(FILE *page, const Trace *trace, Strings files) {
    fputs(",\n\"files\":[", page);
    LIST_EACH (file, files) {
        fputs(file == files.items ? "[" : ",[", page);
        put_text(page, trace_place_name(trace, (Place){*file, 0}));
        fputc(',', page);
        put_texts(page, trace_source(trace, *file));
        fputc(']', page);
    }
    fputc(']', page);
}

static void put_data(FILE *page, const Trace *trace, Choice wanted) {
    LIST(Part) parts = {0};
    Strings files = {0};
    if (trace->main)
        LIST_ADD(&files, trace->main);
    fputs("{\"launches\":[", page);
    for (size_t i = 0; i < trace->launches.count && i < MOST_LAUNCHES; i++) {
        LIST_ADD(&parts, part_of(trace, (long)i, wanted));
        fputs(i ? "," : "", page);
        put_part(page, trace, &parts.items[i], &files);
    }
    Place faulty = trace->finding ? trace->sites.items[trace->finding_site] : (Place){"", 0};
    fprintf(page, "],\"finding\":[%ld,%ld]", faulty.line ? index_of(&files, faulty.file) : 0,
            faulty.line);
    put_files(page, trace, files);
    Picture overview = {.is_page = true};
    scene_overview(trace, &overview);
    fputs(",\n\"pictures\":{\"overview\":", page);
    put_picture(page, &overview);
    bool is_whole = true;
    for (int detail = 0; detail < 4; detail++) /* the broad views first, in case it fills up */
        LIST_EACH (part, parts)
            is_whole &= put_scenes(page, trace, part, detail & 2, detail & 1);
    fprintf(page, "},\n\"whole\":%s}", is_whole ? "true" : "false");
}

Problem page_write(const Trace *trace, Choice choice, const char *path) {
    Contents frame;
    TRY(file_read_text(path_join(kit_root(), "src/show/page.html"), MIB, &frame));
    TextBuffer data;
    text_open(&data);
    put_data(data.stream, trace, choice);
    return file_save(path, text_replace(frame.text, "\"DATA\"", text_close(&data)));
}

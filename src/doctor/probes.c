/* Reads the output of the doctor's job, which job/probes.sh describes. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "doctor/stages.h"
#include "queue/follow.h"

typedef struct {
    const char *said; /* NULL if it did not run to its end */
    long status;
} Probe;

static Probe find_probe(const char *output, const char *name) {
    const char *opening = text_format("== probe %s\n", name);
    const char *closing = text_format("== probe %s ended with ", name);
    const char *start = strstr(output, opening), *end = start ? strstr(start, closing) : NULL;
    if (!end)
        return (Probe){0};
    start += strlen(opening);
    return (Probe){text_slice(start, end - start), strtol(end + strlen(closing), NULL, 10)};
}

/* What the job printed after the last probe that ended, and so why it stopped. */
static const char *ending(const char *output) {
    for (const char *next; (next = strstr(output, " ended with "));)
        output = strchrnul(next, '\n');
    const char *marker = strstr(output, END_MARKER);
    return marker ? text_slice(output, marker - output) : output;
}

static Check judge(const Exam *exam, const char *output, const char *name, const char *log) {
    Probe probe = find_probe(output, name);
    const char *look = text_format("read %s", log);
    if (!probe.said) {
        Check check = exam_explained(exam, name, ending(output), look);
        check.summary = text_format("the job stopped before this: %s", check.summary);
        return check;
    }
    if (probe.status == 0 || probe.status == STATUS_CANNOT)
        return (Check){name, probe.status ? VERDICT_SKIPPED : VERDICT_PASSED, last_line(probe.said),
                       NULL, false};
    Strings fix;
    if (pattern_find("^fix: (.*)", probe.said, &fix))
        return (Check){name, VERDICT_FAILED, last_line(probe.said), fix.items[1], false};
    return exam_explained(exam, name, probe.said, look);
}

static const char *release(long version) {
    return text_format("%ld.%ld", version / 1000, version % 1000 / 10);
}

/* Within one major version, an older driver runs machine code but cannot compile PTX. */
static void check_driver(Exam *exam, const char *said) {
    Strings found;
    if (!pattern_find("^driver ([1-9][0-9]*), toolkit ([0-9]+)$", said, &found))
        return;
    long driver = strtol(found.items[1], NULL, 10), toolkit = strtol(found.items[2], NULL, 10);
    const char *versions = text_format("the driver supports CUDA %s, and the toolkit is %s",
                                       release(driver), release(toolkit));
    const char *fix =
        text_format("set cuda_module in the site file to CUDA %s or earlier", release(driver));
    if (driver / 1000 < toolkit / 1000) {
        exam_fail(exam, "driver", versions, fix);
        return;
    }
    exam_pass(exam, "driver", versions);
    if (driver < toolkit)
        exam_warn(exam, "cuda_module", "the driver is too old to compile this toolkit's PTX", fix);
}

static void check_architecture(Exam *exam, const char *said, bool kernel_ran) {
    Strings gpu, targets;
    if (!pattern_find("^GPU: (.*) \\((sm_[0-9]+)\\)$", said, &gpu) ||
        !pattern_find("^nvcc builds for: (.*)", said, &targets))
        return;
    const char *real = gpu.items[2], *card = text_format("%s is %s", gpu.items[1], real);
    const char *unknown = text_format("%s, which this nvcc cannot build for", card);
    const char *fix = "choose a cuda_module that can: sm_120 needs 12.8 or later, and cards before "
                      "sm_75 need one before 13";
    if (strings_contain(text_split(targets.items[1], " "), real))
        exam_pass(exam, "architecture", text_format("%s, and nvcc builds for it", card));
    else if (kernel_ran)
        exam_warn(exam, "cuda_module",
                  text_format("%s, so it runs code for an older card", unknown), fix);
    else
        exam_fail(exam, "architecture", unknown, fix);

    LIST_EACH (flavour, exam->site->flavours)
        if (text_equal(flavour->architecture, real))
            return;
    const char *name = site_value(exam->site, "flavour");
    if (exam->has_queue)
        exam_warn(
            exam, "flavour",
            text_format("no flavour is %s, so each job compiles again while it holds a GPU", real),
            text_format("write: flavour = %s %s", name ? name : "GPU", real));
}

void examine_output(Exam *exam, Strings needs, const char *output, const char *log) {
    if (strstr(output, "== the kit is out of sight ==")) {
        exam_fail(exam, "kit", text_format("the compute node cannot read %s", kit_root()),
                  "install it where compute nodes see it: make install PREFIX=FOLDER");
        return;
    }
    if (exam->has_queue)
        exam_pass(exam, "kit", "the compute node sees it, and this folder");
    Check kernel = judge(exam, output, "kernel", log);
    const char *said = find_probe(output, "kernel").said;
    check_driver(exam, said ? said : "");
    check_architecture(exam, said ? said : "", kernel.verdict == VERDICT_PASSED);
    kernel.essential = true;
    exam_add(exam, kernel);
    if (kernel.verdict == VERDICT_PASSED)
        LIST_EACH (need, needs)
            exam_add(exam, judge(exam, output, *need, log));
}

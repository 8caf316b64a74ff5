#include <sched.h>

#include "base/files.h"
#include "cli/command.h"
#include "grade/gpu_queue.h"

enum { USUAL_GPUS = 2, MOST_AT_ONCE = 1000 };

static Problem read_count(const Call *call, const char *option, long *count) {
    const char *typed = call_option(call, option);
    if (!typed || (text_to_long(typed, count) && *count >= 1 && *count <= MOST_AT_ONCE))
        return NULL;
    return text_format("--%s takes a whole number from 1 to %d", option, MOST_AT_ONCE);
}

static long cores_given(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static Problem read_request(const Call *call, GradeRequest *request) {
    const char *folder = call_operand(call, 0), *real = path_real(folder);
    const char *out = call_option(call, "out"), *allowed = call_option(call, "allow");
    if (!real)
        return text_format("cannot read %s: %m", folder);
    *request = (GradeRequest){
        .folder = folder,
        .exercises = {call->operands.items + 1, call->operands.count - 1},
        .out = out ? out : text_format("%s-grades", path_name(real)),
        .csv = call_option(call, "csv"),
        .json = call_option(call, "json"),
        .allowed = text_split(allowed ? allowed : "", ":"),
        .on_gpu = call_option(call, "gpu"),
        .without_isolation = call_option(call, "no-isolation"),
        .cores = cores_given(),
        .gpus = USUAL_GPUS,
    };
    if (request->on_gpu && call_option(call, "cpu"))
        return "give --cpu or --gpu: --gpu tries the CPU model first";
    LIST_EACH (path, request->allowed)
        if (!folder_exists(*path))
            return text_format("--allow: there is no folder %s", *path);
    TRY(read_count(call, "jobs", &request->cores));
    TRY(read_count(call, "gpus", &request->gpus));

    /* A working copy names a course and a site, but it may be a student's. */
    const char *course = call_option(call, "course"), *here = workspace_course_above(".");
    if (!course && here && !path_within(here, real) && !text_equal(here, kit_root()))
        course = here;
    TRY(course_read(course ? course : course_default(), &request->course));
    return site_choose(call_option(call, "site"), NULL, &request->site, NULL);
}

static Status run(const Call *call) {
    const char *task = call_option(call, "task");
    GradeRequest request;
    Problem problem =
        task ? gpu_queue_task(call_operand(call, 0), task) : read_request(call, &request);
    if (problem)
        return complain(task ? STATUS_CANNOT : STATUS_USAGE, "%s", problem);
    return task ? STATUS_FINE : grade_class(&request);
}

const Command grade_command = {
    .name = "grade",
    .operands = "DIR [EX...]",
    .summary = "mark every student's submission afresh, in isolation",
    .audience = FOR_INSTRUCTORS,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {{"cpu", NULL, "run kernels on the CPU model alone, which is the default"},
                {"gpu", NULL, "also run and time them on a GPU, in one job array"},
                {"out", "DIR", "the folder for marks and feedback; by default NAME-grades, here"},
                {"csv", "F", "write the marks there instead; - for standard output"},
                {"json", "DIR", "write Gradescope's DIR/STUDENT/results.json"},
                {"course", "DIR", "the course, with your own keys and specs"},
                {"site", "S", "the cluster's name or site file"},
                {"jobs", "N", "how many to check at once; by default one for each core"},
                {"gpus", "N", "how many GPUs to use at once; by default 2"},
                {"allow", "DIR:...", "let submissions read folders that the compilers need"},
                {"no-isolation", NULL, "run submissions with all your rights"},
                {"task", "I/N", "for the job array of --gpu: run its share of the kernels"}},
    .run = run,
};

#include "grade/kernels.h"

#include "grade/gpu_queue.h"
#include "grade/judge.h"
#include "grade/workers.h"
#include "site/site_run.h"

/* On the model, or for a GPU. */
typedef struct {
    LIST(Judge) judges;
    LIST(JudgedKernel *) kernels;
    const char *links; /* a folder, with one for each kernel that leads to its outcome */
} Round;

static const Judge *judge_of(const Round *round, const Step *step) {
    LIST_EACH (judge, round->judges)
        if (judge->step == step)
            return judge;
    return NULL;
}

static const char *link_of(const Round *round, size_t index) {
    return text_format("%s/%zu", round->links, index);
}

static Problem build_one(size_t index, const void *round) {
    return judge_build(&((const Round *)round)->judges.items[index]);
}

static Problem judge_one(size_t index, const void *context) {
    const Round *round = context;
    const JudgedKernel *kernel = round->kernels.items[index];
    return judge_attempt(judge_of(round, kernel->step), kernel->attempt, link_of(round, index));
}

static Problem build_judges(Round *round, Judge like, long cores) {
    LIST_EACH (kernel, round->kernels) {
        if (judge_of(round, (*kernel)->step))
            continue;
        Judge judge = like;
        judge.exercise = (*kernel)->attempt->exercise;
        judge.step = (*kernel)->step;
        TRY(judge_describe(&judge));
        LIST_ADD(&round->judges, judge);
    }
    Problem *problems;
    TRY(workers_run((Workload){like.for_gpu ? "Building specs for the GPU" : "Building specs",
                               round->judges.count, cores, build_one, round},
                    &problems));
    for (size_t i = 0; i < round->judges.count; i++)
        if (problems[i])
            return text_format("%s cannot be graded, since its own starter cannot be built: %s\n"
                               "If 'warpshop check' can build it, then a compiler needs a folder "
                               "that isolation hides: name that folder with --allow",
                               round->judges.items[i].exercise->name, problems[i]);
    return NULL;
}

static KernelRun unjudged(Problem why) {
    return (KernelRun){.verdict = VERDICT_SKIPPED, .summary = why};
}

/* `left` gets those that have neither failed nor met with trouble. */
static Problem run_round(Round round, Judge like, const GradeRequest *request, Round *left) {
    Problem *problems, job_problem = NULL;
    TRY(folder_scratch(&round.links));
    TRY(build_judges(&round, like, request->cores));
    TRY(workers_run((Workload){like.for_gpu ? "Building kernels for the GPU"
                                            : "Checking kernels on the CPU model",
                               round.kernels.count, request->cores, judge_one, &round},
                    &problems));
    if (like.for_gpu)
        job_problem = gpu_queue_run(like.work, request, like.jail->rules);
    for (size_t i = 0; i < round.kernels.count; i++) {
        KernelRun *run = &round.kernels.items[i]->run;
        if (problems[i])
            *run = unjudged(problems[i]);
        else if (!judge_read_outcome(link_of(&round, i), run))
            *run = unjudged(job_problem ? job_problem : "the job ended before it came to this one");
        else if (run->verdict != VERDICT_FAILED)
            LIST_ADD(&left->kernels, round.kernels.items[i]);
    }
    return NULL;
}

/* With the compilers that the site's modules give to a job. */
static Problem make_job_jail(const Site *site, JailRules rules, Jail *jail) {
    Outcome settings;
    TRY(site_run(site, WITH_CUDA, (Process){.arguments = WORDS("env"), .mode = OUTPUT_COLLECTED},
                 &settings));
    if (settings.status)
        return text_format("the site's modules cannot be loaded: %s", text_trim(settings.errors));
    return jail_make(rules, (char *const *)text_lines(settings.output).items, jail);
}

Problem kernels_judge(JudgedKernels kernels, const GradeRequest *request, const Jail *jail,
                      const char *work) {
    Round all = {0}, for_gpu = {0};
    LIST_EACH (kernel, kernels)
        LIST_ADD(&all.kernels, kernel);
    Jail job_jail = *jail;
    TRY(folder_make(path_join(work, "outcomes")));
    if (request->on_gpu) {
        TRY(gpu_queue_begin(work, request->site));
        TRY(make_job_jail(request->site, jail->rules, &job_jail));
    }
    Judge like = {.site = request->site, .work = work, .jail = jail, .nvcc_jail = &job_jail};
    TRY(run_round(all, like, request, &for_gpu));
    if (!request->on_gpu)
        return NULL;
    like.jail = &job_jail;
    like.for_gpu = true;
    return run_round(for_gpu, like, request, &(Round){0});
}

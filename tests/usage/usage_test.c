/* Figures from Slurm's records, the advice from those, and the sampler's file. */
#include <string.h>

#include "../lib/test.h"
#include "queue/record.h"
#include "usage/advice.h"
#include "usage/samples.h"

static Job job_with(const char *fields) {
    return queue_parse_scontrol(text_format("JobId=7 JobName=fit\n Priority=1 %s\n", fields))
        .items[0];
}

static Strings steps(const char *rows) {
    return queue_sacct_rows(text_replace(
        text_format("%s\n%s", text_replace(FIGURE_COLUMNS, ",", "|"), rows), "|", SACCT_DELIMITER));
}

static const char ENDED[] =
    "JobState=COMPLETED RunTime=00:10:00 TimeLimit=1-00:00:00 NumNodes=2 NumCPUs=16 "
    "TRES=cpu=16,mem=64G,node=2,gres/gpu=4";

TEST(use_is_that_of_the_fullest_step_for_one_node) {
    Job job = job_with(ENDED);
    Figures figures = figures_of(
        &job, steps("7|30:00.500|2|||\n"
                    "7.batch|00:00.500|1|4096K|mem=4096K|mem=4096K\n"
                    "7.extern|00:00:00|2|90G|mem=90G|mem=90G\n"
                    "7.0|30:00|2|1G|mem=6442450944|gres/gpumem=300M,gres/gpuutil=80,mem=1G\n"));
    EXPECT(figures.seconds == 600 && figures.limit == 86400 && figures.gpus == 4);
    EXPECT(figures.memory == 32768 && figures.most_memory == 3072);
    EXPECT(fabs(figures.busy_cpus - 3) < 0.01 && figures.gpu_use == 80 &&
           figures.gpu_memory == 300);
}

TEST(what_slurm_did_not_sample_is_not_known) {
    Job job = job_with(ENDED);
    for (const char *const *rows =
             WORDS("", "7|00:00:00|2|||\n7.batch|00:00:00|1|0|mem=0|gres/gpuutil=0,mem=0\n");
         *rows; rows++) {
        Figures figures = figures_of(&job, steps(*rows));
        EXPECT(isnan(figures.most_memory) && isnan(figures.busy_cpus) && isnan(figures.gpu_use));
    }
    job = job_with(
        "JobState=RUNNING RunTime=00:10:00 TimeLimit=UNLIMITED NumNodes=2 TresPerNode=gres:gpu:a100:3");
    Figures figures = figures_of(&job, steps("7|00:01:00|2|||\n7.0|00:01:00|1|1G|mem=1G|\n"));
    EXPECT(isnan(figures.limit) && isnan(figures.memory) && isnan(figures.busy_cpus) &&
           isnan(figures.most_memory));
    EXPECT(figures.gpus == 6);
}

TEST(the_advice_keeps_to_the_scripts_options_and_to_what_was_measured) {
    static const struct {
        const char *state, *options;
        double seconds;
        long gpus_used;
        const char *advice;
    } rows[] = {
        {"COMPLETED", "-c 8 --mem=32G", 600, 0, "--time=00:15:00 --cpus-per-task=2 --mem=4G"},
        {"COMPLETED", "-c 8 --mem-per-cpu=4G", 600, 0,
         "--time=00:15:00 --cpus-per-task=2 --mem-per-cpu=2G"},
        {"COMPLETED", "--gres=gpu:a100:2,tmp:9 --mem-per-gpu=16G", 600, 1,
         "--time=00:15:00 --gres=gpu:a100:1,tmp:9 --mem-per-gpu=4G"},
        {"COMPLETED", "--gpus=2 --mem-per-gpu=16G", 20, 1,
         "--time=00:02:00 --gpus=1 --mem-per-gpu=32G"},
        {"COMPLETED", "-c 8 --mem=32G", 20, 0, "--time=00:02:00"},
        {"TIMEOUT", "-c 8", 3600, 0, "--time=01:30:00"},
        {"OUT_OF_MEMORY", "--mem-per-cpu=4G -c 8", 600, 0, "--mem-per-cpu=8G"},
        {"FAILED", "-c 8", 600, 1, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Script script;
        const char *text = text_format("#!/bin/bash\n#SBATCH %s\n", rows[i].options);
        script_parse("job", text, strlen(text), &script);
        Evidence evidence = {{.seconds = rows[i].seconds,
                              .limit = 3600,
                              .cpus = 8,
                              .busy_cpus = 1.1,
                              .memory = 32768,
                              .most_memory = 3000,
                              .nodes = 1,
                              .gpus = 2},
                             rows[i].state,
                             &script,
                             5400,
                             rows[i].gpus_used};
        EXPECT_TEXT(text_replace(text_join(advice_lines(&evidence), " "), "#SBATCH ", ""),
                    rows[i].advice);
    }
}

TEST(a_long_run_is_charted_whole_and_a_cut_line_is_no_sample) {
    TextBuffer text;
    text_open(&text);
    for (int second = 0; second < 7200; second += 2)
        fprintf(text.stream, "2027/01/20 %02d:%02d:%02d.250, 3, %d %%, 900 MiB, 81559 MiB\r\n",
                10 + second / 3600, second / 60 % 60, second % 60, second < 3584 ? 0 : 100);
    fputs("2027/01/20 12:00:00.250, 3, 100 %, 900 MiB, 81", text.stream);
    Samples samples;
    EXPECT_FINE(samples_read(test_file("gpu-7.csv", text_close(&text)), &samples));
    const GpuSamples *gpu = samples.gpus.items;
    EXPECT(samples.gpus.count == 1 && gpu->index == 3 && gpu->count == 3600 && gpu->busy == 1808);
    EXPECT(gpu->most_memory == 900 && gpu->memory == 81559);
    EXPECT_CONTAINS(samples_chart(&samples, gpu),
                    text_format("100%% |%28s%s\n", "", "#############################"));
    EXPECT_CONTAINS(samples_chart(&samples, gpu), "- 01:59:58");
}

/* What the doctor makes of outputs that no one machine can give: old drivers, denied counters,
 * users' limits. The outputs are made up, in the tools' own words. */
#include <string.h>

#include "../lib/test.h"
#include "doctor/stages.h"

static const Site *site_with(const char *lines) {
    const Site *site = NULL;
    const char *text =
        text_format("format = 1\npartition = p\ngpu_request = --gres=gpu:1\n%s", lines);
    EXPECT_FINE(site_parse("ours.site", text, strlen(text), &site));
    return site;
}

static const char *probe(const char *name, const char *said, int status) {
    return text_format("== probe %s\n%s\n== probe %s ended with %d\n", name, said, name, status);
}

static const char *kernel(const char *targets, int driver, const char *rest, int status) {
    return probe(
        "kernel",
        text_format("nvcc builds for: %s \ndriver %d, toolkit 12090\n%s", targets, driver, rest),
        status);
}

static const char *sound_kernel(void) {
    return kernel("sm_80 sm_90", 13000, "GPU: NVIDIA H200 (sm_90)\nright", 0);
}

/* What the doctor prints for that output. */
static const char *said_of(const char *output, const char *needs) {
    Exam exam = {.site = site_with("flavour = big sm_80\n"), .has_queue = true};
    TextBuffer said;
    FILE *real = stdout;
    text_open(&said);
    stdout = said.stream;
    examine_output(&exam, text_split(needs, " "), output, "doctor-1.out");
    stdout = real;
    return text_close(&said);
}

TEST(a_wrong_guess_at_the_architecture_gets_the_right_line) {
    const char *said = said_of(sound_kernel(), "");
    EXPECT_CONTAINS(said, "PASSED driver: the driver supports CUDA 13.0, and the toolkit is 12.9");
    EXPECT_CONTAINS(said, "PASSED architecture: NVIDIA H200 is sm_90");
    EXPECT_CONTAINS(said, "ours.site:4: warning: ");
    EXPECT_CONTAINS(said, "fix: write: flavour = big sm_90");
}

TEST(a_driver_older_than_the_toolkit) {
    const char *said = said_of(
        kernel("sm_80", 11080, "CUDA driver version is insufficient for CUDA runtime version", 1),
        "gpu");
    EXPECT_CONTAINS(said, "FAILED driver: ");
    EXPECT_CONTAINS(said, "to CUDA 11.8 or earlier");
    EXPECT(!strstr(said, " gpu: "));
    said = said_of(kernel("sm_80", 12020, "GPU: A100 (sm_80)\nright", 0), "");
    EXPECT_CONTAINS(said, "too old to compile this toolkit's PTX");
    EXPECT(!strstr(said, "FAILED"));
}

TEST(a_card_that_the_toolkit_cannot_build_for) {
    const char *fault =
        "GPU: Tesla V100 (sm_70)\nno kernel image is available for execution on the device";
    EXPECT_CONTAINS(said_of(kernel("sm_75 sm_80", 13000, fault, 1), ""),
                    "FAILED architecture: Tesla V100 is sm_70, which this nvcc cannot build for");
    EXPECT_CONTAINS(said_of(kernel("sm_80", 13000, "GPU: RTX (sm_120)\nright", 0), ""),
                    "so it runs code for an older card");
}

TEST(denied_counters_get_their_cause_and_fix) {
    const char *denied = probe("tool:ncu",
                               "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission\n"
                               "ncu is there, but does not work",
                               1);
    const char *said = said_of(text_format("%s%s", sound_kernel(), denied), "tool:ncu");
    EXPECT_CONTAINS(said, "FAILED tool ncu: the driver lets only administrators");
    EXPECT_CONTAINS(said, "fix: ask the cluster team");
}

TEST(what_the_job_never_reached_has_not_passed) {
    const char *output = text_format("%s== probe python:torch\nslurmstepd: error: *** JOB 1 ON n1 "
                                     "CANCELLED AT 2026-01-01T10:00:00 DUE TO TIME LIMIT ***\n",
                                     sound_kernel());
    const char *said = said_of(output, "python:torch python:cupy");
    EXPECT_CONTAINS(said, "FAILED python torch: the job stopped before this");
    EXPECT_CONTAINS(said, "FAILED python cupy: the job stopped before this");
}

TEST(a_node_that_cannot_see_the_kit) {
    EXPECT_CONTAINS(said_of("== the kit is out of sight ==\n", ""), "FAILED kit: ");
}

TEST(each_limit_comes_from_the_first_place_that_sets_it) {
    const char *own = "physics||normal||9|9\ncourse||normal,fast|fast|5|20\n";
    const char *qoses = "normal|||\nfast|4||cpu=8,gres/gpu=2\npart|1||\n";
    Job job = {.details = "Account=course QOS=fast Partition=p"};
    EXPECT_CONTAINS(limits_check(&job, own, qoses, "").summary,
                    "running jobs 4, queued or running jobs 20, GPUs 2");
    EXPECT_CONTAINS(limits_check(&job, own, qoses, "part").summary, "running jobs 1,");
    job.details = "Account=physics QOS=normal Partition=p";
    EXPECT_CONTAINS(limits_check(&job, own, qoses, "").summary, "running jobs 9,");
}

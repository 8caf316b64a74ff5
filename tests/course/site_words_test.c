#include <string.h>

#include "../lib/test.h"
#include "course/site_words.h"

#define TYPED "partition = brighton2\ngpu_request = --gres=gpu:a100:1\n"
#define FEATURES "gpu_request = --gpus=1\nconstraint = a100|h100\n"
#define LIMITED                                                                                    \
    "partition = teach\ncpu_partition = short\ngpu_request = --gpus-per-node=1\naccount = class\n" \
    "qos = gpu\ncpu_qos = normal\nreservation = day1\nconstraint = a40\noption = --wckey=a b\n"
#define SCRATCH "gpu_request = --gres=gpu:1\noption = --gres=scratch:10\n"

static const Site *site_of(const char *lines) {
    const Site *site = NULL;
    const char *text = text_format("format = 1\n%s", lines);
    EXPECT_FINE(site_parse("ours.site", text, strlen(text), &site));
    return site;
}

TEST(a_lesson_asks_for_no_gpu_one_and_several_as_the_site_does) {
    const char *none = "sbatch --gres=none brighton.sbatch", *several = "sbatch --gres=gpu:RTX:2 j";
    const char *one = "srun --partition=brighton --gres=gpu:RTX:1 x";
    const char *const cases[][3] = {
        {TYPED, none, "sbatch --gres=none ours.sbatch"},
        {TYPED, one, "srun --partition=brighton2 --gres=gpu:a100:1 x"},
        {TYPED, several, "sbatch --gres=gpu:a100:2 j"},
        {TYPED, "-p {partition}, ${partition}", "-p brighton2, ${partition}"},
        {FEATURES, none, "sbatch --gpus=0 ours.sbatch"},
        {FEATURES, one, "srun --gpus=1 --constraint='a100|h100' x"},
        {FEATURES, "srun {gpu_job} x", "srun --gpus=1 --constraint='a100|h100' x"},
        {FEATURES, several, "sbatch --nodes=1 --gpus=2 j"},
        {FEATURES, "{no_gpu} or {gpu_request:3}", "--gpus=0 or --nodes=1 --gpus=3"},
        {FEATURES, "sinfo --partition=brighton -N", "sinfo -N"},
        {FEATURES, "#SBATCH -p {partition}\n#SBATCH -t 5", "#SBATCH -t 5"},
        {FEATURES, "\n#SBATCH --partition=brighton\n#SBATCH --gres=gpu:RTX:1\n",
         "\n#SBATCH --gpus=1\n#SBATCH --constraint='a100|h100'\n"},
        {FEATURES, "the --gres line, --gres=...", "the --gpus line, --gpus=..."},
        {FEATURES, "--gres=scratch:1 --gres-flags", "--gres=scratch:1 --gres-flags"},
        {FEATURES, "Beside an A40, --gres=gpu:RTX:1 waits", "Beside an A40, --gpus=RTX:1 waits"},
        {FEATURES, "```text\nuse --gres\n```", "```text\nuse --gres\n```"},
        {LIMITED, none,
         "sbatch --gpus-per-node=0 --partition=short --qos=normal --reservation= --constraint= "
         "ours.sbatch"},
        {LIMITED, one,
         "srun --partition=teach --gpus-per-node=1 --account=class --reservation=day1 --qos=gpu "
         "--constraint=a40 --wckey='a b' x"},
        {SCRATCH, one, "srun --gres=gpu:1,scratch:10 x"},
        {"gpu_request = --gpus-per-task=1\n", one, "srun --gpus-per-task=1 --ntasks=1 x"},
        {"scheduler = none\n", one, one},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(localise_text(cases[i][1], site_of(cases[i][0])), cases[i][2]);
}

TEST(a_site_whose_setup_brings_cuda_has_that_in_place_of_the_module) {
    const char *text = "```sh\nmodule load CUDA/12.9.1\nmodule show {cuda_module}\n```";
    const Site *site =
        site_of(TYPED "module_setup = module purge\nmodule_setup = module load amp\n");
    EXPECT_TEXT(localise_text(text, site),
                "```sh\nmodule purge\nmodule load amp\nmodule show amp\n```");
    EXPECT_TEXT(localise_text(text, site_of(TYPED "module_setup = module purge\n")),
                "```sh\nmodule load CUDA/12.9.1\nmodule show CUDA/12.9.1\n```");
}

TEST(a_lesson_purges_once_whether_or_not_the_sites_setup_does) {
    const char *text = "```sh\nmodule purge\nmodule load CUDA/12.9.1\n```";
    const char *once = "```sh\nmodule purge\nmodule load amp\n```";
    const Site *site =
        site_of(TYPED "module_setup = module purge\nmodule_setup = module load amp\n");
    EXPECT_TEXT(localise_text(text, site), once);
    EXPECT_TEXT(localise_text(text, site_of(TYPED "module_setup = module load amp\n")), once);
}

static const char *arguments_for(const char *options, const char *site) {
    Run run = {.options = text_split(options, " ")};
    return text_join(localise_options(&run, site ? site_of(site) : NULL), "; ");
}

TEST(a_runs_options_are_the_sites_own_and_are_not_quoted) {
    EXPECT_TEXT(arguments_for("--gres=none -c1", NULL), "--gres=none; -c1");
    EXPECT_TEXT(arguments_for("--gres=none -c1", FEATURES), "--gpus=0; -c1");
    EXPECT_TEXT(arguments_for("{no_gpu}", FEATURES "cpu_constraint = zen|icelake\n"),
                "--gpus=0; --constraint=zen|icelake");
    EXPECT_TEXT(arguments_for("{gpu_request:2}", FEATURES), "--nodes=1; --gpus=2");
    EXPECT_TEXT(arguments_for("{gpu_request:2}", SCRATCH), "--gres=gpu:2,scratch:10");
}

TEST(only_a_site_that_demands_a_gpu_does_without_the_run_that_has_none) {
    const Run none = {.options = text_split("{no_gpu}", " ")}, plain = {0};
    const Site *demanding = site_of(FEATURES "gpu_required = yes\n");
    EXPECT(!site_allows_run(demanding, &none) && site_allows_run(demanding, &plain));
    EXPECT(site_allows_run(site_of(LIMITED), &none) && site_allows_run(NULL, &none));
}

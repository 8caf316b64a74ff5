/* Drafting a site file from what sinfo and `module` print. */
#include <stdlib.h>
#include <string.h>

#include "../lib/test.h"
#include "base/files.h"
#include "base/pattern.h"
#include "site/site.h"
#include "site/site_draft.h"

static const char *draft;

static Survey survey_of(const char *sinfo) {
    return (Survey){.partitions = cluster_parse_partitions(sinfo),
                    .cluster = "ours",
                    .rules = "",
                    .cpu_rules = "",
                    .qoses = "",
                    .associations = "",
                    .reservations = ""};
}

/* Every draft must be a valid site file as it stands. */
static const Site *drafted(Survey survey, const char *wanted) {
    const Site *site = NULL;
    EXPECT_FINE(site_draft_choose(&survey, wanted));
    draft = site_draft(&survey);
    EXPECT_FINE(site_parse("ours.site", draft, strlen(draft), &site));
    return site;
}

static const Site *site_of(const char *sinfo) {
    return drafted(survey_of(sinfo), NULL);
}

static bool is_guess(const char *key) {
    return pattern_find(text_format("^# GUESS.*\n(#.*\n)*%s =", key), draft, NULL);
}

TEST(one_plain_partition_needs_no_guess_at_it) {
    const Site *site = site_of("batch*|up|infinite|40|idle|(null)|(null)\n"
                               "gpu|up|2-00:00:00|3|mixed|gpu:a100:4|(null)\n");
    EXPECT_TEXT(site->partition, "gpu");
    EXPECT_TEXT(site->cpu_partition, "batch");
    EXPECT_TEXT(site->gpu_request, "--gres=gpu:a100:1");
    EXPECT(site->most_gpus == 4 && site->most_seconds == 2L * 24 * 3600);
    EXPECT(!is_guess("partition") && !is_guess("cpu_partition") && !is_guess("gpu_request"));
    EXPECT(is_guess("flavour"));
    EXPECT(!site->wrapper);
}

TEST(a_mixed_partition_gives_its_commonest_working_card) {
    const Site *site = site_of("mix|up|4:00:00|2|idle|gpu:A40:4(S:0-1)|(null)\n"
                               "mix|up|4:00:00|9|drained|gpu:h100:8(S:0-1)|(null)\n"
                               "mix|up|4:00:00|3|allocated|gpu:l40s:2(S:0,2),gpu:A40:1(S:1)|\n"
                               "mix|up|4:00:00|8|idle|gpu:v100:4,shard:v100:16|(null)\n");
    EXPECT_TEXT(site->gpu_request, "--gres=gpu:A40:1");
    EXPECT(is_guess("gpu_request") && is_guess("cpu_partition"));
    EXPECT(site->flavours.count == 4 && site->most_gpus == 4);
    EXPECT_TEXT(flavour_find(site->flavours, "l40s")->architecture, "sm_89");
}

TEST(reads_each_form_of_gres) {
    static const struct {
        const char *gres, *request;
        long count;
    } forms[] = {
        {"gpu", "--gres=gpu:1", 1},
        {"gpu:4", "--gres=gpu:1", 4},
        {"gpu:4(S:0-1)", "--gres=gpu:1", 4},
        {"gpu:(null):4(S:0-1)", "--gres=gpu:1", 4},
        {"gpu:2080:8(S:0-1)", "--gres=gpu:2080:1", 8},
        {"tmpfs:100G,gpu:t4:2(S:1,3),mps:200", "--gres=gpu:t4:1", 2},
        {"gpu:tesla:no_consume:2", "--gres=gpu:tesla:1", 2},
        {"gpu_mem:48,gpu:NVIDIA_A100-SXM4-80GB:8", "--gres=gpu:NVIDIA_A100-SXM4-80GB:1", 8},
        {"gpu:1g.10gb:14(S:0),gpu:a100:2(S:1)", "--gres=gpu:a100:1", 2},
        {"gpu:nvidia_a100_3g.39gb:2(S:0)", "--gres=gpu:nvidia_a100_3g.39gb:1", 2},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Site *site = site_of(text_format("p|up|1:00:00|1|idle|%s|(null)\r\n", forms[i].gres));
        EXPECT_TEXT(text_format("%s %ld", site->gpu_request, site->most_gpus),
                    text_format("%s %ld", forms[i].request, forms[i].count));
    }
}

TEST(a_job_is_given_only_one_mig_slice) {
    EXPECT(site_of("p|up|1:00:00|1|idle|gpu:h100_1g.10gb:7|\n")->flavours.count == 1);
    EXPECT_CONTAINS(draft, "MIG slices");
    EXPECT_CONTAINS(draft, "flavour = h100_1g.10gb sm_90");
}

TEST(knows_a_card_by_its_type_or_its_nodes_features) {
    static const char *const cards[][3] = {
        {"gpu:rtx_pro_6000:1", "", "sm_120"},
        {"gpu:rtx6000pro:1", "", "sm_120"},
        {"gpu:rtx_6000_blackwell:1", "", "sm_120"},
        {"gpu:rtx6000ada:1", "", "sm_89"},
        {"gpu:rtxa6000:1", "", "sm_86"},
        {"gpu:quadro_rtx_6000:1", "", "sm_75"},
        {"gpu:a10:1", "", "sm_86"},
        {"gpu:tesla_v100s:1", "", "sm_70"},
        {"gpu:gh200:1", "", "sm_90"},
        {"gpu:4", "ib,GPU_SKU:A100,3080", "sm_80"},
        {"gpu:hopper:4", "epyc,h200", "sm_90"},
        {"gpu:4", "epyc,ib", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        const char *row = text_format("p|up|1:00:00|1|idle|%s|%s\n", cards[i][0], cards[i][1]);
        EXPECT_TEXT(site_value(site_of(row), "architecture"), cards[i][2]);
    }
}

TEST(chooses_a_partition_that_a_class_can_use) {
    const char *sinfo = "sinfo: warning: a line that is no row\n"
                        "gpu-debug|up|30:00|9|idle|gpu:a100:8|\n"
                        "closed|down|1:00:00|9|idle|gpu:a100:8|\n"
                        "amd|up|1:00:00|9|idle|gpu:mi250:8|\n"
                        "accel|up|1:00:00|1|idle|gpu:t4:1|\n";
    EXPECT_TEXT(site_of(sinfo)->partition, "accel");
    EXPECT(is_guess("partition"));
    EXPECT_CONTAINS(draft, "other_flavour = a100 sm_80");
    EXPECT_TEXT(site_of(text_format("%steaching|up|15:00|1|idle|gpu:1|\n", sinfo))->partition,
                "teaching");
    EXPECT_TEXT(drafted(survey_of(sinfo), "closed")->partition, "closed");
    EXPECT(!is_guess("partition"));

    Survey survey = survey_of(sinfo);
    EXPECT_CONTAINS(site_draft_choose(&survey, "amd"), "have them: gpu-debug, closed, accel");
    survey = survey_of("batch*|up|infinite|40|idle|(null)|(null)\n");
    EXPECT_CONTAINS(site_draft_choose(&survey, NULL), "no partition with NVIDIA GPUs");
}

TEST(names_an_account_only_where_the_partition_is_choosy) {
    Survey survey = survey_of("p|up|1:00:00|1|idle|gpu:1|\n");
    survey.associations = "physics||normal|||\ncourse||normal,fast|||\n";
    survey.rules = "PartitionName=p\n   AllowGroups=ALL AllowAccounts=ALL AllowQos=ALL\n";
    EXPECT_TEXT(site_value(drafted(survey, NULL), "account"), NULL);
    survey.rules = "PartitionName=p\n   AllowGroups=ALL AllowAccounts=ml,course AllowQos=fast\n";
    EXPECT_TEXT(site_value(drafted(survey, NULL), "account"), "course");
    EXPECT_TEXT(site_value(drafted(survey, NULL), "qos"), "fast");
    EXPECT(is_guess("account") && is_guess("qos"));
}

TEST(a_constraint_is_written_only_where_the_request_could_get_another_card) {
    static const char *const rows[][3] = {
        {"gpu:4|ib,GPU_SKU:A100", "gpu:2|ib,GPU_SKU:V100", "GPU_SKU:A100"},
        {"gpu:tesla:4|a100", "gpu:tesla:2|t4", "a100"},
        {"gpu:4|a100_80g", "gpu:2|a100_40g", "a100_80g"},
        {"gpu:a100:4|a100", "gpu:t4:2|t4", NULL},
        {"gpu:4|a100,ib", "gpu:2|a100", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        EXPECT_TEXT(
            site_value(site_of(text_format("p|up|1:00:00|1|idle|%s\np|up|1:00:00|1|idle|%s\n",
                                           rows[i][0], rows[i][1])),
                       "constraint"),
            rows[i][2]);
}

TEST(jobs_with_no_gpu_get_a_qos_under_which_they_can_start) {
    Survey survey = survey_of("p|up|1:00:00|1|idle|gpu:1|\n");
    survey.qoses = "normal|\ncards|gres/gpu=1\n";
    survey.associations = "course||cards,normal|cards||\n";
    EXPECT_TEXT(site_value(drafted(survey, NULL), "cpu_qos"), "normal");
    EXPECT(!drafted(survey, NULL)->gpu_required);
    survey.associations = "course||cards|||\n";
    EXPECT(drafted(survey, NULL)->gpu_required);
    survey.associations = "course||normal|||\n";
    EXPECT(!drafted(survey, NULL)->gpu_required && !site_value(drafted(survey, NULL), "cpu_qos"));
    survey.cpu_rules = "PartitionName=p QoS=cards";
    EXPECT(drafted(survey, NULL)->gpu_required);
}

static const char *best_cuda(const char *modules, int architecture) {
    Strings found = modules_for_cuda(text_split(modules, " "), architecture);
    return found.count ? found.items[0] : NULL;
}

TEST(tells_the_toolkit_from_what_is_built_on_it) {
    const char *others = "cuDNN/9.1-CUDA-12.9 NCCL/2.27-CUDA-12.9.1 pytorch/2.5/cuda12.9 "
                         "cuda-samples/12.9 pycuda/2024.1 barracuda/1.0 cuda12.9/blas/12.9";
    EXPECT_TEXT(best_cuda(others, 80), NULL);
    for (const char *const *name =
             WORDS("cuda", "CUDA/12.4.0", "cuda-12.4", "system/CUDA/12.4", "cuda12.4/toolkit/12.4",
                   "libs/nvidia-cuda/12.4/bin", "cudatoolkit/24.5_12.4", "nvidia/cuda-toolkit/12.4",
                   "cuda/12.4.0-gcc-13.2.0-abcdefg", "nvhpc/24.7", "cuda/latest");
         *name; name++)
        EXPECT_TEXT(best_cuda(text_format("%s %s", others, *name), 80), *name);
}

TEST(takes_the_newest_toolkit_that_can_build_for_the_card) {
    const char *modules = "cuda/9.2 cuda/12.10 cuda/13.0 cuda/12.9 nvhpc/25.1";
    EXPECT_TEXT(best_cuda(modules, 90), "cuda/13.0");
    EXPECT_TEXT(best_cuda(modules, 70), "cuda/12.10");
}

/* What a login shell finds, where `module` has this body. */
static ModuleChoice modules_with(const char *body) {
    test_file(".bash_profile",
              text_format("echo cuda/99.0\nunset -f module\nunset BASH_ENV\n%s\n", body));
    setenv("HOME", path_real("."), 1);
    return modules_ask(80);
}

TEST(reads_environment_modules) {
    /* As Environment Modules 5.2.0 printed it. */
    test_file("avail", "/opt/modulefiles:\napps/python/2.7.18\napps/python/3.11.4\ncuda/11.8\n"
                       "cuda/12.4(default:stable)\ncuda/12.10\ndot\ngcc/12.2 <L:S>\nnvcc(@)\n"
                       "openmpi/4.1.5/cuda-12.9\n");
    Survey survey = survey_of("p|up|1:00:00|1|idle|gpu:a100:1|\n");
    survey.modules = modules_with("module() { [ \"$*\" = '-t avail' ] && cat ~/avail >&2; }");
    EXPECT_TEXT(text_join(survey.modules.cuda, " "), "cuda/12.10 cuda/12.4 cuda/11.8");
    const Site *site = drafted(survey, NULL);
    EXPECT_TEXT(site->cuda_module, "cuda/12.10");
    EXPECT_TEXT(site->python_module, "apps/python/3.11.4");
    EXPECT(is_guess("cuda_module") && is_guess("python_module"));
}

TEST(says_so_when_there_is_no_cuda_module_or_no_module_command) {
    Survey survey = survey_of("p|up|1:00:00|1|idle|gpu:1|\n");
    survey.modules = modules_with("module() { [ \"$*\" = '-t avail' ] && echo gcc/12.2 >&2; }");
    EXPECT(drafted(survey, NULL)->module_setup.count == 1);
    EXPECT_CONTAINS(draft, "no CUDA module was found");
    survey.modules = modules_with("");
    const Site *site = drafted(survey, NULL);
    EXPECT(!site->module_setup.count && !site->cuda_module);
}

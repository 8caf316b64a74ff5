/* Reading Slurm's descriptions of jobs. */
#include <string.h>

#include "../lib/test.h"
#include "base/files.h"
#include "queue/queue.h"
#include "queue/record.h"

/* Cut down from what Slurm 22.05 printed. */
static const char array[] =
    "JobId=1 ArrayJobId=1 ArrayTaskId=11-14%2 ArrayTaskThrottle=2 JobName=a b\n"
    "   JobState=PENDING Reason=JobArrayTaskLimit Dependency=(null)\n"
    "   ReqNodeList=(null) ExcNodeList=(null)\n   NodeList=\n"
    "   WorkDir=/w x\n   StdOut=/w x/a b-1_4294967294.out\n\n"
    "JobId=4 ArrayJobId=1 ArrayTaskId=10 ArrayTaskThrottle=2 JobName=a b\n"
    "   JobState=RUNNING Reason=None Dependency=(null)\n"
    "   RunTime=00:00:01 TimeLimit=1-00:00:00 TimeMin=N/A\n"
    "   ReqNodeList=(null) ExcNodeList=(null)\n   NodeList=cpu01\n"
    "   WorkDir=/w x\n   StdErr=/w x/errors\n   StdOut=/w x/a b-1_10.out\n\n"
    "JobId=3 ArrayJobId=1 ArrayTaskId=9 ArrayTaskThrottle=2 JobName=a b\n"
    "   JobState=FAILED Reason=NonZeroExitCode Dependency=(null)\n"
    "   Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=3:15\n"
    "   WorkDir=/w x\n   StdOut=/w x/a b-1_9.out\n\n";

TEST(puts_an_arrays_tasks_in_order) {
    Jobs jobs = queue_parse_scontrol(array);
    EXPECT(jobs.count == 3);
    EXPECT_TEXT(jobs.items[0].id, "1_9");
    EXPECT_TEXT(jobs.items[1].id, "1_10");
    EXPECT_TEXT(jobs.items[2].id, "1_[11-14%2]");
    EXPECT(job_has_ended(&jobs.items[0]) && !job_has_ended(&jobs.items[1]));
    EXPECT(job_is_waiting(&jobs.items[2]));
    EXPECT_TEXT(jobs.items[2].output, "");
}

TEST(reads_each_field_whole) {
    Jobs jobs = queue_parse_scontrol(array);
    const Job *failed = &jobs.items[0], *running = &jobs.items[1];
    EXPECT(failed->status == 3 && failed->signal == 15);
    EXPECT_TEXT(failed->errors, "/w x/a b-1_9.out");
    EXPECT_TEXT(running->name, "a b");
    EXPECT_TEXT(running->nodes, "cpu01");
    EXPECT_TEXT(running->reason, "");
    EXPECT_TEXT(running->errors, "/w x/errors");
    EXPECT_TEXT(job_detail(running, "TimeLimit"), "1-00:00:00");
}

TEST(a_jobs_name_cannot_pose_as_a_field) {
    Jobs jobs = queue_parse_scontrol("JobId=7 JobName=x ArrayJobId=9 JobState=COMPLETED\n"
                                     "   JobState=RUNNING Reason=None\n");
    EXPECT_TEXT(jobs.items[0].id, "7");
    EXPECT_TEXT(jobs.items[0].state, "RUNNING");
}

TEST(a_comment_or_a_submit_line_cannot_pose_as_a_path) {
    Jobs jobs = queue_parse_scontrol("JobId=7 JobName=x\n   SubmitLine=sbatch job WorkDir=/other\n"
                                     "   WorkDir=/w\n   Comment=was StdOut=/old\n   StdErr=\n"
                                     "   StdIn=/dev/null\n   StdOut=/w/7.out\n");
    EXPECT_TEXT(jobs.items[0].folder, "/w");
    EXPECT_TEXT(jobs.items[0].output, "/w/7.out");
    EXPECT_TEXT(jobs.items[0].errors, "/w/7.out");
}

TEST(fills_in_a_pattern_that_slurm_left) {
    Job task = {.id = "77_3",
                .number = "80",
                .name = "pi",
                .folder = "/100%jobs",
                .nodes = "n1",
                .details = ""};
    EXPECT_TEXT(job_output_path(&task, "%x-%A_%3a.%j.%N.%%.%q%"),
                "/100%jobs/pi-77_003.80.n1.%.%q%");
    EXPECT_TEXT(job_output_path(&task, "/100%jobs/%j.out"), "/100%jobs/80.out");
    EXPECT_TEXT(job_output_path(&task, "/logs/%x"), "/logs/pi");
}

TEST(fills_in_the_first_node_and_the_owner_and_nothing_after_a_backslash) {
    Job job = {.id = "7_13",
               .number = "8",
               .folder = "/w",
               .nodes = "gpu[03-05,09],n1",
               .details = "UserId=ada(5)"};
    EXPECT_TEXT(job_output_path(&job, "%N.%u.%b.%r"), "/w/gpu03.ada.3.0");
    EXPECT_TEXT(job_output_path(&job, "a\\%j.%x"), "/w/a%j.%x");
}

TEST(tasks_cancelled_before_they_started_have_no_number_and_no_output) {
    Jobs jobs = queue_parse_scontrol(
        "JobId=6 ArrayJobId=6 ArrayTaskId=4294967294 JobName=a\n   JobState=CANCELLED\n"
        "   WorkDir=/w\n   StdErr=/w/slurm-6_4294967294.out\n   StdOut=/w/slurm-6_4294967294.out\n\n"
        "JobId=7 ArrayJobId=6 ArrayTaskId=1 JobName=a\n   JobState=CANCELLED\n");
    EXPECT_TEXT(jobs.items[0].id, "6_1");
    EXPECT_TEXT(jobs.items[1].id, "6");
    EXPECT_TEXT(jobs.items[1].output, "");
    EXPECT_TEXT(jobs.items[1].errors, "");
}

TEST(tells_a_scripts_path_from_its_arguments) {
    const char *script = path_real(test_file("my job.sh", ""));
    Jobs jobs = queue_parse_scontrol(text_format("JobId=7 JobName=x\n   Command=%s a b\n", script));
    EXPECT_TEXT(jobs.items[0].script, script);
}

/* Written with ; between the columns. */
static Jobs from_sacct(const char *text) {
    return queue_parse_sacct(text_replace(text, ";", SACCT_DELIMITER));
}

TEST(finds_a_forgotten_jobs_output_by_its_name) {
    test_file("pi-177.out", "");
    test_file("pi-77.out", "");
    Jobs jobs = from_sacct("JobID;JobIDRaw;State;ExitCode;NodeList;Elapsed;JobName;WorkDir\n"
                           "77;77;CANCELLED by 1000;0:15;None assigned;00:05:00;a|b c;.\nnoise\n");
    EXPECT(jobs.count == 1 && jobs.items[0].signal == 15);
    EXPECT_TEXT(jobs.items[0].state, "CANCELLED");
    EXPECT_TEXT(jobs.items[0].name, "a|b c");
    EXPECT_TEXT(jobs.items[0].nodes, "");
    EXPECT_TEXT(path_name(jobs.items[0].output), "pi-77.out");
    EXPECT_TEXT(job_detail(&jobs.items[0], "RunTime"), "00:05:00");
}

TEST(finds_a_forgotten_jobs_output_from_its_submit_line_and_script) {
    test_file("my.job", "#!/bin/sh\n#SBATCH -o %x.o%j\n#SBATCH -e unused\n");
    test_file("pi.o77", "");
    Jobs jobs = from_sacct("JobID;JobIDRaw;JobName;WorkDir;SubmitLine\n"
                           "77;77;pi;.;sbatch -H -e e%j --time 5 my.job -o 3\n");
    EXPECT_TEXT(jobs.items[0].script, "./my.job");
    EXPECT_TEXT(jobs.items[0].output, "./pi.o77");
    EXPECT_TEXT(jobs.items[0].errors, "./e77");
}

TEST(fills_in_the_patterns_that_newer_sacct_gives) {
    Jobs jobs = from_sacct("JobID;JobIDRaw;JobName;WorkDir;StdOut;StdErr\n"
                           "7_4294967294;7;pi;/w;%x-%A_%a.out;\n"
                           "7_2;9;pi;/w;%x-%A_%a.out;/logs/%j.err\n");
    EXPECT_TEXT(jobs.items[0].output, "/w/pi-7_2.out");
    EXPECT_TEXT(jobs.items[0].errors, "/logs/9.err");
    EXPECT_TEXT(jobs.items[1].id, "7");
    EXPECT_TEXT(jobs.items[1].output, "");
}

TEST(a_users_defaults_do_not_reach_slurms_commands) {
    for (const char *const *name =
             WORDS("SLURM_TIME_FORMAT", "SCANCEL_ACCOUNT", "SQUEUE_USERS", "SINFO_SORT",
                   "SACCT_FORMAT", "SCONTROL_ALL", "SLURM_JSON", "SLURM_BITSTR_LEN");
         *name; name++)
        setenv(*name, "spoilt", true);
    setenv("SLURM_CONF", "kept", true);
    Outcome answer;
    EXPECT_FINE(queue_ask(WORDS("env"), &answer));
    EXPECT(!strstr(answer.output, "=spoilt"));
    EXPECT_CONTAINS(answer.output, "SLURM_CONF=kept");
}

TEST(refuses_what_is_not_a_job_id) {
    Jobs jobs;
    EXPECT_CONTAINS(queue_look_up("--all", &jobs), "not a job id");
}

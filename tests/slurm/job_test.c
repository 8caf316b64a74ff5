/* Reading Slurm's descriptions of jobs. */
#include "../lib/test.h"
#include "base/files.h"
#include "queue/queue.h"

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
    Job task = {.id = "77_3", .name = "pi", .folder = "/100%jobs", .nodes = "n1", .details = ""};
    EXPECT_TEXT(job_output_path(&task, "80", "%x-%A_%3a.%j.%N.%%.%q%"),
                "/100%jobs/pi-77_003.80.n1.%.%q%");
    EXPECT_TEXT(job_output_path(&task, "80", "/100%jobs/%j.out"), "/100%jobs/80.out");
    EXPECT_TEXT(job_output_path(&task, "80", "/logs/%x"), "/logs/pi");
}

TEST(finds_a_forgotten_jobs_output_from_sacct) {
    test_file("pi-177.out", "");
    test_file("pi-77.out", "");
    Jobs jobs = queue_parse_sacct("77|77|CANCELLED by 1000|0:15|n1|gpu|00:05:00|.|a|b\nnoise\n");
    EXPECT(jobs.count == 1 && jobs.items[0].signal == 15);
    EXPECT_TEXT(jobs.items[0].state, "CANCELLED");
    EXPECT_TEXT(jobs.items[0].name, "a|b");
    EXPECT_TEXT(path_name(jobs.items[0].output), "pi-77.out");
    EXPECT_TEXT(job_detail(&jobs.items[0], "Partition"), "gpu");
}

TEST(refuses_what_is_not_a_job_id) {
    Jobs jobs;
    EXPECT_CONTAINS(queue_look_up("--all", &jobs), "not a job id");
}

/* The stages of `warpshop doctor`, in order. */
#pragma once

#include "doctor/exam.h"

#define REDRAFT "correct the site file; 'warpshop site detect' drafts one"

/* slurm.c: the partition, the reservation, the account, and every exercise's scripts. */
void examine_slurm(Exam *exam);

/* scripts.c: whether Slurm would take the doctor's job and start it, and then each of the course's.
 */
Check examine_gpu_job(Exam *exam);
void examine_scripts(Exam *exam);

/* limits.c: how many jobs a user may have. */
void examine_limits(Exam *exam);

/* That check, for a job's account, QOS and partition, from sacctmgr's rows: the user's associations
 * (see cluster.h), and each QOS as Name|MaxJobsPU|MaxSubmitPU|MaxTRESPU. `partition_qos` is "" if
 * the partition has none. */
Check limits_check(const Job *job, const char *associations, const char *qoses,
                   const char *partition_qos);

/* login.c: the kit, the modules, the compiler and the CPU model, on this machine. */
void examine_login(Exam *exam);

/* trial.c: one real job. */
void examine_job(Exam *exam);

/* Refuses a name to leave out that the job would not have tried. */
Problem check_left_out(const Exam *exam);

/* probes.c: adds a check for each of `needs`, and for the GPU's driver and architecture, from the
 * output of that job. `log` is where the instructor can read it. */
void examine_output(Exam *exam, Strings needs, const char *output, const char *log);

/* readiness.c: says which exercises are ready. */
Status report_readiness(const Exam *exam);

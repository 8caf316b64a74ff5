/* Reads what scontrol and sacct print of jobs. An array's tasks come in order. */
#pragma once

#include "queue/job.h"

/* Between sacct's columns. A name, a path or a constraint can hold its usual |. */
#define SACCT_DELIMITER "\x1f"

/* What `scontrol show job` prints. */
Jobs queue_parse_scontrol(const char *text);

/* The columns to ask sacct for. It knows where the output went only from Slurm 24.05 on. */
const char *queue_sacct_columns(bool with_outputs);

/* What sacct prints for those columns, or for any others, under its line of headings. */
Jobs queue_parse_sacct(const char *text);

/* The same rows, each as a text for queue_field: a line of Heading=cell for each column. */
Strings queue_sacct_rows(const char *text);

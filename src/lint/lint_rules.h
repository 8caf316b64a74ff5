/* What lint's rules share. The first rules mend their own copy of the script, so that the later
 * ones judge what was meant and one slip gives one finding. */
#pragma once

#include "script/commands.h"
#include "script/edits.h"
#include "site/site.h"

typedef struct {
    Script script;
    const Site *site; /* or NULL */
    const char *folder;
    bool for_real; /* the mended script will be saved, so nothing may be guessed */
    const bool
        *contested; /* if so, for each line, whether another would contradict it once mended */
    Edits edits;    /* made when the rule ends */
    Findings findings;
    bool *faulty;    /* for each line, whether it has an error that is not mended */
    bool unreadable; /* some directive is, so a request that seems missing may not be */
} Lint;

/* Adds a finding, unless its line already has an error or there are many of its kind. */
void lint_error(Lint *lint, long line, const char *id, const char *message, const char *fix);
void lint_warning(Lint *lint, long line, const char *id, const char *message, const char *fix);

/* As those, for a directive, which may have come from the environment. */
void lint_directive(Lint *lint, const Directive *directive, Severity severity, const char *id,
                    const char *message, const char *fix);

/* An error that the rule also mends. */
void lint_mended(Lint *lint, long line, const char *id, const char *message, const char *fix);

/* Whether the line must stay as it is, since mended it would contradict another. */
bool lint_is_contested(const Lint *lint, long line);

/* "write: " and a line as it will be once the edits from index `first` on are made. */
const char *lint_corrected(const Lint *lint, Span line, size_t first);

/* The lines that sbatch reads, then those that it ignores only because they follow a command. */
Spans lint_all_directive_lines(const Script *script);

/* Rules that mend and keep every line's number. */
void mend_byte_order_mark(Lint *lint);
void mend_line_ends(Lint *lint);
void mend_first_line(Lint *lint);
void mend_pasted_directives(Lint *lint);
void mend_pasted_commands(Lint *lint);
void mend_continuations(Lint *lint);
void mend_marks(Lint *lint);
void mend_option_spelling(Lint *lint);

/* Rules that, for real, move lines. */
void mend_late_directives(Lint *lint);
void mend_leading_blanks(Lint *lint);

/* Rules for the directives of one component. */
void check_literals(Lint *lint, Directives component);
void check_values(Lint *lint, Directives component);
void check_combinations(Lint *lint, Directives component);
void check_stray_equals(Lint *lint, Directives component);
void check_outputs(Lint *lint, Directives component);
void check_site(Lint *lint, Directives component);
void check_dropped_options(Lint *lint, Directives component);

/* Rules for the whole script. */
void check_placeholders(Lint *lint);
void check_environment(Lint *lint);
void check_refusals(Lint *lint);
void check_shell(Lint *lint);
void check_syntax(Lint *lint);
void check_containers(Lint *lint);
void check_launchers(Lint *lint);
void check_slurm_variables(Lint *lint);
void check_module_names(Lint *lint);
void check_cuda_modules(Lint *lint);
void check_nvcc_is_loaded(Lint *lint);
void check_conda(Lint *lint);
void check_gpu_request(Lint *lint);
void check_architectures(Lint *lint);
void check_visible_devices(Lint *lint);
void check_wrapper(Lint *lint);

/* Whether the two have their say on the same thing, and differ. */
bool directives_clash(const Directive *a, const Directive *b);

/* The fix for a job that asks for no GPU, with whatever else the site needs beside that. */
const char *lint_ask_for_gpu(const Lint *lint);

/* The GPUs that the job may be given at the site; none if that is not known. */
Flavours lint_flavours(const Lint *lint, Directives component);

/* "12.9.1" for CUDA/12.9.1 and for NCCL/2.27.7-CUDA-12.9.1; else NULL. */
const char *module_cuda_version(const char *module);

/* The file that an nvcc command makes, without its folder. */
const char *nvcc_output(const ShellCommand *command);

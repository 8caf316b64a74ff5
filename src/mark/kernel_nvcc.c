#include "mark/kernel_nvcc.h"

#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/process.h"
#include "mark/trouble.h"

enum { TOOL_SECONDS = 300, MODEL_ARCHITECTURE = 86, NOT_FOUND = 127 };

static bool ask(const KernelCheck *check, const KernelCopy *copy, const char *const *arguments,
                Outcome *outcome) {
    Process process = {.arguments = arguments, .mode = OUTPUT_MERGED, .time_limit = TOOL_SECONDS};
    *outcome = (Outcome){.output = ""};
    return !kernel_copy_tool(check, copy, process, outcome) && outcome->status != NOT_FOUND;
}

/* `goal` is -ptx, or -cubin to have the registers counted too. False if there is no nvcc. */
static bool ask_nvcc(const KernelCheck *check, const KernelCopy *copy, const char *goal,
                     int architecture, Outcome *outcome) {
    return ask(check, copy,
               WORDS(kernel_nvcc(), goal, "-w", "-Xptxas=-v",
                     text_format("-arch=sm_%d", architecture), "-Ikit/src/harness",
                     kernel_source_name(check), "-o", "/dev/null"),
               outcome);
}

void kernel_excuse_with_nvcc(const KernelCheck *check, const KernelCopy *copy, KernelRun *run) {
    Outcome outcome;
    if (run->refused && ask_nvcc(check, copy, "-ptx", MODEL_ARCHITECTURE, &outcome) &&
        (outcome.status == 0 || trouble_in(outcome.output)))
        *run = (KernelRun){.verdict = VERDICT_SKIPPED,
                           .summary = text_format("%s on the CPU model: needs a GPU because of "
                                                  "code that only nvcc can compile",
                                                  check->name)};
}

/* Without its parameters, whose types the model may name otherwise. */
static const char *plain_name(const KernelCheck *check, const KernelCopy *copy,
                              const char *symbol) {
    Outcome outcome;
    ask(check, copy, WORDS("c++filt", "--no-params", symbol), &outcome);
    return text_trim(outcome.output);
}

/* Of kernels with the same name, the one that has fewest. 0 if ptxas names none. */
static long registers_of(const KernelCheck *check, const KernelCopy *copy, const char *kernel,
                         const char *said) {
    Strings lines = text_lines(said), parts;
    bool is_its_part = false;
    long fewest = 0;
    LIST_EACH (line, lines)
        if (pattern_find("Compiling entry function '([^']+)'", *line, &parts)) {
            is_its_part = text_equal(plain_name(check, copy, parts.items[1]), kernel);
        } else if (is_its_part && pattern_find("Used ([0-9]+) registers", *line, &parts)) {
            long used = strtol(parts.items[1], NULL, 10);
            fewest = fewest && fewest < used ? fewest : used;
        }
    return fewest;
}

/* A block has 65536 registers, in four parts. A warp takes its own from one, 256 at a time. */
static long most_threads(long registers) {
    return 16384 / ((registers + 7) / 8 * 256) * 4 * 32;
}

static void count_registers(const KernelCheck *check, const KernelCopy *copy, int architecture,
                            const char *said, KernelRun *run) {
    Outcome symbols;
    Strings launch, symbol;
    ask(check, copy, WORDS("nm", check->name), &symbols);
    LIST_EACH (line, run->wide_blocks) {
        if (!pattern_find("^([0-9a-f]+) ([0-9]+) (.*)$", *line, &launch) ||
            !pattern_find(text_format("^0*%s . (.*)$", launch.items[1]), symbols.output, &symbol))
            continue;
        const char *kernel = plain_name(check, copy, symbol.items[1]);
        long threads = strtol(launch.items[2], NULL, 10);
        long registers = registers_of(check, copy, kernel, said);
        if (!registers || threads <= most_threads(registers))
            continue;
        *run = (KernelRun){
            .verdict = VERDICT_FAILED,
            .compiled = true,
            .summary = text_format("%s for the GPU: it runs on the CPU model, but a GPU would "
                                   "refuse the launch above",
                                   check->name)};
        LIST_ADD(
            &run->before,
            text_format("%s: error: on sm_%d kernel %s needs %ld registers a thread, so a block "
                        "may have %ld threads, and not %ld [too-many-registers]",
                        launch.items[3], architecture, kernel, registers, most_threads(registers),
                        threads));
        LIST_ADD(&run->before, text_format("  fix: launch smaller blocks, give each thread less to "
                                           "hold, or declare the kernel __launch_bounds__(%ld)",
                                           threads));
        return;
    }
}

/* Registers differ from card to card, so they are counted for the site's, if it names one. */
static int site_architecture(const KernelCheck *check) {
    const Site *site;
    bool is_named = !site_choose(NULL, check->site, &site, NULL) && site && site->flavours.count;
    const char *number =
        is_named ? pattern_group("sm_([0-9]+)", site->flavours.items->architecture) : NULL;
    return number ? (int)strtol(number, NULL, 10) : MODEL_ARCHITECTURE;
}

void kernel_confirm_with_nvcc(const KernelCheck *check, const KernelCopy *copy, KernelRun *run) {
    const char *goal = run->wide_blocks.count ? "-cubin" : "-ptx";
    int architecture = run->wide_blocks.count ? site_architecture(check) : MODEL_ARCHITECTURE;
    Outcome outcome;
    if (!ask_nvcc(check, copy, goal, architecture, &outcome))
        return;
    if (outcome.status && architecture != MODEL_ARCHITECTURE)
        ask_nvcc(check, copy, goal, architecture = MODEL_ARCHITECTURE, &outcome);
    /* An error that is not in the student's own file may be the toolkit's fault. */
    if (pattern_find(text_format("^%s\\.cu\\([0-9]+\\): error", check->name), outcome.output, NULL))
        *run = (KernelRun){.verdict = VERDICT_FAILED,
                           .summary = text_format("%s for the GPU: %s runs on the CPU model, but "
                                                  "nvcc does not compile it",
                                                  check->name, check->file),
                           .before = kernel_compiler_lines(check, outcome.output)};
    else if (run->wide_blocks.count)
        count_registers(check, copy, architecture, outcome.output, run);
}

// sums[i] = x[0] + x[1] + ... + x[i].
#include <limits.h>

#include "spec.cuh"

void scan(int n, const int *x, int *sums);

static void trial(Trial &t, int n) {
    // Small numbers make a message easy to follow. Large ones do not fit a float, or share an int
    // with a flag. Their signs are random, so no run of them adds up to an overflow.
    const double large = floor(INT_MAX / 8.0 / sqrt(n));
    auto x = t.input<int>("x", n, n < 4096 ? addends(1 << 18) : whole(-large, large));
    auto sums = t.output<int>("sums", n);
    t.call([=] { scan(n, x, sums); });

    t.moves(2.0 * n * sizeof(int)); // read x, write sums
    t.baseline("CUB DeviceScan", [=] { return prebuilt(n, x, sums); });

    // The host would take seconds over the largest sizes. If each sum is the last one plus its own
    // element then all are right, and the first that is not is the first that is wrong.
    if (!ON_CPU_MODEL && n > 1 << 23) {
        const int *given = sums;
        auto follows = [=] ANYWHERE(size_t i) { return (int)((i ? given[i - 1] : 0U) + x[i]); };
        return t.expect_each(sums, follows, exact());
    }

    // The scan of each run by itself, perhaps on top of the total of the one run before it.
    auto in_runs_of = [=](int run, bool takes_last_run = false) {
        return [=](int *wanted) {
            for (int i = 0, sum = 0, last_run = 0; i < n; i++) {
                if (i % run == 0)
                    last_run = takes_last_run ? sum : 0, sum = 0;
                wanted[i] = last_run + (sum += x[i]);
            }
        };
    };
    t.expect(sums, in_runs_of(n), exact());

    t.mistake(sums, "sums is a plain copy of x: add all that comes before each element",
              in_runs_of(1));
    t.mistake(sums, "each sum leaves out its own element, which makes it an exclusive scan",
              [=](int *wanted) {
                  for (int i = 1; i < n; i++)
                      wanted[i] = wanted[i - 1] + x[i - 1];
              });
    for (int run = 32; run < n && run <= 16384; run *= 2) {
        t.mistake(sums,
                  "the sum starts again at each warp, block or section: carry in the total "
                  "of all that came before",
                  in_runs_of(run));
        t.mistake(sums,
                  "each warp, block or section gets the total of the one before it, but "
                  "needs that of all before it",
                  in_runs_of(run, true));
    }
}

const Spec SPEC = {
    .trial = {trial, "n"},
    .advice = "look at where the first wrong element lies. In a warp, a lane with none that far "
              "down must add nothing. At the start of a warp or block, the carry is wrong",
    .ladder = {{0.0002, "1_one_warp", "let one warp walk along the array"},
               {0.001, "2_one_block", "let a whole block walk along it"},
               {0.35, "3_three_passes", "put every block to work, in three passes"},
               {0.78, "4_in_registers", "load a whole section into registers, four to a load"},
               {1.06, "5_look_back", "read x once, and look back for what came before"}},
};

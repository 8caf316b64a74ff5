#include "script/launchers.h"

#include "fixture.h"

static const char *described(const char *label, LaunchCount count) {
    return count.option ? text_format(" %s=%ld(%s)", label, count.number, count.word.text) : "";
}

TEST(each_launcher_is_found_with_its_counts_and_the_words_that_hold_them) {
    static const char *const commands[][2] = {
        {"torchrun --standalone --nproc_per_node=4 a.py --nnodes 9",
         "torchrun each=4(--nproc_per_node=4)"},
        {"python3 -u -m torch.distributed.run --nproc-per-node 2 a.py",
         "torch.distributed.run each=2(2)"},
        {"N=3\ntorchrun --nproc_per_node \"$N\" a.py", "torchrun each=3(N=3)"},
        {"torchrun --nproc_per_node=gpu a.py", "torchrun each=0(--nproc_per_node=gpu)"},
        {"srun -N2 -n 8 -l ./a -n 3", "srun all=8(8) nodes=2(-N2)"},
        {"time mpirun --mca btl self -np 4 ./a", "mpirun all=4(4)"},
        {"srun apptainer exec --nv a.sif accelerate launch --multi_gpu --num_processes 8 a.py",
         "srun; accelerate launch all=8(8)"},
        {"srun bash -c 'cd x; deepspeed --num_gpus=2 a.py'",
         "srun; deepspeed each=2(--num_gpus=2)"},
        {"export RUN=\"torchrun \\\n --nnodes 2\"", "torchrun nodes=2(2)"},
        {"uv run torchrun $MORE --nproc_per_node 2 a.py", "torchrun each=2(2)"},
        {"echo torchrun --nproc_per_node=4; which mpirun; pip install deepspeed", ""},
        {"python a.py --launcher torchrun; accelerate config", ""},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Script script = parse(text_format("#!/bin/bash\n%s\n", commands[i][0]));
        Launchers launchers = script_launchers(&script);
        Strings found = {0};
        LIST_EACH (launcher, launchers)
            LIST_ADD(&found,
                     text_format("%s%s%s%s", launcher->name, described("each", launcher->per_node),
                                 described("all", launcher->total),
                                 described("nodes", launcher->nodes)));
        EXPECT_TEXT(text_join(found, "; "), commands[i][1]);
    }
}

# Running exercises from the kit, each time in a scratch working copy.
.PHONY: demo record

# Only what the user chose: the defaults of cuda.mk would stop these from choosing for themselves.
CHOSEN = $(foreach name,BACKEND SITE NVCC,$(if $(filter-out file,$(origin $(name))),$(name)='$($(name))'))

demo: $(COMMAND) ## run exercise 03's job and mark it: through Slurm, else on a GPU, else on the CPU model
	@$(CHOSEN) tools/demo ./$(COMMAND)

record: $(COMMAND) ## store the solved exercises' output from a real GPU; EX="03 04" for some, AT_ONCE=4 for speed
	@$(CHOSEN) AT_ONCE='$(AT_ONCE)' tools/record ./$(COMMAND) $(EX)

# The benchmarks: each bench/NAME.cu, bench/NAME.sh and kernel's spec gives rows of build/bench.csv.
# BENCHES names some. With COURSE, they are that course's own kernels.
BENCH_FILES := $(if $(COURSE),,$(sort $(wildcard bench/*.cu bench/*.sh)))
BENCH_NAMES := $(basename $(notdir $(BENCHES)))
BENCH_KERNELS := $(filter-out $(basename $(notdir $(BENCH_FILES))),$(BENCH_NAMES))
BENCH_FILES := $(if $(BENCHES),$(filter $(BENCH_NAMES:%=bench/%.cu) $(BENCH_NAMES:%=bench/%.sh),$(BENCH_FILES)),$(BENCH_FILES))
BENCH_PROGRAMS := $(patsubst bench/%.cu,build/bench/%,$(filter %.cu,$(BENCH_FILES)))
WITH_KERNELS := $(or $(BENCH_KERNELS),$(if $(BENCHES),,all))

.PHONY: bench bench-programs
bench: warpshop $(if $(HAVE_NVCC),bench-programs) ## measure speeds beside their baselines, into build/bench.csv
	@bench/run $(if $(WITH_KERNELS),'bench/kernels run $(BENCH_KERNELS)') $(BENCH_PROGRAMS) $(filter %.sh,$(BENCH_FILES))

bench-programs: $(BENCH_PROGRAMS) checker
	$(if $(WITH_KERNELS),@bench/kernels build $(BENCH_KERNELS))

# A benchmark includes the sources that it measures, so nvcc is asked what it depends on.
build/bench/%: bench/%.cu build/bench/flags
	$(COMPILE_CUDA) -I. -MMD -MP -MF $@.d -o $@ $<

build/bench/flags: FORCE
	$(call remember,$(COMPILE_CUDA) $(shell $(NVCC) --version | tail -n 1))

-include $(wildcard build/bench/*.d)

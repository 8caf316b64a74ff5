# The parts of the kernel checker that are built once, so that no student waits for them.
DRIVER_FOLDER := src/checker
DRIVER_NAMES := $(filter-out cub_%,$(basename $(notdir $(wildcard $(DRIVER_FOLDER)/*.cu))))

.PHONY: drivers
drivers: $(DRIVER_NAMES:%=build/checker/%-model.o)
warpshop: | drivers

build/checker/%-model.o: $(DRIVER_FOLDER)/%.cu $(wildcard $(DRIVER_FOLDER)/*.cuh src/harness/*.cuh \
    src/cpu/include/*.h src/cpu/include/*/*.h) | model
	@mkdir -p $(@D)
	src/cpu/cpucc --host-only -Isrc/harness -c $< -o $@.part
	@mv $@.part $@

# A toolkit without CUB still marks, against another baseline.
ifneq ($(and $(HAVE_NVCC),$(filter gpu,$(BACKEND))),)
programs install: build/checker/cub_sum.so
build/checker/cub_sum.so: FORCE
	-$(call cached_build,$@,$(COMPILE_CUDA) -shared -Xcompiler -fPIC $(DRIVER_FOLDER)/cub_sum.cu)
endif

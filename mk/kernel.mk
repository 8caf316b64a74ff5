# For an exercise whose Makefile sets KERNEL = NAME: the program NAME is the student's NAME.cu
# with the spec that marks and times it. See docs/kernels.md.

# The spec lies beside the key that names the kernel: in the course, or else in the kit, and by
# preference in a folder with this one's name.
SPEC_ROOTS := $(if $(wildcard ../.warpshop),../.warpshop/course,../..) $(KIT)
KEYS := $(foreach folder,$(lastword $(notdir $(CURDIR))) *,$(wildcard $(SPEC_ROOTS:%=%/solutions/$(folder)/key.txt)))
ifndef SPEC
SPEC := $(patsubst %/key.txt,%/spec.cu,$(firstword \
    $(shell grep -ilE '^\s*\[\s*kernel\s+$(KERNEL)\s*]' $(KEYS) /dev/null)))
endif
ifeq ($(wildcard $(SPEC)),)
$(error no solution has both [kernel $(KERNEL)] in its key.txt and a spec.cu)
endif

export KERNEL_COMPILER := $(if $(filter cpu,$(BACKEND)),$(KIT)/src/cpu/cpucc,$(NVCC))
export CACHE
$(KERNEL)_COMPILER = $(KIT)/src/compile/kernel-cc $(SPEC) $(COMPILE_CUDA)

# A kit builds its own baselines ahead of time, if it has an nvcc. A course's are built here.
SOLUTION := $(patsubst %/,%,$(dir $(SPEC)))
READY_BASELINE := $(wildcard $(SOLUTION)/../../build/checker/$(notdir $(SOLUTION)).so)
OWN_BASELINE := $(if $(wildcard $(SOLUTION)/../../mk/kernel.mk),,$(wildcard $(SOLUTION)/baseline.cu))
BASELINE := $(INTO)/build/$(KERNEL)-baseline.so

.PHONY: baseline
$(KERNEL): $(if $(filter gpu,$(BACKEND)),baseline)
baseline:
	$(if $(READY_BASELINE),@mkdir -p $(INTO)/build && cp -f $(READY_BASELINE) $(BASELINE))
	$(if $(OWN_BASELINE),-$(call cached_build,$(BASELINE),$(COMPILE_BASELINE) $(OWN_BASELINE)))

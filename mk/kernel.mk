# For an exercise whose Makefile sets KERNEL = NAME: the program NAME is the student's NAME.cu
# with the driver that marks and times it. See docs/kernels.md.
DRIVER_SOURCE := $(KIT)/src/checker/$(KERNEL).cu

ifeq ($(BACKEND),cpu)
export KERNEL_COMPILER := $(KIT)/src/cpu/cpucc
READY_DRIVER := $(wildcard $(KIT)/build/checker/$(KERNEL)-model.o)
DRIVER_FLAGS := --host-only
else
export KERNEL_COMPILER := $(NVCC)
DRIVER_FLAGS := --threads 2
READY_BASELINE := $(wildcard $(KIT)/build/checker/cub_$(KERNEL).so)
endif

DRIVER := $(or $(READY_DRIVER),$(INTO)/build/$(KERNEL)-driver.o)
$(KERNEL)_COMPILER = $(KIT)/src/compile/kernel-cc $(DRIVER) $(COMPILE_CUDA)

.PHONY: driver
$(KERNEL): driver
driver: $(if $(filter cpu,$(BACKEND)),cpu-model)
	$(if $(READY_DRIVER),,$(call cached_build,$(DRIVER),$(COMPILE_CUDA) $(DRIVER_FLAGS) -c $(DRIVER_SOURCE)))
	$(if $(READY_BASELINE),@cp -f $(READY_BASELINE) $(INTO)/build)

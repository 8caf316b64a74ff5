# Builds one program from every .cu, .cpp and .c file in this folder.
#
#   make                      for a GPU, as build/gpu/program
#   make NVCC="warpshop cc"   for the CPU model, which checks every access, as build/cpu/program
#   make run ARGS="1 2"       builds and runs it; give NVCC here too for the model
NVCC ?= nvcc
# Every GPU that this toolkit knows. Naming yours, as in `make ARCH=sm_86`, builds faster.
ARCH ?= all-major
NVCCFLAGS ?= -O2 -lineinfo
# For libraries, such as -lcublas.
LDLIBS ?=

# Each has its own folder, so that a job never runs the model's program by mistake.
BUILD := build/$(if $(filter cc,$(NVCC)),cpu,gpu)
OBJECTS := $(patsubst %,$(BUILD)/%.o,$(wildcard *.cu *.cpp *.c))

$(BUILD)/program: $(OBJECTS)
	$(NVCC) -arch=$(ARCH) $(NVCCFLAGS) $^ $(LDLIBS) -o $@

# -MMD lists the headers that a file includes, so that editing one rebuilds it.
$(BUILD)/%.o: % Makefile
	@mkdir -p $(@D)
	$(NVCC) -arch=$(ARCH) $(NVCCFLAGS) -MMD -MP -c $< -o $@

.PHONY: run clean
run: $(BUILD)/program
	$< $(ARGS)

clean:
	rm -rf build/cpu build/gpu

-include $(OBJECTS:.o=.d)

# The parts of the kernel checker that are built once, so that no student waits for them.
CHECKER_OBJECTS := $(patsubst src/checker/lib/%.cpp,build/checker-objects/%.o,$(wildcard src/checker/lib/*.cpp))
CHECKER := build/checker/$(shell uname -m).o
CHECKER_FLAGS := -std=c++17 -O2 -fPIE -Wall -Wextra -Wno-missing-field-initializers

.PHONY: checker
checker: $(CHECKER)
warpshop: | checker

$(CHECKER): $(CHECKER_OBJECTS)
	@mkdir -p $(@D)
	$(call progress,the checker) $(CXX) -r -nostdlib $^ -o $@

build/checker-objects/%.o: src/checker/lib/%.cpp
	@mkdir -p $(@D)
	$(call progress,the checker,$(CHECKER_OBJECTS)) $(CXX) $(CHECKER_FLAGS) -MMD -MP -c $< -o $@

-include $(wildcard build/checker-objects/*.d)

# A toolkit that cannot build a baseline still marks, against another.
ifneq ($(and $(HAVE_NVCC),$(filter gpu,$(BACKEND))),)
BASELINES := $(patsubst solutions/%/baseline.cu,build/checker/%.so,$(wildcard solutions/*/baseline.cu))
programs install bench-programs: $(BASELINES)
build/checker/%.so: FORCE
	-$(call progress,the baselines,$(BASELINES)) env \
	    $(patsubst @%,%,$(call cached_build,$@,$(COMPILE_BASELINE) solutions/$*/baseline.cu))
endif

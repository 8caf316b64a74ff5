# The CPU model: the runtime and translator that src/cpu/cpucc uses, built once.

MODEL := build/cpu
MODEL_FLAGS := -std=gnu++17 -Wall -Wextra -fno-pie -fno-omit-frame-pointer -fcf-protection=none \
	-fno-strict-aliasing -DWARPSHOP_CPU_HOST_ONLY -Isrc/cpu/include
MODEL_HEADERS := $(sort $(shell find src/cpu/include -type f))
model_objects = $(patsubst src/cpu/%.cpp,$(MODEL)/objects/%.o,$(sort $(wildcard src/cpu/$1/*.cpp)))
MODEL_OBJECTS := $(call model_objects,runtime) $(call model_objects,translate)
# Toolkit headers whose everyday contents our cuda_runtime.h already holds.
MODEL_ALIASES := $(patsubst %,$(MODEL)/include/%.h,cuda cuda_runtime_api cuda_profiler_api \
	cuda_device_runtime_api device_launch_parameters device_functions device_atomic_functions \
	driver_types builtin_types host_defines vector_types vector_functions math_functions \
	math_constants device_types driver_functions device_double_functions common_functions library_types \
	channel_descriptor texture_types surface_types texture_fetch_functions cuda_texture_types \
	sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics sm_32_atomic_functions sm_32_intrinsics \
	sm_35_atomic_functions sm_35_intrinsics sm_60_atomic_functions sm_61_intrinsics crt/host_defines)
MODEL_NVTX := $(patsubst %,$(MODEL)/include/%.h,nvToolsExt nvToolsExtCuda nvToolsExtCudaRt \
	nvtx3/nvToolsExtCuda nvtx3/nvToolsExtCudaRt)
# The parts of libcu++ that only give the standard library a second name.
MODEL_STANDARD := $(addprefix $(MODEL)/include/cuda/std/,algorithm array bitset cassert cfloat chrono \
	climits cmath complex cstddef cstdint cstdlib cstring ctime functional initializer_list \
	iterator limits memory numeric optional ratio string_view tuple type_traits utility variant)
# GCC 11 and later can tell the hooks which accesses are volatile, and leave out two unused hooks.
MODEL_NEW_HOOKS := --param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0
# GCC 12 and later can fill a variable that is not set with garbage, where it might have held 0.
MODEL_GARBAGE := -ftrivial-auto-var-init=pattern

.PHONY: model
model: $(MODEL)/version ## build the CPU model
warpshop: | model

# Written last, so that it also says that the model is complete.
$(MODEL)/version: $(MODEL)/runtime.o $(MODEL)/translate $(MODEL)/hook-flags $(MODEL_HEADERS) \
		$(MODEL_ALIASES) $(MODEL_NVTX) $(MODEL_STANDARD) $(wildcard src/cpu/*.sh)
	@echo '$(CXX)' >$(MODEL)/compiler
	@cat $^ | cksum >$@

$(MODEL)/hook-flags: mk/cpu.mk
	@mkdir -p $(@D)
	@for flags in '$(MODEL_NEW_HOOKS) $(MODEL_GARBAGE)' '$(MODEL_NEW_HOOKS)' ''; do \
	    ! $(CXX) $$flags -fsyntax-only -x c++ /dev/null 2>/dev/null || break; \
	done; echo $$flags >$@

$(MODEL)/runtime.o: $(call model_objects,runtime)
	$(call progress,the CPU model) $(CXX) -r -nostdlib -no-pie $^ -o $@

$(MODEL)/translate: $(call model_objects,translate)
	$(call progress,the CPU model) $(CXX) -no-pie $^ -o $@

# Vectorising only joins small stores into wide loads here, which stalls every hook.
$(MODEL)/objects/%.o: src/cpu/%.cpp
	@mkdir -p $(@D)
	$(call progress,the CPU model,$(MODEL_OBJECTS)) \
	    $(CXX) $(MODEL_FLAGS) -O2 -fno-tree-vectorize -MMD -MP -c $< -o $@

$(MODEL_ALIASES):
	@mkdir -p $(@D)
	@echo '#include <cuda_runtime.h>' >$@

$(MODEL_NVTX):
	@mkdir -p $(@D)
	@echo '#include <nvtx3/nvToolsExt.h>' >$@

$(MODEL_STANDARD):
	@mkdir -p $(@D)
	@printf '#include <%s>\nnamespace cuda::std { using namespace ::std; }\n' $(@F) >$@

-include $(wildcard $(MODEL)/objects/*/*.d)

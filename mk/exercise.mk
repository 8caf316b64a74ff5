# The rules behind each exercise's Makefile, which sets:
#
#   PROGRAMS        what to build; NAME comes from NAME.cu
#   NAME_FLAGS      more compiler options for one of them, libraries too
#   NAME_SOURCES    its sources, if they are not just NAME.cu
#   NAME_COMPILER   its compiler and options, if it is not CUDA
#   OPTIONAL        those that are skipped by name where NAME_HEADER is not installed
#   DATA            other files that the programs read
#   SCRIPTS         the Python files that a job needs, if not all of them
#
# `make` builds here. `make INTO=FOLDER` builds into FOLDER, and copies the Python and OpenCL
# files and DATA there too: a job runs from a folder of its own, out of reach of later edits.
include $(KIT)/mk/cuda.mk

INTO ?= .
SCRIPTS ?= *.py
FOR_A_JOB := $(if $(filter .,$(INTO)),,yes)

.SUFFIXES:
.PHONY: all clean sources libraries cpu-model $(PROGRAMS)
.DEFAULT_GOAL := all

ifdef KERNEL
include $(KIT)/mk/kernel.mk
endif

all: $(PROGRAMS)

compiler = $(or $($@_COMPILER),$(COMPILE_CUDA))
command = $(compiler) $(or $($@_SOURCES),$@.cu) $($@_FLAGS)
build = $(call cached_build,$(INTO)/$@,$(command),$(if $(FOR_A_JOB),$(filter-out ../course.mk,$(MAKEFILE_LIST))))
# $(call show_sources,PATTERNS): the lines that tie a job's verdict to files that no compiler lists.
present = $(strip $(foreach pattern,$1,$(if $(wildcard $(pattern)),$(pattern))))
show_sources = $(if $(and $(FOR_A_JOB),$(present)),@cksum $(present) | sed 's/^/source: /')
# A missing nvcc, or a library on the CPU model, is left for the build to report.
header_reader = $(or $($@_COMPILER),$(if $(filter gpu,$(BACKEND)),$(HAVE_NVCC)))
lacks_header = $(and $(filter $@,$(OPTIONAL)),$(header_reader),$(shell \
    $(header_reader) -E -x c++ -include $($@_HEADER) /dev/null >/dev/null 2>&1 || echo yes))
define skip
@printf '\043!/bin/sh\necho "SKIPPED $@: $($@_HEADER) is not installed here"\n' >$(INTO)/$@
chmod +x $(INTO)/$@
$(call show_sources,*.cu *.cuh *.c *.h)
endef

$(PROGRAMS): sources $(if $(filter cpu,$(BACKEND)),cpu-model)
	$(if $(lacks_header),$(skip),$(build))

sources:
ifdef FOR_A_JOB
	@mkdir -p $(INTO)
	$(if $(DATA),@cp $(DATA) $(INTO))
	$(if $(wildcard $(SCRIPTS)),@cp $(SCRIPTS) $(INTO))
	$(call show_sources,$(SCRIPTS))
	$(if $(wildcard *.cl),@cp *.cl $(INTO))
	$(call show_sources,*.cl)
endif

# An installed kit comes with the model built; a fresh checkout builds it now.
cpu-model:
	@[ -f $(KIT)/build/cpu/version ] || flock $(KIT)/Makefile $(MAKE) --no-print-directory -C $(KIT) model

# For `warpshop doctor`: what the programs link, apart from the C library's own parts.
libraries:
	@echo $(filter-out -lm -ldl -lpthread,$(filter -l%,$(foreach name,$(PROGRAMS),$($(name)_FLAGS))))

clean:
	rm -rf build $(PROGRAMS)

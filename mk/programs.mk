# Every exercise's programs, as they start and as solved, under build/exercises and build/solved.
EXERCISES := $(notdir $(patsubst %/Makefile,%,$(wildcard exercises/*/Makefile)))
PROGRAM_FOLDERS := $(EXERCISES:%=build/exercises/%) $(EXERCISES:%=build/solved/%)

.PHONY: programs
ifneq ($(HAVE_NVCC)$(filter cpu,$(BACKEND)),)
programs: $(EXERCISES:%=build/solved/%)
else
programs:
	@echo "note: $(NVCC) was not found, so the exercises were not built for a GPU"
endif

# $(call build_folder,FOLDERS): builds their files, laid over each other in the target folder.
# The targets are chosen here, so that a notice about them is given once.
define build_folder
@rm -rf $@ && mkdir -p $@ && $(foreach folder,$1,find -L $(folder) -maxdepth 1 -type f \
    ! -name 'spec[._-]*' ! -name baseline.cu -exec cp -f -t $@ {} + &&) :
$(call progress,the exercises,$(PROGRAM_FOLDERS)) $(MAKE) -C $@ CACHE=../../cache \
    $(if $(filter gpu,$(BACKEND)),GENCODE='$(GENCODE)')
endef

build/exercises/%: build/exercises/course.mk FORCE | $(if $(filter cpu,$(BACKEND)),model)
	+$(call build_folder,exercises/$*)

# After the starter, so that a file that the solution leaves alone is compiled once.
build/solved/%: build/solved/course.mk build/exercises/%
	+$(call build_folder,exercises/$* solutions/$*)

build/exercises/course.mk build/solved/course.mk: exercises/course.mk
	@mkdir -p $(@D)
	@sed 's|^KIT := .*|KIT := ../../..|' $< >$@

# Warpshop. `make help` lists the targets; each part of the build has a file in mk/.
VERSION := 0.1.0
KIT := .

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

.PHONY: all clean help FORCE
all: warpshop programs ## build ./warpshop and, with nvcc, every exercise and solution

include mk/cuda.mk mk/command.mk
# exercise.mk and kernel.mk are for an exercise's own Makefile.
include $(filter-out $(addprefix mk/,cuda.mk command.mk exercise.mk kernel.mk),$(wildcard mk/*.mk))

clean: ## remove everything that was built
	rm -rf build warpshop exercises/*/build

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' $(MAKEFILE_LIST) | \
	    awk -F: '{ name = $$1; sub(/^[^:]*:/, ""); printf "  make %-10s %s\n", name, $$0 }'
	@echo 'Variables: CC, CXX, NVCC, ARCHS="86 120", SITE, COURSE, BACKEND=cpu, PREFIX, DESTDIR'
	@echo 'V=1 shows the full commands in place of the progress.'

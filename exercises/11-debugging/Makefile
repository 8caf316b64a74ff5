PROGRAMS := scale smooth totals reverse squares fade
DATA := fade.gdb

# -g lets a tool name lines of host code, as -lineinfo does for kernels.
squares_FLAGS := -g

include ../course.mk

# WHOSE=originals builds the programs as they were handed out, whatever has been mended since.
ifeq ($(WHOSE),originals)
$(foreach name,$(PROGRAMS),$(eval $(name)_SOURCES := $(KIT)/exercises/11-debugging/$(name).cu))
else ifneq ($(filter-out yours,$(WHOSE)),)
$(error '$(WHOSE)' is not understood: give originals, or nothing for your own)
else
# Yours are built inside the kit's own check, which tells a mended bug from a hidden one.
MARKER := $(KIT)/solutions/11-debugging/spec_marker.cu
$(foreach name,$(PROGRAMS),$(eval $(name)_SOURCES := -I. -DMARK_$(name) $(MARKER)))
endif

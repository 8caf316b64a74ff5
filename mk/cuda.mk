# How CUDA C is compiled, for the kit's Makefile and for each exercise's. KIT is the kit's folder.
NVCC ?= nvcc
BACKEND ?= gpu
# Make's own choice is cc, which not every install of GCC has.
CC := $(if $(filter default,$(origin CC)),gcc,$(CC))
NVCCFLAGS ?= -O2 -lineinfo
CACHE ?= $(or $(WARPSHOP_CACHE),build/cache)

ifneq ($(filter-out gpu cpu,$(BACKEND)),)
$(error BACKEND is '$(BACKEND)', but it must be gpu, or cpu for the CPU model)
endif

# Without the semicolon, Make 4.2 would look for a program called `command`.
HAVE_NVCC := $(shell command -v $(NVCC);)

# Worked out on first use and then kept, so that targets with no CUDA in them never ask nvcc.
GENCODE = $(eval GENCODE := $(shell $(KIT)/src/compile/gencode '$(NVCC)' '$(SITE)' '$(ARCHS)'))$(or \
    $(GENCODE),$(error no GPU architecture to build for))

ifeq ($(BACKEND),cpu)
COMPILE_CUDA = $(KIT)/src/cpu/cpucc -I$(KIT)/src/harness
else
COMPILE_CUDA = $(NVCC) $(NVCCFLAGS) $(GENCODE) -I$(KIT)/src/harness
endif
COMPILE_BASELINE = $(COMPILE_CUDA) -shared -Xcompiler -fPIC

# $(call cached_build,TARGET,COMMAND[,MAKEFILES, to show its sources]): see src/compile/cached-build.
cached_build = @KIT=$(KIT) MAKEFILES_READ='$3' $(KIT)/src/compile/cached-build '$(CACHE)' $1 $2

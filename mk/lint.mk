# The linters, for developers. FILES="a.c b.sh" checks just those.
FILES ?= $(shell git ls-files --cached --others --exclude-standard)
# Test data is left as people and tools wrote it, mistakes included.
LINTED = $(shell find $(FILES) -maxdepth 0 -type f ! -path 'tests/*/data/*' \
    ! -path '*/wrong/*' ! -path '*/right/*')
C_FILES = $(filter %.c %.h %.cpp %.hpp %.cu %.cuh,$(LINTED))
PYTHON_FILES = $(filter %.py,$(LINTED))
SHELL_FILES = $(filter %.sh %.bash %.sbatch %.job,$(LINTED)) \
    $(shell grep -lx -m 1 '.!/bin/bash' $(filter-out %.md %.sh %.sbatch %.job,$(LINTED)) /dev/null)

# clang's own CUDA headers are older than the toolkit's, so it reads only the host side, and no CUB.
TIDY_FILES = $(filter-out $(shell grep -l '<cub/' $(C_FILES) /dev/null),$(filter %.c %.cpp %.cu,$(LINTED)))
CUDA_ROOT = $(dir $(realpath $(HAVE_NVCC)))..
TIDY_FLAGS.c = $(COMMAND_FLAGS) -Isrc/harness
# A template is read only where it is used, which passes over most of the standard library.
TIDY_CXX_FLAGS := -std=c++17 -fdelayed-template-parsing
TIDY_FLAGS.cpp = $(TIDY_CXX_FLAGS) -Isrc -Isrc/harness -Isrc/cpu/include -DWARPSHOP_CPU_HOST_ONLY
TIDY_FLAGS.cu = $(TIDY_CXX_FLAGS) --cuda-path=$(CUDA_ROOT) --cuda-host-only -nocudalib -I. \
    -Isrc/harness -Isrc/checker -DWARPSHOP_KERNEL=kernel -Wno-unknown-cuda-version -D__CLANG_CUDA_TEXTURE_INTRINSICS_H__ -Itools/tidy \
    -isystem $(CUDA_ROOT)/include/cccl -Xclang -fcuda-allow-variadic-functions

.PHONY: lint lint-format lint-tidy lint-shell lint-python format
lint: lint-format lint-tidy lint-shell lint-python ## run the linters (for developers)

format: ## lay out the C, CUDA and Python sources (for developers)
	$(if $(C_FILES),@clang-format -i $(C_FILES))
	$(if $(PYTHON_FILES),@ruff format -q $(PYTHON_FILES))

lint-format:
	$(if $(C_FILES),@clang-format --dry-run --Werror $(C_FILES))

lint-tidy: $(OBJECT_FOLDER)/commands.inc
	$(if $(TIDY_FILES),@$(MAKE) $(addprefix tidy/,$(TIDY_FILES)))

tidy/%: FORCE
	@said=$$(clang-tidy --quiet $* -- $(TIDY_FLAGS$(suffix $*)) $(patsubst solutions/%,-Iexercises/%,$(filter solutions/%,$(*D))) 2>&1) || { echo "$$said"; exit 1; }

lint-shell:
	$(if $(strip $(SHELL_FILES)),@shellcheck --external-sources $(SHELL_FILES))

lint-python:
	$(if $(PYTHON_FILES),@ruff check -q $(PYTHON_FILES) && ruff format -q --check $(PYTHON_FILES))
	@for file in $(PYTHON_FILES); do \
	    folder=$$(dirname $$file); MYPYPATH=exercises/$${folder#solutions/} mypy --no-error-summary $$file || exit; \
	done

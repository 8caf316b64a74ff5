# libFuzzer under ASan and UBSan, for developers with clang. PARSERS=log FUZZ_SECONDS=60 runs less.
PARSERS ?= script keyvalue log
FUZZ_SECONDS ?= 600
FUZZ_SEEDS.script := tests/slurm/data jobs/templates
FUZZ_SEEDS.keyvalue := jobs/sites tests/course/data/solutions
FUZZ_SEEDS.log := tests/explain/data
# Only a log has a window that an input must be long enough to cross.
FUZZ_LENGTH = $(if $(filter log,$*),20000,2000)

.PHONY: fuzz
fuzz: ## fuzz the job script, key = value and log parsers (for developers)
	@$(MAKE) CC=clang OBJECT_FOLDER=build/fuzz $(addprefix fuzz-,$(PARSERS)) \
	    SANITIZERS='-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all'

# The corpus grows from run to run. An input that fails is left in build/fuzz.
fuzz-%: build/fuzz/fuzzer
	@mkdir -p build/fuzz/$*
	PARSER=$* $< -max_total_time=$(FUZZ_SECONDS) -max_len=$(FUZZ_LENGTH) -timeout=20 \
	    -artifact_prefix=build/fuzz/$*- build/fuzz/$* $(FUZZ_SEEDS.$*)

build/fuzz/fuzzer: $(OBJECT_FOLDER)/tests/fuzz/fuzz.o $(LIBRARY_OBJECTS)
	$(call progress,the tests) $(COMPILE_C) $(LDFLAGS) -o $@ $^ -lm

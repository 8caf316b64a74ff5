# The tests. TESTS="tests/base/text_test.c ..." runs some of them.
TESTS ?= $(sort $(wildcard tests/*/*_test.c tests/*/*_test.sh))
TEST_PROGRAMS := $(patsubst %.c,$(OBJECT_FOLDER)/%,$(filter %.c,$(TESTS)))
TEST_HELPER := $(OBJECT_FOLDER)/tests/lib/test.o

.PHONY: check
check: $(COMMAND) $(TEST_PROGRAMS) ## run every test that this machine can run
	@WARPSHOP=$(COMMAND) NVCC='$(NVCC)' tests/run $(filter %.sh,$(TESTS)) $(TEST_PROGRAMS)

$(OBJECT_FOLDER)/tests/%.o: OBJECT_PROGRESS = $(call progress,the tests,$(TEST_HELPER) $(TEST_PROGRAMS:=.o))
$(TEST_PROGRAMS): %: %.o $(TEST_HELPER) $(LIBRARY_OBJECTS)
	$(call progress,the tests) $(COMPILE_C) $(LDFLAGS) -o $@ $^ -lm

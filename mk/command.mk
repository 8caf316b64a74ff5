# The warpshop command. SANITIZE=yes builds it under ASan and UBSan, in a folder of its own.
CFLAGS ?= $(if $(SANITIZE),-O1,-O2) -g
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers -Wshadow -Wstrict-prototypes -Wmissing-prototypes
OBJECT_FOLDER := build/$(if $(SANITIZE),sanitized,command)
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
COMMAND_FLAGS := -std=c11 -D_GNU_SOURCE -DWARPSHOP_VERSION=\"$(VERSION)\" -Isrc -I$(OBJECT_FOLDER)
COMPILE_C := $(CC) $(COMMAND_FLAGS) $(WARNINGS) $(SANITIZERS) $(CPPFLAGS) $(CFLAGS)

# From the top down: a part calls only those after it.
PARTS := watch show author doctor grade class mark course answers usage explain port lint site queue script plot base
LIBRARY_SOURCES := $(wildcard $(PARTS:%=src/%/*.c))
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(OBJECT_FOLDER)/%.o)
CLI_OBJECTS := $(patsubst %.c,$(OBJECT_FOLDER)/%.o,$(wildcard src/cli/*.c))
COMMANDS := $(sort $(patsubst src/cli/%_command.c,%,$(wildcard src/cli/*_command.c)))
COMMAND := $(if $(SANITIZE),$(OBJECT_FOLDER)/)warpshop

# A recipe that writes $1 to the target only if it differs, so that its users rebuild only then.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' >$@

$(COMMAND): $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	$(call progress,the command) $(COMPILE_C) $(LDFLAGS) -o $@ $^ -lm

OBJECT_PROGRESS = $(call progress,the command,$(CLI_OBJECTS) $(LIBRARY_OBJECTS))
$(OBJECT_FOLDER)/%.o: %.c $(OBJECT_FOLDER)/flags
	@mkdir -p $(@D)
	$(OBJECT_PROGRESS) $(COMPILE_C) -MMD -MP -c -o $@ $<

$(OBJECT_FOLDER)/flags: FORCE
	$(call remember,$(COMPILE_C))

$(OBJECT_FOLDER)/src/cli/main.o: $(OBJECT_FOLDER)/commands.inc
$(OBJECT_FOLDER)/commands.inc: FORCE
	$(call remember,$(patsubst %,COMMAND(%),$(COMMANDS)))

-include $(wildcard $(OBJECT_FOLDER)/*/*/*.d)

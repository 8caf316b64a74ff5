# What a build shows in place of its commands. V=1 and `make -n` show the commands.
#
# $(call progress,WHAT,TARGETS) starts the line that builds one of TARGETS, which make up WHAT.
# $(call progress,WHAT) starts the line that links WHAT.
progress = $(if $(shows_commands),,@$(if $(call has_option,s),>/dev/null,mk/progress '$1' $(if $2,$(next_step),0 0)))

has_option = $(findstring $1,$(firstword -$(MAKEFLAGS)))
shows_commands = $(filter 1,$(V))$(call has_option,n)

# Make expands each recipe just before it starts it, so it can do the counting, even under -j.
started = started.$(lastword $1)
next_step = $(eval $(started) += $@)$(words $($(started))) $(words $2)

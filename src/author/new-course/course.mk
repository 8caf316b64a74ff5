# Lets you type `make` in an exercise's folder while you write it. Students get their own.
WARPSHOP ?= warpshop

# Through a link, since Make cannot take a path with spaces.
KIT := $(shell kit=$$(dirname "$$(readlink -f "$$(command -v '$(WARPSHOP)')")") && \
    while [ ! -f "$$kit/mk/exercise.mk" ] && [ "$${kit%/*}" != "$$kit" ]; do kit=$${kit%/*}; done && \
    [ -f "$$kit/mk/exercise.mk" ] && mkdir -p build && ln -sfn "$$kit" build/kit && echo build/kit)
ifeq ($(KIT),)
$(error the kit was not found: put warpshop in PATH, or type make WARPSHOP=/path/to/warpshop)
endif
include $(KIT)/mk/exercise.mk

# Installing and packing. See docs/install.md.
PREFIX ?= $(HOME)/.local
TARBALL ?= warpshop-$(VERSION).tar.gz
export COURSE PREFIX DESTDIR VERSION
DISTRIBUTED := Makefile README.md CHANGELOG.md LICENSE course.txt mkdocs.yml pyproject.toml .ci .clang-* .gitignore \
    .shellcheckrc bench docs examples exercises jobs mk packaging pages solutions src tests tools

.PHONY: install uninstall release dist starters unworked
install: unworked warpshop ## install under PREFIX; COURSE and SITE add yours, SOLUTIONS=no holds the solutions back
	@SITE='$(SITE)' packaging/install install

release: ## add the solutions of EX="03 04" to an installed kit, and the whole key of a graded one
	@packaging/install release $(EX)

uninstall: ## remove what `make install` put under PREFIX
	@packaging/install uninstall

starters: ## take the code in exercises/, as it is now, for what students are to start from
	@packaging/starters accept

unworked:
	@packaging/starters unchanged

dist: unworked ## pack the sources as warpshop-VERSION.tar.gz
	@packaging/sources $(wildcard $(DISTRIBUTED)) | tar -czf '$(TARBALL)' --owner=0 --group=0 \
	    --mode=a+rX --transform='s|^|warpshop-$(VERSION)/|S' --files-from=-
	@echo 'wrote $(TARBALL)'

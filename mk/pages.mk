# The static site. It needs MkDocs: pip install -r pages/requirements.txt
PAGES ?= build/pages

.PHONY: pages
pages: unworked warpshop ## build the lessons and manual into build/pages, for COURSE and SITE; SOLUTIONS=folded or no hides the solutions
	@command -v mkdocs >/dev/null || \
	    { echo "mkdocs was not found: pip install -r pages/requirements.txt" >&2; exit 1; }
	NO_MKDOCS_2_WARNING=1 mkdocs build --site-dir '$(PAGES)'

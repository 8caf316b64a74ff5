/* Markdown that is read both in a terminal and, rendered, in a browser. */
#pragma once

#include "base/text.h"

/* One line of plain text, with backticks round whatever Markdown or HTML would read something into.
 * What is in backticks already stays so. */
const char *markdown_literal(const char *line);

typedef struct {
    const char *text; /* with its line ends, and the blank lines that follow it */
    enum { BLOCK_PROSE, BLOCK_HEADING, BLOCK_CODE } kind;
} MarkdownBlock;

typedef LIST(MarkdownBlock) MarkdownBlocks;

/* A page with LF line ends, cut wherever a paragraph could be put in. What is indented stays with
 * the block above it. */
MarkdownBlocks markdown_blocks(const char *page);

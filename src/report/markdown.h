/*
 * markdown.h: foreign text placed in GitHub Markdown so that it stays text.
 */
#pragma once

#include "base/text.h"

/* For a paragraph, list item or table cell: no markup, link, mention or line break takes effect. */
const char *markdown_text(Arena *arena, const char *text);

/* A code span on one line. In a table cell, pass `in_table`, since a bar would end the cell. */
const char *markdown_code(Arena *arena, const char *text, bool in_table);

/* Adds a fenced block that nothing in `text` can close. */
void markdown_block(Buf *buf, const char *language, const char *text);

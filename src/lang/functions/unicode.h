/*
 * unicode.h: steps through UTF-8 text by code point, and by grapheme cluster, which is what
 * Terraform calls a character. A byte that is not UTF-8 counts as one of either.
 */
#pragma once

#include "base/file.h"

/* Reads the code point at `offset`, which is before the end, and returns the offset after it. */
size_t unicode_next(Bytes text, size_t offset, int32_t *code);
void unicode_add(Buf *out, int32_t code);
bool unicode_is_valid(Bytes text);
bool unicode_is_space(int32_t code);

/* The offset `count` clusters after `offset`, or the end. */
size_t graphemes_skip(Bytes text, size_t offset, size_t count);
size_t graphemes_count(Bytes text);

Bytes bytes_slice(Bytes text, size_t start, size_t end);
/* Where `part` next starts, at or after `offset`, or SIZE_MAX. */
size_t bytes_find(Bytes text, size_t offset, Bytes part);

/*
 * pages.h: lists that Google returns in several pages.
 */
#pragma once

#include "base/json.h"

/* Adds a page to those before it, which start as an empty object: its lists extend theirs. */
void pages_add(json_t *pages, json_t *page);

/* The path that fetches the page after `page`, or NULL if that is the last. */
const char *pages_next(Arena *arena, const char *first_path, const json_t *page);

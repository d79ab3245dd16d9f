/*
 * template.h: names that are made of parts, such as "projects/{project}/topics/{name}".
 *
 * A part that follows a slash is one segment of a path, so a whole path or link given for it counts
 * by its last segment. A last part that follows a space is optional. `*` is a segment with no name.
 */
#pragma once

#include "base/json.h"
#include "base/map.h"

/* The text of a part, or NULL if there is none. */
typedef const char *TemplatePart(void *context, const char *name);

/* NULL if a part is missing, or has no name. */
const char *template_fill(Arena *arena, const char *pattern, TemplatePart *part, void *context);

/* The same, where each part's name is a path in `parts`. */
const char *template_fill_json(Arena *arena, const char *pattern, const json_t *parts);

/*
 * Whether `text` has the template's shape, with no segment that is empty, "." or "..". Unless
 * `parts` is NULL, puts each named part into it.
 */
bool template_match(Arena *arena, const char *pattern, const char *text, Map *parts);

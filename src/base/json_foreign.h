/*
 * json_foreign.h: reading JSON that others wrote, and of which gkeform needs only a part.
 *
 * Valid JSON can hold three things that jansson refuses. None may make a whole reply or state
 * unreadable: a NUL in a string is kept, one in a member's name becomes U+FFFD, and a number past
 * 64 bits becomes a string of the same digits.
 */
#pragma once

#include "base/json.h"

/* NULL for bad JSON, and then sets `line` unless that is NULL. */
json_t *json_parse_foreign(Arena *arena, Bytes text, int *line);

/*
 * named.h: hooks for APIs that take a new object's name, and an update's mask, in the query.
 */
#pragma once

#include "resource/calls.h"

/* POST to the collection, with the name in the query parameter `parameter`. */
void named_create(Arena *arena, Change *change, const char *parameter);

/* PATCH with an `updateMask`. */
void named_update(Arena *arena, Change *change);

/*
 * value_index.h: finds a value among many without comparing it with each (compare.c).
 *
 * All the values that meet one index must be wholly known, and of one type.
 */
#pragma once

#include "base/map.h"
#include "lang/value.h"

/* Start from `{.arena = arena}`. */
typedef struct ValueIndex {
    Arena *arena;
    Map forms;
} ValueIndex;

ValueIndex value_index_of(Arena *arena, const Value *sequence);
/* Returns false if an equal value was there already. */
bool value_index_add(ValueIndex *index, const Value *value);
bool value_index_has(const ValueIndex *index, const Value *value);

/*
 * merge_patch.h: differences as a JSON merge patch (RFC 7386), in which what is left out stays.
 *
 * So whatever goes is named: a list as [], the rest as null. And a member that the API takes only
 * beside another, by the kind's `dependents`, goes when that other does.
 */
#pragma once

#include "resource/change.h"

/* Whether `object` has the value beside which the API takes that member. */
bool dependent_is_allowed(const Dependent *row, const json_t *object);

/* All of `live` as it is to be, with what goes named. */
json_t *merge_patch_whole(Arena *arena, const Change *change, const Differences *differences,
                          const json_t *live);

/* Of that, the top-level members that the differences lie in. */
json_t *merge_patch(Arena *arena, const Change *change, const Differences *differences,
                    const json_t *live);

/* A `refine` hook: what lingers behind a switch that is off needs no removing. */
void merge_patch_refine(Arena *arena, World *world, Change *change);

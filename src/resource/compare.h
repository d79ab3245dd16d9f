/*
 * compare.h: the differences between a wanted resource and its live object.
 */
#pragma once

#include "resource/change.h"

/*
 * Fills in the change's `fields`, and with a live object its `differences`, `left`, `impact` and
 * `broken`. It reads `kind`, `wanted`, `owned`, `live` and `parent`.
 *
 * In an object that the record lists, what the files never set is not ours and goes to `left`: a
 * key of a map, an item of a keyed list, or a field that only an input's default has set.
 */
void change_compare(Arena *arena, World *world, Change *change);

/* The gravest impact among them. */
Impact differences_impact(const Differences *differences);

/* The first difference at or below `path`, or NULL. */
Difference *differences_find(const Differences *differences, const char *path);

/* A copy of `live` with the differences made good, and without what is never sent back. */
json_t *differences_apply(Arena *arena, const Kind *kind, const Differences *differences,
                          const json_t *live);

/* Whether `live` has the value that the difference asks for. */
bool difference_settled(Arena *arena, const Difference *difference, const json_t *live);

/* For kinds, as they refine what the table found. */

Difference *change_add(Arena *arena, Change *change, const char *path, json_t *before,
                       json_t *after);
void change_drop(Change *change, const char *path);

/* Moves the difference that was added last to `left`. */
void change_leave_last(Arena *arena, Change *change, WhyLeft why);

/*
 * Leaves the removals of FIELD_CANNOT_UNSET, unless the object is replaced: by another difference,
 * or with `may_replace` by one of these.
 */
void change_keep_removed(Arena *arena, Change *change, bool may_replace);

/* Adds to `fields` what the record lists at or below `path`. */
void change_keep_recorded(Arena *arena, const Change *change, const char *path, Strings *fields);

/* Raises the impact to one that is known, with the phrase for it or NULL. */
void difference_raise(Difference *difference, Impact impact, const char *effect);

/* Its differences, and for a replacement also those that would have been left. */
Differences change_carried_out(Arena *arena, const Change *change);

/* Whether the change lets more in, by its differences or as a whole. */
bool change_widens(const Change *change);

/* Whether `path` is ignored, or left as it is live. */
bool change_skips(const Change *change, const char *path);

/* Whether the record says that gkeform set `path`. */
bool change_recorded(const Change *change, const char *path);

/* The value at `path` once the change is made. */
json_t *change_outcome(const Change *change, const char *path);

/* Adds a warning at the line that sets `path`. */
PRINTF_LIKE(6, 7)
Diag *change_notice(Arena *arena, Change *change, const char *path, const char *rule,
                    const char *summary, const char *format, ...);

/* The name by which the user knows the field at `path`. */
const char *change_input(const Change *change, const char *path);

/* Whether gkeform set that key of the map or keyed list at `path`. */
bool key_is_recorded(Arena *arena, const Owned *owned, const char *path, const char *key);

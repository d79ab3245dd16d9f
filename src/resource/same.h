/*
 * same.h: whether a live value is the wanted one, given how Google rewrites what it is sent.
 *
 * Zero values vanish, 64-bit integers become strings, lists are reordered, links grow or shrink,
 * times and durations are respelled, and objects gain members. None of that is a difference.
 */
#pragma once

#include "resource/field.h"

/* Absent, or a value that the API does not tell from absence. */
bool json_is_zero(const json_t *json);

/* Either may be NULL. `exact` names members that `live` may not have unless `wanted` does. */
bool same_value(const json_t *wanted, const json_t *live, const char *const *exact);

/* The same by the rules of one row. */
bool same_field(Arena *arena, const Field *field, const json_t *wanted, const json_t *live);

/* Whether two links, paths or short names mean one object. */
bool same_link(const char *a, const char *b);

/* Hooks for `Field.same`. */
bool same_ignoring_case(const json_t *wanted, const json_t *live);
bool same_or_newer(const json_t *wanted, const json_t *live); /* GKE versions */
bool same_range(const json_t *wanted, const json_t *live);    /* "/20" is any range */
bool same_scopes(const json_t *wanted, const json_t *live);

/* A value of a row, such as `off`; NULL for NULL. */
json_t *field_value(Arena *arena, const char *json);

/* Whether the row's field goes in that direction, which may be NULL, with `absent` filled in. */
bool field_goes(Arena *arena, const Field *field, Direction direction, const json_t *before,
                const json_t *after);

/* The items of a live list that the server added, or the others. Those in `wanted` are not its. */
json_t *field_items(Arena *arena, const Field *field, const json_t *wanted, const json_t *live,
                    bool servers);

/* Compares as far as both go, so "1.34" equals "1.34.4-gke.1200". "latest" equals anything. */
int gke_version_compare(const char *a, const char *b);

/* 34 for "1.34.4-gke.1200"; 0 if there is none. */
long gke_version_minor(const char *version);

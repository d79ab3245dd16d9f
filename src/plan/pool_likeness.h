/*
 * pool_likeness.h: how well a new pool would stand in for one that goes.
 *
 * `old` is a live pool, and `new` the body that creates one. A greater number is better.
 */
#pragma once

#include "base/json.h"

/* Judges by what Pods choose their nodes by: platform, labels and taints. 0 if they cannot move. */
size_t pool_fit(const json_t *old, const json_t *new);

/* Judges whether the one is meant as the other: by name, then by machine type and price. */
size_t pool_resemblance(Arena *arena, const json_t *old, const json_t *new, const char *new_name);

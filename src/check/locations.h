/*
 * locations.h: where the cluster and its pools are.
 */
#pragma once

#include "check/fact.h"

/* The input that places the cluster: its region, or its own zone. */
const Fact *location_fact(const Checker *checker);

/* The region of a region or zone. NULL for anything else. */
const char *location_region(Arena *arena, const char *location);

/* How many zones a pool's nodes are in; 0 if that is unknown. `pool` may be NULL. */
int64_t location_zone_count(const Checker *checker, const Resource *pool);

/*
 * locations.h: where the cluster and its pools are.
 */
#pragma once

#include "check/fact.h"

/* The cluster's region or zone. Without the cluster, where its pools say that it is. */
const Fact *location_fact(const Checker *checker);

/* The region of a region or zone. NULL for anything else. */
const char *location_region(Arena *arena, const char *location);

/* How many zones a pool's nodes are in; 0 if that is unknown. NULL is the default pool. */
int64_t location_zone_count(const Checker *checker, const Resource *pool);

/* Checks that a zone for nodes is one of the cluster's region. Returns the error, or NULL. */
Diag *location_check_zone(Checker *checker, const Fact *zone);

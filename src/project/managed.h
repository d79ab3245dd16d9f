/*
 * managed.h: which plain clusters and pools are gkeform's: those that -manage names, and those that
 * the record lists.
 */
#pragma once

#include "project/wanted.h"

extern const char NOT_NAMED_BY_MANAGE[]; /* a reason, as in Left */

bool managed_type_is_gke(const char *type);

/* Whether -manage covers the block. */
bool managed_is_named(const Project *project, const ConfigResource *block);

/* Whether any block may be gkeform's. If not, none needs to be evaluated. */
bool managed_may_hold_any(const Wanted *wanted);

/* Whether the record lists the block: at its address, an earlier one, or by its name alone. */
bool managed_is_recorded(Wanted *wanted, const ConfigResource *block);

/* What other blocks read of a cluster or pool that is gkeform's, as in Resolver. Else NULL. */
const Value *managed_attributes(Wanted *wanted, const ConfigResource *block);

/* Why gkeform cannot apply all that a rendered block asks for, as a clause; else NULL. */
const char *managed_obstacle(Arena *arena, const Rendered *rendered);

/* The arguments of a resource that gkeform can neither compare nor change. */
Strings managed_unfollowed(Arena *arena, const Resource *resource);

/* Refuses to move a recorded block only because its provider's region or zone has changed. */
void managed_check_location(Wanted *wanted, const ConfigResource *block, const Rendered *rendered);

/* Keeps the recorded pools that a cluster's ignore_changes covers from being deleted. */
void managed_hide_ignored_pools(Wanted *wanted, const Rendered *rendered);

/*
 * The rendering less the inner pools that a live cluster is not meant to get: a default pool that
 * is gone, and `node_pool` blocks under ignore_changes.
 */
const Rendered *managed_without_bygone_pools(Wanted *wanted, const Rendered *rendered);

/* Once all blocks are sorted: refuses a new pool for which Terraform would replace its cluster. */
void managed_check_added_pools(Wanted *wanted);

/* After wanted_collect: whether any block is left to Terraform. */
bool managed_leaves_any(Wanted *wanted);

/* Why a block that is left to Terraform may be, or be meant to succeed, this object; or NULL. */
const char *managed_may_succeed(Wanted *wanted, const Owned *recorded);

/* Reports each address of -manage under which nothing is managed. */
void managed_report_unmatched(Wanted *wanted);

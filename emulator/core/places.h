/*
 * places.h: the projects, regions and zones of the world, and what it allows in them.
 */
#pragma once

#include "emulator/core/call.h"

/* The ID of the project with that ID or number, or NULL if there is none. */
const char *project_find(Call *call, const char *id_or_number);
const char *project_number(Call *call, const char *project);

bool project_has_disabled(const Call *call, const char *project, const char *service);

/* False, with a 403, when the world denies it. */
bool permission_check(Call *call, const char *permission);

/* The organization's policy for a constraint such as "compute.requireShieldedVm", or NULL. */
json_t *org_policy(Call *call, const char *constraint);

/* False, with a 412, when that boolean constraint is enforced. */
bool org_policy_check(Call *call, const char *constraint);

/* The region of a zone, a region itself, or NULL for neither. */
const char *region_of(Call *call, const char *location);

/* The zones of a region, or NULL. */
json_t *region_zones(Call *call, const char *region);

bool zone_exists(Call *call, const char *zone);

/* Whether a missing object may be made on the spot. */
bool may_assume(const Call *call, const char *name);

/*
 * common.h: what the provider does with an argument, whether a `resource` block sets it or an input
 * of a gke-* module is passed on to it.
 */
#pragma once

#include "render/draft.h"

#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."

/* Puts a cluster's `node_locations`, which leave out the zone of a zonal cluster. */
void provider_put_zones(Draft cluster, Term *zones, Term *location);

/* Puts `min_master_version`. "latest" holds only at creation. */
void provider_put_version(Draft cluster, Term *version);

/* Puts `ip_endpoints_config.enabled`, and returns the view for what needs an IP address. */
Draft provider_put_ip_endpoints(Draft cluster, Term *enabled);

/* `maintenance_exclusion` blocks as the API keeps them: a map by name, which may be any text. */
Term *provider_exclusions(Term *blocks);

/*
 * Puts a pool's size from the members of `scope`. `start` is the size that it is created with.
 * While it is `scaled`, node_count is no more than that: holding it there would fight GKE.
 */
void provider_put_size(Draft pool, Term *scope, Term *start, Term *scaled);

/* Gives a pool of `cluster` its name and id, from `name` or `name_prefix` in `scope`. */
void provider_put_name(Draft pool, Term *scope, Term *cluster);

/*
 * gke_directions.h: the directions that only fields of clusters and pools have; see direction.h.
 */
#pragma once

#include "resource/direction.h"

/* A list of taints has a NO_EXECUTE one that it did not have. */
bool gains_evicting_taint(const json_t *before, const json_t *after);

/* The new release channel has newer versions than the old one, or than no channel. */
bool channel_speeds_up(const json_t *before, const json_t *after);

/* A maintenance exclusion that is not over yet is removed, or holds back less. */
bool exclusion_shrinks(const json_t *before, const json_t *after);

/* The mode of anonymous authentication. */
bool anonymous_allowed(const json_t *before, const json_t *after);
bool anonymous_limited(const json_t *before, const json_t *after);

/* The mode of the metadata server: Pods get to see the node's own credentials. */
bool node_metadata_exposed(const json_t *before, const json_t *after);

/* The state of secrets encryption. */
bool is_decrypted(const json_t *before, const json_t *after);

#define MAY_UPGRADE(when)                                \
    {                                                    \
        when, IMPACT_ROLLS_NODES, "may bring an upgrade" \
    }
#define STOPS_FEATURE(when)                                               \
    {                                                                     \
        when, IMPACT_INTERRUPTS, "stops a feature that workloads may use" \
    }
#define REFUSES_PODS(when)                             \
    {                                                  \
        when, IMPACT_INTERRUPTS, "may refuse new Pods" \
    }

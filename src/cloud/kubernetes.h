/*
 * kubernetes.h: the ways to reach a cluster's Kubernetes API.
 */
#pragma once

#include "base/json.h"

typedef struct Route {
    const char *name;   /* "DNS endpoint", "public endpoint" or "private endpoint" */
    const char *url;    /* https://HOST */
    bool own_authority; /* signed by the cluster's own CA, not by one that the system trusts */
} Route;

typedef VEC(Route) Routes;

/*
 * The endpoints that a live cluster has switched on, in the order to try them. With a proxy, which
 * stands inside the network, the private one comes first.
 */
Routes kubernetes_routes(Arena *arena, const json_t *cluster, bool proxied);

/* The cluster's CA as PEM; `data` is NULL if it has none. */
Bytes kubernetes_authority(Arena *arena, const json_t *cluster);

/* What a user can do when no route answers, in sentences. */
extern const char kubernetes_ways_in[];

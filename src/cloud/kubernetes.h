/*
 * kubernetes.h: the ways to reach a cluster's Kubernetes API.
 */
#pragma once

#include "base/json.h"
#include "cloud/http.h"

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

/* What one client has learnt about reaching clusters. */
typedef struct KubeAccess {
    Arena *arena;
    const char *proxy;     /* or NULL */
    int64_t emulated_port; /* where the emulator serves every endpoint, or 0 */
    Map dead;              /* why each route did not answer */
} KubeAccess;

/* The routes that one call may take to its cluster. */
typedef struct ClusterRoutes {
    const char *id;
    Routes routes;
    Bytes authority;
    const char *chosen; /* the key in `KubeAccess.dead` of the route last tried */
} ClusterRoutes;

ClusterRoutes kubernetes_cluster_routes(Arena *arena, const KubeAccess *access, const char *id,
                                        const json_t *cluster);

/* Points `http` at `path` on the first route that is not dead, or says why there is none. */
const char *kubernetes_route_request(Arena *arena, const KubeAccess *access, ClusterRoutes *cluster,
                                     const char *path, HttpRequest *http);

/* Marks the route last tried as dead, so that other calls do not wait for it too. */
void kubernetes_mark_dead(KubeAccess *access, const ClusterRoutes *cluster, const char *why);

/* What a user can do when no route answers, in sentences. */
extern const char kubernetes_ways_in[];

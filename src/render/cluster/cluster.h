/*
 * cluster.h: the one renderer of root, private, beta, update, safer and Autopilot, and what its
 * parts share. Each part is a file in this folder.
 */
#pragma once

#include "render/draft.h"

Renderer render_cluster_call;

typedef struct Cluster {
    Render *render;
    Arena *arena;
    const Variant *variant;

    Term *project, *name, *location, *region, *id;
    Term *network_project, *network; /* the second is a path */
    Term *tag;                       /* on every node */

    /* Set by the parts, in this order. */
    Term *account;            /* the nodes' email, or "" */
    bool account_provisional; /* its suffix may change once the cloud has been read */
    Resources grants;         /* that the cluster waits for */
    Term *min_version;
    Resource *resource;
    Reading *lasting; /* private to cluster_lasting */
    Resource *egress_rule;
    Resources linux_pools, windows_pools;
    bool all_pools_named; /* else an unknown hides some, and the result says so */
} Cluster;

/* An input, or a part of one. */
Term *cluster_input(const Cluster *cluster, const char *path);

/*
 * The live cluster. Ask only where the answer matters: a rendering that read nothing is not made
 * again in later passes.
 */
Reading cluster_live(const Cluster *cluster);
/* The same once `resource` is set, but absent also when the cluster is to be replaced. */
Reading cluster_lasting(const Cluster *cluster);

/* Whether the call's own release is older than `version`, such as "27.0". */
bool cluster_before(const Cluster *cluster, const char *version);

/* A term that is created with, but never compared. */
Term *cluster_create_only(Term *term);

/* The region of a zone; a region as it is. */
Term *cluster_region_of(Term *zone);

/* What follows the id in the email of a project's service account. */
Term *cluster_account_domain(Term *project);

/* The output master_authorized_networks_config. */
Term *cluster_live_networks(Render *render, Reading lasting);

/* The path of a subnetwork given by name, path or link. */
Term *cluster_subnetwork(const Cluster *cluster, Term *name);

/* The Workload Identity pool, or null. */
Term *cluster_workload_pool(const Cluster *cluster);

void cluster_force_safer(Cluster *cluster);
void cluster_render_account(Cluster *cluster);
void cluster_render_settings(Cluster *cluster, Draft draft);
void cluster_render_network(Cluster *cluster, Draft draft);
void cluster_render_automatic_nodes(Cluster *cluster, Draft draft);
void cluster_render_built_in_pool(Cluster *cluster, Draft draft);
void cluster_render_firewalls(Cluster *cluster);
void cluster_render_pools(Cluster *cluster);
void cluster_render_config_maps(Cluster *cluster);
void cluster_render_outputs(Cluster *cluster);

/* The node_pools_* maps (pool_maps.c). `name` is a pool's, as the user wrote it. */
void cluster_put_pool_maps(Cluster *cluster, Draft pool, const char *name, bool windows);
Term *cluster_pool_tags(const Cluster *cluster, const char *name, const char *entry);
Term *cluster_common_scopes(const Cluster *cluster);
/* Explains the entries, and the inputs, that no pool reads. */
void cluster_review_pool_maps(Cluster *cluster);

/*
 * kinds.h: every kind of resource, with the shape of its id and body.
 *
 * A body is the object as its create call carries it, with its short `name` where the API takes
 * one. CLUSTER stands for a cluster's id.
 */
#pragma once

#include "resource/kind.h"

/*
 * projects/P/locations/L/clusters/C. `nodePools` holds the built-in pool alone, if there is one; it
 * is never compared, nor are `nodeConfig` and `initialNodeCount`. `initialClusterVersion` is a
 * minimum. Settings that the create call cannot carry stand in the body like any other.
 */
extern const Kind cluster_kind;

/*
 * CLUSTER/nodePools/N. `initialNodeCount` is never compared: a size that is to be enforced is
 * `nodeCount`, per zone, which is not sent as such.
 */
extern const Kind node_pool_kind;

/* projects/P/serviceAccounts/EMAIL: {displayName, description}. */
extern const Kind service_account_kind;

/*
 * "HOLDER ROLE MEMBER", then " TITLE" if there is a condition; grant_identify builds it from the
 * body, {role, member, condition: {title, description, expression}}. HOLDER is projects/P, the id
 * of a service account or of a secret, or projects/P/locations/global/scopes/S.
 */
extern const Kind project_grant_kind, service_account_grant_kind, secret_grant_kind,
    scope_grant_kind;
void grant_identify(Arena *arena, Resource *grant, const char *holder);

extern const Kind network_kind;    /* projects/P/global/networks/N */
extern const Kind firewall_kind;   /* projects/P/global/firewalls/N */
extern const Kind subnetwork_kind; /* projects/P/regions/R/subnetworks/N */
extern const Kind router_kind;     /* projects/P/regions/R/routers/N, without `nats` */
extern const Kind nat_kind;        /* ROUTER/nats/N: one item of the router's `nats` */

/* projects/P/global/instanceTemplates/N. Any change needs a new name. */
extern const Kind instance_template_kind;

/*
 * projects/P/zones/Z/instanceGroupManagers/N: {name, baseInstanceName, instanceTemplate,
 * targetSize, updatePolicy}. A new template is rolled out by adding a VM, then deleting the old
 * one. A VM is ready when it has set the guest attribute "gkeform/status" to "ready"; "failed:
 * REASON" fails the step.
 */
extern const Kind instance_group_kind;
Request instance_group_members(Arena *arena, const Resource *group); /* lists its VMs */

/* projects/P/secrets/N: {replication, labels}. */
extern const Kind secret_kind;

/*
 * SECRET/versions/latest: {payload: {data: BASE64}}. Another payload adds a version, for which
 * lookup_lasting says absent; otherwise it gives the live `name`, which ends in the number.
 */
extern const Kind secret_version_kind;

/* projects/P/services/NAME: {}, or {disableDependentServices}. See `abandon` in Lifecycle. */
extern const Kind project_service_kind;

/* projects/P/services/NAME/identity: {}. It can be neither read nor deleted. */
extern const Kind service_identity_kind;

extern const Kind membership_kind;    /* projects/P/locations/L/memberships/N */
extern const Kind scope_binding_kind; /* projects/P/locations/global/scopes/S/rbacrolebindings/N */

/*
 * Kubernetes objects, without `apiVersion` and `kind`; `metadata` needs no name or namespace. A
 * secret's `data` is in base64.
 */
extern const Kind namespace_kind;          /* CLUSTER/namespaces/N */
extern const Kind config_map_kind;         /* CLUSTER/namespaces/N/configmaps/M */
extern const Kind kubernetes_secret_kind;  /* CLUSTER/namespaces/N/secrets/M */
extern const Kind kubernetes_account_kind; /* CLUSTER/namespaces/N/serviceaccounts/M */

/* Single keys of an object that is someone else's. */
extern const Kind config_map_data_kind; /* CONFIG_MAP/data: {data} */
extern const Kind annotation_kind; /* KUBERNETES_ACCOUNT/annotations: {metadata: {annotations}} */

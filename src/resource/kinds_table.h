/*
 * kinds_table.h: one row for each kind of resource, with the shape of its id and body. It is
 * included once to declare them, and once to list them.
 *
 * A body is the object as its create call carries it, with its short `name` where the API takes
 * one. CLUSTER stands for a cluster's id.
 */

/*
 * projects/P/locations/L/clusters/C. `nodePools` holds the built-in pool alone, if there is one; it
 * is never compared, nor are `nodeConfig` and `initialNodeCount`. `initialClusterVersion` is a
 * minimum. Settings that the create call cannot carry stand in the body like any other.
 */
KIND(cluster_kind)

/*
 * CLUSTER/nodePools/N. `initialNodeCount` is never compared: a size that is to be enforced is
 * `nodeCount`, per zone, which is not sent as such.
 */
KIND(node_pool_kind)

/* projects/P/serviceAccounts/EMAIL: {displayName, description}. */
KIND(service_account_kind)

/*
 * "HOLDER ROLE MEMBER", then " TITLE" if there is a condition; grant_identify builds it from the
 * body, {role, member, condition: {title, description, expression}}. HOLDER is projects/P, the id
 * of a service account or of a secret, or projects/P/locations/global/scopes/S.
 */
KIND(project_grant_kind)
KIND(service_account_grant_kind)
KIND(secret_grant_kind)
KIND(scope_grant_kind)

KIND(network_kind)    /* projects/P/global/networks/N */
KIND(firewall_kind)   /* projects/P/global/firewalls/N */
KIND(subnetwork_kind) /* projects/P/regions/R/subnetworks/N */
KIND(router_kind)     /* projects/P/regions/R/routers/N, without `nats` */
KIND(nat_kind)        /* ROUTER/nats/N: one item of the router's `nats` */

/* projects/P/global/instanceTemplates/N. Any change needs a new name. */
KIND(instance_template_kind)

/*
 * projects/P/zones/Z/instanceGroupManagers/N: {name, baseInstanceName, instanceTemplate,
 * targetSize, updatePolicy}. A new template is rolled out by adding a VM, then deleting the old
 * one. A VM is ready when it has set the guest attribute "gkeform/status" to "ready"; "failed:
 * REASON" fails the step.
 */
KIND(instance_group_kind)

/* projects/P/secrets/N: {replication, labels}. */
KIND(secret_kind)

/*
 * SECRET/versions/latest: {payload: {data: BASE64}}. Another payload adds a version, for which
 * lookup_lasting says absent; otherwise it gives the live `name`, which ends in the number.
 */
KIND(secret_version_kind)

/* projects/P/services/NAME: {}, or {disableDependentServices}. See `abandon` in Lifecycle. */
KIND(project_service_kind)

/* projects/P/services/NAME/identity: {}. It can be neither read nor deleted. */
KIND(service_identity_kind)

KIND(membership_kind)    /* projects/P/locations/L/memberships/N */
KIND(scope_binding_kind) /* projects/P/locations/global/scopes/S/rbacrolebindings/N */

/*
 * Kubernetes objects, without `apiVersion` and `kind`; `metadata` needs no name or namespace. A
 * secret's `data` is in base64.
 */
KIND(namespace_kind)          /* CLUSTER/namespaces/N */
KIND(config_map_kind)         /* CLUSTER/namespaces/N/configmaps/M */
KIND(kubernetes_secret_kind)  /* CLUSTER/namespaces/N/secrets/M */
KIND(kubernetes_account_kind) /* CLUSTER/namespaces/N/serviceaccounts/M */

/* Single keys of an object that is someone else's. */
KIND(config_map_data_kind) /* CONFIG_MAP/data: {data} */
KIND(annotation_kind)      /* KUBERNETES_ACCOUNT/annotations: {metadata: {annotations}} */

/* The cluster's settings that take more than a row, apart from its network and its nodes. */
#include "render/cluster/cluster.h"

#include "render/scopes.h"
#include "resource/lookup.h"

#define WINDOW "maintenancePolicy.window."

static void put_named(Cluster *cluster, Draft draft, const char *input)
{
    draft_put_named(draft, &cluster_inputs, input, cluster->render->inputs);
}

/* A running cluster is as late as it needs to be; a new one gets the highest version on offer. */
static Term *latest_version(const Cluster *cluster)
{
    Render *render = cluster->render;
    Term *alias = term_text(cluster->arena, "latest");
    if (cluster_live(cluster).state != READ_ABSENT)
        return render_live(render, cluster_live(cluster), "currentMasterVersion", alias);
    Reading offered =
        lookup_server_config(cluster->arena, render->world, term_string(cluster->project),
                             term_string(cluster->location));
    if (offered.state == READ_ABSENT || offered.state == READ_REFUSED)
        return alias;
    return render_live(render, offered, "validMasterVersions.0", alias);
}

static void put_version(Cluster *cluster, Draft draft)
{
    Term *version = cluster_input(cluster, "kubernetes_version");
    Term *channel = cluster_input(cluster, "release_channel");
    Term *wants_latest = term_equals(version, "latest");
    Term *no_channel =
        term_any(TERMS(term_not(term_not_null(channel)), term_equals(channel, "UNSPECIFIED")));

    Term *latest = term_text(cluster->arena, NULL); /* a channel has a default of its own */
    if (term_holds(wants_latest) && !term_holds(term_not(no_channel)))
        latest = term_choose(no_channel, latest_version(cluster), latest);
    cluster->min_version =
        term_holds(wants_latest)
            ? cluster_create_only(term_derive(latest->value, TERMS(version, latest)))
            : version;
    draft_put(draft, "initialClusterVersion", cluster->min_version, AS_TEXT);
}

static Term *exclusions_by_name(Term *list)
{
    Arena *arena = list->arena;
    Terms entries = {0};
    VEC_PUSH(arena, &entries, term_derive(value_object(arena, NULL, 0), TERMS(list)));
    for (size_t i = 0; i < term_count(list); i++) {
        Term *item = term_item(list, i);
        const char *name = term_string(term_member(item, "name"));
        Term *scope = term_member(item, "exclusion_scope");
        Term *options = term_choose(term_not_null(scope), term_entry("scope", scope), scope);
        Term *window = term_merge(TERMS(term_entry("startTime", term_member(item, "start_time")),
                                        term_entry("endTime", term_member(item, "end_time")),
                                        term_entry("maintenanceExclusionOptions", options)));
        if (name)
            VEC_PUSH(arena, &entries, term_entry(name, term_derive(window->value, TERMS(item))));
        else if (item->value->unknown)
            return term_derive(NULL, TERMS(list));
    }
    VEC_PUSH(arena, &entries, NULL);
    return term_is_unknown(list) ? list : term_merge(entries.items);
}

static void put_maintenance(Cluster *cluster, Draft draft)
{
    Term *recurs = term_all(TERMS(cluster_input(cluster, "maintenance_recurrence"),
                                  cluster_input(cluster, "maintenance_end_time")));
    Draft recurring =
        draft_when(draft, recurs,
                   "a recurring window needs both maintenance_recurrence and maintenance_end_time");
    draft_put(recurring, WINDOW "recurringWindow.window.startTime",
              cluster_input(cluster, "maintenance_start_time"), AS_TEXT);
    put_named(cluster, recurring, "maintenance_end_time");
    put_named(cluster, recurring, "maintenance_recurrence");
    put_named(cluster, draft_when(draft, term_not(recurs), NULL), "maintenance_start_time");
    draft_put(draft, WINDOW "maintenanceExclusions",
              exclusions_by_name(cluster_input(cluster, "maintenance_exclusions")), AS_JSON);
}

/* The provider takes either the two services or the newer configuration, never both. */
static void put_telemetry(Cluster *cluster, Draft draft)
{
    Term *inputs = cluster->render->inputs;
    Term *newer = term_any(
        TERMS(cluster_input(cluster, "logging_enabled_components"),
              cluster_input(cluster, "monitoring_enabled_components"),
              term_not_null(cluster_input(cluster, "monitoring_enable_managed_prometheus")),
              term_not_null(cluster_input(cluster, "cluster_telemetry_type"))));

    draft_put_rows(draft_when(draft, newer,
                              "the module sends it only with a list of components or with "
                              "monitoring_enable_managed_prometheus"),
                   &cluster_inputs, GROUP_MONITORING, inputs);
    draft_put_rows(
        draft_when(draft, term_not(newer),
                   "the module stops sending it once a list of components, "
                   "monitoring_enable_managed_prometheus or cluster_telemetry_type is set"),
        &cluster_inputs, GROUP_LOG_SERVICES, inputs);
}

Term *cluster_workload_pool(const Cluster *cluster)
{
    Term *given = cluster_input(cluster, "identity_namespace");
    Term *usual = term_format("%.svc.id.goog", TERMS(cluster->project));
    Term *pool = term_choose(term_equals(given, "enabled"), usual, given);
    pool = term_choose(term_equals(given, "null"), term_text(cluster->arena, NULL), pool);
    return term_derive(pool->value, TERMS(given));
}

static void put_identity(Cluster *cluster, Draft draft)
{
    Term *pool = cluster_workload_pool(cluster);
    draft_put(draft, "workloadIdentityConfig.workloadPool", pool, AS_TEXT);
    put_named(cluster, draft_when(draft, term_not_null(pool), "Workload Identity is off"),
              "enable_mesh_certificates");

    Term *group = cluster_input(cluster, "authenticator_security_group");
    draft_put(draft_when(draft, group, NULL), "authenticatorGroupsConfig.enabled",
              term_bool(cluster->arena, true), AS_BOOL);
    draft_put(draft, "legacyAbac.enabled", term_bool(cluster->arena, false), AS_BOOL);
}

/* Once either switch is given, the other is sent as false. */
static void put_rbac(Cluster *cluster, Draft draft)
{
    Term *config = cluster_input(cluster, "rbac_binding_config");
    Term *signed_in = term_member(config, "enable_insecure_binding_system_authenticated");
    Term *anonymous = term_member(config, "enable_insecure_binding_system_unauthenticated");
    Draft stated = draft_when(
        draft, term_any(TERMS(term_not_null(signed_in), term_not_null(anonymous))), NULL);
    draft_put(stated, "rbacBindingConfig.enableInsecureBindingSystemAuthenticated",
              term_is_set(signed_in), AS_BOOL);
    draft_put(stated, "rbacBindingConfig.enableInsecureBindingSystemUnauthenticated",
              term_is_set(anonymous), AS_BOOL);
}

static void put_security(Cluster *cluster, Draft draft)
{
    Term *encryption = cluster_input(cluster, "database_encryption");
    term_use(encryption);
    draft_put(draft, "databaseEncryption.state", term_at(encryption, "0.state"), AS_TEXT);
    draft_put(draft, "databaseEncryption.keyName", term_at(encryption, "0.key_name"), AS_TEXT);
    draft_put(draft_when(draft, cluster_input(cluster, "enable_binary_authorization"), NULL),
              "binaryAuthorization.evaluationMode",
              term_text(cluster->arena, "PROJECT_SINGLETON_POLICY_ENFORCE"), AS_TEXT);
    put_rbac(cluster, draft);
}

/* The provider states these for every Autopilot cluster, whose nodes are GKE's business. */
static void put_autopilot(Cluster *cluster, Draft draft)
{
    Arena *arena = cluster->arena;
    draft_put(draft, "autopilot.enabled",
              term_bool(arena, variant_is(cluster->variant, VARIANT_AUTOPILOT)), AS_BOOL);
    if (!variant_is(cluster->variant, VARIANT_AUTOPILOT))
        return;
    Term *always = cluster_create_only(term_bool(arena, true));
    draft_put(draft, "shieldedNodes.enabled", always, AS_BOOL);
    draft_put(draft, "networkConfig.enableIntraNodeVisibility", always, AS_BOOL);
    draft_put(draft, "nodeConfig.oauthScopes", cluster_create_only(scopes_of_gke(arena)), AS_JSON);
}

void cluster_render_settings(Cluster *cluster, Draft draft)
{
    put_version(cluster, draft);
    put_maintenance(cluster, draft);
    put_telemetry(cluster, draft);
    put_identity(cluster, draft);
    put_security(cluster, draft);
    put_autopilot(cluster, draft);

    Term *lustre = term_not_null(cluster_input(cluster, "lustre_csi_driver"));
    put_named(cluster, draft_when(draft, lustre, "lustre_csi_driver is not set"),
              "enable_legacy_lustre_port");
    draft_put(draft, "notificationConfig.pubsub.enabled",
              term_is_set(cluster_input(cluster, "notification_config_topic")), AS_BOOL);
}

#include "emulator/gke/cluster.h"

#include "base/codec.h"
#include "base/random.h"

/*
 * Messages that get their default only when they are left out: sent empty, they mean "off". The
 * persistent disk driver is not among them, as Google turns it on in every new cluster.
 */
static const char *const *const whole =
    WORDS("componentConfig", "dnsCacheConfig", "kubernetesDashboard", "managedPrometheusConfig",
          "management", "networkPolicyConfig", "releaseChannel", "shieldedNodes");

static const struct {
    const char *service;
    const char *components;
    const char *on;
} telemetry[] = {
    {"loggingService", "loggingConfig.componentConfig.enableComponents",
     "logging.googleapis.com/kubernetes"},
    {"monitoringService", "monitoringConfig.componentConfig.enableComponents",
     "monitoring.googleapis.com/kubernetes"},
};

/* Three zones, and not in order. */
static void fill_locations(Call *call, const Cluster *cluster)
{
    const json_t *zones = region_zones(call, cluster->location);
    if (json_at(cluster->json, "locations"))
        return;
    json_t *chosen = json_array_at(cluster->json, "locations");
    if (!zones)
        json_array_append_new(chosen, json_string(cluster->location));
    for (size_t i = 0; i < json_array_size(zones) && i < 3; i++)
        json_array_insert(chosen, i / 2, json_array_get(zones, i));
}

static void fill_by_version(Call *call, const Cluster *cluster)
{
    json_t *due = json_new_object(call->arena);
    const char *version;
    json_t *defaults;

    json_object_foreach(cloud_world(call->cloud, "defaults.since"), version, defaults)
        if (version_compare(json_text_at(cluster->json, "currentMasterVersion"), version) >= 0)
            tree_patch(due, defaults);
    tree_fill(cluster->json, due, whole);
}

static void fill_identity(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    json_put_text(json, "id", random_text(call->arena, HEX_DIGITS, 64));
    json_put_text(json, "selfLink", gke_link(call, cluster->name));
    json_put_text(json, "zone", cluster->location);
    json_put_text(json, "location", cluster->location);
    json_put_text(json, "status", "RUNNING");
    json_put_text(json, "createTime", text_replace(call->arena, call_time(call), "Z", "+00:00"));
    json_put_int(json, "_number", cloud_next_number(call->cloud));
    /* The provider tells by these that one was issued. They open nothing. */
    if (json_true_at(json, "masterAuth.clientCertificateConfig.issueClientCertificate")) {
        json_put_text(json, "masterAuth.clientCertificate",
                      base64_encode(call->arena, bytes_of("emulated certificate")));
        json_put_text(json, "masterAuth.clientKey",
                      base64_encode(call->arena, bytes_of("emulated key")));
    }
}

bool cluster_fill(Call *call, Cluster *cluster)
{
    json_t *json = cluster->json;

    fill_identity(call, cluster);
    fill_locations(call, cluster);
    if (!version_fill(call, cluster) || !ranges_fill(call, cluster) ||
        !endpoints_fill(call, cluster))
        return false;
    if (json_true_at(json, "autopilot.enabled")) {
        tree_patch(json, cloud_world(call->cloud, "defaults.autopilot_overrides"));
        tree_default(json, "workloadIdentityConfig.workloadPool",
                     call_format(call, "%s.svc.id.goog", cluster->project));
    }
    for (size_t i = 0; i < COUNT_OF(telemetry); i++)
        if (text_equal(json_text_at(json, telemetry[i].service), "none"))
            json_array_at(json, telemetry[i].components);
    fill_by_version(call, cluster);
    tree_fill(json, cloud_world(call->cloud, "defaults.cluster"), whole);
    cluster_settle_services(call, cluster, false);
    cluster_settle(call, cluster);
    return true;
}

/* Returns whether the service is on. */
static bool settle_service(Call *call, json_t *json, size_t i, bool service_changed)
{
    const char *path = telemetry[i].components;
    const json_t *listed = json_at(json, path);
    bool on = !text_equal(json_text_at(json, telemetry[i].service), "none");

    if (!service_changed)
        on = tree_lists(listed, "SYSTEM_COMPONENTS") || (on && json_array_size(listed) > 0);
    json_put_text(json, telemetry[i].service, on ? telemetry[i].on : "none");
    if (on && service_changed && !tree_lists(listed, "SYSTEM_COMPONENTS"))
        tree_set(json, path, json_at(cloud_world(call->cloud, "defaults.cluster"), path));
    /* Odd, but recorded: the control plane's metrics stay listed when monitoring goes off. */
    else if (!on && text_starts(path, "monitoring") && tree_lists(listed, "APISERVER"))
        json_put(json, path,
                 json_build(call->arena, "[sss]", "APISERVER", "SCHEDULER", "CONTROLLER_MANAGER"));
    else if (!on)
        json_remove(json, path);
    return on;
}

void cluster_settle_services(Call *call, const Cluster *cluster, bool services_changed)
{
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(telemetry); i++)
        any |= settle_service(call, cluster->json, i, services_changed);
    if (services_changed || !json_at(cluster->json, "clusterTelemetry.type"))
        json_put_text(cluster->json, "clusterTelemetry.type", any ? "ENABLED" : "DISABLED");
}

static void remove_if_empty(json_t *json, const char *path)
{
    if (json_object_size(json_at(json, path)) == 0)
        json_remove(json, path);
}

static void settle_autoprovisioning(Call *call, json_t *json)
{
    static const char at[] = "autoscaling.autoprovisioningNodePoolDefaults";
    static const char scope[] = "https://www.googleapis.com/auth/";
    bool on = json_true_at(json, "autoscaling.enableNodeAutoprovisioning");

    tree_default(json, "autoscaling.autoscalingProfile", "BALANCED");
    if (!on && !json_at(json, at) &&
        version_compare(json_text_at(json, "currentMasterVersion"), "1.34") < 0)
        return;
    json_t *defaults = json_object_at(json, at);
    json_t *upgrade = json_at(defaults, "upgradeSettings");
    if (on && !json_at(defaults, "oauthScopes"))
        json_put(
            defaults, "oauthScopes",
            json_build(call->arena, "[s+,s+]", scope, "userinfo.email", scope, "cloud-platform"));
    if (text_equal(json_text_at(defaults, "minCpuPlatform"), "automatic"))
        json_remove(defaults, "minCpuPlatform");
    if (upgrade) {
        tree_default(upgrade, "strategy", "SURGE");
        remove_if_empty(upgrade, "blueGreenSettings");
    }
    tree_fill(defaults, cloud_world(call->cloud, "defaults.autoprovisioning"), whole);

    json_t *scopes = json_at(defaults, "oauthScopes");
    const char *monitoring = call_format(call, "%smonitoring", scope);
    if (!tree_lists(scopes, call_format(call, "%scloud-platform", scope)) &&
        !tree_lists(scopes, monitoring))
        json_array_append_new(scopes, json_string(monitoring));
}

static void settle_encryption(Call *call, json_t *json)
{
    const char *state = tree_text_or(json, "databaseEncryption.state", "DECRYPTED");
    if (text_equal(state, "ENCRYPTED") &&
        version_compare(json_text_at(json, "currentMasterVersion"), "1.35") >= 0)
        state = "ALL_OBJECTS_ENCRYPTION_ENABLED";
    json_put_text(json, "databaseEncryption.currentState",
                  call_format(call, "CURRENT_STATE_%s", state));
    json_put_text(json, "databaseEncryption.state", state);
}

/* Eight hex digits that change with the value. */
static const char *fingerprint(Call *call, const json_t *value)
{
    const char *text = value ? json_print(call->arena, value, JSON_SORT_KEYS) : "";
    return text_copy_n(call->arena, sha256_hex(call->arena, bytes_of(text)), 8);
}

static void settle_maintenance(Call *call, json_t *json)
{
    json_t *policy = json_object_at(json, "maintenancePolicy");
    remove_if_empty(policy, "window");
    if (json_at(policy, "window.dailyMaintenanceWindow"))
        json_put_text(policy, "window.dailyMaintenanceWindow.duration", "PT4H0M0S");
    json_put_text(policy, "resourceVersion", fingerprint(call, json_at(policy, "window")));
}

static void settle_memberships(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    const char *pool = json_text_at(json, "workloadIdentityConfig.workloadPool");
    const char *fleet = json_text_at(json, "fleet.project");

    if (pool) {
        json_put_text(json, "workloadIdentityConfig.identityNamespace", pool);
        json_put_text(json, "workloadIdentityConfig.identityProvider",
                      call_format(call, "https://container.googleapis.com/v1/%s", cluster->name));
    }
    if (fleet)
        json_put_text(json, "fleet.membership",
                      call_format(call,
                                  "//gkehub.googleapis.com/projects/%s/locations/%s/memberships/%s",
                                  fleet, cluster->region, text_last_part(cluster->name, '/')));
    remove_if_empty(json, "fleet");
}

void cluster_settle(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;

    endpoints_settle(call, cluster);
    settle_autoprovisioning(call, json);
    settle_encryption(call, json);
    settle_maintenance(call, json);
    settle_memberships(call, cluster);
    remove_if_empty(json, "networkPolicy");
    if (json_at(json, "addonsConfig.cloudRunConfig"))
        tree_default(json, "addonsConfig.cloudRunConfig.loadBalancerType",
                     "LOAD_BALANCER_TYPE_EXTERNAL");
    json_put_text(json, "labelFingerprint", fingerprint(call, json_at(json, "resourceLabels")));
    json_put_text(json, "etag", random_uuid(call->arena));
}

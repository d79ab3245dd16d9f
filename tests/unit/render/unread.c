/* What is reported as given but never read, and what must not be. */
#include "tests/unit/support/rendering.h"
#include "tests/unit/unit.h"

#define WEB(keys) "node_pools = [{name = \"web\", " keys "}]\n"
#define LIMITS(more)                                                                  \
    "cluster_autoscaling = {autoscaling_profile = \"BALANCED\", gpu_resources = [], " \
    "auto_repair = true, auto_upgrade = true, " more "}\n"

static const struct {
    const char *variant, *arguments;
    const char *paths; /* all that is reported */
    const char *reason;
} cases[] = {
    {"root", WEB("node_count = 1"), "node_pools[\"web\"].node_count", "autoscaling is on"},
    {"root", WEB("autoscaling = false, node_count = 2"), ""},
    {"root", WEB("autoscaling = false, max_count = 3"), "node_pools[\"web\"].max_count",
     "autoscaling is false"},
    {"root", WEB("autoscaling = missing.bool, max_count = 3, node_count = 2"), ""},
    {"root", WEB("total_max_count = 9, max_count = 3"), "node_pools[\"web\"].max_count",
     "total_max_count takes"},
    {"root", WEB("total_min_count = 3, min_count = 2"), ""},
    {"root", WEB("version = \"1.33\""), "node_pools[\"web\"].version", "upgrades automatically"},
    {"root", WEB("accelerator_type = \"nvidia-l4\""), "node_pools[\"web\"].accelerator_type",
     "accelerator_count is 0"},
    {"root", WEB("accelerator_count = 1, max_shared_clients_per_gpu = 4"),
     "node_pools[\"web\"].max_shared_clients_per_gpu", "gpu_sharing_strategy"},
    {"root", WEB("strategy = \"BLUE_GREEN\", max_surge = 3"), "node_pools[\"web\"].max_surge",
     "strategy is not SURGE"},
    {"root", WEB("strategy = \"surge\""), "node_pools[\"web\"].strategy", "only for SURGE"},
    {"root", WEB("queued_provisioning = true, consume_reservation_type = \"ANY_RESERVATION\""),
     "node_pools[\"web\"].consume_reservation_type", "no reservation"},
    {"root", WEB("queued_provisioning = true, consume_reservation_type = \"NO_RESERVATION\""), ""},
    {"root", WEB("node_metadata = \"GKE_METADATA\"") "node_metadata = \"UNSPECIFIED\"",
     "node_pools[\"web\"].node_metadata", "UNSPECIFIED"},
    {"root", WEB("") "node_pools_labels = {all = {a = 1}, wbe = {b = 2}}",
     "node_pools_labels[\"wbe\"]", "no pool has that name"},
    {"root",
     WEB("") "node_pools_labels = {all = {}, default-node-pool = {}, default_values = {node_pool = "
             "false}}",
     ""},
    {"root", WEB("") "node_pools_tags = {default_values = [true, false]}", ""},
    {"root",
     "windows_node_pools = [{name = \"win\"}], node_pools_cgroup_mode = {win = \"CGROUP_MODE_V2\"}",
     "node_pools_cgroup_mode[\"win\"]", "Windows"},
    {"root", "logging_service = \"none\", monitoring_enabled_components = [\"POD\"]",
     "logging_service", "stops sending"},
    {"root", "logging_service = \"none\", monitoring_enabled_components = missing.list", ""},
    {"root", "monitoring_enable_observability_metrics = true",
     "monitoring_enable_observability_metrics", "components"},
    {"root", "maintenance_recurrence = \"FREQ=DAILY\"", "maintenance_recurrence", "needs both"},
    {"root", "network_tags = [\"web\"]", "network_tags", "auto-provisioned"},
    {"root", LIMITS("enabled = false, max_cpu_cores = 8, min_cpu_cores = 0"),
     "cluster_autoscaling.max_cpu_cores", "enabled is false"},
    {"root", LIMITS("enabled = true, max_cpu_cores = 8, max_surge = 2"),
     "cluster_autoscaling.max_surge", "not SURGE"},
    {"root", "create_service_account = false, grant_registry_access = true",
     "grant_registry_access", "gets no grants"},
    {"root", "registry_project_ids = [\"images\"]", "registry_project_ids",
     "grant_registry_access is false"},
    {"root", "firewall_inbound_ports = [\"80\"]", "firewall_inbound_ports", "both false"},
    {"root", "non_masquerade_cidrs = [\"10.0.0.0/8\"]", "non_masquerade_cidrs",
     "configure_ip_masq"},
    {"root", "regional = false, zones = [\"us-central1-a\"]", ""},
    {"root", "regional = false, zones = [\"europe-west1-b\"]", "region", "first of zones"},
    {"root", "boot_disk_kms_key = \"key\", remove_default_node_pool = true", "boot_disk_kms_key",
     "their own"},
    {"root", "logging_variant = \"MAX_THROUGHPUT\"", "logging_variant", "their own"},
    {"root", "logging_variant = \"DEFAULT\"", ""},
    {"root", "node_pools_metadata = {all = {disable-legacy-endpoints = false}}",
     "node_pools_metadata[\"all\"][\"disable-legacy-endpoints\"]", "sets that key"},
    {"root", "node_pools_metadata = {all = {disable-legacy-endpoints = true}}", ""},
    {"root", "initial_node_count = 1, remove_default_node_pool = true", ""},
    {"root", "network_policy_provider = \"CALICO\", network_tags = [], identity_namespace = null",
     ""},
    {"private-cluster", "enable_private_endpoint = true, enable_private_nodes = false",
     "enable_private_endpoint", "stays on"},
    {"private-cluster",
     "master_ipv4_cidr_block = \"10.0.0.0/28\", private_endpoint_subnetwork = \"ends\"",
     "master_ipv4_cidr_block", "takes its place"},
    {"private-cluster",
     "ip_endpoints_enabled = false, master_authorized_networks = [{cidr_block = \"10.0.0.0/8\", "
     "display_name = \"\"}]",
     "master_authorized_networks", "no IP address"},
    {"beta-public-cluster", "cloudrun = true, cloudrun_load_balancer_type = \"INTERNAL\"",
     "cloudrun_load_balancer_type", "never sends"},
    {"beta-autopilot-public-cluster", "dns_cache = false", "dns_cache", "always runs"},
    {"beta-autopilot-public-cluster", "dns_cache = true", ""},
    {"safer-cluster",
     "compute_engine_service_account = \"nodes@demo.iam.gserviceaccount.com\", "
     "create_service_account = true",
     ""},
    {"safer-cluster", "monitoring_service = \"none\"", "monitoring_service", "stops sending"},
};

static void each_case_reports_just_its_paths(void **state)
{
    const RenderContext *context = rendering_context(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Rendered *rendered =
            rendering_call(context, cases[i].variant, NULL, cases[i].arguments);
        Strings paths = {0};
        VEC_EACH(unread, &rendered->unread)
            VEC_PUSH(*state, &paths, unread->path);
        const char *found = strings_join(*state, &paths, " ");
        if (!text_equal(found, cases[i].paths) || diags_failed(context->diags))
            fail_msg("%s\nreports \"%s\"", cases[i].arguments, found);
        VEC_EACH(unread, &rendered->unread) {
            assert_contains(unread->reason, cases[i].reason);
            assert_non_null(unread->range.source);
        }
    }
}

static void the_deciding_inputs_are_named(void **state)
{
    const Rendered *rendered =
        rendering_call(rendering_context(*state), "root", NULL,
                       "logging_service = \"none\", monitoring_enabled_components = [\"POD\"]");
    assert_string_equal(strings_join(*state, &rendered->unread.items->causes, " "),
                        "monitoring_enabled_components");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(each_case_reports_just_its_paths),
        UNIT(the_deciding_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

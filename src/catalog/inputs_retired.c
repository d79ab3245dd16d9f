/* Inputs, pool keys and outputs that only old releases have. Migration keeps them from renderers.
 */
#include "catalog/inputs.h"

static const Input rows[] = {
    {"_parent_module", .help = "Internal: named the wrapping module in request headers."},
    {"additional_pod_ranges_config", .help = "The earlier name of additional_ip_ranges_config."},
    {"basic_auth_password",
     .help = "Password for HTTP basic authentication, which GKE has removed."},
    {"basic_auth_username", .help = "User for HTTP basic authentication, which GKE has removed."},
    {"confidential_nodes", .help = "Read by mistake in place of enable_confidential_nodes."},
    {"enable_gke_hub_registration", .help = "Meant to switch registration off, but never read."},
    {"gcloud_skip_download", .help = "Use the installed gcloud for the module's scripts."},
    {"gcloud_upgrade", .help = "Upgrade gcloud before running the module's scripts."},
    {"impersonate_service_account", .help = "Account that the module's scripts ran gcloud as."},
    {"istio", .help = "Install the Istio add-on, which GKE has removed."},
    {"istio_auth", .help = "Whether that add-on required mutual TLS."},
    {"kalm_config", .help = "Install the application manager add-on, which GKE has removed."},
    {"monitoring_observability_metrics_relay_mode",
     .help = "The earlier form of monitoring_enable_observability_relay."},
    {"node_version", .help = "Version of pools that name none; now the pool key version."},
    {"pod_security_policy_config", .help = "The earlier form of enable_pod_security_policy."},
    {"project", .help = "The earlier name of project_id."},
    {"registry_project_id", .help = "The earlier form of registry_project_ids, for one project."},
    {"skip_provisioners", .help = "Do not run the module's scripts."},
    {0},
};

static const OutputHelp outputs[] = {
    {"istio_enabled", "Whether the Istio add-on runs."},
    {0},
};

const InputTable retired_inputs = {NULL, rows, outputs};

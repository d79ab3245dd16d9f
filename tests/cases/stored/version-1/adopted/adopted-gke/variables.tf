# Written by `gkeform adopt -write`, and removed by `gkeform release -write`.

variable "add_cluster_firewall_rules" {
  type    = bool
  default = false
}

variable "add_master_webhook_firewall_rules" {
  type    = bool
  default = false
}

variable "add_shadow_firewall_rules" {
  type    = bool
  default = false
}

variable "additional_ip_range_pods" {
  type    = list(string)
  default = []
}

variable "additional_ip_ranges_config" {
  type = list(object({
    pod_ipv4_range_names = list(string)
    subnetwork           = string
  }))
  default = []
}

variable "additive_vpc_scope_dns_domain" {
  type    = string
  default = ""
}

variable "anonymous_authentication_config_mode" {
  type    = string
  default = null
}

variable "authenticator_security_group" {
  type    = string
  default = null
}

variable "boot_disk_kms_key" {
  type    = string
  default = null
}

variable "cluster_autoscaling" {
  type = object({
    auto_repair                  = bool
    auto_upgrade                 = bool
    autoscaling_profile          = string
    batch_node_count             = optional(number)
    batch_percentage             = optional(number)
    batch_soak_duration          = optional(string)
    disk_size                    = optional(number)
    disk_type                    = optional(string)
    enable_default_compute_class = optional(bool, false)
    enable_integrity_monitoring  = optional(bool, true)
    enable_secure_boot           = optional(bool, false)
    enabled                      = bool
    gpu_resources = list(object({
      maximum       = number
      minimum       = number
      resource_type = string
    }))
    image_type              = optional(string)
    max_cpu_cores           = optional(number)
    max_memory_gb           = optional(number)
    max_surge               = optional(number)
    max_unavailable         = optional(number)
    min_cpu_cores           = optional(number)
    min_memory_gb           = optional(number)
    node_pool_soak_duration = optional(string)
    strategy                = optional(string)
  })
  default = {
    auto_repair                  = true
    auto_upgrade                 = true
    autoscaling_profile          = "BALANCED"
    disk_size                    = 100
    disk_type                    = "pd-standard"
    enable_default_compute_class = false
    enable_integrity_monitoring  = true
    enable_secure_boot           = false
    enabled                      = false
    gpu_resources                = []
    image_type                   = "COS_CONTAINERD"
    max_cpu_cores                = 0
    max_memory_gb                = 0
    min_cpu_cores                = 0
    min_memory_gb                = 0
  }
}

variable "cluster_dns_domain" {
  type    = string
  default = ""
}

variable "cluster_dns_provider" {
  type    = string
  default = "PROVIDER_UNSPECIFIED"
}

variable "cluster_dns_scope" {
  type    = string
  default = "DNS_SCOPE_UNSPECIFIED"
}

variable "cluster_ipv4_cidr" {
  type    = string
  default = null
}

variable "cluster_resource_labels" {
  type    = map(string)
  default = {}
}

variable "config_connector" {
  type    = bool
  default = false
}

variable "configure_ip_masq" {
  type    = bool
  default = false
}

variable "create_service_account" {
  type    = bool
  default = true
}

variable "database_encryption" {
  type = list(object({
    key_name = string
    state    = string
  }))
  default = [
    {
      key_name = ""
      state    = "DECRYPTED"
    },
  ]
}

variable "datapath_provider" {
  type    = string
  default = "DATAPATH_PROVIDER_UNSPECIFIED"
}

variable "default_max_pods_per_node" {
  type    = number
  default = 110
}

variable "deletion_protection" {
  type    = bool
  default = true
}

variable "description" {
  type    = string
  default = ""
}

variable "disable_default_snat" {
  type    = bool
  default = false
}

variable "disable_l4_lb_firewall_reconciliation" {
  type    = bool
  default = null
}

variable "disable_legacy_metadata_endpoints" {
  type    = bool
  default = true
}

variable "dns_allow_external_traffic" {
  type    = bool
  default = null
}

variable "dns_cache" {
  type    = bool
  default = false
}

variable "enable_binary_authorization" {
  type    = bool
  default = false
}

variable "enable_cilium_clusterwide_network_policy" {
  type    = bool
  default = false
}

variable "enable_confidential_nodes" {
  type    = bool
  default = false
}

variable "enable_cost_allocation" {
  type    = bool
  default = false
}

variable "enable_default_node_pools_metadata" {
  type    = bool
  default = true
}

variable "enable_fqdn_network_policy" {
  type    = bool
  default = null
}

variable "enable_gcfs" {
  type    = bool
  default = false
}

variable "enable_identity_service" {
  type    = bool
  default = false
}

variable "enable_intranode_visibility" {
  type    = bool
  default = false
}

variable "enable_k8s_beta_apis" {
  type    = list(string)
  default = []
}

variable "enable_kubernetes_alpha" {
  type    = bool
  default = false
}

variable "enable_l4_ilb_subsetting" {
  type    = bool
  default = false
}

variable "enable_legacy_lustre_port" {
  type    = bool
  default = false
}

variable "enable_mesh_certificates" {
  type    = bool
  default = false
}

variable "enable_multi_networking" {
  type    = bool
  default = null
}

variable "enable_network_egress_export" {
  type    = bool
  default = false
}

variable "enable_resource_consumption_export" {
  type    = bool
  default = true
}

variable "enable_secret_manager_addon" {
  type    = bool
  default = false
}

variable "enable_shielded_nodes" {
  type    = bool
  default = true
}

variable "enable_tpu" {
  type    = bool
  default = false
}

variable "enable_vertical_pod_autoscaling" {
  type    = bool
  default = false
}

variable "enterprise_config" {
  type    = string
  default = null
}

variable "filestore_csi_driver" {
  type    = bool
  default = false
}

variable "firewall_inbound_ports" {
  type = list(string)
  default = [
    "8443",
    "9443",
    "15017",
  ]
}

variable "firewall_priority" {
  type    = number
  default = 1000
}

variable "fleet_project" {
  type    = string
  default = null
}

variable "gateway_api_channel" {
  type    = string
  default = null
}

variable "gce_pd_csi_driver" {
  type    = bool
  default = true
}

variable "gcp_public_cidrs_access_enabled" {
  type    = bool
  default = null
}

variable "gcs_fuse_csi_driver" {
  type    = bool
  default = false
}

variable "gke_auto_upgrade_config_patch_mode" {
  type    = string
  default = null
}

variable "gke_backup_agent_config" {
  type    = bool
  default = false
}

variable "grant_registry_access" {
  type    = bool
  default = false
}

variable "horizontal_pod_autoscaling" {
  type    = bool
  default = true
}

variable "hpa_profile" {
  type    = string
  default = ""
}

variable "http_load_balancing" {
  type    = bool
  default = true
}

variable "identity_namespace" {
  type    = string
  default = "enabled"
}

variable "in_transit_encryption_config" {
  type    = string
  default = null
}

variable "initial_node_count" {
  type    = number
  default = 0
}

variable "insecure_kubelet_readonly_port_enabled" {
  type    = bool
  default = null
}

variable "ip_endpoints_enabled" {
  type    = bool
  default = null
}

variable "ip_masq_link_local" {
  type    = bool
  default = false
}

variable "ip_masq_resync_interval" {
  type    = string
  default = "60s"
}

variable "ip_range_pods" {
  type = string
}

variable "ip_range_services" {
  type    = string
  default = null
}

variable "issue_client_certificate" {
  type    = bool
  default = false
}

variable "kubernetes_version" {
  type    = string
  default = "latest"
}

variable "logging_enabled_components" {
  type    = list(string)
  default = []
}

variable "logging_service" {
  type    = string
  default = "logging.googleapis.com/kubernetes"
}

variable "logging_variant" {
  type    = string
  default = null
}

variable "lustre_csi_driver" {
  type    = bool
  default = null
}

variable "maintenance_end_time" {
  type    = string
  default = ""
}

variable "maintenance_exclusions" {
  type = list(object({
    end_time        = string
    exclusion_scope = string
    name            = string
    start_time      = string
  }))
  default = []
}

variable "maintenance_recurrence" {
  type    = string
  default = ""
}

variable "maintenance_start_time" {
  type    = string
  default = "05:00"
}

variable "master_authorized_networks" {
  type = list(object({
    cidr_block   = string
    display_name = string
  }))
  default = []
}

variable "monitoring_auto_monitoring_config_scope" {
  type    = string
  default = "NONE"
}

variable "monitoring_enable_managed_prometheus" {
  type    = bool
  default = null
}

variable "monitoring_enable_observability_metrics" {
  type    = bool
  default = false
}

variable "monitoring_enable_observability_relay" {
  type    = bool
  default = false
}

variable "monitoring_enabled_components" {
  type    = list(string)
  default = []
}

variable "monitoring_metric_writer_role" {
  type    = string
  default = "roles/monitoring.metricWriter"
}

variable "monitoring_service" {
  type    = string
  default = "monitoring.googleapis.com/kubernetes"
}

variable "name" {
  type = string
}

variable "network" {
  type = string
}

variable "network_policy" {
  type    = bool
  default = false
}

variable "network_policy_provider" {
  type    = string
  default = "CALICO"
}

variable "network_project_id" {
  type    = string
  default = ""
}

variable "network_tags" {
  type    = list(string)
  default = []
}

variable "network_tier_config" {
  type    = string
  default = null
}

variable "node_metadata" {
  type    = string
  default = "GKE_METADATA"
}

variable "node_pools" {
  type = list(map(any))
  default = [
    {
      name = "default-node-pool"
    },
  ]
}

variable "node_pools_cgroup_mode" {
  type = map(string)
  default = {
    all               = ""
    default-node-pool = ""
  }
}

variable "node_pools_hugepage_size_1g" {
  type = map(string)
  default = {
    all               = ""
    default-node-pool = ""
  }
}

variable "node_pools_hugepage_size_2m" {
  type = map(string)
  default = {
    all               = ""
    default-node-pool = ""
  }
}

variable "node_pools_labels" {
  type = map(map(string))
  default = {
    all               = {}
    default-node-pool = {}
  }
}

variable "node_pools_linux_node_configs_sysctls" {
  type = map(map(string))
  default = {
    all               = {}
    default-node-pool = {}
  }
}

variable "node_pools_metadata" {
  type = map(map(string))
  default = {
    all               = {}
    default-node-pool = {}
  }
}

variable "node_pools_oauth_scopes" {
  type = map(list(string))
  default = {
    all = [
      "https://www.googleapis.com/auth/cloud-platform",
    ]
    default-node-pool = []
  }
}

variable "node_pools_resource_labels" {
  type = map(map(string))
  default = {
    all               = {}
    default-node-pool = {}
  }
}

variable "node_pools_resource_manager_tags" {
  type = map(map(string))
  default = {
    all               = {}
    default-node-pool = {}
  }
}

variable "node_pools_tags" {
  type = map(list(string))
  default = {
    all               = []
    default-node-pool = []
  }
}

variable "node_pools_taints" {
  type = map(list(object({
    effect = string
    key    = string
    value  = string
  })))
  default = {
    all               = []
    default-node-pool = []
  }
}

variable "node_pools_transparent_hugepage_defrag" {
  type = map(string)
  default = {
    all               = ""
    default-node-pool = ""
  }
}

variable "node_pools_transparent_hugepage_enabled" {
  type = map(string)
  default = {
    all               = ""
    default-node-pool = ""
  }
}

variable "non_masquerade_cidrs" {
  type = list(string)
  default = [
    "10.0.0.0/8",
    "172.16.0.0/12",
    "192.168.0.0/16",
  ]
}

variable "notification_config_topic" {
  type    = string
  default = ""
}

variable "notification_filter_event_type" {
  type    = list(string)
  default = []
}

variable "parallelstore_csi_driver" {
  type    = bool
  default = null
}

variable "project_id" {
  type = string
}

variable "ray_operator_config" {
  type = object({
    enabled            = bool
    logging_enabled    = optional(bool, false)
    monitoring_enabled = optional(bool, false)
  })
  default = {
    enabled            = false
    logging_enabled    = false
    monitoring_enabled = false
  }
}

variable "rbac_binding_config" {
  type = object({
    enable_insecure_binding_system_authenticated   = optional(bool, null)
    enable_insecure_binding_system_unauthenticated = optional(bool, null)
  })
  default = {
    enable_insecure_binding_system_authenticated   = null
    enable_insecure_binding_system_unauthenticated = null
  }
}

variable "region" {
  type    = string
  default = null
}

variable "regional" {
  type    = bool
  default = true
}

variable "registry_project_ids" {
  type    = list(string)
  default = []
}

variable "release_channel" {
  type    = string
  default = "REGULAR"
}

variable "remove_default_node_pool" {
  type    = bool
  default = false
}

variable "resource_manager_tags" {
  type    = map(string)
  default = {}
}

variable "resource_usage_export_dataset_id" {
  type    = string
  default = ""
}

variable "security_posture_mode" {
  type    = string
  default = "DISABLED"
}

variable "security_posture_vulnerability_mode" {
  type    = string
  default = "VULNERABILITY_DISABLED"
}

variable "service_account" {
  type    = string
  default = ""
}

variable "service_account_name" {
  type    = string
  default = ""
}

variable "service_external_ips" {
  type    = bool
  default = false
}

variable "shadow_firewall_rules_log_config" {
  type = object({
    metadata = string
  })
  default = {
    metadata = "INCLUDE_ALL_METADATA"
  }
}

variable "shadow_firewall_rules_priority" {
  type    = number
  default = 999
}

variable "stack_type" {
  type    = string
  default = "IPV4"
}

variable "stateful_ha" {
  type    = bool
  default = false
}

variable "stub_domains" {
  type    = map(list(string))
  default = {}
}

variable "subnetwork" {
  type = string
}

variable "timeouts" {
  type    = map(string)
  default = {}
}

variable "total_egress_bandwidth_tier" {
  type    = string
  default = null
}

variable "upstream_nameservers" {
  type    = list(string)
  default = []
}

variable "windows_node_pools" {
  type    = list(map(string))
  default = []
}

variable "zones" {
  type    = list(string)
  default = []
}

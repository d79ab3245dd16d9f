# Written by `gkeform adopt -write`, and removed by `gkeform release -write`.

data "google_container_cluster" "this" {
  project  = local.this.cluster.project
  location = local.this.cluster.location
  name     = local.this.cluster.name
}

locals {
  cluster       = data.google_container_cluster.this
  private       = one(local.cluster.private_cluster_config)
  private_nodes = false && local.private != null
  inside        = false
  pools = flatten([
    for name in sort(var.node_pools[*].name) :
    [for pool in local.cluster.node_pool : pool if pool.name == name]
  ])
  windows_pools = flatten([
    for name in sort(var.windows_node_pools[*].name) :
    [for pool in local.cluster.node_pool : pool if pool.name == name]
  ])
}

output "ca_certificate" {
  value     = local.cluster.master_auth[0].cluster_ca_certificate
  sensitive = true
}

output "cluster_id" {
  value = local.this.outputs.cluster_id
}

output "dns_cache_enabled" {
  value = var.dns_cache
}

output "endpoint" {
  value     = local.private_nodes ? local.private[local.inside ? "private_endpoint" : "public_endpoint"] : local.cluster.endpoint
  sensitive = true
}

output "endpoint_dns" {
  value = local.cluster.control_plane_endpoints_config[0].dns_endpoint_config[0].endpoint
}

output "fleet_membership" {
  value = var.fleet_project == null ? null : local.cluster.fleet[0].membership
}

output "gateway_api_channel" {
  value = var.gateway_api_channel
}

output "horizontal_pod_autoscaling_enabled" {
  value = !try(local.cluster.addons_config[0].horizontal_pod_autoscaling[0].disabled, false)
}

output "http_load_balancing_enabled" {
  value = !try(local.cluster.addons_config[0].http_load_balancing[0].disabled, false)
}

output "identity_namespace" {
  value = local.this.outputs.identity_namespace
}

output "identity_service_enabled" {
  value = try(local.cluster.identity_service_config[0].enabled, false)
}

output "instance_group_urls" {
  value = distinct(flatten(local.pools[*].managed_instance_group_urls))
}

output "intranode_visibility_enabled" {
  value = local.cluster.enable_intranode_visibility
}

output "location" {
  value = local.this.outputs.location
}

output "logging_service" {
  value = local.cluster.logging_service
}

output "master_authorized_networks_config" {
  value = local.cluster.master_authorized_networks_config
}

output "master_version" {
  value = local.cluster.master_version
}

output "mesh_certificates_config" {
  value = local.this.outputs.mesh_certificates_config
}

output "min_master_version" {
  value = local.this.outputs.min_master_version
}

output "monitoring_service" {
  value = local.cluster.monitoring_service
}

output "name" {
  value = local.this.outputs.name
}

output "network_policy_enabled" {
  value = !try(local.cluster.addons_config[0].network_policy_config[0].disabled, false)
}

output "node_pools_names" {
  value = concat([for pool in local.pools : pool.name], [""], [for pool in local.windows_pools : pool.name], [""])
}

output "node_pools_versions" {
  value = { for pool in concat(local.pools, local.windows_pools) : pool.name => pool.version }
}

output "region" {
  value = local.this.outputs.region
}

output "release_channel" {
  value = var.release_channel
}

output "secret_manager_addon_enabled" {
  value = try(local.cluster.secret_manager_config[0].enabled, false)
}

output "service_account" {
  value = local.this.outputs.service_account
}

output "tpu_ipv4_cidr_block" {
  value = var.enable_tpu ? local.cluster.tpu_ipv4_cidr_block : null
}

output "type" {
  value = local.this.outputs.type
}

output "vertical_pod_autoscaling_enabled" {
  value = try(local.cluster.vertical_pod_autoscaling[0].enabled, false)
}

output "zones" {
  value = sort(local.cluster.node_locations)
}

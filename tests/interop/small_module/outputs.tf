output "ca_certificate" {
  value     = google_container_cluster.primary.master_auth[0].cluster_ca_certificate
  sensitive = true
}

output "endpoint" {
  value     = google_container_cluster.primary.private_cluster_config[0].public_endpoint
  sensitive = true
}

output "node_pools_names" {
  value = concat([for key in sort(keys(local.pools)) : google_container_node_pool.pools[key].name], ["", ""])
}

output "service_account" {
  value = google_service_account.cluster_service_account[0].email
}

output "zones" {
  value = sort(google_container_cluster.primary.node_locations)
}

locals {
  # The keys whose change gives a pool of the update variant a new suffix, in 44.2.0.
  kept_keys = split(" ", join(" ", [
    "accelerator_count accelerator_type boot_disk_kms_key consume_reservation_type",
    "enable_confidential_storage enable_integrity_monitoring enable_secure_boot",
    "ephemeral_storage_local_ssd_data_cache_count flex_start gpu_driver_version gpu_partition_size",
    "gpu_sharing_strategy local_ssd_count local_ssd_encryption_mode",
    "local_ssd_ephemeral_storage_count max_pods_per_node max_run_duration",
    "max_shared_clients_per_gpu min_cpu_platform placement_policy pod_range policy_name preemptible",
    "queued_provisioning reservation_affinity_key reservation_affinity_values secondary_boot_disk",
    "service_account spot tpu_topology",
  ]))
}

resource "random_id" "name" {
  for_each    = { for name, pool in local.pools : name => pool if local.suffixed }
  prefix      = "${each.key}-"
  byte_length = 2
  keepers = merge(
    { for key in local.kept_keys : key => try(each.value[key], "") },
    { metadata = "", oauth_scopes = local.scope, taints = "" },
  )
}

resource "google_container_node_pool" "pools" {
  for_each           = local.pools
  name               = local.suffixed ? random_id.name[each.key].hex : each.key
  project            = var.project_id
  location           = var.region
  cluster            = google_container_cluster.primary.name
  initial_node_count = 1
  max_pods_per_node  = try(each.value.max_pods_per_node, null)

  autoscaling {
    min_node_count = 1
    max_node_count = each.value.max_count
  }

  node_config {
    machine_type    = "e2-medium"
    disk_type       = "pd-standard"
    service_account = local.account.email
    oauth_scopes    = [local.scope]
    tags            = ["gke-${var.name}", "gke-${var.name}-${each.key}"]
    labels          = { cluster_name = var.name, node_pool = each.key }
    metadata        = { cluster_name = var.name, node_pool = each.key, disable-legacy-endpoints = "true" }
    workload_metadata_config { mode = "GKE_METADATA" }
  }

  lifecycle {
    ignore_changes = [initial_node_count]
  }
}

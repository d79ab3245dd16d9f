resource "google_compute_network" "main" {
  project                 = var.project_id
  name                    = "payments"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "nodes" {
  project                  = var.project_id
  region                   = var.region
  name                     = "payments"
  network                  = google_compute_network.main.id
  ip_cidr_range            = "10.16.0.0/22"
  private_ip_google_access = true

  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.20.0.0/16"
  }
}

# The way out for the bastion, and for the nodes once they are private.
resource "google_compute_router" "main" {
  project = var.project_id
  region  = var.region
  name    = "payments"
  network = google_compute_network.main.id
}

resource "google_compute_router_nat" "main" {
  project                            = var.project_id
  region                             = var.region
  name                               = "payments"
  router                             = google_compute_router.main.name
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}

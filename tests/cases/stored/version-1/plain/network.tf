resource "google_compute_network" "main" {
  name                    = "net"
  auto_create_subnetworks = false
  routing_mode            = "GLOBAL"
  mtu                     = 1500
}

resource "google_compute_subnetwork" "main" {
  name                     = "nodes"
  network                  = google_compute_network.main.self_link
  ip_cidr_range            = "10.80.0.0/20"
  private_ip_google_access = true
  log_config {
    flow_sampling = 0.25
  }
  dynamic "secondary_ip_range" {
    for_each = { pods = "10.96.0.0/14", services = "10.81.0.0/20" }
    content {
      range_name    = secondary_ip_range.key
      ip_cidr_range = secondary_ip_range.value
    }
  }
}

resource "google_compute_router" "main" {
  name    = "router"
  network = google_compute_network.main.name
  region  = google_compute_subnetwork.main.region
  bgp {
    asn = 64514
  }
}

resource "google_compute_router_nat" "main" {
  name                               = "nat"
  router                             = google_compute_router.main.name
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
  subnetwork {
    name                    = google_compute_subnetwork.main.name
    source_ip_ranges_to_nat = ["ALL_IP_RANGES"]
  }
  log_config {
    enable = true
    filter = "ERRORS_ONLY"
  }
}

resource "google_compute_firewall" "main" {
  name          = "web"
  network       = google_compute_network.main.id
  description   = "one"
  source_ranges = ["10.0.0.0/8"]
  allow {
    protocol = "TCP"
    ports    = [80, "8000-8080"]
  }
  lifecycle {
    ignore_changes = [description]
  }
}

output "gateway" {
  value = google_compute_subnetwork.main.gateway_address
}

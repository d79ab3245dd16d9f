"""One edit to each of many plain clusters and pools: the plan says what Terraform's says."""

PROVIDER = 'provider "google" {\n  project = "demo-project"\n  zone    = "us-central1-a"\n}\n'
ONE = "initial_node_count = 1\n"
NAP = ONE + "cluster_autoscaling {\nautoscaling_profile = %s\n}"
TAINT = 'taint {\nkey = "a"\nvalue = "b"\neffect = "NO_SCHEDULE"\n}'
POOL_A, POOL_B = 'node_pool { name = "a" }\n', 'node_pool { name = "b" }\n'
WINDOW = 'maintenance_policy {\ndaily_maintenance_window { start_time = "03:00" }\n%s\n}'
EXCLUSION = """maintenance_exclusion {
exclusion_name = "x"
start_time = "2027-01-01T00:00:00Z"
end_time = "2027-01-03T00:00:00Z"
}"""
NETWORKS = "master_authorized_networks_config {\n%s\n}"
PRIVATE = """ip_allocation_policy {}
private_cluster_config {
enable_private_nodes = true
master_ipv4_cidr_block = "172.16.0.0/28"
}"""
POLICY = "addons_config {\nnetwork_policy_config { disabled = false }\n}\n"


def removed(text: str) -> tuple[str, str]:
    return ONE + text, ONE


def ignoring(name: str) -> str:
    return f"lifecycle {{ ignore_changes = [{name}] }}\n"


def config(text: str) -> str:
    return f"node_config {{\n{text}\n}}"


CLUSTERS = {
    "labels": removed('resource_labels = { a = "b" }'),
    "size": (ONE, "initial_node_count = 2"),
    "size-ignored": (ONE, "initial_node_count = 2\n" + ignoring("initial_node_count")),
    "block": (POOL_A + POOL_B, POOL_A),
    "block-ignored": (POOL_A + POOL_B, POOL_A + ignoring("node_pool")),
    "blocks-kept": (POOL_B + POOL_A, POOL_B + POOL_A),
    "prefixes": ('node_pool { name_prefix = "b-" }\nnode_pool { name_prefix = "a-" }\n',) * 2,
    "unnamed": ("node_pool { node_count = 1 }\n",) * 2,
    "all-blocks": (POOL_A, ""),
    "order": (POOL_A + POOL_B, POOL_B + POOL_A),
    "shielded": removed("enable_shielded_nodes = false"),
    "protection": removed("deletion_protection = false"),
    "profile": (NAP % '"OPTIMIZE_UTILIZATION"', NAP % "null"),
    "dns": removed('dns_config { cluster_dns = "CLOUD_DNS" }'),
    "window": removed(WINDOW % ""),
    "exclusion": (ONE + WINDOW % EXCLUSION, ONE + WINDOW % ""),
    "networks": (ONE + NETWORKS % 'cidr_blocks { cidr_block = "10.0.0.0/8" }', ONE + NETWORKS % ""),
    "policy": (ONE + POLICY + "network_policy { enabled = true }", ONE + POLICY),
    "private": (ONE + PRIVATE,) * 2,
    "secrets": removed("secret_manager_config { enabled = true }"),
    "fleet": removed('fleet { project = "demo-project" }'),
    "routes": (ONE, ONE + 'networking_mode = "ROUTES"'),
    "range": (ONE, ONE + 'ip_allocation_policy { cluster_ipv4_cidr_block = "10.200.0.0/14" }'),
    "alpha": (ONE, ONE + "enable_kubernetes_alpha = true"),
    "default-tags": (ONE + config('tags = ["a"]'), ONE + config("")),
    "minimum-gone": removed('min_master_version = "1.33"'),
    "latest": (ONE + 'min_master_version = "latest"',) * 2,
    "routes-kept": (ONE + 'networking_mode = "ROUTES"',) * 2,
    "aliases": (ONE + 'networking_mode = "VPC_NATIVE"', ONE + 'networking_mode = "ROUTES"'),
    "minimum": (ONE, ONE + 'min_master_version = "1.32"'),
    "autopilot": ("enable_autopilot = true", "enable_autopilot = true"),
}
POOLS = {
    "taint": (config(TAINT), config("")),
    "labels": (config('labels = { a = "b" }'), config("")),
    "resource-labels": (config('resource_labels = { a = "b" }'), config("")),
    "sysctls": (
        config('linux_node_config {\nsysctls = { "net.core.somaxconn" = "2048" }\n}'),
        config("linux_node_config {\n}"),
    ),
    "disks": (config('secondary_boot_disks { disk_image = "global/images/a" }'), config("")),
    "repair": ("management { auto_repair = false }", "management {\n}"),
    "scaling": ("autoscaling { max_node_count = 2 }", ""),
    "count": ("node_count = 1", "node_count = 2"),
    "placement": ("", 'placement_policy { type = "COMPACT" }'),
    "threads": (config("advanced_machine_features { threads_per_core = 1 }"), config("")),
    "version": ("", 'version = "1.33.7-gke.1300"'),
    "tags-ignored": (config('tags = ["a"]'), config("") + "\n" + ignoring("node_config[0].tags")),
    "config": (config("spot = true"), ""),
}


def files(side: int) -> str:
    text = PROVIDER
    for name, bodies in {**CLUSTERS, "host": (ONE, ONE)}.items():
        text += f'resource "google_container_cluster" "{name}" {{\nname = "{name}"\n'
        text += f"{bodies[side]}\n}}\n"
    for name, bodies in POOLS.items():
        text += f'resource "google_container_node_pool" "{name}" {{\nname = "{name}"\n'
        text += f"cluster = google_container_cluster.host.name\n{bodies[side]}\n}}\n"
    return text


def by_block(changes: dict) -> dict:
    """To Terraform, a pool inside a cluster's block is part of the cluster."""
    inner = {address.split(".node_pool[")[0]: ["update"] for address in changes}
    return inner | {address: changes[address] for address in inner if address in changes}


def test_each_edit_is_judged_as_terraform_does(work, terraform):
    work.write("main.tf", files(0))
    terraform.init()
    terraform.apply()
    assert by_block(work.changes("-ignore=all")) == terraform.changes()
    work.write("main.tf", files(1))
    theirs = terraform.changes()
    assert by_block(work.changes("-ignore=all")) == theirs
    assert len(theirs) > 20

"""Which edits of a network's parts cut connections, and which let more in."""

from support.emulator import Emulator
from support.workspace import Workspace

CUTS, OPENS, NEITHER = ("interrupts", False), ("in-place", True), ("in-place", False)


def block(kind: str, **arguments: str) -> str:
    return f"{kind} {{\n" + "".join(f"{key} = {value}\n" for key, value in arguments.items()) + "}"


def tcp(*ports: str, verb: str = "allow") -> str:
    return block(verb, protocol='"tcp"', ports=str(list(ports)).replace("'", '"'))


def bgp(*ranges: str, asn: int = 64514) -> str:
    blocks = "\n".join(block("advertised_ip_ranges", range=f'"{each}"') for each in ranges)
    return f'bgp {{\nasn = {asn}\nadvertise_mode = "CUSTOM"\n{blocks}\n}}'


INSIDE, WIDER = 'source_ranges = ["10.0.0.0/16"]\n', 'source_ranges = ["10.0.0.0/8"]\n'
WEB, BLOCKED = tcp("80") + "\n", tcp("80", verb="deny") + "\n"
MANUAL = 'nat_ip_allocate_option = "MANUAL_ONLY"\n'
ALL = 'source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"\n'
PRIMARY = ALL.replace("ALL_IP_RANGES", "ALL_PRIMARY_IP_RANGES")

# The type, what stays, the text before, the text after, and the impact with the security label.
EDITS = [
    ("firewall", WEB, INSIDE, WIDER, OPENS),
    ("firewall", WEB, WIDER, INSIDE, CUTS),
    ("firewall", BLOCKED, INSIDE, WIDER, CUTS),
    ("firewall", BLOCKED, WIDER, INSIDE, OPENS),
    ("firewall", INSIDE, tcp("80"), tcp("80", "443"), OPENS),
    ("firewall", INSIDE, tcp("80-90"), tcp("85"), CUTS),
    ("firewall", INSIDE, tcp("80"), tcp("81"), ("interrupts", True)),
    ("firewall", INSIDE + WEB, "", 'target_tags = ["web"]', CUTS),
    ("firewall", INSIDE + WEB, 'target_tags = ["web"]', "", OPENS),
    ("firewall", INSIDE + WEB, "", "disabled = true", CUTS),
    ("firewall", INSIDE + BLOCKED, "", "disabled = true", OPENS),
    ("firewall", INSIDE + WEB, "", "priority = 10", OPENS),
    ("firewall", INSIDE + WEB, "", 'description = "web"', NEITHER),
    ("firewall", WEB + 'direction = "EGRESS"', 'destination_ranges = ["10.0.0.0/8"]', "", OPENS),
    ("network", "", "", "mtu = 1500", CUTS),
    ("network", "", "", 'routing_mode = "GLOBAL"', NEITHER),
    ("network", "", 'routing_mode = "GLOBAL"', 'routing_mode = "REGIONAL"', CUTS),
    ("subnetwork", 'ip_cidr_range = "10.91.0.0/24"', "private_ip_google_access = true", "", CUTS),
    (
        "subnetwork",
        'ip_cidr_range = "10.92.0.0/24"',
        "",
        "private_ip_google_access = true",
        NEITHER,
    ),
    ("router", "", bgp("10.1.0.0/24"), bgp("10.1.0.0/24", "10.2.0.0/24"), NEITHER),
    ("router", "", bgp("10.1.0.0/24"), bgp(), CUTS),
    ("router", "", bgp(), bgp(asn=64515), CUTS),
    ("router_nat", "", ALL, PRIMARY, CUTS),
    ("router_nat", "", PRIMARY, ALL, NEITHER),
    ("router_nat", ALL, "min_ports_per_vm = 128", "min_ports_per_vm = 64", CUTS),
    ("router_nat", ALL + MANUAL, 'nat_ips = ["a", "b"]', 'nat_ips = ["a"]', CUTS),
    (
        "router_nat",
        ALL + MANUAL,
        'nat_ips = ["a", "b"]',
        'nat_ips = ["a"]\ndrain_nat_ips = ["b"]',
        NEITHER,
    ),
]


def files(after: bool) -> str:
    text = 'provider "google" {\n  project = "demo-project"\n  region = "us-central1"\n}\n'
    text += block('resource "google_compute_router" "nats"', name='"nats"', network='"demo-net"')
    places = {"network": "", "router_nat": "router = google_compute_router.nats.name"}
    for index, (kind, stays, *versions, _) in enumerate(EDITS):
        lines = [
            f'name = "n{index}"',
            places.get(kind, 'network = "demo-net"'),
            stays,
            versions[after],
        ]
        text += f'\nresource "google_compute_{kind}" "n{index}" {{\n' + "\n".join(lines) + "\n}\n"
    return text


def test_each_edit_has_the_impact_of_its_direction(work: Workspace, cloud: Emulator):
    work.write("main.tf", files(after=False))
    work.apply()
    work.write("main.tf", files(after=True))
    changes = {change["name"]: change for change in work.json("plan")["resource_changes"]}
    judged = [(changes[f"n{i}"]["impact"], changes[f"n{i}"]["security"]) for i in range(len(EDITS))]
    assert [(edit, got) for edit, got in zip(EDITS, judged, strict=True) if got != edit[-1]] == []

"""Values from outside a call: from -set, else the files and known modules, else the state."""

import json

import pytest

from support.workspace import SOURCE, call

COMPUTE = "https://www.googleapis.com/compute/v1/projects"

NETWORK = """
module "vpc" {
  source       = "terraform-google-modules/network/google"
  version      = "VERSION"
  project_id   = "acme"
  network_name = "main"
  routing_mode = "GLOBAL"
  subnets = [
    { subnet_name = "west", subnet_ip = "10.1.0.0/20", subnet_region = "us-west1" },
    { subnet_name = "east", subnet_ip = "10.2.0.0/20", subnet_region = "us-east1" },
  ]
  secondary_ranges = { east = [{ range_name = "pods", ip_cidr_range = "10.8.0.0/14" }] }
}
"""

BLOCKS = """
provider "google" {
  project = "acme"
  region  = "us-east1"
}
resource "random_id" "suffix" { byte_length = 2 }
resource "google_service_account" "nodes" { account_id = "nodes" }
resource "google_service_account" "scoped" {
  account_id = "nodes"
  project    = "example.com:acme"
}
resource "google_compute_network" "drawn" { name = "net-${random_id.suffix.hex}" }
resource "google_compute_subnetwork" "this" {
  for_each = toset(["a=b"])
  name     = "nodes"
  project  = null
  secondary_ip_range { range_name = "pods" }
  log_config { flow_sampling = 1 }
}
data "google_client_config" "me" {}
data "google_project" "this" {}
data "google_service_account" "full" { account_id = "x@other.iam.gserviceaccount.com" }
data "terraform_remote_state" "net" { backend = "gcs" }
module "theirs" { source = "acme/thing/google" }
"""

SUBNET = 'google_compute_subnetwork.this["a=b"]'


def state(*resources):
    """A state file. Each resource is (module, type, name, attributes)."""
    listed = [
        {"mode": "managed", "type": kind, "name": name, "instances": [{"attributes": attributes}]}
        | ({"module": module} if module else {})
        for module, kind, name, attributes in resources
    ]
    return json.dumps({"version": 4, "resources": listed})


def missing(work, expression, *flags):
    """What the user is told to supply."""
    (error,) = work.json("eval", expression, *flags, code=1)["diagnostics"]
    return error["detail"].removeprefix("It depends on ").removesuffix(": supply that with -set.")


def test_attributes_follow_from_the_block_and_its_provider(work):
    work.write("main.tf", BLOCKS)
    expected = {
        "google_service_account.nodes.member": "serviceAccount:nodes@acme.iam.gserviceaccount.com",
        f"{SUBNET}.self_link": f"{COMPUTE}/acme/regions/us-east1/subnetworks/nodes",
        f"{SUBNET}.secondary_ip_range[*].range_name": ["pods"],
        f"{SUBNET}.log_config[0].flow_sampling": 1,
        "[for s in google_compute_subnetwork.this : s.id]": [
            "projects/acme/regions/us-east1/subnetworks/nodes"
        ],
        "data.google_client_config.me.region": "us-east1",
        "data.google_project.this.id": "projects/acme",
    }
    assert work.json("eval", f"[{', '.join(expected)}]") == list(expected.values())


@pytest.mark.parametrize(
    ("expression", "address"),
    [
        ("google_compute_network.drawn.self_link", "random_id.suffix.hex"),
        (f"{SUBNET}.log_config[0].metadata", None),
        ("google_service_account.scoped.email", None),
        ("data.google_service_account.full.email", None),
        ("[module.theirs][0].id", "module.theirs.id"),
        ("data.terraform_remote_state.net.outputs.name", "data.terraform_remote_state.net.outputs"),
    ],
)
def test_the_address_of_a_missing_value_can_be_set(work, expression, address):
    work.write("main.tf", BLOCKS)
    address = address or expression
    assert missing(work, expression) == address
    value = '{name = "x"}' if address.endswith("outputs") else '"x"'
    assert work.json("eval", "-set", f"{address}={value}", expression).endswith("x")


def test_set_comes_before_the_files_and_reaches_what_follows(work):
    work.write("main.tf", BLOCKS + "locals { names = { a = [1, 2] } }\n")
    sets = [
        f'{SUBNET}.name="other"',
        'data.terraform_remote_state.net.outputs.name="shared"',
        'module.theirs={ id = "whole" }',
        "local.names.a[1]=3",
    ]
    expression = f"""[{SUBNET}.id, values(google_compute_subnetwork.this)[0].name, local.names,
        data.terraform_remote_state.net.outputs.name, module.theirs.id]"""
    assert work.json("eval", *(f"-set={text}" for text in sets), expression) == [
        "projects/acme/regions/us-east1/subnetworks/other",
        "other",
        {"a": [1, 3]},
        "shared",
        "whole",
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("module.theirs.id", "Write -set 'ADDRESS=EXPR'"),
        ("module.theirs.id=bare", "needs double quotes"),
        ('module.thiers.id="x"', "is not part of"),
        ('var.region="x"', "use -var"),
    ],
)
def test_a_wrong_set_is_refused(work, text, said):
    work.write("main.tf", BLOCKS)
    assert said in work.json("eval", "-set", text, "1", code=1)["diagnostics"][0]["detail"]


def test_the_state_supplies_only_what_the_files_do_not(work):
    work.write("main.tf", BLOCKS)
    network = {"name": "stale", "gateway_ipv4": "10.0.0.1"}
    resources = [("", "random_id", "suffix", {"hex": "ab12"})]
    work.write(
        "terraform.tfstate", state(*resources, ("", "google_compute_network", "drawn", network))
    )
    expression = "[for n in [google_compute_network.drawn] : [n.name, n.gateway_ipv4]][0]"
    assert work.json("eval", expression) == ["net-ab12", "10.0.0.1"]

    work.write("pulled.json", state(("", "random_id", "suffix", {"hex": "ffff"})))
    assert work.json("eval", "-state=pulled.json", "random_id.suffix.hex") == "ffff"
    assert "absent.json" in work.run("eval", "-state=absent.json", "1", code=1).stderr


@pytest.mark.parametrize(
    ("backend", "workspace", "noted", "path"),
    [
        ("", "prod", None, "terraform.tfstate.d/prod/terraform.tfstate"),
        ('backend "local" { path = "a/b" }', "default", None, "a/b"),
        ('backend "local" { workspace_dir = "w" }', "prod", None, "w/prod/terraform.tfstate"),
        ('backend "local" {}', "default", {"type": "local", "config": {"path": "c"}}, "c"),
        (
            'backend "local" {}',
            "default",
            {"type": "gcs", "config": {"path": "c"}},
            "terraform.tfstate",
        ),
    ],
)
def test_the_local_state_is_where_terraform_keeps_it(work, backend, workspace, noted, path):
    work.write("main.tf", f'terraform {{\n{backend}\n}}\nresource "random_id" "a" {{}}\n')
    work.write(".terraform/environment", workspace)
    work.write(".terraform/terraform.tfstate", json.dumps({"backend": noted}))
    work.write(path, state(("", "random_id", "a", {"hex": "found"})))
    assert work.json("eval", "random_id.a.hex") == "found"


def test_the_network_module_is_known_in_its_own_order(work):
    work.write("main.tf", NETWORK.replace("VERSION", "~> 9.0"))
    links = ["regions/us-east1/subnetworks/east", "regions/us-west1/subnetworks/west"]
    expected = {
        "network_name": "main",
        "network_id": "projects/acme/global/networks/main",
        "network_self_link": f"{COMPUTE}/acme/global/networks/main",
        "project_id": "acme",
        'subnets["us-west1/west"].ip_cidr_range': "10.1.0.0/20",
        "subnets_names": ["east", "west"],
        "subnets_ids": [f"projects/acme/{link}" for link in links],
        "subnets_ips": ["10.2.0.0/20", "10.1.0.0/20"],
        "subnets_regions": ["us-east1", "us-west1"],
        "subnets_self_links": [f"{COMPUTE}/acme/{link}" for link in links],
        "subnets_secondary_ranges": [[{"range_name": "pods", "ip_cidr_range": "10.8.0.0/14"}], []],
    }
    expression = ", ".join(f"module.vpc.{output}" for output in expected)
    assert work.json("eval", f"[{expression}]") == list(expected.values())
    assert missing(work, "module.vpc.route_names") == "module.vpc.route_names"


def test_the_network_module_before_2_keeps_the_order_given(work):
    work.write("main.tf", NETWORK.replace("VERSION", "~> 1.4"))
    assert work.json("eval", "module.vpc.subnets_names") == ["west", "east"]


def test_what_an_outline_cannot_read_is_missing_and_no_error(work):
    work.write("main.tf", NETWORK.replace("VERSION", "99").replace("subnet_name", "new_name"))
    assert missing(work, "module.vpc.subnets_names") == "module.vpc.subnets_names"


def test_a_project_id_is_known_unless_it_is_drawn(work):
    factory = 'source = "terraform-google-modules/project-factory/google"\nname = "acme"'
    work.write(
        "main.tf",
        f"""
        module "named" {{\n{factory}\n}}
        module "given" {{\n{factory}\nproject_id = "acme-prod"\n}}
        module "drawn" {{\n{factory}\nrandom_project_id = true\n}}
        module "apis" {{
          source     = "terraform-google-modules/project-factory/google//modules/project_services"
          project_id = module.given.project_id
        }}
        """,
    )
    known = "[module.named.project_id, module.apis.project_id]"
    assert work.json("eval", known) == ["acme", "acme-prod"]
    assert missing(work, "module.drawn.project_id") == "module.drawn.project_id"

    inner = "module.drawn.module.project-factory"
    work.write(
        "terraform.tfstate", state((inner, "google_project", "main", {"project_id": "a-1f"}))
    )
    assert work.json("eval", "module.drawn.project_id") == "a-1f"


def install(work, *entries):
    keys = ("Key", "Source", "Version", "Dir")
    modules = [dict(zip(keys, entry, strict=True)) for entry in entries]
    work.write(".terraform/modules/modules.json", json.dumps({"Modules": modules}))


def test_an_installed_module_is_read_and_so_are_the_calls_in_it(work):
    work.write(
        "main.tf", 'module "p" {\n source = "acme/platform/google"\n version = "~> 2.0"\n}\n'
    )
    work.write(".terraform/modules/p/main.tf", call(version=...) + 'output "id" { value = "p" }\n')
    inner = ("p.gke", f"registry.terraform.io/{SOURCE}", "33.1.0", ".terraform/modules/p.gke")
    install(
        work,
        ("p", "registry.terraform.io/acme/platform/google", "2.1.0", ".terraform/modules/p"),
        inner,
    )
    assert work.json("eval", "module.p.id") == "p"
    assert work.json("inputs")["module.p.module.gke"]["version"] == "33.1.0"

    for stale in [("acme/platform/google", "1.0.0"), ("acme/other/google", "2.1.0")]:
        install(work, ("p", *stale, ".terraform/modules/p"), inner)
        assert missing(work, "module.p.id") == "module.p.id"


def test_a_single_block_in_json_syntax_is_a_list_of_one(work):
    subnet = {"name": "a", "secondary_ip_range": {"range_name": "pods"}}
    work.write(
        "main.tf.json", json.dumps({"resource": {"google_compute_subnetwork": {"a": subnet}}})
    )
    assert (
        work.json("eval", "google_compute_subnetwork.a.secondary_ip_range[0].range_name") == "pods"
    )

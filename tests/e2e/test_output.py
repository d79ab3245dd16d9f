"""output, and the data sources that online commands read."""

import json

from support.emulator import Emulator
from support.online import said, small
from support.workspace import Workspace

OUTPUTS = """
output "name" { value = module.gke.name }
output "big" { value = 12345678901234567890123 }
output "zones" { value = module.gke.zones }
output "endpoint" {
  value     = module.gke.endpoint
  sensitive = true
}
"""


def test_outputs_come_in_terraforms_forms(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small() + OUTPUTS)
    assert "only after" in said(work.run("output", "endpoint", code=1).stderr)
    assert "endpoint" not in work.json("output")
    assert "cluster does not exist" in work.run("output", "-raw", "big").stderr
    listed = work.apply().stdout.split("Outputs:")[1]
    assert 'name = "demo"' in listed and "endpoint = <sensitive>" in listed
    done = work.run("output")
    assert (done.stdout.strip(), done.stderr) == (listed.strip(), "")

    document = work.json("output")
    assert document["endpoint"] == {"sensitive": True, "type": "string", "value": "127.0.0.1"}
    assert document["big"]["value"] == 12345678901234567890123
    assert work.run("output", "-raw", "endpoint").stdout == "127.0.0.1"
    assert work.json("output", "zones") == ["us-central1-a"]
    assert work.run("output", "-call", "module.gke", "location").stdout == '"us-central1"\n'
    assert "Use -json" in work.run("output", "-raw", "zones", code=1).stderr
    assert 'mean "name"' in said(work.run("output", "nmae", code=1).stderr)
    assert '"module.gke"' in work.run("output", "-call", "module.gk", code=1).stderr


DATA = """
provider "google" {
  project = "demo-project"
  region  = "us-central1"
}
data "google_project" "this" {}
data "google_projects" "all" { filter = "id:demo-*" }
data "google_client_config" "this" {}
data "google_client_openid_userinfo" "me" {}
data "google_compute_zones" "all" { status = "UP" }
data "google_compute_network" "main" { name = "demo-net" }
data "google_compute_subnetwork" "main" {
  self_link = one([
    for link in data.google_compute_network.main.subnetworks_self_links :
    link if endswith(link, "/demo-subnet")
  ])
}
data "google_compute_subnetwork" "absent" { name = "absent" }
data "http" "page" { url = "URL/_emulator/held" }

output "number" { value = data.google_project.this.number }
output "projects" { value = data.google_projects.all.projects[*].project_id }
output "email" { value = data.google_client_openid_userinfo.me.email }
output "zones" { value = data.google_compute_zones.all.names }
output "ranges" { value = data.google_compute_subnetwork.main.secondary_ip_range[*].range_name }
output "page" { value = jsondecode(data.http.page.response_body).requests }
output "absent" { value = data.google_compute_subnetwork.absent.ip_cidr_range }
output "token" {
  value     = data.google_client_config.this.access_token
  sensitive = true
}
"""


def test_data_sources_are_read_from_the_api(work: Workspace, cloud: Emulator) -> None:
    cloud.world(page_size=2)
    listed = {"projects": [{"projectId": "demo-project", "projectNumber": "123456789012"}]}
    cloud.fault("reply", status=200, text=json.dumps(listed), path="^/v1/projects$", times=-1)
    work.write("main.tf", DATA.replace("URL", cloud.url))
    values = {name: output["value"] for name, output in work.json("output").items()}
    assert "@" in values.pop("email") and {"pods", "services"} <= set(values.pop("ranges"))
    assert values == {
        "number": "123456789012",
        "projects": ["demo-project"],
        "zones": [f"us-central1-{zone}" for zone in "abcf"],
        "page": 0,
        "token": "fake",
    }
    assert any("pageToken" in str(request["query"]) for request in cloud.requests())
    assert "it does not exist" in said(work.run("output", "absent", code=1).stderr)

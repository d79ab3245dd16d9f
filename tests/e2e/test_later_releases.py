"""An installed release that is newer than gkeform."""

import json

from support.workspace import SOURCE, call

FOLDER = ".terraform/modules/gke"
INPUTS = ("project_id", "name", "region", "network", "subnetwork", "ip_range_pods", "novelty")
MODULE = "".join(f'variable "{name}" {{}}\n' for name in INPUTS)
MODULE += """
resource "google_container_cluster" "primary" {
  project            = var.project_id
  name               = var.name
  location           = var.region
  initial_node_count = 1
  node_config {
    machine_type = var.novelty
    disk_type    = "pd-standard"
  }
}
"""


def install(work, version):
    inputs = {"version": version, "ip_range_services": ..., "novelty": "n4-standard-4"}
    work.write("main.tf", call(**inputs))
    entry = {"Key": "gke", "Source": SOURCE, "Version": version, "Dir": FOLDER}
    work.write(".terraform/modules/modules.json", json.dumps({"Modules": [entry]}))
    return work.write(f"{FOLDER}/main.tf", MODULE)


def test_its_source_is_checked_and_the_call_still_owns_the_cluster(work):
    source = install(work, "999.0.0")
    [found] = work.json("validate", code=1)["diagnostics"]
    assert found["range"]["filename"] == "main.tf"
    assert "machine_type" in found["inputs"]
    cluster = work.json("render")["resources"][0]
    assert cluster["body"]["nodeConfig"]["machineType"] == "n4-standard-4"
    assert list(work.json("inputs")) == ["module.gke"]

    source.write_text("not Terraform {")
    report = work.json("validate")
    assert report["calls"] == ["module.gke"]
    assert "newer-release" in [found["rule"] for found in report["diagnostics"]]


def test_a_known_release_stays_a_call(work):
    install(work, "44.2.0")
    assert work.json("validate", code=1)["calls"] == ["module.gke"]

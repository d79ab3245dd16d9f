"""Real Terraform accepts the variables.tf that `gkeform docs` writes for each module."""

import re

import pytest

from support.paths import ROOT
from support.tools import Terraform
from support.workspace import Workspace

MODULES = re.findall(r"^(\S+) +\S+\.\. ", (ROOT / "data/releases/modules.txt").read_text(), re.M)

CALL = """
module "gke" {
  source        = "./typed"
  project_id    = "demo"
  name          = "demo"
  network       = "vpc"
  subnetwork    = "nodes"
  ip_range_pods = "pods"
  %s
}
"""


@pytest.mark.parametrize("module", MODULES)
def test_variables_are_valid_and_formatted(work: Workspace, module: str) -> None:
    work.write("variables.tf", work.run("docs", f"-variant={module}", "-format=variables").stdout)
    Terraform(work).run("validate")
    Terraform(work).run("fmt", "-check", "-diff")


@pytest.mark.parametrize(
    ("argument", "complaint"),
    [
        ('node_pools = [{ name = "web", spot = true, max_count = 3 }]', None),
        ('node_pools = [{ name = "web", max_count = "many" }]', "a number is required"),
        ('node_metadata = "SECURE"', "must be GKE_METADATA"),
        ('timeouts = { read = "1m" }', "must be keyed by"),
        ('monitoring_enabled_components = ["ALL"]', "must be a list of"),
    ],
)
def test_types_and_limits_hold(work: Workspace, argument: str, complaint: str | None) -> None:
    work.write("typed/variables.tf", work.run("docs", "-format=variables").stdout)
    work.write("main.tf", CALL % argument)
    terraform = Terraform(work)
    terraform.init()
    said = terraform.run("plan", code=1 if complaint else 0).stderr
    assert not complaint or complaint in " ".join(said.split())

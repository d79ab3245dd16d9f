"""What `upgrade` writes, held against real Terraform."""

import json
import subprocess

import pytest

from support.old_calls import old_calls
from support.tools import TOOLS, Terraform
from support.workspace import Workspace, call


@pytest.mark.parametrize("seed", range(8))
def test_what_was_formatted_stays_so(work: Workspace, seed: int) -> None:
    terraform = Terraform(work)
    work.write("main.tf", old_calls(seed, 25)[0])
    terraform.run("fmt")
    assert work.json("upgrade", "-write", code=2)["files"] == ["main.tf"]
    terraform.run("fmt", "-check", "-diff")


# The part of an update variant that names its pools.
NAMES = """
variable "pools" {}
variable "keys" {}
resource "random_id" "name" {
  for_each    = { for pool in var.pools : pool.name => pool }
  byte_length = 2
  keepers     = { for key in var.keys : key => lookup(each.value, key, "") }
}
"""


def test_the_command_for_keepers_keeps_the_pools(work: Workspace) -> None:
    def stand_in(keys: list[str]) -> None:
        arguments = f"  pools = {json.dumps(pools)}\n  keys = {json.dumps(keys)}\n"
        work.write("main.tf", f'module "gke" {{\n  source = "./names"\n{arguments}}}\n')

    pools = [{"name": "it's", "max_run_duration": "60s"}, {"name": "b", "flex_start": True}]
    work.write(
        "main.tf", call("private-cluster-update-variant", version="37.0.0", node_pools=pools)
    )
    manual = work.json("upgrade", "-to=38.0.0", code=2)["calls"]["module.gke"]["manual"]
    (command,) = next(item["state"] for item in manual if item["rule"] == "G2")

    terraform = Terraform(work)
    work.write("names/main.tf", NAMES)
    stand_in(["spot"])
    terraform.init()
    terraform.apply()
    added = ["ephemeral_storage_local_ssd_data_cache_count", "local_ssd_ephemeral_storage_count"]
    stand_in(["spot", "max_run_duration", "flex_start", *added])
    assert len(terraform.changes()) == 2
    env = work.env | {"PATH": f"{TOOLS / 'bin'}:{work.env['PATH']}"}
    subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=work.path, env=env, check=True)
    terraform.assert_converged()

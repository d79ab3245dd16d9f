"""Terraform's Google provider accepts the emulator."""

import re
import subprocess
from pathlib import Path

from support.paths import BUILD, ROOT
from support.tools import TOOLS, Terraform

CLUSTER = "projects/demo-project/locations/us-central1/clusters/main"


def test_creates_changes_and_destroys_a_cluster(work, cloud, terraform):
    before = set(cloud.objects())
    work.load(Path(__file__).parent / "plain_resources")
    terraform.init()

    terraform.apply()
    terraform.assert_converged()
    assert {f"{CLUSTER}/nodePools/{pool}" for pool in ("fixed", "elastic")} == {
        name for name in cloud.objects("nodePools") if name.startswith(CLUSTER)
    }

    assert set(map(tuple, terraform.changes("-var=changed=true").values())) == {("update",)}
    terraform.apply("-var=changed=true")
    terraform.assert_converged("-var=changed=true")
    assert cloud.get(CLUSTER)["endpoint"] == "127.0.0.2"
    assert cloud.get(f"{CLUSTER}/nodePools/fixed")["config"]["machineType"] == "e2-standard-4"

    terraform.apply("-destroy", "-var=changed=true")
    left = {name for name in set(cloud.objects()) - before if "/operations/" not in name}
    assert left == {"projects/demo-project/policies/iam"}
    assert "bindings" not in cloud.get("projects/demo-project/policies/iam")


def test_the_guide_works(work):
    guide = (ROOT / "docs/testing-terraform.md").read_text()
    with_terraform, with_gcloud = re.findall(r"```sh\n(.*?)```", guide, re.S)
    script = with_terraform.replace('kill "$emulator"\n', with_gcloud)
    work.write(
        "main.tf",
        """resource "google_container_cluster" "main" {
  project            = "demo"
  name               = "from-the-guide"
  location           = "us-east1-b"
  initial_node_count = 1
}
""",
    )
    Terraform(work).init()
    env = work.env | {"PATH": f"{BUILD}:{TOOLS / 'bin'}:{work.env['PATH']}"}
    command = ["bash", "-ec", f"trap 'kill $emulator' EXIT\n{script}"]
    done = subprocess.run(command, cwd=work.path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert re.search(r"from-the-guide +us-east1-b .* RUNNING", done.stdout)

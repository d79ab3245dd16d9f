"""Terraform's Google provider accepts the emulator."""

from pathlib import Path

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

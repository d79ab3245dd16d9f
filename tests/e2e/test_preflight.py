"""The check before the first write."""

from support.emulator import Emulator
from support.online import CLUSTER, events, small
from support.workspace import Workspace


def findings(work: Workspace, *args: str, code: int) -> dict[str, str]:
    """The severity of each rule that an apply reports."""
    found = events(work.apply("-json", *args, code=code).stdout, "diagnostic")
    return {event["diagnostic"]["rule"]: event["diagnostic"]["severity"] for event in found}


def test_all_that_is_lacking_is_said_at_once(work: Workspace, cloud: Emulator) -> None:
    cloud.world(
        denied_permissions=["container.clusters.create"],
        machine_types={"us-central1-a": ["n1-standard-4"]},
        accelerator_types={"us-central1-a": []},
    )
    gpu = {"machine_type": "n1-standard-4", "accelerator_type": "nvidia-tesla-t4"}
    pools = [{"name": "web"}, {"name": "gpu", "accelerator_count": 1} | gpu]
    work.write("main.tf", small(kubernetes_version="1.49", node_pools=pools, network="nowhere"))
    ignored = ("-ignore=subnetwork-mismatch",)
    failed = work.apply(*ignored, code=1)
    for words in ("container.clusters.create", "e2-medium", "nvidia-tesla-t4", "1.49", "nowhere"):
        assert words in failed.stderr.split("Error", 1)[1]
    assert not cloud.writes()
    warned = work.run("plan", *ignored).stderr
    assert "no e2-medium in us-central1-a" in warned and "Permissions" not in warned


def test_a_disabled_api_is_named_unless_the_plan_enables_it(work, cloud: Emulator) -> None:
    cloud.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    work.write("main.tf", small())
    assert findings(work, code=1)["api-disabled"] == "error"
    assert not cloud.writes()
    service = """
resource "google_project_service" "gke" {
  project = "demo-project"
  service = "container.googleapis.com"
}
"""
    work.write("main.tf", service + small(project_id="${google_project_service.gke.project}"))
    work.apply()
    assert cloud.get(CLUSTER)


def test_a_check_that_cannot_be_made_is_a_warning(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small(kubernetes_version="1.34"))
    cloud.fault("error", status=403, path="Permissions$|/services/|/machineTypes/", times=-1)
    assert findings(work, code=0)["check-skipped"] == "warning"

"""Nothing counts as gone, or as gkeform's, without proof; and what is lost needs consent."""

import json

import pytest

from support.online import CLUSTER, RECORD, events, record, recorded, said, small
from support.shared_cloud import cloud, shared_emulator
from support.workspace import Workspace, call

__all__ = ["cloud", "shared_emulator"]

PROJECT = "demo-project"
NETWORK = (
    f'resource "google_compute_network" "it" {{\n project = "{PROJECT}"\n name = "it"\n'
    " auto_create_subnetworks = false\n mtu = %d\n}\n"
)
ACCOUNT = (
    f'resource "google_service_account" "it" {{\n project = "{PROJECT}"\n'
    ' account_id = "account"\n display_name = "%s"\n}\n'
)
NAMESPACE = 'resource "kubernetes_namespace_v1" "it" {\n metadata {\n name = "it"\n}\n}\n'


def start(work, cloud, text: str, *args: str) -> None:
    work.write("main.tf", text)
    work.apply(*args)
    cloud.clear_requests()


def test_a_list_that_lags_changes_no_plan(work, cloud):
    separate = call(
        "gke-node-pool",
        "pool",
        name="extra",
        cluster="existing",
        location="us-central1",
        **dict.fromkeys(
            ("region", "network", "subnetwork", "ip_range_pods", "ip_range_services"), ...
        ),
    )
    start(work, cloud, small(variant="private-cluster-update-variant") + NAMESPACE + separate)
    destruction = work.changes("-destroy")
    for without in (".", "^web", "^extra$"):
        cloud.fault("lagging", path="/locations/-/clusters", without=without, times=-1)
        work.assert_converged()
        assert work.changes("-destroy") == destruction
        assert cloud.faults_fired()
        cloud.clear_faults()


def test_a_403_for_an_account_needs_the_list_too(work, cloud):
    cloud.world(absent_accounts_denied=True)
    work.write("bastion.gkeform", 'bastion "main" {\n members = ["user:a@example.com"]\n}\n')
    start(work, cloud, small())
    account = next(
        name for name in recorded(work) if "/serviceAccounts/" in name and " " not in name
    )

    cloud.fault("error", status=403, path="/serviceAccounts/", times=-1)
    assert "could not be read" in said(work.run("plan", code=1).stderr)
    cloud.clear_faults()

    cloud.call("DELETE", f"/v1/{account}")
    made = {name.split(".")[2] for name, actions in work.changes().items() if "create" in actions}
    assert {"google_service_account", "google_service_account_iam_member"} <= made


def disabled(consumer: str) -> tuple[int, dict]:
    info = {"reason": "SERVICE_DISABLED", "metadata": {"consumer": f"projects/{consumer}"}}
    return 403, {"message": "The API is disabled.", "details": [info]}


def not_found(project: str) -> tuple[int, dict]:
    return 404, {"message": f"The resource 'projects/{project}' was not found"}


def test_an_error_about_another_project_proves_nothing(work, cloud):
    def plans(status: int, error: dict) -> bool:
        cloud.clear_faults()
        text = json.dumps({"error": error})
        cloud.fault("reply", status=status, text=text, path="networks/it$|Accounts/", times=-1)
        return work.run("plan", code=(0, 1)).returncode == 0

    number = cloud.call("GET", f"/v1/projects/{PROJECT}")["projectNumber"]
    own = [disabled(number), not_found(PROJECT)]
    others = [disabled("999"), disabled("payer"), not_found("payer")]
    work.write("main.tf", NETWORK % 1460 + ACCOUNT % "a")
    assert [plans(*reply) for reply in own + others] == [True] * 2 + [False] * 3
    cloud.clear_faults()
    work.apply()
    assert not any(plans(*reply) for reply in own)


def kill_at(work, cloud, path: str, before: bool) -> None:
    cloud.fault("hold", method="POST", path=path, before=before)
    with work.start("apply", "-auto-approve") as process:
        assert cloud.wait_until_held(process)
        process.kill()
    cloud.release(drop=True)


CREATES = {
    "cluster": ("/clusters$", small(description="ours"), small(description="theirs")),
    "network": ("/networks$", NETWORK % 1460, NETWORK % 1500),
    "account": ("/serviceAccounts$", ACCOUNT % "ours", ACCOUNT % "theirs"),
}


@pytest.mark.parametrize("kind", CREATES)
def test_a_create_that_was_never_sent_claims_nothing(work, cloud, kind):
    path, ours, theirs = CREATES[kind]
    work.write("main.tf", ours)
    kill_at(work, cloud, path, before=True)
    start(Workspace(work / "other", work.env), cloud, theirs)

    assert "gkeform did not create this" in work.apply("-allow-destroy=all", code=1).stderr
    destroy = ("destroy", "-auto-approve", "-allow-destroy=all")
    assert "may be someone else's" in work.run(*destroy, code=1).stderr

    if kind != "account":  # which does not say when it was made
        ledger = record(work)
        for entry in ledger["objects"]:
            entry["begun"] = "2020-01-01T00:00:00Z"
        work.write(RECORD, json.dumps(ledger))
        work.write("main.tf", theirs)
        assert "gkeform did not create this" in work.apply(code=1).stderr
        assert "Someone else created this" in work.run(*destroy).stderr
        assert recorded(work) == set()
    assert cloud.writes() == []


def test_a_create_whose_reply_was_never_seen_is_finished(work, cloud):
    """The create call cannot carry all of this, so the cluster differs from the files."""
    work.write("main.tf", small(gce_pd_csi_driver=False))
    kill_at(work, cloud, "/clusters$", before=False)
    work.apply()
    work.assert_converged()
    work.run("destroy", "-auto-approve")
    assert CLUSTER not in cloud.objects()


def test_a_create_that_google_took_and_failed_can_be_destroyed(work, cloud):
    work.write("main.tf", small())
    cloud.fault("fail_operation", method="POST", path="/clusters$")
    work.apply(code=1)
    work.run("destroy", "-auto-approve")
    assert CLUSTER not in cloud.objects()


@pytest.mark.parametrize("lacks", [(), ("begun", "accepted")], ids=["now", "first release"])
def test_a_failed_create_stays_ours_when_its_repair_is_put_off(work, cloud, lacks):
    work.write("main.tf", small())
    cloud.fault("fail_operation", method="POST", path="/clusters$")
    work.apply(code=1)
    long_ago = "2020-01-01T00:00:00Z"
    cloud.patch(CLUSTER, {"createTime": long_ago})
    ledger = record(work)
    for entry in ledger["objects"]:
        entry["begun"] = long_ago
        for member in lacks:
            del entry[member]
    work.write(RECORD, json.dumps(ledger))
    work.apply("-max-impact=in-place")
    work.apply("-allow-destroy=all")
    work.assert_converged()


def test_what_an_object_lies_in_must_exist(work, cloud):
    secret = NAMESPACE.replace("namespace", "secret").replace("name =", 'namespace = "%s"\n name =')
    annotation = call(
        "workload-identity",
        "identity",
        name="absent-account",
        use_existing_k8s_sa=True,
        **dict.fromkeys(
            ("region", "network", "subnetwork", "ip_range_pods", "ip_range_services"), ...
        ),
    )
    nat = (
        f'resource "google_compute_router_nat" "it" {{\n project = "{PROJECT}"\n name = "it"\n'
        ' region = "us-central1"\n router = "absent"\n nat_ip_allocate_option = "AUTO_ONLY"\n'
        ' source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"\n}\n'
    )
    for _ in ("with a new cluster", "with a live one"):
        work.write("main.tf", small() + secret % "absent" + nat + annotation)
        refusal = said(work.apply(code=1).stderr)
        assert 'the namespace "absent"' in refusal
        assert 'the router "absent"' in refusal
        assert 'service account "absent-account"' in refusal
        assert cloud.writes() == []
        start(work, cloud, small() + secret % "kube-public")
        work.write("main.tf", small())
        work.apply("-allow-destroy=all")
        cloud.clear_requests()


def test_what_the_files_cannot_bring_back_needs_consent(work, cloud):
    service = (
        f'resource "google_project_service" "it" {{\n project = "{PROJECT}"\n'
        ' service = "pubsub.googleapis.com"\n disable_on_destroy = true\n}\n'
    )
    fleet = call(
        "fleet-membership",
        "fleet",
        cluster_name="existing",
        location="us-central1",
        **dict.fromkeys(
            ("name", "region", "network", "subnetwork", "ip_range_pods", "ip_range_services"), ...
        ),
    )
    cloud.world(disabled_services={PROJECT: ["pubsub.googleapis.com"]})
    work.write("bastion.gkeform", 'bastion "main" {\n tfc_agent_token = "a.atlasv1.b"\n}\n')
    start(work, cloud, small() + service + fleet)
    work.write("bastion.gkeform", 'bastion "main" {\n}\n')
    work.write("main.tf", small())
    found = [
        each["diagnostic"] for each in events(work.apply("-json", code=1).stdout, "diagnostic")
    ]
    needed = " ".join(each["address"] for each in found if each["rule"] == "destroy-not-allowed")
    for kind in ("project_service", "gke_hub_membership", "secret_manager_secret"):
        assert f"google_{kind}." in needed

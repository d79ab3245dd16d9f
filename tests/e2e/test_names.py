"""An object is known by its name in the cloud, whatever its address and however it is spelled."""

import json

import pytest

from support.online import CLUSTER, RECORD, record, recorded, said, small
from support.shared_cloud import cloud, shared_emulator
from support.workspace import hcl

__all__ = ["cloud", "shared_emulator"]

PROJECT = "demo-project"


def start(work, cloud, text: str, *args: str) -> None:
    cloud.world(disabled_services={PROJECT: ["one.googleapis.com", "a.b.com"]})
    work.write("main.tf", text)
    work.apply(*args)
    cloud.clear_requests()


def written(cloud) -> list[str]:
    return [f"{write['method']} {write['path']}" for write in cloud.writes()]


def number_of(cloud) -> str:
    return cloud.call("GET", f"/v1/projects/{PROJECT}")["projectNumber"]


def counted(names: list[str], **pool: object) -> str:
    """Their accounts' names differ only in the random suffix, and so do their pools'."""
    return f"locals {{\n names = {hcl(names)}\n}}\n" + small(
        variant="private-cluster-update-variant",
        count="${length(local.names)}",
        name="a-long-shared-prefix-${local.names[count.index]}",
        create_service_account=True,
        node_pools=[{"name": "web"} | pool],
    )


def touched(work, name: str) -> list[str]:
    """The actions on what the record has in the call of that cluster."""
    entries = record(work)["objects"]
    call = next(e["address"] for e in entries if e["id"].endswith(name)).split(".google")[0]
    ids = {entry["id"] for entry in entries if entry["address"].startswith(call)}
    return [
        f"{item['type']} {item['change']['actions']}"
        for item in work.json("plan")["resource_changes"]
        if item["change"]["actions"] != ["no-op"]
        and any((item["change"][side] or {}).get("id") in ids for side in ("before", "after"))
    ]


def test_clusters_keep_their_objects_when_indexes_shift(work, cloud):
    start(work, cloud, counted(["a", "b"]))
    for names in (["b", "a"], ["new", "a", "b"], ["b"], ["b", "new"], ["new", "b"]):
        work.write("main.tf", counted(names))
        assert touched(work, "prefix-b") == [], names

    work.write("main.tf", counted(["b"]))
    assert "prefix-a, which used to be module.gke[0]" in said(work.apply(code=1).stderr)

    # The moves are recorded before the deletion fails, so the record has two at one address.
    cloud.fault("error", status=400, method="DELETE", path="prefix-a$")
    work.apply("-allow-destroy=all", code=1)
    assert {tuple(actions) for actions in work.changes().values()} <= {("delete",), ("no-op",)}
    work.apply("-allow-destroy=all")
    assert not [write for write in written(cloud) if "prefix-b" in write or "POST /v1b" in write]
    assert len(record(work)["objects"]) == 6
    work.assert_converged()


def test_a_pool_that_is_replaced_as_its_call_moves_has_its_own_predecessor(work, cloud):
    start(work, cloud, counted(["a", "b"]))
    work.write("main.tf", counted(["b"], spot=True))
    pools = [
        (item["change"]["actions"], item["change"]["before"]["id"].split("/")[5][-1])
        for item in work.json("plan")["resource_changes"]
        if item["type"] == "google_container_node_pool"
    ]
    assert sorted(pools) == [(["create", "delete"], "b"), (["delete"], "a")]


def plain(project: str = PROJECT, word: str = "one", lifecycle: str = "") -> str:
    """One of every plain kind outside Kubernetes. `word` is in every name."""
    region = {"region": "us-central1"}
    network = {"network": "${google_compute_network.it.name}"}
    blocks = {
        "google_compute_network": {"name": word, "auto_create_subnetworks": False},
        "google_compute_subnetwork": {"name": word, "ip_cidr_range": "10.250.0.0/24"}
        | region
        | {"network": "${google_compute_network.it.self_link}"},
        "google_compute_router": {"name": word} | region | network,
        "google_compute_router_nat": {
            "name": word,
            "router": "${google_compute_router.it.name}",
            "nat_ip_allocate_option": "AUTO_ONLY",
            "source_subnetwork_ip_ranges_to_nat": "ALL_SUBNETWORKS_ALL_IP_RANGES",
        }
        | region,
        "google_compute_firewall": {"name": word, "source_tags": ["a"]} | network,
        "google_service_account": {"account_id": f"account-{word}"},
        "google_project_iam_member": {
            "role": f"roles/{word}.viewer",
            "member": "${google_service_account.it.member}",
        },
        "google_project_service": {"service": f"{word}.googleapis.com", "disable_on_destroy": True},
    }
    text = ""
    for kind, arguments in blocks.items():
        lines = [f"{name} = {hcl(value)}" for name, value in arguments.items()]
        lines += ['allow {\n protocol = "tcp"\n}'] if kind.endswith("firewall") else []
        lines += [f'project = "{project}"', f"lifecycle {{\n{lifecycle}\n}}"]
        text += f'resource "{kind}" "it" {{\n' + "\n".join(lines) + "\n}\n"
    return text


def test_a_projects_number_is_its_id(work, cloud):
    def files(project: str) -> str:
        return plain(project) + small(
            project_id=project, network_project_id=project, create_service_account=True
        )

    number = number_of(cloud)
    start(work, cloud, files(number))
    assert not [name for name in recorded(work) if number in name]
    work.assert_converged()
    work.write("main.tf", files(PROJECT))
    work.assert_converged()

    # A record that has the number, as one written by an earlier release may.
    ledger = record(work)
    for entry in ledger["objects"]:
        entry["id"] = entry["id"].replace(f"projects/{PROJECT}", f"projects/{number}")
    work.write(RECORD, json.dumps(ledger))
    work.assert_converged()

    cloud.fault("error", status=403, path=f"/v1/projects/{number}$", times=-1)
    refusal = work.apply("-allow-destroy=all", code=1).stderr
    assert "A project number cannot be looked up" in refusal
    assert written(cloud) == []


def test_a_link_may_have_the_projects_number(work, cloud):
    def files(project: str) -> str:
        link = f"projects/{project}/global/networks/demo-net"
        return small(notification_config_topic=f"projects/{project}/topics/events") + (
            f'resource "google_compute_router" "it" {{\n project = "{PROJECT}"\n name = "it"\n'
            f' region = "us-central1"\n network = "{link}"\n}}\n'
        )

    start(work, cloud, files(PROJECT))
    work.write("main.tf", files(number_of(cloud)))
    work.assert_converged()


@pytest.mark.parametrize("command", ["apply", "destroy"])
def test_another_project_is_refused_for_every_kind(work, cloud, command):
    cloud.world(projects={PROJECT: number_of(cloud), "staging": "333333333333"})
    kept = 'resource "google_project_service" "kept" {\n project = "%s"\n service = "a.b.com"\n}\n'
    start(work, cloud, plain() + kept % PROJECT)
    work.write("main.tf", plain("staging") + kept % "staging")
    out = work.run(command, "-auto-approve", "-allow-destroy=all", "-json", code=1).stdout
    found = [e["diagnostic"] for e in map(json.loads, out.splitlines()) if "diagnostic" in e]
    refused = {each["address"] for each in found if each["rule"] == "project-changed"}
    assert refused == {entry["address"] for entry in record(work)["objects"]}
    assert written(cloud) == []


def test_a_cluster_that_stays_vouches_for_the_variables(work, cloud):
    cloud.world(projects={PROJECT: number_of(cloud), "old": "1111111", "new": "2222222"})

    def files(registry: str) -> str:
        return small(
            create_service_account=True, grant_registry_access=True, registry_project_ids=[registry]
        )

    start(work, cloud, files("old"))
    start(work, cloud, files("new"))
    assert not [name for name in recorded(work) if name.startswith("projects/old")]


def in_cluster(word: str, lifecycle: str) -> str:
    space = "namespace = kubernetes_namespace_v1.it.metadata[0].name"
    return "".join(
        f'resource "kubernetes_{kind}_v1" "it" {{\n metadata {{\n name = "{word}"\n {more}\n}}\n'
        f" lifecycle {{\n{lifecycle}\n}}\n}}\n"
        for kind, more in (("namespace", ""), ("config_map", space), ("secret", space))
    )


@pytest.mark.parametrize(
    ("google", "kubernetes"),
    [("all", "all"), ("[name, account_id, role, service, project]", "[metadata[0].name]")],
)
def test_an_ignored_name_renames_nothing(work, cloud, google, kubernetes):
    def files(word: str, project: str = PROJECT) -> str:
        return (
            small()
            + plain(project, word, f"ignore_changes = {google}")
            + in_cluster(word, f"ignore_changes = {kubernetes}")
        )

    start(work, cloud, files("one"))
    work.write("main.tf", files("two", "elsewhere"))
    work.assert_converged()

    # As in Terraform, what is gone is made as it is written now.
    work.write("main.tf", files("two"))
    cloud.delete(f"projects/{PROJECT}/global/firewalls/one")
    assert work.changes() == {"google_compute_firewall.it": ["create"]}
    work.apply()
    assert cloud.get(f"projects/{PROJECT}/global/firewalls/two")["network"].endswith("/one")


def test_an_ignored_condition_neither_comes_nor_goes(work, cloud):
    def grants(*conditional: str) -> str:
        condition = 'condition {\n title = "a"\n expression = "true"\n}\n'
        return "".join(
            f'resource "google_project_iam_member" "{name}" {{\n project = "{PROJECT}"\n'
            f' role = "roles/viewer"\n member = "user:{name}@example.com"\n'
            f"{condition * (name in conditional)}"
            " lifecycle {\n ignore_changes = [condition]\n}\n}\n"
            for name in "ab"
        )

    start(work, cloud, grants("a"))
    work.write("main.tf", grants("b"))
    work.assert_converged()


SECRET = 'resource "kubernetes_secret_v1" "it" {\n metadata {\n name = "it"\n}\n}\n'
DATA = (
    'data "google_container_cluster" "it" {\n name = %s\n location = module.gke.location\n'
    f' project = "{PROJECT}"\n}}\n'
)
THROUGH_DATA = 'host = "https://${data.google_container_cluster.it.endpoint}"'


def test_a_kubernetes_object_goes_only_where_its_provider_says(work, cloud):
    def owner(provider: str, more: str = "", **env: str) -> str:
        work.write("more.tf", f'{SECRET}{more}provider "kubernetes" {{\n{provider}\n}}\n')
        plan = json.loads(work.run("plan", "-json", env=work.env | env).stdout)
        return "Terraform" if plan.get("left_to_terraform") else "gkeform"

    start(work, cloud, small())
    endpoint = cloud.get(CLUSTER)["endpoint"]
    ours = [
        owner(""),
        owner('host = "https://${module.gke.endpoint}"'),
        owner(f'host = "https://{endpoint}"'),
        owner(f'config_context = "gke_{PROJECT}_us-central1_demo"'),
        owner(THROUGH_DATA, DATA % "module.gke.name"),
    ]
    others = [
        owner('host = "https://other.invalid"'),
        owner("host = var.host", 'variable "host" {\n default = "other.invalid"\n}\n'),
        owner('config_path = "kubeconfig"'),
        owner(f'config_context = "gke_{PROJECT}_us-central1_existing"'),
        owner(THROUGH_DATA, DATA % '"existing"'),
        owner("", KUBE_HOST="https://other.invalid"),
    ]
    assert (ours, others) == (["gkeform"] * 5, ["Terraform"] * 6)

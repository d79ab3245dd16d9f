"""Slips in the files or in the cloud delete nothing, lose no entry and pass for no success."""

import json

import pytest

from support.online import CLUSTER, record, recorded, said, small
from support.shared_cloud import cloud, shared_emulator

__all__ = ["cloud", "shared_emulator"]

PRIMARY = "module.gke.google_container_cluster.primary"
DESTROY = ("destroy", "-auto-approve")
NAMESPACE = 'resource "kubernetes_namespace_v1" "app" {\n metadata {\n name = "app"\n%s}\n}\n'
SECRET = NAMESPACE.replace("namespace_v1", "secret_v1") % 'namespace = "app"\n'


def block(kind: str, label: str, *lines: str) -> str:
    body = "\n".join(['project = "demo-project"', *lines])
    return f'resource "google_{kind}" "{label}" {{\n{body}\n}}\n'


def rule(label: str, *lines: str) -> str:
    usual = ('name = "web"', 'network = "demo-net"', 'allow {\n protocol = "tcp"\n}')
    return block("compute_firewall", label, *usual, 'source_tags = ["a"]', *lines)


def start(work, cloud, text: str) -> None:
    work.write("main.tf", text)
    work.apply()
    cloud.clear_requests()


def test_destroy_refuses_files_that_name_another_cluster(work, cloud):
    start(work, cloud, small())
    elsewhere = {"project_id": "fleet-project", "network_project_id": "demo-project"}
    for inputs, flags in [
        (elsewhere, ["-allow-destroy=all"]),
        (elsewhere | {"label": "renamed"}, ["-allow-destroy=all", "-target=module.gke"]),
        ({"name": "staging"}, []),
    ]:
        work.write("main.tf", small(**inputs))
        assert "wrong -var-file" in said(work.run(*DESTROY, *flags, code=1).stderr)
    work.write("main.tf", small(**elsewhere))
    assert "wrong -var-file" in said(work.run("plan", "-destroy", "-out=saved").stderr)
    work.run("apply", "saved", code=1)
    assert not cloud.writes()
    work.run(*DESTROY, f"-allow-destroy={PRIMARY}")
    assert not recorded(work)


def test_destroy_refuses_another_project_where_there_is_no_cluster(work, cloud):
    network = block("compute_network", "main", 'name = "net"')
    start(work, cloud, network)
    work.write("main.tf", network.replace("demo-project", "fleet-project"))
    assert "wrong -var-file" in said(work.run(*DESTROY, code=1).stderr)


def test_a_disabled_api_does_not_make_a_pool_absent(work, cloud):
    start(work, cloud, small())
    document = record(work)
    document["objects"] = [each for each in document["objects"] if each["id"] != CLUSTER]
    work.write("gkeform.record.json", json.dumps(document))
    cloud.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    assert "could not be read" in said(work.run(*DESTROY, code=1).stderr)
    assert recorded(work) == {f"{CLUSTER}/nodePools/web"}


def test_a_member_in_other_letters_keeps_the_grant(work, cloud):
    grant = block("project_iam_member", "a", 'role = "roles/viewer"', 'member = "user:%s"')
    start(work, cloud, grant % "Ops@Example.com")
    work.write("main.tf", grant % "ops@example.com")
    work.apply()
    assert not cloud.writes()


@pytest.mark.parametrize("label", ["web", "renamed"])
def test_a_block_that_cannot_be_sent_any_more_is_kept_and_is_no_success(work, cloud, label: str):
    start(work, cloud, rule("web"))
    work.write("main.tf", rule(label, "priority = 5", "something_newer = 1"))
    done = work.apply(code=1)
    assert "matches the configuration" not in done.stdout
    assert "-ignore=not-planned" in said(done.stderr)
    work.apply("-ignore=not-planned")
    assert not cloud.writes() and recorded(work)


def test_prevent_destroy_outlives_the_instance(work, cloud):
    guarded = rule("web", "count = %d", "lifecycle {\n prevent_destroy = true\n}")
    start(work, cloud, guarded % 1)
    work.write("main.tf", guarded % 0)
    assert "prevent_destroy" in work.apply("-allow-destroy=all", code=1).stderr


def test_a_second_cluster_leaves_kubernetes_objects_managed(work, cloud):
    start(work, cloud, small() + NAMESPACE % "")
    work.write("main.tf", small() + NAMESPACE % 'labels = { a = "b" }\n')
    work.write("other.tf", small(label="other", name="other"))
    assert work.changes()["kubernetes_namespace_v1.app"] == ["update"]


def test_a_half_made_pool_that_has_nodes_is_replaced_through_a_temporary_pool(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "web"}, {"name": "big"}]))
    cloud.fault("fail_operation", method="POST", path="nodePools")
    work.apply(code=1)
    cloud.patch(f"{CLUSTER}/nodePools/big", {"status": "RUNNING_WITH_ERROR"})
    cloud.clear_requests()
    work.apply("-allow-destroy=all")
    assert [write["method"] for write in cloud.writes()] == ["POST", "DELETE", "POST", "DELETE"]


@pytest.mark.parametrize(
    ("variant", "method", "nth"), [("", "POST", 2), ("private-cluster-update-variant", "PUT", 1)]
)
def test_an_interrupted_replacement_can_be_taken_back(work, cloud, variant, method, nth):
    before = small(variant=variant)
    start(work, cloud, before)
    work.write("main.tf", small(variant=variant, node_pools=[{"name": "web", "spot": True}]))
    cloud.fault("fail_operation", method=method, path="nodePools", nth=nth)
    work.apply("-allow-destroy=all", code=1)
    work.write("main.tf", before)
    work.apply("-allow-destroy=all")
    [pool] = [pool for name, pool in cloud.objects("nodePools").items() if CLUSTER in name]
    assert pool["status"] == "RUNNING" and not pool["config"].get("spot")
    work.assert_converged()


def test_a_call_that_moves_into_a_wrapper_stays_even_if_that_is_not_read(work, cloud):
    start(work, cloud, small(create_service_account=True))
    work.write("inner/main.tf", (work / "main.tf").read_text())
    wrapper = 'module "outer" {\n source = "%s"\n count = %s\n}\ndata "other_thing" "x" {}\n'
    work.write("main.tf", wrapper % ("./inner", 1))
    assert work.changes() == {}
    for source, count, words in [
        ("./inner", "data.other_thing.x.size", "count or for_each"),
        ("./misspelt", 1, "out of sight"),
        ("git::https://example.com/inner.git", 1, "out of sight"),
    ]:
        work.write("main.tf", wrapper % (source, count))
        assert words in work.apply("-allow-destroy=all", code=1).stderr
    assert not cloud.writes()


def test_objects_that_this_apply_would_decide_on_are_refused(work, cloud):
    late = "length(module.gke.instance_group_urls) == 9"
    count = f"${{{late} ? 1 : 0}}"
    second = {"label": "b", "name": "b"}
    follower = small(label="c", name="c").replace("\n}", "\n  depends_on = [module.b]\n}")
    for text, flags in [
        (rule("web", f"count = {late} ? 1 : 0"), []),
        (small(**second, add_cluster_firewall_rules=f"${{{late}}}"), []),
        (small(**second, count=count), []),
        (small(**second, count=count) + follower, ["-target=module.c"]),
    ]:
        work.write("main.tf", small() + text)
        assert "comes too late" in work.apply(*flags, code=1).stderr
    assert not cloud.writes()
    work.apply("-target=module.gke")


def test_a_targeted_deletion_shows_what_goes_with_it(work, cloud):
    start(work, cloud, small() + NAMESPACE % "" + SECRET)
    assert work.changes("-destroy", "-target=kubernetes_namespace_v1.app").keys() == {
        "kubernetes_namespace_v1.app",
        "kubernetes_secret_v1.app",
    }


def test_the_plan_warns_where_running_nodes_could_suffer(work, cloud):
    start(work, cloud, small(create_service_account=True))
    work.write("main.tf", small())
    account = "module.gke.google_service_account.cluster_service_account"
    assert "run as it" in said(work.run("plan", f"-target={account}").stderr)
    cloud.fault("error", status=403, times=-1, path="instanceGroupManagers")
    warnings = work.run("plan").stderr
    assert "size-unknown" in warnings and "still-in-use" not in warnings


def test_a_bastions_token_can_be_taken_away(work, cloud):
    work.write("bastion.gkeform", 'bastion "main" {\n tfc_agent_token = "a.atlasv1.b"\n}\n')
    start(work, cloud, small())
    work.write("bastion.gkeform", 'bastion "main" {\n}\n')
    assert "needs -allow-destroy" in work.apply(code=1).stderr
    cloud.fault("error", path="listManagedInstances", nth=2, times=3)
    work.apply("-allow-destroy=bastion.main")
    assert not cloud.objects("secrets")
    assert not [name for name in recorded(work) if "/secrets/" in name]

"""Nothing is deleted before its successor can take over, whatever happens while apply runs."""

import signal
from collections.abc import Callable

import pytest

from support.emulator import Emulator
from support.online import CLUSTER, accepted, events, said, small
from support.pools import assert_no_nodes_lost, pool_deletions, pool_nodes
from support.shared_cloud import cloud, shared_emulator
from support.workspace import Workspace

__all__ = ["cloud", "shared_emulator"]

WEB = 'module.gke.google_container_node_pool.pools["web"]'
ALLOW = "-allow-destroy=all"
UPDATE_VARIANT = "private-cluster-update-variant"


def start(work: Workspace, cloud: Emulator, text: str, nodes: int = 6) -> str:
    """Applies a cluster whose one pool then grows. Returns that pool's id."""
    work.write("main.tf", text)
    work.apply()
    [pool] = [name for name in cloud.objects("nodePools") if name.startswith(f"{CLUSTER}/")]
    cloud.resize(pool, nodes)
    cloud.clear_requests()
    return pool


def apply_with_a_change_midway(
    work: Workspace, cloud: Emulator, change: Callable[[], object], **where: str
) -> tuple[int, str]:
    """Holds one request's reply, changes the cloud, and lets the apply go on."""
    cloud.fault("hold", **where)
    with work.start("apply", "-auto-approve", ALLOW) as process:
        assert cloud.wait_until_held(process), process.stderr.read()
        change()
        cloud.release()
        _, errors = process.communicate(timeout=60)
    return process.returncode, said(errors)


@pytest.mark.parametrize(
    ("variant", "pool"),
    [("", {"spot": True}), ("", {"name": "next"}), (UPDATE_VARIANT, {"spot": True})],
    ids=["same name", "renamed", "update variant"],
)
def test_a_pool_that_grew_since_the_plan_gets_a_successor_as_large(work, cloud, variant, pool):
    old = start(work, cloud, small(variant=variant))
    work.write("main.tf", small(variant=variant, node_pools=[{"name": "web"} | pool]))
    code, errors = apply_with_a_change_midway(
        work, cloud, lambda: cloud.resize(old, 9), method="POST", path="/nodePools$"
    )
    assert code == 0 and "adding nodes first" in errors
    assert_no_nodes_lost(cloud)
    assert list(pool_nodes(cloud).values()) == [9]


def test_the_gate_is_passed_again_after_a_wait(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "next"}]))

    def spoil() -> None:
        cloud.patch(f"{CLUSTER}/nodePools/next", {"status": "RUNNING_WITH_ERROR"})

    cloud.fault("error", method="DELETE", path="/web$")
    code, errors = apply_with_a_change_midway(work, cloud, spoil, path="/operations$")
    assert code == 1 and "Nothing was deleted, because the node pool next is in the state" in errors
    assert pool_deletions(cloud) == []


def test_a_successor_that_cannot_grow_keeps_the_old_pool_and_the_end_says_so(work, cloud):
    old = start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "web", "spot": True}]))
    cloud.fault("fail_operation", path=":setSize", message="Out of stock.")
    code, errors = apply_with_a_change_midway(
        work, cloud, lambda: cloud.resize(old, 9), method="POST", path="/nodePools$"
    )
    [temporary] = pool_nodes(cloud).keys() - {"web"}
    assert code == 1 and pool_deletions(cloud) == []
    for words in (
        f"{temporary} could not be given the nodes to take over. The operation failed",
        "0 changes finished, 1 unfinished and 0 not begun",
        f"{WEB}: the node pool web is RUNNING, with 9 nodes",
        f"the temporary node pool {temporary} is RUNNING, with 6 nodes",
        f"next apply will: replace {WEB}: destroy web, create web, destroy {temporary}",
    ):
        assert words in errors


def test_a_renamed_cluster_takes_over_only_when_it_is_whole(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(name="next"))
    successor = CLUSTER.removesuffix("demo") + "next"
    pool = f"{successor}/nodePools/web"

    def spoil() -> None:
        cloud.patch(pool, {"status": "RUNNING_WITH_ERROR"})

    cloud.fault("error", method="DELETE", path="/clusters/demo$")
    code, errors = apply_with_a_change_midway(work, cloud, spoil, path="/operations$")
    assert code == 1 and "Nothing was deleted" in errors and cloud.get(CLUSTER)
    assert pool_nodes(cloud, successor) == {"web": 6}

    cloud.patch(pool, {"status": "RUNNING"})
    cloud.resize(pool, 0)
    work.apply(ALLOW)
    assert pool_nodes(cloud, successor) == {"web": 6} and not cloud.get(CLUSTER)


def test_a_pool_that_is_renamed_with_its_cluster_keeps_its_nodes(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(name="next", node_pools=[{"name": "front"}]))
    assert "web has 6 nodes, and front takes over" in work.apply(ALLOW).stdout
    assert pool_nodes(cloud, CLUSTER.removesuffix("demo") + "next") == {"front": 6}


def test_nodes_beyond_the_successors_limit_go_only_with_consent(work, cloud):
    old = start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "web", "spot": True, "max_count": 7}]))
    code, errors = apply_with_a_change_midway(
        work, cloud, lambda: cloud.resize(old, 9), method="POST", path="/nodePools$"
    )
    assert code == 1 and "now needs 9 nodes, and its settings allow 7" in errors
    assert "-ignore=fewer-nodes" in said(work.apply(ALLOW, code=1).stderr)
    assert pool_deletions(cloud) == []
    work.apply(ALLOW, "-ignore=fewer-nodes")
    assert pool_nodes(cloud) == {"web": 7}


def test_a_built_in_pool_that_has_gained_nodes_hands_them_on(work, cloud):
    start(work, cloud, small(remove_default_node_pool=False, node_pools=[]), nodes=4)
    work.write("main.tf", small())
    assert "-allow-destroy" in work.apply(code=1).stderr
    assert "default-pool has 4 nodes, and web takes over" in work.apply(ALLOW).stdout
    assert pool_deletions(cloud) == [("default-pool", 4, 4)]


def test_after_ctrl_c_the_end_claims_nothing_that_it_has_not_read(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "next"}]))
    cloud.fault("stall_operation", method="POST", path="/nodePools$")
    with work.start("apply", "-auto-approve", ALLOW) as process:
        assert cloud.wait_until_held(process)
        process.send_signal(signal.SIGINT)
        errors = said(process.communicate(timeout=60)[1])
    assert "the node pool next may exist; it was not read" in errors
    assert "Google is still at work" in errors and "next apply will:" not in errors


def test_a_replacement_of_unknown_size_needs_consent(work, cloud):
    start(work, cloud, small())
    work.write("main.tf", small(node_pools=[{"name": "web", "spot": True}]))
    cloud.fault("error", status=403, times=-1, path="instanceGroupManagers")
    assert "-ignore=size-unknown" in work.apply(ALLOW, code=1).stderr
    assert cloud.writes() == []
    work.apply(ALLOW, "-ignore=size-unknown")
    assert pool_nodes(cloud) == {"web": 1}


def test_replace_makes_a_sick_pool_anew_also_from_a_saved_plan(work, cloud):
    pool = start(work, cloud, small())
    cloud.patch(pool, {"status": "RUNNING_WITH_ERROR"})
    assert "because -replace names it" in work.run("plan", f"-replace={WEB}", "-out=plan").stdout
    assert "-allow-destroy" in work.run("apply", "plan", code=1).stderr
    work.run("apply", ALLOW, "plan")
    assert_no_nodes_lost(cloud)
    assert pool_nodes(cloud) == {"web": 6} and cloud.get(pool)["status"] == "RUNNING"

    wrong = ("module.gke", WEB.replace("web", "wep"), "module.gke.google_container_cluster.primary")
    refusal = said(work.run("plan", *(f"-replace={each}" for each in wrong), code=1).stderr)
    for words in (f"such as '{WEB}'", "Did you mean", "Give it a new name"):
        assert words in refusal


def test_replace_is_done_once_when_the_apply_plans_again(work, cloud):
    start(work, cloud, small())
    late = small(label="b", name="b", description="${module.c.endpoint}")
    work.write("more.tf", late + small(label="c", name="c"))
    output = work.apply(ALLOW, f"-replace={WEB}", "-json").stdout
    assert len([write for write in accepted(cloud) if write.endswith("/demo/nodePools")]) == 2
    assert not events(output, "apply_stopped")

"""One disruption at a time, and the first failure stops the rest."""

import time
from itertools import groupby

from support.emulator import Emulator
from support.online import events, said, small
from support.shared_cloud import cloud, shared_emulator
from support.workspace import Workspace

__all__ = ["cloud", "shared_emulator"]

CLUSTERS = ("a", "b", "c")
BIGGER = {"machine_type": "e2-standard-8"}


def fleet(web: dict | None = None, jobs: dict | None = None, **inputs: object) -> str:
    pools = [{"name": "web"} | (web or {}), {"name": "jobs"} | (jobs or {})]
    return "".join(small(label=name, name=name, node_pools=pools, **inputs) for name in CLUSTERS)


def start(work: Workspace, cloud: Emulator, then: str) -> None:
    work.write("main.tf", fleet())
    work.apply()
    work.write("main.tf", then)
    cloud.clear_requests()


def address(cluster: str, pool: str) -> str:
    return f'module.{cluster}.google_container_node_pool.pools["{pool}"]'


def stall_until(cloud: Emulator, count: int) -> None:
    deadline = time.monotonic() + 30
    while cloud.control("GET", "held")["operations"] < count:
        assert time.monotonic() < deadline, f"{count} operations never ran together"
        time.sleep(0.01)


def test_each_cluster_and_each_pool_is_finished_before_the_next(work, cloud):
    start(work, cloud, fleet(BIGGER, {"spot": True}, http_load_balancing=False))
    output = work.apply("-allow-destroy=all", "-json").stdout
    steps = [
        (event["type"], event["hook"]["resource"]["addr"])
        for event in events(output, "apply_start", "apply_complete")
    ]
    assert [kind for kind, _ in steps] == ["apply_start", "apply_complete"] * (len(steps) // 2)
    turns = [owner for owner, _ in groupby(owner for _, owner in steps)]
    assert len(turns) == len(set(turns)) == 9
    assert len(list(groupby(owner.split(".")[1] for owner in turns))) == 3


def test_more_clusters_at_once_on_request_and_harmless_changes_always(work, cloud):
    start(work, cloud, fleet(BIGGER, BIGGER | {"auto_repair": False}))
    cloud.fault("stall_operation", method="PUT", times=-1)
    with work.start("apply", "-auto-approve", "-clusters-at-once=2") as process:
        stall_until(cloud, 2)
        while len([w for w in cloud.writes() if w["path"].endswith(":setManagement")]) < 3:
            assert process.poll() is None
        rolls = [
            write["path"].split("/")[7] for write in cloud.writes() if write["method"] == "PUT"
        ]
        cloud.clear_faults()
        cloud.release()
        process.communicate(timeout=60)
    assert sorted(rolls) == ["a", "b"] and process.returncode == 0


def test_a_roll_that_leaves_its_pool_sick_stops_the_rest(work, cloud):
    start(work, cloud, fleet(BIGGER, BIGGER))
    cloud.fault("hold", method="GET", path="/clusters/a/nodePools/web$", before=True)
    with work.start("apply", "-auto-approve", "-json") as process:
        assert cloud.wait_until_held(process)
        [sick] = [name for name in cloud.objects() if name.endswith("/a/nodePools/web")]
        cloud.patch(sick, {"status": "RUNNING_WITH_ERROR"})
        cloud.release()
        output, _ = process.communicate(timeout=60)
    assert process.returncode == 1 and len(cloud.writes()) == 2

    [stopped] = events(output, "apply_stopped")
    rest = [address(cluster, pool) for cluster in "bc" for pool in ("jobs", "web")]
    assert stopped["finished"] == [address("a", "jobs")]
    assert stopped["unfinished"] == [address("a", "web")]
    assert stopped["not_begun"] == rest
    assert [(each["id"], each["status"]) for each in stopped["objects"]] == [
        (sick, "RUNNING_WITH_ERROR")
    ]
    assert {each["addr"]: [each["action"]] for each in stopped["next"]} == work.changes()


def test_a_cluster_that_depends_on_another_does_not_block_it(work, cloud):
    pools = [{"name": "web"} | BIGGER, {"name": "jobs"}]
    first = small(label="a", name="a", node_pools=pools).replace(
        "\n}", "\n  depends_on = [module.b]\n}"
    )
    start(work, cloud, first + "".join(small(label=n, name=n, node_pools=pools) for n in "bc"))
    work.apply()
    order = [write["path"].split("/")[7] for write in cloud.writes()]
    assert order.index("b") < order.index("a") and len(order) == 3


def test_a_control_plane_change_that_leaves_a_pool_sick_stops_the_rest(work, cloud):
    start(work, cloud, fleet(http_load_balancing=False))
    cloud.fault("hold", method="GET", path="/clusters/a$", before=True)
    with work.start("apply", "-auto-approve") as process:
        assert cloud.wait_until_held(process)
        [sick] = [name for name in cloud.objects() if name.endswith("/a/nodePools/web")]
        cloud.patch(sick, {"status": "ERROR"})
        cloud.release()
        _, errors = process.communicate(timeout=60)
    assert "Its operation ended, but the node pool web is in the state ERROR" in said(errors)
    assert process.returncode == 1 and len(cloud.writes()) == 1


def test_a_destroy_takes_turns_only_on_request(work, cloud):
    start(work, cloud, fleet())
    cloud.fault("fail_operation", method="DELETE", path="/clusters/a$", times=2)
    work.run("destroy", "-auto-approve", "-clusters-at-once=1", code=1)
    assert len(cloud.writes()) == 1
    assert "the next destroy will" in work.run("destroy", "-auto-approve", code=1).stderr
    assert len(cloud.writes()) == 4

"""What became of a cluster's pools and their nodes."""

from typing import NamedTuple

from support.emulator import Emulator
from support.online import CLUSTER


class Deletion(NamedTuple):
    pool: str
    nodes: int
    elsewhere: int  # in the cluster's other running pools, as the deletion began


def pool_nodes(cloud: Emulator, cluster: str = CLUSTER) -> dict[str, int]:
    """The nodes of each pool, by its name."""
    found = cloud.objects()
    return {
        name.split("/")[-1]: sum(
            found[url[url.index("projects/") :]]["targetSize"] for url in pool["instanceGroupUrls"]
        )
        for name, pool in found.items()
        if name.rpartition("/")[0] == f"{cluster}/nodePools"
    }


def pool_deletions(cloud: Emulator, bystander: str | None = None) -> list[Deletion]:
    """Every deletion of a pool so far. The nodes of `bystander` count for nothing."""
    deletions = []
    for operation in cloud.objects("operations").values():
        pools, doomed = operation.get("_pools"), operation.get("targetLink", "").split("/")[-1]
        if pools:
            others = [
                pool["nodes"]
                for name, pool in pools.items()
                if name != doomed
                and name.split("-")[0] != bystander
                and pool["status"] == "RUNNING"
            ]
            deletions.append(Deletion(doomed, pools[doomed]["nodes"], sum(others)))
    return deletions


def assert_no_nodes_lost(cloud: Emulator, bystander: str | None = None) -> None:
    lossy = [each for each in pool_deletions(cloud, bystander) if each.elsewhere < each.nodes]
    assert not lossy, f"nodes were lost: {lossy}"

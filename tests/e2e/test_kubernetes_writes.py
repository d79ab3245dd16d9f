"""A Kubernetes object that someone else made is never overwritten, and what is dropped goes."""

import subprocess

from support.emulator import Emulator
from support.online import CLUSTER, said, small
from support.workspace import Workspace

MAPS = f"{CLUSTER}/namespaces/default/configmaps"


def config_map(name: str, data: str) -> str:
    return f"""resource "kubernetes_config_map_v1" "{name}" {{
      metadata {{ name = "{name}" }}
      data = {data}
    }}
    """


def test_a_create_leaves_a_stranger_of_its_name_alone(work: Workspace, cloud: Emulator):
    work.write("main.tf", small() + config_map("ours", '{ a = "1", b = "2" }'))
    work.apply()
    work.write("main.tf", small() + config_map("ours", '{ a = "3" }') + config_map("late", "{}"))
    with work.start("apply", stdin=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        while "to destroy" not in process.stdout.readline():
            assert process.poll() is None
        cloud.put(f"{MAPS}/late", {"metadata": {"name": "late"}, "data": {"theirs": "1"}})
        printed, _ = process.communicate("yes\n", timeout=60)
    assert process.returncode == 1
    assert "Something else created it" in said(printed)

    work.write("main.tf", small() + config_map("ours", '{ a = "3" }'))
    work.apply()
    assert cloud.get(f"{MAPS}/late")["data"] == {"theirs": "1"}
    assert cloud.get(f"{MAPS}/ours")["data"] == {"a": "3"}

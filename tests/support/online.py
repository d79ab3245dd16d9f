"""What the tests of the online commands share."""

import json
from typing import Any

from support.emulator import Emulator
from support.workspace import Workspace, call

CLUSTER = "projects/demo-project/locations/us-central1/clusters/demo"
RECORD = "gkeform.record.json"


def small(**inputs: Any) -> str:
    """A call that makes one cluster with one pool, and nothing else."""
    plain = {
        "zones": ["us-central1-a"],
        "create_service_account": False,
        "deletion_protection": False,
        "remove_default_node_pool": True,
        "node_pools": [{"name": "web"}],
    }
    return call(**plain | inputs)


def record(work: Workspace) -> Any:
    return json.loads((work / RECORD).read_text())


def recorded(work: Workspace) -> set[str]:
    return {entry["id"] for entry in record(work)["objects"]}


def accepted(cloud: Emulator) -> list[str]:
    """The writes that were carried out, as "METHOD PATH"."""
    return [
        f"{request['method']} {request['path']}"
        for request in cloud.writes()
        if 200 <= request["status"] < 300
    ]


def events(stdout: str, *kinds: str) -> list[dict]:
    """The events of some types in the output of `apply -json`, every line of which must parse."""
    return [event for event in map(json.loads, stdout.splitlines()) if event["type"] in kinds]


def said(text: str) -> str:
    """A message on one line, however it was wrapped."""
    return " ".join(text.split())

"""The emulator's Kubernetes answers as a real kube-apiserver does."""

import base64

from support.emulator import Emulator
from support.paths import EMULATOR, WORLD

APPLY = {"Content-Type": "application/apply-patch+yaml"}
MERGE = {"Content-Type": "application/merge-patch+json"}
MAP = "namespaces/team/configmaps/m"
SECRET = "namespaces/team/secrets/s"


def intent(kind, name, **members):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | members


def config_map(**data):
    return intent("ConfigMap", "m", data=data)


STEPS = [
    ("PATCH", f"{MAP}?fieldManager=a", config_map(x="1"), APPLY),
    ("PATCH", "namespaces/team?fieldManager=a", intent("Namespace", "team"), APPLY),
    ("POST", "namespaces", intent("Namespace", "team"), None),
    ("POST", "namespaces", intent("Namespace", "Not_A_Name"), None),
    ("PATCH", MAP, config_map(x="1"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a", config_map(x="1", y="2"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a", config_map(x="1", y="2"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=b", config_map(x="other"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=b", config_map(x="1", z="3"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a", config_map(), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a&force=true", config_map(z="mine"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=c", {"data": {"x": None, "z": "edited"}}, MERGE),
    ("PATCH", f"{MAP}?fieldManager=a", config_map(z="mine"), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a", config_map(**{"not a key": "1"}), APPLY),
    ("PATCH", f"{MAP}?fieldManager=a&dryRun=All", config_map(dry="1"), APPLY),
    ("GET", MAP, None, None),
    (
        "POST",
        "namespaces/team/secrets?fieldManager=a",
        intent("Secret", "s", stringData={"k": "v"}),
        None,
    ),
    ("PATCH", f"{SECRET}?fieldManager=a", {"type": "example.com/other"}, MERGE),
    ("PATCH", f"{SECRET}?fieldManager=a", {"immutable": True}, MERGE),
    ("PATCH", f"{SECRET}?fieldManager=a", {"data": {"k": base64.b64encode(b"w").decode()}}, MERGE),
    ("DELETE", SECRET, None, None),
    ("GET", SECRET, None, None),
    ("DELETE", "namespaces/kube-system", None, None),
]


def essence(reply):
    body = reply.body
    owners = {
        (entry["manager"], entry["operation"]): sorted(set(entry["fieldsV1"]["f:data"]) - {"."})
        for entry in body.get("metadata", {}).get("managedFields", [])
        if set(entry["fieldsV1"].get("f:data", {})) - {"."}
    }
    labels = body.get("metadata", {}).get("labels")
    return reply.status, body.get("reason"), body.get("data"), body.get("type"), labels, owners


def test_same_answers_to_the_same_requests(kubernetes):
    with Emulator(EMULATOR, world=WORLD) as own:
        for method, path, body, headers in STEPS:
            real = kubernetes.send(method, f"/api/v1/{path}", body, headers)
            ours = own.send_kubernetes(method, f"/api/v1/{path}", body, headers)
            assert essence(ours) == essence(real), (method, path, body, real.body)


def test_hands_out_the_real_server(cloud, kubernetes):
    reply = cloud.send_kubernetes("GET", "/version")
    assert reply.body["gitVersion"].startswith("v1.")

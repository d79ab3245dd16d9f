"""-log=FILE holds every request, reply and retry, and no secret."""

import base64
import json
from urllib.parse import quote

from support.emulator import Emulator
from support.online import CLUSTER, said, small
from support.workspace import Workspace

SECRET = 'hush "a/b"+ü&secret'
FILES = """
variable "secret" {
  sensitive = true
}
variable "label" {
  sensitive = true
}
variable "elsewhere" {
  sensitive = true
  default   = "hush-elsewhere"
}
terraform {
  backend "gcs" {
    bucket = "states"
  }
}
resource "kubernetes_config_map_v1" "plain" {
  metadata {
    name = "plain"
  }
  data = { key = "hush-config-map" }
}
resource "kubernetes_secret_v1" "secret" {
  metadata {
    name = "secret"
  }
  data = { key = "hush-kubernetes" }
}
"""


def lines(work: Workspace) -> list[dict]:
    return [json.loads(line) for line in (work / "log").read_text().splitlines()]


def spellings(secret: str, core: slice = slice(4, -4)) -> list[str]:
    """`core` is the part to keep of a longer text in base64 that holds the secret."""
    data = secret.encode()
    inside = [base64.b64encode(b"x" * shift + data).decode()[core] for shift in range(3)]
    return [
        secret,
        data.upper().decode(),
        json.dumps(secret)[1:-1],
        quote(secret, ""),
        data.hex(),
        *inside,
    ]


def test_every_request_reply_and_retry_is_logged(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    cloud.fault("error", status=503, method="GET", path="/clusters$", message="Try \x1b[2J later")
    cloud.fault("lost", method="POST", path="/clusters$")
    work.apply("-log=log")
    logged = lines(work)
    requests = {line["request"]: line for line in logged if line["event"] == "request"}
    replies = {line["request"]: line for line in logged if line["event"] == "reply"}
    assert len(requests) == len(cloud.requests()) and requests.keys() == replies.keys()

    [retry] = [line for line in logged if line["event"] == "retry"]
    assert replies[retry["request"]]["body"]["error"]["message"] == "Try \x1b[2J later"
    [create] = [n for n, line in requests.items() if "cluster" in line.get("body", {})]
    assert replies[create]["verdict"] == "unsure" and replies[create]["failure"]
    assert any(line.get("text") == "trying again" for line in logged)
    assert (work / "log").stat().st_mode & 0o077 == 0

    work.run("plan", "-log=log")
    assert [line["event"] for line in lines(work)].count("start") == 2
    assert "Cannot write the log" in work.run("plan", "-log=main.tf", code=1).stderr
    work.write("notes", "mine")
    assert "other than a log" in said(work.run("plan", "-log=notes", code=1).stderr)
    assert "not complete" in work.run("plan", "-log=/dev/full").stderr


def test_no_secret_is_logged(work: Workspace, cloud: Emulator) -> None:
    cloud.world(buckets=["states"])
    state = {"version": 4, "outputs": {"x": {"value": "hush-state"}}}
    cloud.send("POST", "/upload/storage/v1/b/states/o?uploadType=media&name=default.tfstate", state)
    user = {"type": "authorized_user", "client_id": "id", "client_secret": "hush-client"}
    del work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    work.env["GOOGLE_CREDENTIALS"] = json.dumps(user | {"refresh_token": "hush-refresh"})
    work.env["TF_VAR_secret"] = SECRET
    cluster = small(
        description="${var.secret}",
        cluster_resource_labels={"owner": "${var.label}"},
        node_pools_metadata={"all": {"script": "hush-metadata"}},
        issue_client_certificate=True,
    )
    work.write("main.tf", FILES + cluster)
    bastion = 'bastion "main" {\n  tfc_agent_token = "hush-agent"\n}\n'
    work.write("bastion.gkeform", bastion)
    cloud.patch(
        CLUSTER.removesuffix("demo") + "existing", {"resourceLabels": {"a": "hush-elsewhere"}}
    )
    echo = "Bad: " + " ".join(spellings(SECRET, slice(None)))
    cloud.fault("error", status=503, method="POST", path="/clusters$", message=echo)
    cloud.fault(
        "error", status=503, body="key", path="/namespaces/.*/secrets", message="hush-kubernetes"
    )
    cloud.fault("reply", status=503, path="/token$", text="<p>refresh_token=hush-refresh")
    work.apply("-log=log", "-var=label=hush-old")
    cloud.patch(CLUSTER, {"masterAuth": {"clientKey": "hush-key", "password": "hush-password"}})
    cloud.fault("truncated", method="GET", path="/clusters")
    work.apply("-log=log", "-var=label=hush-new")

    assert not [fault for fault in cloud.control("GET", "faults") if not fault["fired"]]
    tokens = {
        value.split()[1]
        for request in cloud.requests()
        for name, value in request["headers"].items()
        if name.lower() == "authorization" and request["path"].startswith("/v1/projects")
    }
    logged = json.dumps(lines(work), ensure_ascii=False)
    assert "Bad: (hidden)" in logged and "/secrets" in logged and "clientKey" in logged
    for secret in [
        *tokens,
        "hush",
        *spellings(SECRET),
        *spellings("hush-kubernetes"),
        *spellings("hush-agent"),
    ]:
        assert secret not in logged


def test_a_mistyped_proxy_keeps_its_password(work: Workspace, closed_port: str) -> None:
    work.write("main.tf", small())
    work.env |= {"GKEFORM_ENDPOINT": f"https://{closed_port}", "no_proxy": "", "NO_PROXY": ""}
    work.env["GOOGLE_OAUTH_ACCESS_TOKEN"] = "any"
    for proxy in (f"http://me:hush#1@{closed_port}", f"htp://me:hush@{closed_port}"):
        work.env["https_proxy"] = proxy
        stderr = work.run("plan", "-log=log", code=1).stderr
        assert "https_proxy" in stderr and "hush" not in stderr + (work / "log").read_text()

"""The manual's policy, in real conftest, on a call and on a plain cluster."""

import re

from support.paths import ROOT
from support.tools import Tool
from support.workspace import Workspace, call

PLAIN = (
    'resource "google_container_cluster" "main" {\n name = "main"\n location = "us-central1"\n}\n'
)


def test_the_policy_of_the_manual_finds_public_nodes(work: Workspace) -> None:
    page = (ROOT / "docs/provider.md").read_text()
    work.write("policy/gke.rego", re.search(r"```rego\n(.*?)```", page, re.S)[1])
    conftest, words = Tool("conftest", work), ("test", "--parser", "json", "-")
    work.write("main.tf", call("private-cluster", enable_private_nodes=True))
    conftest.run(*words, stdin=work.run("render").stdout)

    work.write("main.tf", call() + PLAIN)
    said = conftest.run(*words, stdin=work.run("render").stdout, code=1).stdout
    assert re.findall(r"(\S+) has public nodes", said) == [
        "google_container_cluster.main",
        "module.gke.google_container_cluster.primary",
    ]

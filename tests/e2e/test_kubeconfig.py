"""kubeconfig and tunnel."""

import json

import pytest
import yaml

from support.paths import GKEFORM
from support.workspace import call

NAME = "gke_demo-project_us-central1_existing"
OTHERS = f"""apiVersion: v1
kind: Config
preferences: {{colors: true}}
clusters:
- name: kind
  cluster: {{server: "https://127.0.0.1:6443", insecure-skip-tls-verify: true}}
contexts:
- name: kind
  context: {{cluster: kind, user: "007"}}
- name: {NAME}
  context: {{cluster: old, user: old, namespace: shop}}
users:
- name: "007"
  user: {{token: 'yes', username: é}}
extensions:
current-context: kind
"""


@pytest.fixture
def config(work, cloud):
    """Where kubectl looks, for a directory whose cluster exists."""
    work.write("main.tf", call("private-cluster", name="existing"))
    return work.path.parent / "home/.kube/config"


def entry(config, kind):
    entries = yaml.safe_load(config.read_text())[f"{kind}s"]
    (found,) = [item[kind] for item in entries if item["name"] == NAME]
    return found


def test_a_new_file_is_private_and_holds_no_credential(work, cloud, config):
    work.run("kubeconfig")
    assert config.stat().st_mode & 0o777 == 0o600
    assert entry(config, "user")["exec"]["command"] == str(GKEFORM)
    assert entry(config, "cluster")["server"] == f"https://127.0.0.1:{cloud.kubernetes_port}"
    assert "fake" not in config.read_text() and cloud.writes() == []


@pytest.mark.parametrize("text", [OTHERS, json.dumps(yaml.safe_load(OTHERS))])
def test_the_rest_of_the_file_survives(work, config, text):
    work.write("../home/.kube/config", text)
    work.run("kubeconfig")
    once = config.read_text()
    before, after = yaml.safe_load(text), yaml.safe_load(once)
    assert (after["current-context"], entry(config, "context")["namespace"]) == (NAME, "shop")
    for document in (before, after):
        del document["current-context"]
        for kind in ("clusters", "contexts", "users"):
            document[kind] = [item for item in document[kind] if item["name"] != NAME]
    assert after == before
    work.run("kubeconfig")
    assert config.read_text() == once


@pytest.mark.parametrize("text", ["a: [", "- a", "clusters: 3", "kind: Pod", "a: 1\n---\nb: 2"])
def test_what_is_no_kubeconfig_is_left_alone(work, config, text):
    work.write("../home/.kube/config", text)
    assert "is unchanged" in work.run("kubeconfig", code=1).stderr
    assert config.read_text() == text and list(config.parent.iterdir()) == [config]


def test_the_choice_of_endpoint_and_file(work, config):
    work.env["KUBECONFIG"] = ":first:second"
    work.run("kubeconfig", "-kube-proxy=http://127.0.0.1:8888")
    cluster = entry(work / "first", "cluster")
    assert (cluster["tls-server-name"], cluster["proxy-url"]) == (
        "127.0.0.2",
        "http://127.0.0.1:8888",
    )
    assert "dns_allow_external_traffic" in work.run("kubeconfig", "-endpoint=dns", code=1).stderr
    work.write("first.lock", "")
    assert "first.lock" in work.run("kubeconfig", code=1).stderr
    assert not config.exists()


def test_with_two_clusters_one_must_be_named(work, config):
    work.write("other.tf", call(label="other"))
    assert "module.gke or module.other" in work.run("kubeconfig", code=1).stderr
    assert "does not exist" in work.run("kubeconfig", "-call=module.other", code=1).stderr
    work.run("kubeconfig", "-call=module.gke")
    assert entry(config, "context")["cluster"] == NAME


def test_the_tunnel_is_gclouds(work, cloud):
    work.write("main.tf", call())
    assert "has no bastion" in work.run("tunnel", code=1).stderr
    work.write("bastion.gkeform", 'bastion "main" {}\n')
    assert "no running VM" in work.run("tunnel", code=1).stderr
    work.apply()
    work.env["PATH"] = str(work / "bin")
    assert "Cannot run gcloud" in work.run("tunnel", code=1).stderr
    work.write("bin/gcloud", '#!/bin/sh\necho "$@"\n').chmod(0o755)
    (vm,) = [name for name in cloud.objects("instances") if "bastion" in name]
    assert work.run("tunnel", "-port=9000").stdout.split() == [
        *("compute", "ssh", vm.split("/")[-1], "--project=demo-project", "--zone=us-central1-a"),
        *("--tunnel-through-iap", "--", "-N", "-oExitOnForwardFailure=yes"),
        "-L127.0.0.1:9000:127.0.0.1:8888",
    ]

"""Kubernetes objects against a real kube-apiserver, and kubectl through gkeform's kubeconfig."""

import base64
import json
import time

from support.online import RECORD, small
from support.paths import BUILD
from support.workspace import SOURCE, hcl

TOKEN = "hunter2-s3cret"


def files(stage: str, data: dict, **inputs) -> str:
    """A cluster with both of the module's ConfigMaps, and one object of every other kind."""
    return f"""{small(**inputs)}
resource "kubernetes_namespace_v1" "apps" {{
  metadata {{
    name   = "apps"
    labels = {{ stage = "{stage}" }}
  }}
}}
resource "kubernetes_config_map_v1" "settings" {{
  metadata {{
    name      = "settings"
    namespace = kubernetes_namespace_v1.apps.metadata[0].name
  }}
  data = {hcl(data)}
}}
resource "kubernetes_secret_v1" "login" {{
  metadata {{
    name      = "login"
    namespace = kubernetes_namespace_v1.apps.metadata[0].name
  }}
  data = {{ token = "{TOKEN}-{stage}" }}
}}
module "identity" {{
  source      = "{SOURCE}//modules/workload-identity"
  version     = "44.2.0"
  project_id  = "demo-project"
  name        = "checkout"
  namespace   = kubernetes_namespace_v1.apps.metadata[0].name
  k8s_sa_name = "checkout"

  automount_service_account_token = {hcl(stage == "two")}
}}
"""


def finish_namespace(kubernetes, process) -> None:
    """Does the namespace controller's part, since none runs."""
    while process.poll() is None:
        namespace = kubernetes.get("namespaces/apps")
        if namespace and "deletionTimestamp" in namespace["metadata"]:
            kubernetes.send("PUT", "/api/v1/namespaces/apps/finalize", namespace | {"spec": {}})
        time.sleep(0.1)


def test_objects_are_created_changed_and_deleted(work, cloud, kubernetes, kubectl) -> None:
    def get(path: str):
        return kubernetes.get(f"namespaces/{path}")

    def token() -> str:
        return base64.b64decode(get("apps/secrets/login")["data"]["token"]).decode()

    dns, masquerade = "kube-system/configmaps/kube-dns", "kube-system/configmaps/ip-masq-agent"
    first = {"stub_domains": {"a.example": ["10.0.0.1"]}, "configure_ip_masq": True}
    work.write("main.tf", files("one", {"kept": "1", "dropped": "é\n"}, **first))
    created = work.apply()
    work.assert_converged()
    assert get("apps/configmaps/settings")["data"] == {"kept": "1", "dropped": "é\n"}
    assert token() == f"{TOKEN}-one"
    assert json.loads(get(dns)["data"]["stubDomains"]) == first["stub_domains"]
    assert "10.0.0.0/8" in get(masquerade)["data"]["config"]
    account = get("apps/serviceaccounts/checkout")
    assert account["metadata"]["annotations"]["iam.gke.io/gcp-service-account"].startswith("check")

    # What others add is theirs: it is no difference, and it stays.
    work.env["PATH"] = f"{BUILD}:{work.env['PATH']}"
    work.run("kubeconfig")
    kubectl.run("label", "namespace", "apps", "theirs=yes")
    kubectl.run("-n", "kube-system", "patch", "cm", "kube-dns", "-p", '{"data":{"theirs":"1"}}')
    work.assert_converged()

    second = first | {"stub_domains": {"b.example": ["10.0.0.2"]}, "ip_masq_resync_interval": "5s"}
    work.write("main.tf", files("two", {"kept": "2"}, **second))
    changed = work.apply()
    work.assert_converged()
    assert {"stage": "two", "theirs": "yes"}.items() <= get("apps")["metadata"]["labels"].items()
    assert get("apps/configmaps/settings")["data"] == {"kept": "2"}
    assert token() == f"{TOKEN}-two"
    assert json.loads(get(dns)["data"]["stubDomains"]) == second["stub_domains"]
    assert "5s" in get(masquerade)["data"]["config"]
    assert get("apps/serviceaccounts/checkout")["automountServiceAccountToken"]
    shown = created.stdout + created.stderr + changed.stdout + changed.stderr
    assert TOKEN not in shown + (work / RECORD).read_text()

    work.write("main.tf", small())
    with work.start("apply", "-auto-approve", "-allow-destroy=all") as process:
        finish_namespace(kubernetes, process)
        assert process.returncode == 0, process.communicate()
    work.assert_converged()
    assert get(dns)["data"] == {"theirs": "1"}
    for path in ("apps", "apps/secrets/login", "apps/serviceaccounts/checkout", masquerade):
        assert get(path) is None

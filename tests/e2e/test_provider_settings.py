"""Each setting of the google provider and the gcs backend is followed, harmless, or reported."""

import base64
import hashlib
import json
import re

from support.emulator import Emulator
from support.online import CLUSTER, said, small
from support.paths import ROOT
from support.provider import documented_settings
from support.workspace import Workspace, hcl

NODES, BATCH = (f"{name}@demo-project.iam.gserviceaccount.com" for name in ("nodes", "batch"))


def provider(name: str = "google", body: str = "", **arguments: object) -> str:
    lines = "".join(f"  {key} = {hcl(value)}\n" for key, value in arguments.items())
    return f'provider "{name}" {{\n{lines}{body}\n}}\n'


def header(request: dict, name: str) -> str | None:
    return {key.lower(): value for key, value in request["headers"].items()}.get(name)


def plan(work: Workspace, cloud: Emulator, files: str, code: int = 0) -> str:
    """The plan's warnings and errors, with the emulator's log holding its requests alone."""
    work.write("main.tf", files)
    cloud.clear_requests()
    return said(work.run("plan", code=code).stderr)


def sent(cloud: Emulator, name: str, path: str = "") -> set[str | None]:
    return {header(request, name) for request in cloud.requests() if path in request["path"]}


def test_the_manual_and_the_code_have_the_same_table() -> None:
    uses = {"FOLLOWED": "Followed", "ENDPOINT": "Followed", "NO_EFFECT": "No effect"}
    source = (ROOT / "src/online/provider_settings.c").read_text()
    rows = re.findall(
        r'\{(?:"(\w+)"|NULL),\s+SETTING_(\w+)(?:,\s+(?:API_\w+,|\.variable =)\s+"(\w+)")?', source
    )
    documented = documented_settings()
    in_code = {name: uses.get(use, use.title()) for name, use, _ in rows if name}
    assert in_code == {name: use for name, use in documented.items() if name.islower()}
    for name, use, variable in rows:
        if use == "ENDPOINT":
            assert variable == f"GOOGLE_{name.upper()}"
        elif variable:
            assert documented[variable] == uses.get(use, use.title())

    folders = [ROOT / "src" / name for name in ("cloud", "online", "config")]
    code = "".join(path.read_text() for folder in folders for path in folder.rglob("*.c"))
    read = set(re.findall(r'"((?:GOOGLE|GCLOUD|CLOUDSDK|SSL)_[A-Z0-9_]+)"', code))
    manual = (ROOT / "docs/credentials.md").read_text()
    assert not {name for name in read if name not in manual and "_CUSTOM_" not in name}
    assert not {name for name in documented if name.isupper() and f'"{name}"' not in code}


def test_what_is_not_followed_is_said(work: Workspace, cloud: Emulator) -> None:
    harmless = provider(
        body="  batching {\n    enable_batching = false\n  }",
        poll_interval="5s",
        universe_domain="googleapis.com",
        dns_custom_endpoint="x",
    )
    assert "provider" not in plan(work, cloud, small() + harmless)

    work.env["GOOGLE_API_USE_CLIENT_CERTIFICATE"] = "true"
    words = plan(work, cloud, small() + provider(billing_projet="x"))
    assert 'mean "billing_project"' in words and "CERTIFICATE" in words

    bad = {
        "universe_domain": "example.invalid",
        "container_custom_endpoint": "example.invalid/v1/",
        "request_timeout": "soon",
        "user_project_override": "yes",
    }
    words = plan(work, cloud, small() + provider(**bad), code=1)
    assert words.count("Error:") == len(bad) and not cloud.requests()


def test_headers_follow_the_settings(work: Workspace, cloud: Emulator) -> None:
    def payers(**arguments: object) -> tuple[set, set]:
        plan(work, cloud, small(create_service_account=True) + provider(**arguments))
        return tuple(sent(cloud, "x-goog-user-project", path) for path in ("/clusters", "IamPol"))

    assert payers(billing_project="payer") == ({None}, {None})
    assert payers(user_project_override=True) == ({"demo-project"}, {None})
    work.env |= {"USER_PROJECT_OVERRIDE": "True", "GOOGLE_BILLING_PROJECT": "payer"}
    work.env["GOOGLE_TERRAFORM_USERAGENT_EXTENSION"] = "team/1"
    assert payers(request_reason="ticket 7") == ({"payer"}, {"payer"})
    assert sent(cloud, "x-goog-request-reason") == {"ticket 7"}
    assert sent(cloud, "user-agent") == {"gkeform (gzip) team/1"}
    assert payers(user_project_override=False) == ({None}, {None})


def test_no_custom_endpoint_leads_a_rehearsal_away(work, cloud: Emulator, closed_port) -> None:
    plan(work, cloud, small() + provider(container_custom_endpoint=f"http://{closed_port}/v1/"))
    assert sent(cloud, "authorization", "/clusters")
    work.run("plan", "-sandbox")


def test_a_resource_brings_the_identity_of_its_own_provider(work, cloud: Emulator) -> None:
    token = work.write("token", "from-a-file\n")
    network = """
    resource "google_compute_network" "n" {
      provider = google-beta.other
      project  = "demo-project"
      name     = "n"
    }
    """
    plan(work, cloud, network + provider("google-beta", alias="other", access_token=str(token)))
    assert sent(cloud, "authorization") == {"Bearer from-a-file"}


def test_external_credentials_and_scopes(work: Workspace, cloud: Emulator) -> None:
    pool = "projects/1/locations/global/workloadIdentityPools/p"
    external = f"""external_credentials {{
      audience              = "//iam.googleapis.com/{pool}/providers/g"
      service_account_email = "{NODES}"
      identity_token        = "subject"
    }}"""
    scopes = ["https://www.googleapis.com/auth/cloud-platform"]
    plan(work, cloud, small() + provider(body=external, scopes=scopes))
    exchanged, impersonated, *reads = cloud.requests()
    assert "subject" in str(exchanged["body"]) and impersonated["body"]["scope"] == scopes
    assert "Bearer fake" not in {header(read, "authorization") for read in reads}


def test_a_token_is_made_anew_and_never_taken_from_the_state(work, cloud: Emulator) -> None:
    def store(kind: str) -> None:
        instances = [{"attributes": {"access_token": "expired"}}]
        resources = [{"mode": "data", "type": kind, "name": "t", "instances": instances}]
        work.write("terraform.tfstate", json.dumps({"version": 4, "resources": resources}))

    store("google_service_account_access_token")
    source = f"""
    data "google_service_account_access_token" "t" {{
      provider               = google.own
      target_service_account = "{NODES}"
      delegates              = ["projects/-/serviceAccounts/{BATCH}"]
    }}
    """ + provider(alias="own", access_token="own")
    token = "${data.google_service_account_access_token.t.access_token}"
    assert "provider" not in plan(work, cloud, small() + source + provider(access_token=token))
    asked = cloud.requests()[0]
    assert "/nodes" in asked["path"] and header(asked, "authorization") == "Bearer own"
    assert asked["body"]["delegates"] == [f"projects/-/serviceAccounts/{BATCH}"]
    assert "Bearer expired" not in sent(cloud, "authorization")

    store("other_token")
    source = 'data "other_token" "t" {}\n'
    token = "${data.other_token.t.access_token}"
    assert "access_token needs" in plan(
        work, cloud, small() + source + provider(access_token=token)
    )
    assert sent(cloud, "authorization") == {"Bearer fake"}


def test_kubectl_gets_the_whole_chain_of_accounts(work: Workspace, cloud: Emulator) -> None:
    chain = {"impersonate_service_account": NODES, "impersonate_service_account_delegates": [BATCH]}
    work.write("main.tf", small() + provider(access_token="own", **chain))
    work.apply()
    assert "provider's credentials" in said(work.run("kubeconfig", "-kubeconfig=kube").stderr)
    assert f"{BATCH},{NODES}" in (work / "kube").read_text()
    work.env["GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"] = f"{BATCH},{NODES}"
    cloud.clear_requests()
    work.run("token")
    [asked] = cloud.requests()
    assert "/nodes" in asked["path"] and BATCH in asked["body"]["delegates"][0]


def test_default_labels_yield_to_the_clusters_own(work: Workspace, cloud: Emulator) -> None:
    files = small(cluster_resource_labels={"team": "shop"})
    defaults = provider(default_labels={"team": "all", "center": 12, "none": None})
    work.write("main.tf", files + defaults + provider("google-beta", default_labels={"b": "b"}))
    work.apply()
    assert cloud.get(CLUSTER)["resourceLabels"] == {"team": "shop", "center": "12"}
    work.assert_converged()

    unknown = 'data "other" "x" {}\n' + provider(default_labels="${data.other.x.labels}")
    assert "data.other.x.labels" in plan(work, cloud, files + unknown, code=1)
    work.write("main.tf", files)
    work.apply()
    assert cloud.get(CLUSTER)["resourceLabels"] == {"team": "shop"}


def test_the_providers_deletion_policy_holds(work: Workspace, cloud: Emulator) -> None:
    two = small(node_pools=[{"name": "web"}, {"name": "old"}])
    replaced = small(node_pools=[{"name": "web", "spot": True}, {"name": "old"}])
    prevent = provider(deletion_policy="PREVENT")
    work.write("main.tf", two + prevent)
    work.apply()
    cloud.clear_requests()
    for files, command in [
        (two, "destroy"),
        (small(), "apply"),
        (replaced, "apply"),
        ("", "apply"),
    ]:
        work.write("main.tf", files + prevent)
        done = work.run(command, "-auto-approve", "-allow-destroy=all", code=1)
        assert "deletion_policy" in done.stderr
    work.write("main.tf", two + provider(deletion_policy="ABANDON"))
    work.run("destroy", "-auto-approve")
    assert not cloud.writes() and cloud.get(CLUSTER)


def test_the_backend_has_its_own_key_and_order(work: Workspace, cloud: Emulator) -> None:
    key = bytes(range(32))
    cloud.world(buckets=["states"])
    work.env["GOOGLE_ENCRYPTION_KEY"] = base64.b64encode(key).decode()
    backend = """terraform {
      backend "gcs" {
        bucket      = "states"
        credentials = "never-read.json"
      }
    }
    """
    plan(work, cloud, small() + backend + provider(user_project_override=True, billing_project="p"))
    digest = base64.b64encode(hashlib.sha256(key).digest()).decode()
    assert sent(cloud, "x-goog-encryption-key-sha256", "tfstate") == {digest}
    assert sent(cloud, "x-goog-encryption-key", "record") == {None}
    assert sent(cloud, "x-goog-user-project", "/storage/") == {None}


def test_a_private_authority_is_trusted_where_the_environment_names_it(work, cloud) -> None:
    cluster = cloud.call("GET", f"/v1/{CLUSTER.removesuffix('demo')}existing")
    pem = base64.b64decode(cluster["masterAuth"]["clusterCaCertificate"])
    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    user["token_uri"] = f"https://127.0.0.1:{cloud.kubernetes_port}/token"
    del work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    work.env["GOOGLE_CREDENTIALS"] = json.dumps(user)
    assert "certificate" in work.run("token", code=1).stderr
    work.env["SSL_CERT_FILE"] = str(work.write("ca.pem", pem))
    # That port serves no tokens: an answer of any kind shows that it was trusted.
    assert "answered 4" in said(work.run("token", code=1).stderr)


def test_a_state_may_hold_any_valid_json(work: Workspace, cloud: Emulator) -> None:
    attributes = {"big": 2**64 - 1, "text": "a\0b", "map": {"\0": 1}}
    data = {"mode": "data", "type": "other", "name": "x", "instances": [{"attributes": attributes}]}
    work.write("terraform.tfstate", json.dumps({"version": 4, "resources": [data]}))
    work.write("main.tf", 'data "other" "x" {}\n')
    assert work.run("eval", "data.other.x.big + 1").stdout.strip() == str(2**64)

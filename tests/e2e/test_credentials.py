"""Each kind of credential, exchanged at the emulator. `gkeform token` shows the result."""

import base64
import json
import subprocess
from urllib.parse import parse_qs

import pytest

from support.workspace import call

ROBOT = "nodes@demo-project.iam.gserviceaccount.com"
ACCOUNTS = "https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts"
IMPERSONATE = f"{ACCOUNTS}/{ROBOT}:generateAccessToken"
USER = {
    "type": "authorized_user",
    "client_id": "id",
    "client_secret": "hush-client",
    "refresh_token": "hush/refresh&token",
}
POOL = "projects/1/locations/global/workloadIdentityPools/p"
EXTERNAL = {
    "type": "external_account",
    "audience": f"//iam.googleapis.com/{POOL}/providers/g",
    "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
    "token_url": "https://sts.googleapis.com/v1/token",
}


@pytest.fixture
def nobody(work, cloud):
    """A workspace that points at the emulator and has no credentials yet."""
    del work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    return work


def use(work, content):
    work.env["GOOGLE_APPLICATION_CREDENTIALS"] = str(work.write("key.json", json.dumps(content)))


def token(work):
    return json.loads(work.run("token").stdout)["status"]["token"]


def form(request):
    body = request["body"]
    return body if isinstance(body, dict) else {k: v[0] for k, v in parse_qs(body).items()}


def decoded(part):
    return base64.urlsafe_b64decode(part + "=" * (-len(part) % 4))


def test_a_fixed_token_needs_no_request(work, cloud):
    work.env["GOOGLE_OAUTH_ACCESS_TOKEN"] = "abc\n"
    work.env["KUBERNETES_EXEC_INFO"] = '{"apiVersion": "client.authentication.k8s.io/v1beta1"}'
    assert json.loads(work.run("token").stdout) == {
        "apiVersion": "client.authentication.k8s.io/v1beta1",
        "kind": "ExecCredential",
        "status": {"token": "abc"},
    }
    assert work.run("token", "-raw").stdout == "abc"
    assert cloud.requests() == []


def test_gclouds_login_is_found_in_the_home_directory(nobody, cloud):
    nobody.write("../home/.config/gcloud/application_default_credentials.json", json.dumps(USER))
    status = json.loads(nobody.run("token").stdout)["status"]
    assert status["token"] and status["expirationTimestamp"].endswith("Z")
    (request,) = cloud.requests()
    assert form(request)["refresh_token"] == USER["refresh_token"]


def test_a_key_signs_a_claim_that_its_public_half_verifies(nobody, cloud):
    def openssl(*args, **options):
        return subprocess.check_output(["openssl", *args], cwd=nobody.path, **options)

    openssl("genrsa", "-out", "key.pem", "2048")
    key = {"client_email": ROBOT, "private_key": (nobody / "key.pem").read_text()}
    nobody.env["GOOGLE_CREDENTIALS"] = json.dumps({"type": "service_account"} | key)
    assert token(nobody)
    message, signature = form(cloud.requests()[0])["assertion"].rsplit(".", 1)
    nobody.write("signature", decoded(signature))
    verify = ("dgst", "-sha256", "-prverify", "key.pem", "-signature", "signature")
    assert openssl(*verify, input=message.encode()) == b"Verified OK\n"
    claims = json.loads(decoded(message.split(".")[1]))
    assert (claims["iss"], claims["exp"] - claims["iat"]) == (ROBOT, 3600)


def test_an_external_account_from_a_file(nobody, cloud):
    use(nobody, EXTERNAL | {"credential_source": {"file": str(nobody.write("jwt", "subject\n"))}})
    assert token(nobody)
    assert form(cloud.requests()[0])["subject_token"] == "subject"


def test_an_external_account_as_github_actions_writes_it(nobody, cloud):
    cloud.fault("reply", path="^/oidc", status=200, text='{"value": "subject"}')
    source = {
        "url": f"{cloud.url}/oidc?audience=x",
        "headers": {"Authorization": "Bearer runner"},
        "format": {"type": "json", "subject_token_field_name": "value"},
    }
    more = {"credential_source": source, "service_account_impersonation_url": IMPERSONATE}
    use(nobody, EXTERNAL | more)
    assert token(nobody)
    issued, exchanged, impersonated = cloud.requests()
    assert "Bearer runner" in issued["headers"].values()
    assert form(exchanged)["subject_token"] == "subject"
    assert impersonated["path"].endswith(f"{ROBOT}:generateAccessToken")


def test_impersonation_from_a_file_and_from_the_environment(nobody, cloud):
    file = {"type": "impersonated_service_account", "source_credentials": USER}
    use(nobody, file | {"service_account_impersonation_url": IMPERSONATE})
    nobody.env["GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"] = ROBOT.replace("nodes", "batch")
    assert token(nobody)
    paths = [request["path"] for request in cloud.requests()]
    assert len(paths) == 3 and "/nodes@" in paths[1] and "/batch" in paths[2]


def test_the_metadata_server(nobody, cloud):
    nobody.env["GCE_METADATA_HOST"] = cloud.address
    assert token(nobody)
    assert cloud.requests()[0]["path"].endswith("/service-accounts/default/token")


def test_a_passing_fault_is_retried_and_a_refusal_is_not(nobody, cloud):
    use(nobody, USER)
    cloud.fault("html", status=503)
    assert token(nobody)
    cloud.clear_requests()
    cloud.fault("reply", status=400, text='{"error": "invalid_grant"}', times=-1)
    said = nobody.run("token", code=1).stderr
    assert "invalid_grant" in said and "Log in again" in said and "hush" not in said
    assert len(cloud.requests()) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"private_key": hush}', "not valid JSON"),
        ("hush", "neither JSON nor a file"),
        ('{"type": "gdch_service_account"}', "gdch_service_account"),
        ('{"type": "authorized_user", "client_secret": "hush"}', 'lacks "client_id"'),
        ('{"type": "service_account", "client_email": "a", "private_key": "hush"}', "not an RSA"),
        (json.dumps(EXTERNAL | {"credential_source": {"executable": {}}}), "executable"),
        (json.dumps(EXTERNAL | {"credential_source": {"file": "gone"}}), "No such file"),
    ],
)
def test_unusable_credentials_are_named_and_never_quoted(nobody, cloud, content, message):
    nobody.env["GOOGLE_CREDENTIALS"] = content
    said = nobody.run("token", code=1).stderr
    assert message in said and "hush" not in said
    assert cloud.requests() == []


def test_the_provider_block_beats_the_environment_and_its_file_names_no_payer(work, cloud):
    provider = 'provider "google" {\n credentials = file("key.json")\n}\n'
    work.write("key.json", json.dumps(USER | {"quota_project_id": "host-project"}))
    work.write("main.tf", provider + call())
    work.run("plan")
    exchange, *reads = cloud.requests()
    assert exchange["path"] == "/token" and reads
    for read in reads:
        headers = {name.lower(): value for name, value in read["headers"].items()}
        assert "x-goog-user-project" not in headers
        assert headers["authorization"] != "Bearer fake"


def test_a_token_is_renewed_during_a_long_operation(nobody, cloud):
    use(nobody, USER)
    cloud.world(token_seconds=2, operation_ms=2200)
    nobody.write("main.tf", call(create_service_account=False, remove_default_node_pool=True))
    nobody.apply()
    assert sum(request["path"] == "/token" for request in cloud.requests()) > 1
    assert cloud.get("projects/demo-project/locations/us-central1/clusters/demo")

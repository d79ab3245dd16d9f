"""The emulator's IAM, tokens, Storage and smaller APIs."""

import base64
import json
import time
from urllib.parse import urlencode

PROJECT = "/v1/projects/demo-project"
CLUSTER = "projects/demo-project/locations/us-central1/clusters/existing"
EMAIL = "builder@demo-project.iam.gserviceaccount.com"
VERSION_3 = {"options": {"requestedPolicyVersion": 3}}


def set_policy(api, *bindings, **more):
    policy = {"bindings": list(bindings)} | more
    return api.send("POST", f"{PROJECT}:setIamPolicy", {"policy": policy})


def viewer(*members, **more):
    return {"role": "roles/viewer", "members": list(members)} | more


def finish(api, operation):
    done = api.call("GET", f"/v1/{operation['name']}")
    assert done["done"] and "done" not in operation
    return done["response"]


def exchange(api, path="/token", **form):
    return api.send("POST", path, urlencode(form).encode(), {"Authorization": None})


def whoami(api, token):
    return api.send("GET", "/v1/userinfo", headers={"Authorization": f"Bearer {token}"})


def test_policies_are_guarded_by_etag_and_normalised(api):
    empty = api.call("POST", f"{PROJECT}:getIamPolicy")
    assert list(empty) == ["etag"]
    written = set_policy(api, viewer("user:b@x"), viewer("user:a@x"), viewer(), **empty).body
    assert (written["version"], written["bindings"]) == (1, [viewer("user:a@x", "user:b@x")])
    assert set_policy(api, **empty).body["error"]["status"] == "ABORTED"
    assert set_policy(api, viewer("a@x")).status == 400
    assert set_policy(api, viewer(*(f"user:{i}@x" for i in range(1501)))).status == 400


def test_conditions_need_version_3(api):
    binding = viewer("user:a@x", condition={"title": "t", "expression": "true"})
    assert set_policy(api, binding).status == 400
    assert set_policy(api, binding, version=3).status == 200
    assert api.call("POST", f"{PROJECT}:getIamPolicy", VERSION_3)["bindings"] == [binding]
    disguised = api.call("POST", f"{PROJECT}:getIamPolicy")["bindings"][0]
    assert "_withcond_" in disguised["role"] and set_policy(api, disguised).status == 400


def test_a_new_account_lags_and_a_deleted_one_leaves_its_mark(api):
    grant = viewer(f"serviceAccount:{EMAIL}")
    assert "does not exist" in set_policy(api, grant).body["error"]["message"]
    api.world(account_lag=2)
    account = api.call("POST", f"{PROJECT}/serviceAccounts", {"accountId": "builder"})
    assert api.send("POST", f"{PROJECT}/serviceAccounts", {"accountId": "builder"}).status == 409
    assert api.send("GET", f"/v1/{account['name']}").status == 404
    assert [set_policy(api, grant).status for _ in range(2)] == [400, 200]

    api.call("POST", f"/v1/{account['name']}:disable")
    assert api.call("GET", f"/v1/projects/-/serviceAccounts/{account['uniqueId']}")["disabled"]
    api.call("DELETE", f"/v1/{account['name']}")
    assert api.call("POST", f"{PROJECT}:getIamPolicy")["bindings"] == [
        viewer(f"deleted:serviceAccount:{EMAIL}?uid={account['uniqueId']}")
    ]
    assert len(api.call("GET", f"{PROJECT}/serviceAccounts")["accounts"]) == 3


def test_denied_permissions_and_unknown_projects(api):
    api.world(denied_permissions=["container.clusters.get"])
    asked = {"permissions": ["container.clusters.get", "container.clusters.list"]}
    held = api.call("POST", f"{PROJECT}:testIamPermissions", asked)
    assert held == {"permissions": ["container.clusters.list"]}
    assert api.send("GET", f"/v1/{CLUSTER}").status == 403
    assert api.send("GET", "/v1/projects/other").status == 403
    assert api.call("GET", "/v1/projects/123456789012")["projectId"] == "demo-project"


def test_a_disabled_api_refuses_until_it_is_enabled(api):
    api.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    assert (
        api.send("GET", f"/v1/{CLUSTER}").body["error"]["details"][0]["reason"]
        == "SERVICE_DISABLED"
    )
    names = urlencode({"names": ["container.googleapis.com", "iam.googleapis.com"]}, doseq=True)
    states = api.call("GET", f"{PROJECT}/services:batchGet?{names}")["services"]
    assert [service["state"] for service in states] == ["DISABLED", "ENABLED"]
    assert len(api.call("GET", f"{PROJECT}/services?filter=state:DISABLED")["services"]) == 1

    body = {"serviceIds": ["container.googleapis.com"]}
    finish(api, api.call("POST", f"{PROJECT}/services:batchEnable", body))
    assert api.send("GET", f"/v1/{CLUSTER}").status == 200


def test_tokens_are_issued_traded_and_expire(api):
    assert api.send("GET", PROJECT, headers={"Authorization": None}).status == 401
    assert exchange(api, grant_type="refresh_token").body["error"] == "invalid_request"
    assert exchange(api, grant_type="password").body["error"] == "unsupported_grant_type"
    jwt_grant = "urn:ietf:params:oauth:grant-type:jwt-bearer"
    assert exchange(api, grant_type=jwt_grant, assertion="a.b.c").body["error"] == "invalid_grant"

    now = int(time.time())
    claims = {"iss": EMAIL, "aud": "a", "scope": "s", "iat": now, "exp": now + 3600}
    middle = base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip("=")
    token = exchange(api, grant_type=jwt_grant, assertion=f"h.{middle}.s").body["access_token"]
    assert whoami(api, token).body["email"] == EMAIL
    api.fault("expired_token")
    assert [whoami(api, token).status for _ in range(2)] == [401, 401]
    assert api.send("GET", f"/tokeninfo?access_token={token}").status == 400

    nodes = "nodes@demo-project.iam.gserviceaccount.com"
    trade = f"/v1/projects/-/serviceAccounts/{nodes}:generateAccessToken"
    assert (
        whoami(api, api.call("POST", trade, {"scope": ["s"]})["accessToken"]).body["email"] == nodes
    )
    api.world(token_seconds=0)
    assert whoami(api, api.call("POST", trade, {"scope": ["s"]})["accessToken"]).status == 401


def test_objects_have_generations(api):
    def upload(generation, content):
        query = urlencode({"uploadType": "media", "name": "a/b c", "ifGenerationMatch": generation})
        return api.send("POST", f"/upload/storage/v1/b/state/o?{query}", content, binary)

    path, binary = "/storage/v1/b/state/o/a%2Fb%20c", {"Content-Type": "application/octet-stream"}
    assert upload(0, b"").status == 404
    api.world(buckets=["state"])
    first = upload(0, b"one").body["generation"]
    assert upload(0, b"other").status == 412
    second = upload(first, b"t\0o").body["generation"]
    read = api.send("GET", f"{path}?alt=media")
    assert (read.body, read.headers["x-goog-generation"]) == (b"t\0o", second)
    assert api.call("GET", "/storage/v1/b/state/o?prefix=a/")["items"] == [api.call("GET", path)]
    assert api.send("DELETE", "/storage/v1/b/state").status == 409

    api.world(time_scale=1000)
    assert upload(second, b"too soon").status == 429
    assert api.send("DELETE", f"{path}?ifGenerationMatch={first}").status == 412
    assert api.send("DELETE", f"{path}?ifGenerationMatch={second}").status == 204
    assert api.send("GET", path).status == 404


def test_a_secret_shows_its_payload_only_on_access(api):
    secret = f"{PROJECT}/secrets/s"
    assert api.send("POST", f"{PROJECT}/secrets?secretId=s", {}).status == 400
    api.call("POST", f"{PROJECT}/secrets?secretId=s", {"replication": {"automatic": {}}})
    assert api.send("GET", f"{secret}/versions/latest:access").status == 404
    assert api.send("POST", f"{secret}:addVersion", {"payload": {"data": "a!"}}).status == 400
    for data in ("b25l", "dHdv"):
        api.call("POST", f"{secret}:addVersion", {"payload": {"data": data}})
    assert "dHdv" not in str(api.call("GET", f"{secret}/versions"))
    assert api.call("GET", f"{secret}/versions/latest:access") == {
        "name": "projects/123456789012/secrets/s/versions/2",
        "payload": {"data": "dHdv"},
    }
    api.call("POST", f"{secret}/versions/2:destroy")
    assert api.send("GET", f"{secret}/versions/latest:access").status == 400
    assert api.send("POST", f"{secret}/versions/2:enable").status == 400
    assert api.send("PATCH", secret, {"labels": {"a": "b"}}).status == 400
    assert api.call("PATCH", f"{secret}?updateMask=labels", {"labels": {"a": "b"}})["labels"]


def test_a_membership_needs_its_cluster(api):
    def member(cluster):
        return {
            "endpoint": {"gkeCluster": {"resourceLink": f"//container.googleapis.com/{cluster}"}}
        }

    memberships = f"{PROJECT}/locations/us-central1/memberships"
    assert api.send("POST", f"{memberships}?membershipId=m", member(f"{CLUSTER}x")).status == 400
    assert api.send("POST", memberships, member(CLUSTER)).status == 400
    made = finish(api, api.call("POST", f"{memberships}?membershipId=m", member(CLUSTER)))
    assert api.send("POST", f"{memberships}?membershipId=second", member(CLUSTER)).status == 409
    assert api.call("GET", memberships)["resources"] == [made]
    patch = api.call("PATCH", f"{memberships}/m?updateMask=external_id", {"externalId": "x"})
    assert finish(api, patch)["externalId"] == "x"
    finish(api, api.call("DELETE", f"{memberships}/m"))
    assert api.send("GET", f"{memberships}/m").status == 404

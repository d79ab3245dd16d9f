"""The emulator's Kubernetes port. tests/interop holds its answers against a real API server."""

import ssl

import pytest

CLUSTER = "projects/demo-project/locations/us-central1/clusters/existing"
DNS = "control-plane.gke.invalid"
KUBE_DNS = "/api/v1/namespaces/kube-system/configmaps/kube-dns"


def apply(api, manager, force="false", **data):
    intent = {"apiVersion": "v1", "kind": "ConfigMap", "data": data}
    path = f"{KUBE_DNS}?fieldManager={manager}&force={force}"
    return api.send_kubernetes(
        "PATCH", path, intent, {"Content-Type": "application/apply-patch+yaml"}
    )


def test_fields_have_owners(api):
    first = apply(api, "a", x="1", y="2").body
    assert apply(api, "a", x="1", y="2").body == first
    assert apply(api, "b", x="9").body["details"]["causes"][0]["field"] == ".data.x"
    assert apply(api, "b", "true", x="9").status == 200
    left = apply(api, "a").body
    assert left["data"] == {"x": "9"}
    assert [
        (entry["manager"], entry["fieldsV1"]) for entry in left["metadata"]["managedFields"]
    ] == [("b", {"f:data": {"f:x": {}}})]
    assert apply(api, "a", x=1).status == 400


def test_autopilot_keeps_kube_system_to_itself(api):
    api.patch(CLUSTER, {"autopilot": {"enabled": True}})
    assert (api.send_kubernetes("GET", KUBE_DNS).status, apply(api, "a", x="1").status) == (
        200,
        403,
    )


def test_a_namespace_holds_its_objects(api):
    secrets = "/api/v1/namespaces/team/secrets"
    secret = {"metadata": {"name": "s"}, "stringData": {"k": "v"}}
    assert api.send_kubernetes("POST", secrets, secret).body["details"]["kind"] == "namespaces"
    assert (
        api.send_kubernetes("POST", "/api/v1/namespaces", {"metadata": {"name": "team"}}).status
        == 201
    )
    assert api.send_kubernetes("POST", secrets, secret).body["data"] == {"k": "dg=="}
    assert api.send_kubernetes("POST", secrets, secret).body["reason"] == "AlreadyExists"
    assert api.send_kubernetes("PUT", f"{secrets}/s", secret | {"type": "other"}).status == 422
    assert api.send_kubernetes("PATCH", f"{secrets}/s", secret).status == 415
    assert len(api.send_kubernetes("GET", secrets).body["items"]) == 1
    api.send_kubernetes("DELETE", "/api/v1/namespaces/team")
    assert not api.objects("secrets")


def test_only_open_endpoints_answer(api):
    def status(endpoint, **headers):
        try:
            return api.send_kubernetes("GET", KUBE_DNS, None, headers, endpoint).status
        except ConnectionError:
            return None

    assert [status(endpoint) for endpoint in ("127.0.0.1", "127.0.0.2", DNS)] == [200, 200, 403]
    assert status("127.0.0.1", Authorization=None) == 401
    assert status("127.0.0.1", **{"Gkeform-Cluster": f"{CLUSTER}x"}) is None
    with pytest.raises(ssl.SSLCertVerificationError):
        status("127.0.0.3")

    endpoints = {
        "dnsEndpointConfig": {"allowExternalTraffic": True},
        "ipEndpointsConfig": {"enablePublicEndpoint": False},
    }
    api.patch(CLUSTER, {"controlPlaneEndpointsConfig": endpoints})
    api.world(private_endpoint_reachable=False)
    assert [status(endpoint) for endpoint in ("127.0.0.1", "127.0.0.2", DNS)] == [None, None, 200]

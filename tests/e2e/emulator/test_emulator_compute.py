"""The emulator's Compute Engine."""

from urllib.parse import quote

PROJECT = "/compute/v1/projects/demo-project"
REGION = f"{PROJECT}/regions/us-central1"
ZONE = f"{PROJECT}/zones/us-central1-a"
NETWORK = "projects/demo-project/global/networks/demo-net"
SUBNET = f"{REGION}/subnetworks/demo-subnet"
GROUP = f"{ZONE}/instanceGroupManagers/g"
RULE = {"name": "f", "network": NETWORK, "allowed": [{"IPProtocol": "tcp"}]}
FLAVOR = {"Metadata-Flavor": "Google", "Authorization": None}


def reason(reply):
    assert "status" not in reply.body["error"]
    return reply.status, reply.body["error"]["errors"][0]["reason"]


def subnet(cidr):
    return {"name": "s", "network": NETWORK, "ipCidrRange": cidr}


def add_template(api, name):
    properties = {
        "machineType": "e2-small",
        "disks": [{"boot": True}],
        "networkInterfaces": [{"subnetwork": "regions/us-central1/subnetworks/demo-subnet"}],
        "metadata": {"items": [{"key": "enable-guest-attributes", "value": "TRUE"}]},
    }
    api.write(
        "POST", f"{PROJECT}/global/instanceTemplates", {"name": name, "properties": properties}
    )
    return f"global/instanceTemplates/{name}"


def add_group(api, **members):
    group = {"name": "g", "targetSize": 1, "instanceTemplate": add_template(api, "one")}
    api.write("POST", f"{ZONE}/instanceGroupManagers", group | members)


def members(api):
    listed = api.call("POST", f"{GROUP}/listManagedInstances").get("managedInstances", [])
    return {each["version"]["instanceTemplate"].split("/")[-1]: each for each in listed}


def test_refusals(api):
    firewalls, subnetworks = f"{PROJECT}/global/firewalls", f"{REGION}/subnetworks"
    invalid = [
        (firewalls, RULE | {"allow": []}),
        (firewalls, RULE | {"name": "F"}),
        (firewalls, RULE | {"allowed": []}),
        (firewalls, RULE | {"priority": 70000}),
        (firewalls, RULE | {"sourceRanges": ["10.0.0/8"]}),
        (firewalls, RULE | {"direction": "EGRESS", "destinationRanges": [""]}),
        (firewalls, RULE | {"network": "demo-net"}),
        (subnetworks, subnet("10.4.1.0/24")),
        (subnetworks, subnet("10.99.0.1/24")),
        (subnetworks.replace("us-central1", "mars"), subnet("10.99.0.0/24")),
        (f"{PROJECT}/global/networks", {"name": "legacy"}),
        (f"{PROJECT}/global/instanceTemplates", {"name": "t"}),
        (f"{REGION}/routers", {"name": "r", "network": NETWORK, "nats": [{"name": "n"}]}),
    ]
    for path, body in invalid:
        assert reason(api.send("POST", path, body)) == (400, "invalid"), body
    assert reason(api.send("POST", firewalls, RULE | {"network": f"{NETWORK}x"})) == (
        404,
        "notFound",
    )
    assert reason(api.send("DELETE", SUBNET)) == (400, "resourceInUseByAnotherResource")
    assert reason(api.send("GET", "/compute/v1/projects/other/zones")) == (404, "notFound")


def test_a_request_id_makes_a_write_safe_to_repeat(api):
    path = f"{PROJECT}/global/firewalls"
    first = api.write("POST", f"{path}?requestId=1", RULE)
    assert api.call("POST", f"{path}?requestId=1", RULE)["name"] == first["name"]
    assert reason(api.send("POST", f"{path}?requestId=2", RULE)) == (409, "alreadyExists")
    assert api.call("GET", f"{path}/f")["sourceRanges"] == ["0.0.0.0/0"]


def test_a_network_is_not_ready_while_it_is_made_and_gone_if_that_fails(api):
    api.fault("stall_operation")
    network = {"name": "demo-netx", "autoCreateSubnetworks": True}
    operation = api.call("POST", f"{PROJECT}/global/networks", network)
    rule = RULE | {"network": f"{NETWORK}x"}
    assert reason(api.send("POST", f"{PROJECT}/global/firewalls", rule)) == (
        400,
        "resourceNotReady",
    )
    api.release()
    assert (
        api.call("POST", f"{PROJECT}/global/operations/{operation['name']}/wait")["progress"] == 100
    )

    api.fault("fail_operation")
    assert api.wait(api.call("POST", f"{PROJECT}/global/firewalls", rule))["error"]["errors"]
    assert api.send("GET", f"{PROJECT}/global/firewalls/f").status == 404

    assert api.call("GET", f"{REGION}/subnetworks/demo-netx")["ipCidrRange"] == "10.128.0.0/20"
    api.write("DELETE", f"/compute/v1/{NETWORK}x")
    assert api.send("GET", f"{REGION}/subnetworks/demo-netx").status == 404


def test_changing_a_subnetwork(api):
    def patch(**changes):
        return api.send("PATCH", SUBNET, {"fingerprint": live["fingerprint"]} | changes)

    live = api.call("GET", SUBNET)
    pods, *others = live["secondaryIpRanges"]
    added = {"rangeName": "more", "ipCidrRange": "10.99.0.0/16"}
    assert reason(patch(fingerprint=None)) == (412, "conditionNotMet")
    assert reason(patch(privateIpGoogleAccess=True)) == (400, "invalid")
    assert reason(patch(secondaryIpRanges=[pods, added])) == (400, "invalid")
    assert reason(patch(secondaryIpRanges=others)) == (400, "resourceInUseByAnotherResource")
    api.wait(patch(secondaryIpRanges=[pods, *others, added]).body)
    assert reason(patch(secondaryIpRanges=[pods])) == (412, "conditionNotMet")

    assert (
        api.send("POST", f"{SUBNET}/expandIpCidrRange", {"ipCidrRange": "10.0.0.0/24"}).status
        == 400
    )
    api.write("POST", f"{SUBNET}/expandIpCidrRange", {"ipCidrRange": "10.0.0.0/19"})
    api.write("POST", f"{SUBNET}/setPrivateIpGoogleAccess", {"privateIpGoogleAccess": True})
    live = api.call("GET", SUBNET)
    assert (live["ipCidrRange"], live["privateIpGoogleAccess"]) == ("10.0.0.0/19", True)


def test_lists_have_pages_and_filters(api):
    api.world(page_size=2)
    first = api.call("GET", f"{REGION}/subnetworks")
    assert api.send("GET", f"{REGION}/subnetworks?pageToken={first['nextPageToken']}").status == 400
    rest = api.call("GET", f"{REGION}/subnetworks?pageToken={quote(first['nextPageToken'])}")
    assert (len(first["items"]), len(rest["items"]), "nextPageToken" in rest) == (2, 1, False)
    for text in ('name = "extra-subnet"', "(name eq ext.*)"):
        found = api.call("GET", f"{REGION}/subnetworks?filter={quote(text)}")["items"]
        assert [item["name"] for item in found] == ["extra-subnet"]
    assert api.send("GET", f"{REGION}/subnetworks?filter=name%3Ax").status == 400


def test_offers(api):
    api.world(machine_types={"us-central1-a": ["e2-medium"]})
    assert api.send("GET", f"{ZONE}/machineTypes/n4-standard-2").status == 404
    assert api.send("GET", f"{ZONE}/acceleratorTypes/anything").status == 200
    offered = api.call("GET", f"{PROJECT}/aggregated/machineTypes?filter=name%3Dz9-huge")["items"]
    assert "zones/us-central1-b" in offered and "zones/us-central1-a" not in offered
    assert len(api.call("GET", REGION)["zones"]) == 4
    assert api.call("GET", ZONE)["region"].endswith(REGION)
    assert api.send("GET", f"{PROJECT}/zones/us-central1-z").status == 404
    assert api.call("GET", PROJECT)["defaultServiceAccount"].startswith("123456789012-")
    image = api.call("GET", "/compute/v1/projects/debian-cloud/global/images/family/debian-12")
    assert image["name"].startswith("debian-12-v")
    address = {"name": "a", "addressType": "INTERNAL", "subnetwork": SUBNET}
    api.write("POST", f"{REGION}/addresses", address)
    assert api.call("GET", f"{REGION}/addresses/a")["address"].startswith("10.0.0.")


def test_a_proactive_group_rolls_by_itself(api):
    add_group(api, updatePolicy={"type": "PROACTIVE"})
    api.write("PATCH", GROUP, {"versions": [{"instanceTemplate": add_template(api, "two")}]})
    assert list(members(api)) == ["two"]
    assert api.call("GET", GROUP)["status"] == {
        "isStable": True,
        "versionTarget": {"isReached": True},
    }
    assert api.send("DELETE", f"{PROJECT}/global/instanceTemplates/two").status == 400
    api.write("DELETE", f"{PROJECT}/global/instanceTemplates/one")
    api.write("DELETE", GROUP)
    assert not api.objects("instances")


def test_an_opportunistic_group_is_rolled_by_hand(api):
    add_group(api)
    api.write(
        "POST", f"{GROUP}/setInstanceTemplate", {"instanceTemplate": add_template(api, "two")}
    )
    assert list(members(api)) == ["one"]
    api.write("POST", f"{GROUP}/resize?size=2")
    assert api.send("POST", f"{GROUP}/deleteInstances", {"instances": ["x"]}).status == 400
    api.write("POST", f"{GROUP}/deleteInstances", {"instances": [members(api)["one"]["instance"]]})
    assert (list(members(api)), api.call("GET", GROUP)["targetSize"]) == (["two"], 1)
    assert api.call("GET", f"{GROUP}/listErrors") == {}


def test_a_vm_writes_guest_attributes_through_the_metadata_server(api):
    api.world(guest_attributes={})
    add_group(api)
    name = members(api)["one"]["name"]
    attributes = f"{ZONE}/instances/{name}/getGuestAttributes"
    metadata = "/computeMetadata/v1/instance"
    assert api.send("GET", f"{attributes}?variableKey=gkeform/status").status == 404
    assert api.send("GET", f"{metadata}/name").status == 403
    assert api.send("GET", f"{metadata}/name", headers=FLAVOR).body == name.encode()
    assert api.send("GET", f"{metadata}/attributes/none", headers=FLAVOR).status == 404

    api.send("PUT", f"{metadata}/guest-attributes/gkeform/status", b"failed: no disk", FLAVOR)
    read = api.call("GET", f"{attributes}?variableKey=gkeform/status")
    assert read["variableValue"] == "failed: no disk"
    assert api.call("GET", f"{attributes}?queryPath=gkeform/")["queryValue"]["items"] == [
        {"namespace": "gkeform", "key": "status", "value": "failed: no disk"}
    ]

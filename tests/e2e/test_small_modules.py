"""What the recordings cannot show of the gke-* modules and the small ones: how they combine."""

from typing import Any

from support.emulator import Emulator
from support.workspace import SOURCE, Workspace, call, hcl

CLUSTER = "projects/demo-project/locations/us-central1/clusters/demo"
LINK = "iam.gke.io/gcp-service-account"


def module(variant: str, label: str, **inputs: Any) -> str:
    arguments = {"source": f"{SOURCE}//modules/{variant}", "version": "44.2.0"} | inputs
    lines = "".join(f"  {name} = {hcl(value)}\n" for name, value in arguments.items())
    return f'module "{label}" {{\n{lines}}}\n'


def standard(**inputs: Any) -> str:
    return module(
        "gke-standard-cluster",
        "gke",
        project_id="demo-project",
        name="demo",
        location="us-central1",
        network="demo-net",
        subnetwork="demo-subnet",
        master_authorized_networks_config={
            "cidr_blocks": [{"cidr_block": "10.0.0.0/20", "display_name": "nodes"}]
        },
        workload_identity_config={"workload_pool": "demo-project.svc.id.goog"},
        **inputs,
    )


def pool(**inputs: Any) -> str:
    cluster = "${module.gke.cluster_id}"
    return module("gke-node-pool", "pool", project_id="demo-project", cluster=cluster, **inputs)


def identity(label: str, **inputs: Any) -> str:
    return module("workload-identity", label, project_id="demo-project", **inputs)


def test_without_a_location_the_region_comes_first_but_what_is_recorded_stays(
    work: Workspace, cloud: Emulator
):
    provider = 'provider "google-beta" {\n  region = "us-central1"\n  zone = "us-central1-a"\n}\n'
    pools = module("gke-node-pool", "pool", project_id="demo-project", cluster="demo", name="web")
    unplaced = provider + standard().replace(hcl("us-central1"), "null") + pools
    work.write("main.tf", unplaced)
    ids = [each["id"] for each in work.json("render")["resources"]]
    assert ids == [CLUSTER, f"{CLUSTER}/nodePools/web"]

    work.write("main.tf", unplaced.replace('region = "us-central1"', ""))
    work.run("apply", "-auto-approve")
    assert cloud.call("GET", f"/v1beta1/{CLUSTER.replace('central1', 'central1-a')}")["name"]
    work.write("main.tf", unplaced)
    work.run("plan", "-detailed-exitcode")


def test_a_generated_pool_name_lasts_until_the_pool_must_be_replaced(
    work: Workspace, cloud: Emulator
):
    def names() -> list[str]:
        return [each["name"] for each in cloud.call("GET", f"/v1beta1/{CLUSTER}")["nodePools"]]

    work.write("main.tf", standard() + pool(name_prefix="web-"))
    work.apply()
    [first] = names()
    assert first.startswith("web-")
    cloud.resize(f"{CLUSTER}/nodePools/{first}", 5)
    work.assert_converged()

    work.write("main.tf", standard() + pool(name_prefix="web-", node_config={"spot": True}))
    assert "node_config.spot" in work.apply("-allow-destroy=all").stdout
    [second] = names()
    assert second != first
    work.assert_converged()


def test_settings_are_switched_on_and_off_again_in_place(work: Workspace, cloud: Emulator):
    plain = standard() + pool(name="web", node_config={"machine_type": "e2-medium"})
    tuned = standard(
        addons_config={"gcs_fuse_csi_driver_config": {"enabled": True}},
        cost_management_config={"enabled": True},
        logging_config={"enable_components": ["SYSTEM_COMPONENTS"]},
        maintenance_policy={"daily_maintenance_window": {"start_time": "03:00"}},
        resource_labels={"team": "a"},
    ) + pool(
        name="web",
        autoscaling=None,
        node_count=2,
        node_config={
            "labels": {"a": "b"},
            "linux_node_config": {"sysctls": {"net.core.somaxconn": "4096"}},
        },
    )
    for files in (plain, tuned, plain):
        work.write("main.tf", files)
        work.apply()
        work.assert_converged()
        live = cloud.call("GET", f"/v1beta1/{CLUSTER}")
        [web] = live["nodePools"]
        assert live.get("costManagementConfig", {}).get("enabled", False) == (files == tuned)
        assert web.get("autoscaling", {}).get("enabled", False) == (files == plain)
        assert ("a" in web["config"].get("labels", {})) == (files == tuned)


def test_listed_pools_can_be_added_and_changed(work: Workspace, cloud: Emulator):
    work.write("main.tf", standard(node_pool=[{"name": "one", "node_count": 2}]))
    work.apply()
    pools = [{"name": "one", "node_count": 3}, {"name": "two"}]
    work.write("main.tf", standard(node_pool=pools))
    assert work.changes() == {
        'module.gke.google_container_node_pool.node_pool["one"]': ["update"],
        'module.gke.google_container_node_pool.node_pool["two"]': ["create"],
    }


def test_workload_identity_reaches_the_cluster_that_auth_names(work: Workspace, cloud: Emulator):
    place = {"cluster_name": "${module.gke.name}", "location": "${module.gke.location}"}
    files = call() + module("auth", "auth", project_id="demo-project", **place)
    files += 'provider "kubernetes" {\n host = module.auth.host\n token = module.auth.token\n}\n'
    files += identity("made", name="checkout")
    work.write("main.tf", files)
    work.apply()
    accounts = f"{CLUSTER}/namespaces/default/serviceaccounts"
    cloud.put(f"{accounts}/shared", {"metadata": {"name": "shared", "namespace": "default"}})
    work.write("main.tf", files + identity("old", name="shared", use_existing_k8s_sa=True, **place))
    work.apply()

    links = [
        cloud.get(f"{accounts}/{name}")["metadata"]["annotations"][LINK]
        for name in ("checkout", "shared")
    ]
    assert [link.split("@")[0] for link in links] == ["checkout", "shared"]
    work.assert_converged()

    work.write("main.tf", files)
    work.apply("-allow-destroy=all")
    assert LINK not in cloud.get(f"{accounts}/shared")["metadata"].get("annotations", {})


def test_a_second_cluster_does_not_unsettle_a_kubernetes_account(work: Workspace, cloud: Emulator):
    files = call() + identity("app", name="checkout")
    work.write("main.tf", files)
    work.apply()
    work.write("main.tf", files + call(label="other", name="other"))
    assert not [address for address in work.changes("-ignore=all") if "module.app" in address]


def test_only_a_plan_warns_of_an_account_without_a_cluster(work: Workspace, cloud: Emulator):
    work.write("main.tf", identity("app", name="checkout"))
    assert work.json("validate")["diagnostics"] == []
    assert "do not say which cluster" in " ".join(work.run("plan").stderr.split())


def test_scope_operators_get_grants_and_a_lasting_binding(work: Workspace, cloud: Emulator):
    scope = "projects/fleet-project/locations/global/scopes/team"
    cloud.put(scope, {"name": scope})
    inputs = {"fleet_project_id": "fleet-project", "scope_id": "team"}
    inputs |= {"users": ["Ann.Lee@example.com"], "groups": ["ops@example.com"]}
    work.write("main.tf", module("fleet-app-operator-permissions", "team", role="EDIT", **inputs))
    work.apply()

    policy = cloud.call("GET", f"/v1/{scope}:getIamPolicy")
    assert [(each["role"], sorted(each["members"])) for each in policy["bindings"]] == [
        ("roles/gkehub.scopeEditor", ["group:ops@example.com", "user:Ann.Lee@example.com"])
    ]
    names = work.json("output", "-call", "module.team")["wait"]["value"]
    assert names["Ann.Lee@example.com"][:-8] == "tf-nneeexamplecom-"
    binding = cloud.get(f"{scope}/rbacrolebindings/{names['ops@example.com']}")
    assert (binding["group"], binding["role"]) == ("ops@example.com", {"predefinedRole": "EDIT"})
    work.assert_converged()

    work.write("main.tf", module("fleet-app-operator-permissions", "team", **inputs))
    assert "custom_role" in work.run("validate", code=1).stderr


def test_services_stay_enabled_after_destroy(work: Workspace, cloud: Emulator):
    cloud.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    work.write("main.tf", module("services", "apis", project_id="demo-project"))
    assert work.changes() == {
        "module.apis.module.services.google_project_service.project_services"
        '["container.googleapis.com"]': ["create"]
    }
    work.apply()
    work.assert_converged()
    work.run("destroy", "-auto-approve")
    assert not [write for write in cloud.writes() if write["path"].endswith(":disable")]

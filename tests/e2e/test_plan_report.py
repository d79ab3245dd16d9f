"""What a plan looks like as text, Markdown and JSON."""

from support.workspace import call

MAIN = 'module.gke.google_container_node_pool.pools["main"]'
FORMS = ([], ["-json"], ["-format=markdown"])
GIVEN_ACCOUNT = {
    "zones": ["us-central1-a"],
    "create_service_account": False,
    "service_account": "nodes@demo-project.iam.gserviceaccount.com",
}

CREATED = """\
gkeform will perform the following actions:

  # module.gke.google_container_cluster.primary will be created
  + cluster "demo" in demo-project, us-central1
      + ip_range_pods     = "pods"
      + ip_range_services = "services"
      + network           = "demo-net"
      + service_account   = "nodes@demo-project.iam.gserviceaccount.com"
      + subnetwork        = "demo-subnet"
      + zones             = ["us-central1-a"]
"""

CHANGED = """\
gkeform will perform the following actions:

  # module.gke.google_container_cluster.primary will be updated in place
  ~ cluster "demo" in demo-project, us-central1
      ~ http_load_balancing = true -> false  # stops a feature that workloads may use, main.tf:15

  # module.gke.google_container_node_pool.pools["main"] must be replaced
  # (a temporary pool carries its workloads meanwhile)
  # (the new pool gets at least 1 node)
+/- node pool "main"
      ~ spot      = false -> true  # forces replacement, main.tf:14
      ~ max_count = 100 -> 3  # main.tf:14

This plan stops a feature that workloads may use.
Plan: 1 to add, 1 to change, 1 to destroy.
"""


def test_a_plan_speaks_of_inputs_impact_and_lines(work, cloud):
    work.write("main.tf", call(**GIVEN_ACCOUNT, node_pools=[{"name": "main"}]))
    assert work.apply().stdout.startswith(CREATED)
    assert work.run("plan").stdout.startswith("No changes.")

    pools = [{"name": "main", "spot": True, "max_count": 3}]
    work.write("main.tf", call(**GIVEN_ACCOUNT, node_pools=pools, http_load_balancing=False))
    assert work.run("plan").stdout == CHANGED

    document = work.json("plan", "-show-requests")
    pool = document["resource_changes"][1]
    assert pool["address"] == MAIN and pool["module_address"] == "module.gke"
    assert (pool["type"], pool["name"], pool["index"]) == (
        "google_container_node_pool",
        "pools",
        "main",
    )
    assert (pool["change"]["actions"], pool["impact"]) == (["create", "delete"], "replaces")
    cause = {"field": "config.spot", "impact": "replaces", "input": "node_pools", "key": "spot"}
    cause |= {"filename": "main.tf", "line": 14, "before": None, "after": True}
    assert cause in pool["because"]

    markdown = work.run("plan", "-format=markdown", "-show-requests").stdout
    assert f'| `+/-` | `{MAIN}` | node pool "main" | **replaces** |' in markdown
    assert "PUT https://container.googleapis.com/v1/projects/demo-project/" in markdown

    cloud.clear_requests()
    work.apply("-allow-destroy=all")
    shown = [(request["method"], request.get("body")) for request in document["requests"]]
    assert shown == [(write["method"], write["body"] or None) for write in cloud.writes()]


def test_sensitive_values_are_in_no_form_of_a_plan(work, cloud):
    def write(secret: str, size: int) -> None:
        hidden = f'sensitive("{secret}")'
        labels = f'sensitive({{ all = {{ "key-{secret}" = "v" }} }})'
        work.write("locals.tf", f"locals {{\n  text = {hidden}\n  labels = {labels}\n}}\n")
        inputs = {
            "node_pools": [{"name": "main", "disk_size_gb": f"${{sensitive({size})}}"}],
            "node_pools_labels": "${local.labels}",
            "node_pools_tags": {"main": ["${local.text}"]},
            "cluster_resource_labels": {"owner": "team-${local.text}"},
        }
        work.write("main.tf", call(**GIVEN_ACCOUNT | inputs))

    def shown(*more: str) -> str:
        runs = [work.run("plan", "-show-requests", *form, *more) for form in FORMS]
        return "".join(run.stdout + run.stderr for run in runs)

    write("hunter2", 7301)
    text = shown()
    work.apply()
    write("letmein", 7302)
    text += shown() + shown("-max-impact=in-place")
    text += (work / "gkeform.record.json").read_text()
    assert "(sensitive value)" in text
    assert [word for word in ("hunter2", "letmein", "7301", "7302") if word in text] == []


def test_text_from_the_cloud_stays_text(work, cloud):
    work.write("main.tf", call(**GIVEN_ACCOUNT, node_pools=[{"name": "main"}]))
    work.apply()
    pool = "projects/demo-project/locations/us-central1/clusters/demo/nodePools/main"
    cloud.patch(pool, {"config": {"labels": {"a\x1b[2J": "\n```\n</details>\u202e"}}})
    for form in FORMS:
        text = work.run("plan", *form).stdout
        assert "\x1b" not in text and "\n```\n</details>\u202e" not in text
    assert "\u202e" not in work.run("plan").stdout

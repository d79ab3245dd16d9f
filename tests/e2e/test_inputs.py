"""The inputs command."""

from support.workspace import Workspace, call


def test_given_is_as_written_and_effective_as_used(work: Workspace) -> None:
    old = {"version": "~> 13.0", "registry_project_id": "images", "initial_node_count": "2"}
    work.write("main.tf", 'variable "net" {}\n' + call(network="${var.net}", **old))
    shown = work.json("inputs")["module.gke"]
    assert (shown["variant"], shown["version"], shown["unknown"]) == ("root", "13.1.0", ["network"])
    assert shown["given"]["initial_node_count"] == "2"
    assert "registry_project_ids" not in shown["given"]
    assert shown["effective"]["initial_node_count"] == 2
    assert shown["effective"]["registry_project_ids"] == ["images"]
    text = work.run("inputs").stdout
    assert "network = (unknown) # needs var.net" in text
    assert "network_policy = true # implied by release 13.1.0" in text


def test_secrets_are_shown_only_when_asked(work: Workspace) -> None:
    work.write("main.tf", call(cluster_resource_labels={"a": "b", "c": "${sensitive(4711)}"}))
    assert "4711" not in work.run("inputs").stdout + work.run("inputs", "-json").stdout
    shown = work.json("inputs", "-show-sensitive")["module.gke"]
    assert shown["given"]["cluster_resource_labels"] == {"a": "b", "c": 4711}


def test_a_faulty_call_is_shown_with_its_error(work: Workspace) -> None:
    work.write("main.tf", call(regoin="x"))
    done = work.run("inputs", code=1)
    assert 'regoin = "x"' in done.stdout
    assert 'Did you mean "region"?' in done.stderr

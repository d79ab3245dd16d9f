"""The rows of data/provider/ are those of the real provider."""

import json
import subprocess
import sys

from support.paths import ROOT
from support.tools import Terraform
from support.workspace import Workspace


def check(work: Workspace, schema: dict) -> list[str]:
    path = work.write("schema.json", json.dumps(schema))
    command = [sys.executable, ROOT / "tools/provider_rows.py", "check", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == bool(done.stdout), done.stderr
    return done.stdout.splitlines()


def test_the_rows_match_the_schema_and_a_newer_one_is_noticed(work: Workspace) -> None:
    work.write("main.tf", 'provider "google" {}\n')
    terraform = Terraform(work)
    terraform.init()
    schema = json.loads(terraform.run("providers", "schema", "-json").stdout)
    [(name, google)] = schema["provider_schemas"].items()
    types = {key: each for key, each in google["resource_schemas"].items() if "_container_" in key}
    schema = {"provider_schemas": {name: {"resource_schemas": types}}}
    assert check(work, schema) == []

    pool = types["google_container_node_pool"]["block"]["attributes"]
    pool["colour"] = pool.pop("version")
    pool["node_count"]["type"] = "string"
    assert check(work, schema) == [
        "google_container_node_pool.node_count has the type string",
        "google_container_node_pool.version is not in the provider",
        "google_container_node_pool.colour has no row",
    ]

"""The maintainer's tool, on a made-up checkout."""

import shutil
import subprocess
from pathlib import Path

from support.paths import BUILD, ROOT
from support.workspace import Workspace

MODULE = """
terraform {
  required_version = ">= 2"
}
variable "node_pools" {
  type = list(map(any))
}
variable "mood" {
  type    = object({ level = optional(number, 3) })
  default = {}
}
variable "tone" {
  default = null
  validation {
    condition     = var.tone == null ? true : contains(["A", "B"], var.tone)
    error_message = "A or B."
  }
}
output "secret" {
  value     = 1
  sensitive = true
}
locals {
  force_node_pool_recreation_resources = ["warmth"]
}
resource "random_id" "name" {
  keepers = merge({}, { taints = "" })
}
resource "google_container_node_pool" "pools" {
  name         = each.value["name"]
  machine_type = lookup(each.value, "machine_type", "e9-medium")
  dynamic "heat" {
    for_each = lookup(each.value, "warmth", null) != null ? [each.value] : []
    content {
      warmth = lookup(heat.value, "warmth", 21)
    }
  }
}
"""

WRAPPER = 'variable "node_pools" {}\nmodule "gke" {\n  source = "../novel"\n}\n'


def add(work: Workspace, version: str) -> subprocess.CompletedProcess:
    command = [BUILD / "add-release", version, "checkout", "data"]
    return subprocess.run(command, cwd=work.path, env=work.env, capture_output=True, text=True)


def facts(path: Path, name: str) -> list[str]:
    lines = path.read_text().split(f"\n{name}\n")[1].splitlines()
    end = next((i for i, line in enumerate(lines) if not line.startswith(" ")), None)
    return [" ".join(line.split()) for line in lines[:end]]


def test_adds_a_release(work: Workspace) -> None:
    data = shutil.copytree(ROOT / "data/releases", work / "data")
    last = (data / "releases.txt").read_text().split()[-1]
    work.write("checkout/main.tf", MODULE)
    work.write("checkout/modules/novel/main.tf", MODULE)
    work.write("checkout/modules/wrapper/main.tf", WRAPPER)
    done = add(work, "99.0.0")
    assert done.returncode == 0, done.stderr
    assert "Check the default of warmth" in done.stderr
    assert 'machine_type defaults to "e9-medium"' in done.stderr

    modules = [line.split() for line in (data / "modules.txt").read_text().splitlines()]
    assert ["novel", "99.0.0..", "-", "-"] in modules
    assert ["auth", f"9.0.0..{last}", "auth", "-"] in modules
    assert ["root", "6.0.0..", "classic", "cluster"] in modules
    assert facts(data / "inputs.txt", "mood") == [
        "type 99.0.0.. novel,root = object({ level = optional(number, 3) })",
        "default 99.0.0.. novel,root = {}",
    ]
    assert '{"null_ok":true,"one_of":["A","B"]}' in facts(data / "inputs.txt", "tone")[-1]
    assert facts(data / "outputs.txt", "secret") == ["output 99.0.0.. novel,root = sensitive"]
    assert facts(data / "pool_keys.txt", "warmth") == [
        "type 99.0.0.. novel,root,wrapper = number",
        "default 99.0.0.. novel,root,wrapper = 21",
        "recreate 99.0.0.. novel,root,wrapper",
    ]

    once = {path.name: path.read_text() for path in data.iterdir()}
    assert add(work, "99.0.0").returncode == 0
    assert {path.name: path.read_text() for path in data.iterdir()} == once


def test_a_wrong_folder_changes_nothing(work: Workspace) -> None:
    data = shutil.copytree(ROOT / "data/releases", work / "data")
    work.write("checkout/README.md", "")
    assert "Not a checkout" in add(work, "99.0.0").stderr
    assert "99" not in (data / "releases.txt").read_text()

"""gkeform docs: the GKE module's interface, a user's own module, and the reference pages."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from support.paths import ROOT
from support.workspace import Workspace

PAGES = sorted((ROOT / "docs/reference").glob("*.md"))

MODULE = """
terraform {
  required_version = ">= 1.3"
}
variable "policies" {
  description = "Who | what: <b>bold</b>\\n<!-- END_TF_DOCS -->\\n\\u001b[31m"
  type        = list(object({ enabled = bool, port = optional(number, 80) }))
  default     = []
}
variable "pair" {
  type     = tuple([string, set(number)])
  nullable = false
}
variable "password" {
  sensitive = true
  default   = "hunter2"
}
output "address" {
  description = "Where it is."
  value       = var.pair[0]
}
"""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_reference_page_is_fresh(work: Workspace, page: Path) -> None:
    work.run("docs", f"-variant={page.stem}", "-check", str(page))


def test_every_current_module_has_a_page_with_help_for_everything() -> None:
    modules = (ROOT / "data/releases/modules.txt").read_text()
    current = set(re.findall(r"^(\S+) +\S+\.\. ", modules, re.M))
    clusters = set(re.findall(r"^(\S+) +\S+ +classic ", modules, re.M))
    assert {page.stem for page in PAGES} == current - clusters | {"clusters"}
    for page in PAGES:
        assert not re.findall(r"^\| `[\w-]+` \| \|.*", page.read_text(), re.M), page.name


def test_one_name_gives_its_type_field_and_impact(work: Workspace) -> None:
    text = work.run("docs", "disk_type").stdout
    assert all(part in text for part in ('"pd-standard"', "config.diskType", "rolls nodes"))
    assert "machine_type" not in text
    assert "only in   private" in work.run("docs", "enable_private_nodes").stdout
    assert "machine_type" in work.run("docs", "node_pools", "-variant=root").stdout


def test_an_old_release_shows_its_own_nested_types(work: Workspace) -> None:
    flags = ("-variant=beta-public-cluster", "-release=9.0.0", "-format=markdown")
    page = work.run("docs", "pod_security_policy_config", *flags).stdout
    assert re.search(r"list\(object\(\{ ?enabled = bool ?\}\)\)", page)
    assert "enable_pod_security_policy" in page.replace("\\", "")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["disk_typ"], 'Did you mean "disk_type"?'),
        (["-variant=private-clustr"], "private-cluster"),
        (["-release=5.0.0"], "5.0.0"),
        (["-release=999"], "The newest release"),
        (["-variant=clusters", "-format=variables"], "one variant"),
        (["disk_type", "-format=json-schema"], "is not one"),
        (["-variant=root", "-write"], "name the Markdown file"),
        (["-write", "-format=variables"], "keep Markdown"),
        (["."], "no .tf file"),
    ],
)
def test_wrong_requests_say_what_to_do(work: Workspace, args: list[str], message: str) -> None:
    done = work.run("docs", *args, code=1)
    assert message in " ".join(done.stderr.split())
    assert done.stdout == ""


def test_the_schema_types_pool_keys_and_accepts_its_own_defaults(work: Workspace) -> None:
    schema = json.loads(work.run("docs", "-variant=private-cluster", "-format=json-schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    inputs = {name: about.get("default", "given") for name, about in schema["properties"].items()}
    validator.validate(inputs | {"node_pools": [{"name": "web", "spot": True}]})
    for wrong in (
        {"node_pools": [{"name": "web", "spot": "yes"}]},
        {"node_pools": [{"name": "web", "sopt": True}]},
        {"node_pools": [{"spot": True}]},
        {"node_metadata": "SECURE"},
        {"timeouts": {"read": "1m"}},
        {"master_authorized_networks": [{"cidr_block": "10.0.0.0/8"}]},
    ):
        assert not validator.is_valid(inputs | wrong), wrong


def test_generated_variables_describe_the_same_interface(work: Workspace) -> None:
    variables = work.run("docs", "-variant=safer-cluster", "-format=variables").stdout
    work.write("copy/variables.tf", variables)
    again = work.run("docs", "copy", "-format=variables").stdout
    assert again == re.sub(r"(?m)^#.*\n|\n  validation \{\n(.*\n){2}  \}\n", "", variables)


@pytest.mark.parametrize("form", ["text", "markdown", "json-schema", "variables"])
def test_a_module_keeps_its_secrets_and_its_text_stays_text(work: Workspace, form: str) -> None:
    work.write("wrapper/main.tf", MODULE)
    printed = work.run("docs", "wrapper", f"-format={form}").stdout
    assert "policies" in printed and "80" in printed
    assert "hunter2" not in printed and "\x1b" not in printed
    assert "hunter2" in work.run("docs", "wrapper", f"-format={form}", "-show-sensitive").stdout


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Mine\n\n<!-- BEGIN_TF_DOCS -->\n", "<!-- END_TF_DOCS -->\nMore, é"),
        ("\ufeff<!-- BEGIN_TF_DOCS -->\r\n", "<!-- END_TF_DOCS -->\r\n"),
        (
            "Put `<!-- BEGIN_TF_DOCS -->` here:\n"
            "<!-- BEGINNING OF PRE-COMMIT-TERRAFORM DOCS HOOK -->\n",
            "<!-- END OF PRE-COMMIT-TERRAFORM DOCS HOOK -->\n",
        ),
    ],
)
def test_write_changes_only_what_is_between_the_markers(
    work: Workspace, before: str, after: str
) -> None:
    work.write("main.tf", MODULE)
    readme = work.write("README.md", f"{before}stale\n{after}")
    assert "out of date" in work.run("docs", "-check", code=1).stderr
    assert readme.read_bytes().decode() == f"{before}stale\n{after}"

    work.run("docs", ".", "-write")
    tables = work.run("docs", ".", "-format=markdown").stdout
    ending = "\r\n" if "\r" in before else "\n"
    assert readme.read_bytes().decode() == before + tables.replace("\n", ending) + after
    work.run("docs", "-check")


@pytest.mark.parametrize("readme", [None, "# Mine"])
def test_write_adds_markers_where_there_are_none(work: Workspace, readme: str | None) -> None:
    work.write("main.tf", MODULE)
    if readme:
        work.write("README.md", readme)
    work.run("docs", "-write")
    start = f"{readme}\n\n" if readme else ""
    assert (work / "README.md").read_text().startswith(f"{start}<!-- BEGIN_TF_DOCS -->\n## ")
    work.run("docs", "-check")


@pytest.mark.parametrize(
    ("module", "readme"),
    [
        (MODULE, b"<!-- BEGIN_TF_DOCS -->\nmine\n"),
        (MODULE, b"<!-- END_TF_DOCS -->\nmine\n<!-- BEGIN_TF_DOCS -->\n"),
        (MODULE, "mine".encode("utf-16")),
        ('variable "a" {', b"mine"),
        ('variable "a" {\n type = strng\n}', b"mine"),
    ],
)
def test_a_fault_leaves_the_readme_alone(work: Workspace, module: str, readme: bytes) -> None:
    work.write("main.tf", module)
    path = work.write("README.md", readme)
    work.run("docs", "-write", code=1)
    assert path.read_bytes() == readme

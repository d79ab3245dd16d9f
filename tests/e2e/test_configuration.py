"""Which files count, which errors stop a command, and what `eval` prints."""

import pytest

from support.workspace import call


def rules(work, *args):
    return [diagnostic["rule"] for diagnostic in work.json(*args, code=1)["diagnostics"]]


UNRELATED = """
variable "unset" {}
variable "old" { type = "string" }
locals { broken = file("absent.txt") }
output "twice" { value = local.undeclared }
output "twice" { value = 1 }
resource "google_compute_instance" "vm" {
  name     = "vm"
  metadata = { key = local.broken }
}
resource "helm_release" "app" { count = "many" }
module "tools" { source = "./tools" }
"""


def test_an_error_that_no_call_depends_on_stops_only_eval(work):
    names = ["${google_compute_instance.vm.name}", "${[google_compute_instance.vm][0].name}"]
    work.write("main.tf", call(network_tags=names) + UNRELATED)
    work.write("tools/main.tf", 'variable "required" {}\n')
    assert work.json("inputs")["module.gke"]["given"]["network_tags"] == ["vm", "vm"]
    assert {"missing-variable", "duplicate-declaration", "invalid-count"} <= set(
        rules(work, "eval")
    )


def test_an_error_that_a_call_depends_on_is_reported_even_if_first_met_quietly(work):
    names = ["${[google_compute_instance.vm][0].name}", "${try(local.broken, 1)}"]
    work.write("main.tf", call(network_tags=names) + UNRELATED)
    work.write("tools/main.tf", "")
    assert work.run("inputs", code=1).stderr.count("Error:") == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('modul "gke" {}', 'Did you mean "module"'),
        ('module "gke" { source = "./x" }', "already declared"),
        ('bastion "main" {}', ".gkeform"),
        ('moved {\n from = "a"\n to = module.gke\n}', "Invalid address"),
        ('module "w" {\n source = "./w"\n nmae = "a"\n}', 'Did you mean "name"'),
    ],
)
def test_an_error_that_could_lose_or_change_a_call_stops_everything(work, text, said):
    work.write("main.tf", call() + text)
    work.write("w/main.tf", 'variable "name" { default = "b" }\n' + call(name="${var.name}"))
    assert said in work.run("inputs", code=1).stderr


def test_a_module_that_is_not_there_is_a_warning(work):
    work.write("main.tf", call() + 'module "vendored" { source = "./absent" }\n')
    assert "Module is not read" in work.run("inputs").stderr


def test_a_tofu_file_replaces_its_twin_only_in_a_directory_of_opentofu(work):
    work.write("main.tf", 'output "main" { value = "terraform" }')
    work.write("main.tofu", 'output "main" { value = "tofu" }')
    work.write("extra.tofu.json", '{"output": {"extra": {"value": "${tofu.workspace}"}}}')
    work.write("own.gkeform", 'output "own" { value = 1 }')
    assert work.json("eval")["outputs"] == {"main": "terraform", "extra": "default", "own": 1}
    assert "OpenTofu file is not read" in work.run("eval").stderr

    work.write(".terraform.lock.hcl", '# This file is maintained automatically by "tofu init".\n')
    assert work.json("eval")["outputs"]["main"] == "tofu"


def test_a_module_lives_where_its_link_leads(work):
    work.write("root dir/main.tf", 'module "m" { source = "./link" }')
    work.write(
        "shared/m/main.tf", 'module "n" { source = "../n" }\noutput "n" { value = module.n }'
    )
    work.write("shared/n/main.tf", 'output "path" { value = path.module }')
    (work / "root dir/link").symlink_to("../shared/m")
    assert work.json("-chdir=root dir", "eval", "module.m.n.path") == "../shared/n"


def test_old_mac_line_endings_do_not_turn_a_file_into_one_comment(work):
    work.write("main.tf", "# The cluster\r" + call().replace("\n", "\r"))
    assert rules(work, "eval") == ["line-endings"]


def test_running_out_of_budget_is_reported_from_where_errors_are_not(work):
    huge = "setproduct(range(1000), range(1000), range(1000))"
    work.write("main.tf", call(name="${[a.b][0].name}") + f'resource "a" "b" {{ x = {huge} }}')
    assert work.run("inputs", code=1).stderr.count("Error:") == 1


@pytest.mark.parametrize(
    ("block", "rule"),
    [
        ('dynamic "x" { for_each = [] }', "invalid-dynamic-block"),
        ('dynamic "x" {\n for_each = null\n content {}\n}', "invalid-dynamic-block"),
        ("lifecycle { ignore_changes = everything }", "invalid-ignore-changes"),
        ("lifecycle { prevent_destory = true }", "unsupported-argument"),
    ],
)
def test_a_wrong_nested_block_is_an_error(work, block, rule):
    work.write("main.tf", f'resource "a" "b" {{\n{block}\n}}')
    assert rules(work, "eval") == [rule]


def test_dynamic_blocks_nest_and_an_override_replaces_them(work):
    rule = """dynamic "rule" {
      for_each = toset(["b", "a"])
      content {
        dynamic "port" {
          for_each = [80]
          iterator = p
          content { id = "${rule.key}${p.key}:${p.value}" }
        }
      }
    }"""
    work.write(
        "main.tf", f'resource "a" "b" {{\n{rule}\nlifecycle {{ prevent_destroy = true }}\n}}'
    )
    assert work.json("eval", "a.b.rule[*].port[0].id") == ["a0:80", "b0:80"]
    work.write("override.tf", 'resource "a" "b" {\n rule { id = 1 }\n lifecycle {}\n}')
    assert work.json("eval", "a.b.rule[*].id") == [1]


def test_a_count_that_terraform_could_read_is_no_error(work):
    work.write("main.tf", 'data "a" "b" {}\nresource "a" "c" { count = length(data.a.b.names) }')
    work.run("eval")


def test_a_directory_for_a_newer_terraform_is_refused_by_eval(work):
    work.write("main.tf", 'terraform { required_version = "~> 1.5.0" }')
    work.run("eval")
    work.write("main.tf", 'terraform { required_version = ">= 2" }')
    assert rules(work, "eval") == ["newer-language"]


def test_eval_prints_like_the_console_and_needs_no_files_for_an_expression(work):
    assert work.run("eval", 'toset(["a"])').stdout.split() == ["toset([", '"a",', "])"]
    assert rules(work, "eval") == ["no-configuration"]
    assert rules(work, "eval", "1 / 0") == ["not-json"]
    assert rules(work, "eval", "timestamp()") == ["unknown-value"]


@pytest.mark.parametrize("kind", ["sensitive", "ephemeral"])
def test_a_secret_is_printed_only_when_asked_for(work, kind):
    work.write("main.tf", f'variable "s" {{\n type = list(string)\n {kind} = true\n}}')
    good = ("-var", 's=["hunter2"]')
    assert "hunter2" in work.run("eval", "-show-sensitive", *good, "var.s").stdout
    assert work.run("eval", *good, "var.s").stdout == "(sensitive value)\n"
    assert rules(work, "eval", *good, "var.s") == ["sensitive-value"]

    for line in ['s = "hunter2"', 's = ["hunter2', 's = [upper("hunter2")]']:
        work.write("bad.tfvars", line)
        for flags in [("-var-file=bad.tfvars",), ("-var", line.replace(" = ", "="), "-json")]:
            done = work.run("eval", *flags, code=1)
            assert "hunter2" not in done.stdout + done.stderr


def test_sensitive_outputs_are_listed_but_left_out(work):
    work.write(
        "main.tf", 'output "a" { value = 1 }\noutput "s" {\n value = 2\n sensitive = true\n}'
    )
    assert work.json("eval") == {"outputs": {"a": 1}, "unknown": [], "sensitive": ["s"]}
    assert work.run("eval").stdout == "a = 1\ns = (sensitive value)\n"


def test_a_misspelt_name_in_a_variables_file_is_a_warning(work):
    work.write("main.tf", 'variable "region" { default = "a" }')
    work.write("terraform.tfvars", 'regoin = "b"\nfor_another_root = 1\n')
    said = work.run("eval").stderr
    assert 'Did you mean "region"' in said
    assert "for_another_root" not in said

"""What a new user meets first: a directory of the usual shape, and the usual slips."""

import pytest

from support.online import said, small
from support.paths import ROOT
from support.shared_cloud import cloud, shared_emulator

__all__ = ["cloud", "shared_emulator"]


def test_a_wrapped_call_of_an_older_release_needs_only_its_variables(work):
    work.load(ROOT / "examples/wrapped")
    project = "-var=project=shop-prod"
    assert "Passed: 1 call." in work.run("validate", project).stdout

    shown = work.apply("-sandbox", project).stdout
    left, made = shown.split("will perform the following actions")
    assert "google_storage_bucket.assets" in left
    assert "module.network.google_compute_subnetwork.this" in left
    assert 'cluster "shop" in shop-prod, us-east1' in made
    # With doubles, ceil(20 * (1 - 65 / 100)) would be 7.
    for pool, limit in {"spot": 13, "steady": 8}.items():
        assert f'node pool "{pool}" + max_count = {limit} ' in said(made)
    assert "7 added" in made
    work.assert_converged("-sandbox", project)


@pytest.mark.parametrize("command", [["plan"], ["apply", "-auto-approve"]], ids=lambda c: c[0])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (small(regionall=True), 'Did you mean "regional"?'),
        (small(zones="us-central1-a"), "list of string"),
        (small().rstrip("}\n"), "on main.tf line"),
        (None, "holds no .tf file"),
        (
            'variable "p" {}\n' + small(project_id="${var.p}"),
            "project_id of module.gke needs var.p",
        ),
    ],
    ids=["name", "type", "syntax", "empty", "variable"],
)
def test_a_slip_is_explained_and_nothing_is_sent(work, cloud, command, text, message):
    if text:
        work.write("main.tf", text)
    done = work.run(*command, code=1)
    assert message in said(done.stderr)
    assert done.stdout == ""
    assert cloud.requests() == []
    assert {path.name for path in work.path.iterdir()} <= {"main.tf"}

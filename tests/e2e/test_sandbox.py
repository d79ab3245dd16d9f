"""-sandbox: a private emulator, with no credentials and no readable secret."""

import base64
import shutil
import subprocess

from support.online import small
from support.paths import GKEFORM, ROOT
from support.workspace import Workspace

BACKEND = 'terraform {\n  backend "gcs" {\n    bucket = "real"\n  }\n}\n'
SECRET = """resource "kubernetes_secret_v1" "agent" {
  metadata {
    name = "agent"
  }
  data = { token = var.tfc_agent_token }
}
"""


def test_the_sandbox_assumes_the_surroundings_and_remembers(work: Workspace) -> None:
    work.write("main.tf", BACKEND + small(project_id="any-project", network="any-network"))
    done = work.apply("-sandbox")
    assert "2 added" in done.stdout and "emulated cloud" in done.stderr
    work.assert_converged("-sandbox")
    work.run("plan", "-sandbox", "-record=other", "-detailed-exitcode", code=2)
    assert {path.name for path in work.path.iterdir()} == {"main.tf", ".gkeform"}

    work.write(".gkeform/sandbox/default.cloud.json", "{")
    assert "delete .gkeform/sandbox" in work.run("plan", "-sandbox", code=1).stderr


def test_no_file_holds_a_secret_and_a_lost_key_loses_only_those(work: Workspace, tmp_path) -> None:
    token = "first.atlasv1.hush"
    work.load(ROOT / "examples/private-with-agent")
    work.write("secret.tf", SECRET)
    work.env["TF_VAR_tfc_agent_token"] = token
    runs = [work.run("plan", "-sandbox", "-out=saved"), work.run("apply", "saved")]
    assert "not compared" not in runs[1].stderr
    work.assert_converged("-sandbox")

    texts = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    texts += [run.stdout + run.stderr for run in runs]
    forms = (token, base64.b64encode(token.encode()).decode())
    assert not [text for text in texts if any(form in text for form in forms)]

    key = tmp_path / "home/.local/state/gkeform/key"
    assert key.stat().st_mode & 0o777 == 0o600
    key.write_text("x" * 32)
    lost = work.changes("-sandbox")
    assert lost["kubernetes_secret_v1.agent"] == ["create"]
    assert not [address for address in lost if address.startswith("module.gke")]


def test_a_missing_emulator_is_named(work: Workspace, tmp_path) -> None:
    work.write("main.tf", small())
    alone = shutil.copy(GKEFORM, tmp_path)
    done = subprocess.run(
        [alone, "plan", "-sandbox"], cwd=work.path, env=work.env, capture_output=True, text=True
    )
    assert done.returncode == 1 and f"{tmp_path}/gkeform-emulator" in done.stderr

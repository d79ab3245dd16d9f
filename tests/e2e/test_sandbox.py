"""-sandbox: a private emulator, with no credentials and nothing outside .gkeform/."""

import shutil
import subprocess

from support.online import small
from support.paths import GKEFORM
from support.workspace import Workspace

BACKEND = 'terraform {\n  backend "gcs" {\n    bucket = "real"\n  }\n}\n'


def test_the_sandbox_assumes_the_surroundings_and_remembers(work: Workspace) -> None:
    work.write("main.tf", BACKEND + small(project_id="any-project", network="any-network"))
    assert "2 added" in work.apply("-sandbox").stdout
    work.assert_converged("-sandbox")
    work.run("plan", "-sandbox", "-record=other", "-detailed-exitcode", code=2)
    assert {path.name for path in work.path.iterdir()} == {"main.tf", ".gkeform"}

    work.write(".gkeform/sandbox/default.cloud.json", "{")
    assert "delete .gkeform/sandbox" in work.run("plan", "-sandbox", code=1).stderr


def test_a_missing_emulator_is_named(work: Workspace, tmp_path) -> None:
    work.write("main.tf", small())
    alone = shutil.copy(GKEFORM, tmp_path)
    done = subprocess.run(
        [alone, "plan", "-sandbox"], cwd=work.path, env=work.env, capture_output=True, text=True
    )
    assert done.returncode == 1 and f"{tmp_path}/gkeform-emulator" in done.stderr

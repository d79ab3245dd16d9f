"""What every command keeps and refuses when it reads or writes a user's file."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.online import RECORD, recorded, said, small
from support.paths import GKEFORM
from support.workspace import Workspace, call

MARK = b"\xef\xbb\xbf"
BEGIN, END = "<!-- BEGIN_TF_DOCS -->\n", "<!-- END_TF_DOCS -->\n"
OLD = {"version": "43.0.0"}
USER, TEAM = 61000, 61001
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")

# A command, the file that it writes, and what may be in that file beforehand.
WRITERS = {
    "upgrade": (["upgrade", "-write"], "main.tf", small(**OLD)),
    "adopt": (["adopt", "-write", "-force"], "main.tf", small(**OLD)),
    "docs": (["docs", "-write"], "README.md", "# Module\n"),
    "plan": (["plan", "-out=saved"], "saved", ""),
    "kubeconfig": (["kubeconfig", "-kubeconfig=config"], "config", "kind: Config\n"),
    "apply": (["apply", "-auto-approve"], RECORD, None),
}


def snapshot(folder: Path) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_keeps_link_and_mode_and_refuses_what_it_may_not_replace(work, cloud, writer):
    command, name, text = WRITERS[writer]
    work.write("main.tf", small(**OLD))
    if writer in ("adopt", "kubeconfig", "apply"):
        work.apply()
    if writer == "apply":
        text = (work / RECORD).read_text()
        work.write("main.tf", small(description="changed", cluster_resource_labels={"a": "b"}))
    real = work.write(f".kept/{name}", text)
    (work / name).unlink(missing_ok=True)
    (work / name).symlink_to(f".kept/{name}")

    real.chmod(0o440)
    before = snapshot(work.path)
    cloud.clear_requests()
    assert "read-only" in said(work.run(*command, "-no-color", code=1).stderr)
    assert snapshot(work.path) == before
    assert cloud.writes() == []

    real.rename(work / ".kept/aside")
    os.mkfifo(real)
    assert "a pipe or a device" in said(work.run(*command, code=1).stderr)
    assert real.is_fifo()

    (work / ".kept/aside").rename(real)
    real.chmod(0o640)
    extra = ["-allow-destroy=all"] if writer == "apply" else []
    work.run(*command, *extra, code=(0, 2))
    assert (work / name).is_symlink()
    assert real.read_text() != text
    assert real.stat().st_mode & 0o777 == 0o640
    assert [path.name for path in real.parent.iterdir()] == [name]


def test_output_does_not_go_into_a_file_of_another_kind(work, cloud):
    work.write("main.tf", small())
    work.apply()
    others = {"notes.txt": "Dear reader\n", "key.json": '{"type": "service_account"}\n'}
    others |= {"values.yaml": "replicas: 3\n", "prod.tfvars": "", "variables.tf": ""}
    for name, text in others.items():
        work.write(name, text)
    (work / "link.md").symlink_to("variables.tf")
    before = snapshot(work.path)
    for name in ("key.json", "link.md", RECORD):
        work.run("plan", f"-out={name}", code=1)
    for name in ("key.json", "values.yaml", "prod.tfvars"):
        work.run("kubeconfig", f"-kubeconfig={name}", code=1)
    for name in ("notes.txt", "link.md", "new.tf"):
        work.run("docs", "-variant=root", "-write", name, code=1)
    assert snapshot(work.path) == before

    work.write("tfplan", b"PK\3\4\x14\0tfplan")
    for _ in range(2):
        work.run("plan", "-out=tfplan")


@pytest.mark.parametrize(
    ("page", "written"),
    [
        (f"```\n{BEGIN}```\nprose\n{BEGIN}{END}", True),
        (f"~~~~\n~~~\n{BEGIN}{END}~~~~\nprose\n", True),
        (f"```x``` is no fence\nprose\n{BEGIN}old\n{END}```\n{END}```\n", True),
        (f"    {BEGIN}prose\n{BEGIN}{END}", False),
        (f"{BEGIN}{END}prose\n{BEGIN}{END}", False),
        (f"{END}prose\n{BEGIN}", False),
        ("```\nprose\n", False),
    ],
)
def test_docs_replaces_only_what_lies_between_the_real_markers(work, page, written):
    work.write("main.tf", 'variable "size" {}\n')
    readme = work.write("README.md", page)
    work.run("docs", "-write", code=0 if written else 1)
    assert readme.read_text().startswith(page[: page.index("prose") + 5])
    assert ("size" in readme.read_text()) == written
    if written:
        work.run("docs", "-check")


@pytest.mark.parametrize("name", ["pipe.tf", "terraform.tfvars", "terraform.tfstate"])
def test_a_pipe_that_nobody_named_is_refused(work, name):
    work.write("main.tf", call())
    (work / ".terraform/modules").mkdir(parents=True)
    for passed_over in (".terraform.lock.hcl", ".terraform/modules/modules.json", "prod.tfvars"):
        os.mkfifo(work / passed_over)
    work.run("upgrade")
    os.mkfifo(work / name)
    assert name in work.run("validate", "-recursive", code=1).stderr


def test_a_named_pipe_serves_every_reader(work, cloud):
    text = 'variable "name" { default = "demo" }\n' + small(name="${var.name}", **OLD)
    for folder in "ab":
        work.write(f"{folder}/main.tf", text)
    piped = "-var-file=/dev/stdin"
    done = work.run("validate", "a", "b", piped, stdin='name = "Not A Name"\n', code=1)
    assert "Failed: 2 calls" in done.stdout
    work.run("upgrade", "-recursive", "-state=/dev/stdin", stdin='{"version": 4}')
    work.run("-chdir=a", "plan", "-out=saved", piped, stdin='name = "piped"\n')
    work.run("-chdir=a", "apply", "saved", code=1)
    work.run("-chdir=a", "apply", piped, "saved", stdin='name = "piped"\n')


def test_piped_credentials_serve_the_provider_and_the_backend(work, cloud):
    cloud.world(buckets=["states"])
    backend = 'terraform {\n backend "gcs" {\n bucket = "states"\n }\n}\n'
    provider = 'provider "google" {\n scopes = ["https://www.googleapis.com/auth/compute"]\n}\n'
    work.write("main.tf", backend + provider + small())
    del work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    work.env["GOOGLE_APPLICATION_CREDENTIALS"] = "/dev/stdin"
    work.env["GOOGLE_BACKEND_CREDENTIALS"] = "/dev/fd/0"
    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    work.run("plan", stdin="\ufeff" + json.dumps(user))


def test_a_pipe_that_gives_no_variables_is_an_error(work):
    work.write("main.tf", call())
    work.write("empty.tfvars", "")
    work.run("validate", "-strict", "-var-file=empty.tfvars", "-var-file=/dev/null")
    assert "Nothing came from" in work.run("validate", "-var-file=/dev/stdin", code=1).stderr


def test_a_script_is_the_same_from_a_windows_checkout(work, cloud):
    bastion = 'bastion "main" {\n  startup_script = <<-EOT\n    #!/bin/sh\n    true\n  EOT\n}\n'
    work.write("main.tf", small())
    plans = set()
    for line_end in ("\n", "\r\n"):
        work.write("bastion.gkeform", bastion.replace("\n", line_end))
        plans |= set(re.findall(r"EXTRA_SCRIPT=.*?\)", work.run("plan", "-show-requests").stdout))
    assert len(plans) == 1


def test_an_empty_file_is_no_state(work):
    work.write("main.tf", call())
    work.write("terraform.tfstate", "")
    work.run("validate")
    for text in (b"", b"\n", MARK + b"\r\n"):
        work.write("pulled.json", text)
        assert "pulled.json is empty" in work.run("validate", "-state=pulled.json", code=1).stderr


def test_a_byte_order_mark_is_read_or_named(work, cloud):
    work.write("main.tf", small())
    work.write("terraform.tfstate", '{"version": 4}')
    work.write("terraform.tfvars", "\n")
    work.apply()
    work.run("plan", "-out=saved")
    for name in ("saved", RECORD, "terraform.tfstate", "main.tf", "terraform.tfvars"):
        command = ["apply", "saved"] if name == "saved" else ["plan", "-detailed-exitcode"]
        clean = (work / name).read_text()
        work.write(name, clean.encode("utf-16"))
        assert "UTF-8" in work.run(*command, code=1).stderr, name
        work.write(name, MARK + clean.replace("\n", "\r\n").encode())
        work.run(*command)
    work.write("x.auto.tfvars.json", MARK + b"{}")  # which Terraform refuses too
    assert "byte order mark" in work.run("validate", code=1).stderr


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_record_has_one_lock_by_whatever_path(work, cloud, link):
    for folder in "ab":
        work.write(f"{folder}/main.tf", small())
    work.apply("-chdir=a")
    link(work / "a" / RECORD, work / "b" / RECORD)
    work.write("a/main.tf", small(node_pools=[{"name": "web"}, {"name": "jobs"}]))
    with work.start("-chdir=a", "apply", stdin=subprocess.PIPE) as asking:
        assert any("Do you want" in line or "?" in line for line in asking.stderr)
        assert "locked" in work.apply("-chdir=b", code=1).stderr
        asking.communicate("yes\n")
    assert "/nodePools/jobs" in (work / "b" / RECORD).read_text()


@pytest.fixture
def team_folder(work):
    """Runs gkeform as a member of a team, in a folder outside the tests' private one."""
    with tempfile.TemporaryDirectory() as top:
        os.chmod(top, 0o755)
        program = shutil.copy(GKEFORM, top)
        for library in GKEFORM.parent.glob("*.so"):
            shutil.copy(library, top)
        shared = Workspace(Path(top) / "work", work.env)
        os.chown(shared.path, USER, TEAM)
        yield shared, {"executable": program, "user": USER, "group": USER, "extra_groups": [TEAM]}


@as_root
@pytest.mark.parametrize(("owner", "group"), [(USER, TEAM), (0, TEAM), (USER, 0)])
def test_a_rewrite_keeps_the_group(team_folder, owner, group):
    shared, member = team_folder
    main = shared.write("main.tf", call(**OLD))
    os.chown(main, owner, group)
    main.chmod(0o660)
    shared.run("upgrade", "-write", code=(0, 2), **member)
    assert OLD["version"] not in main.read_text()
    assert (main.stat().st_gid, main.stat().st_mode & 0o777) == (group, 0o660)


@as_root
def test_what_another_user_left_is_taken_over_or_named(cloud, team_folder):
    shared, member = team_folder
    shared.write("main.tf", small())
    shared.apply()
    shared.write("main.tf", small(cluster_resource_labels={"a": "b"}))
    lock = shared.write(f"{RECORD}.lock", "{}")
    lock.chmod(0o600)
    assert f"remove {lock.name}" in said(shared.run("apply", code=1, **member).stderr)
    lock.chmod(0o644)
    shared.run("apply", "-auto-approve", **member)
    assert not lock.exists()
    assert (shared / RECORD).stat().st_uid == USER


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_all_files_changed_or_none(work, stop):
    names = {f"c{number}.tf" for number in range(12)}
    for name in names:
        work.write(name, call(label=name[:-3], name=name[:-3], **OLD))
    with work.start("upgrade", "-write", stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and len(os.listdir(work.path)) == len(names):
            pass
        process.send_signal(stop)
    assert set(os.listdir(work.path)) == names
    assert len({OLD["version"] in (work / name).read_text() for name in names}) == 1


@pytest.mark.parametrize(
    ("variant", "adopted"), [("", True), ("private-cluster-update-variant", False)]
)
def test_a_release_that_stopped_before_the_record_can_be_run_again(work, cloud, variant, adopted):
    work.write("main.tf", small(variant=variant, create_service_account=True))
    work.apply()
    if adopted:
        work.run("adopt", "-write")
    unsaved = (work / RECORD).read_bytes()
    work.run("release", "-write")
    files = {path: text for path, text in snapshot(work.path).items() if path.name != RECORD}
    work.write(RECORD, unsaved)
    work.run("release", "-write")
    assert recorded(work) == set()
    assert files.items() <= snapshot(work.path).items()


def share(work: Workspace, way: str, text: str) -> Path:
    """Lays out dev/ and prod/ so that both read `text`, and returns the file that holds it."""
    for folder in ("dev", "prod"):
        work.write(f"{folder}/terraform.tfvars", f"on = {json.dumps(folder == 'prod')}\n")
    text = f'variable "on" {{}}\n{text}'
    if way == "module":
        caller = 'variable "on" {}\nmodule "x" {\n source = "../shared"\n on = var.on\n}\n'
        work.write("dev/main.tf", caller)
        work.write("prod/main.tf", caller)
        return work.write("shared/main.tf", text)
    real = work.write("prod/main.tf" if way == "link from here" else "dev/main.tf", text)
    other = work / ("dev/main.tf" if way == "link from here" else "prod/main.tf")
    (os.link if way == "hard link" else os.symlink)(real, other)
    return real


@pytest.mark.parametrize("way", ["link from here", "link to here", "hard link", "module"])
def test_adopt_does_not_edit_a_file_that_another_root_reads(work, cloud, way):
    share(work, way, small())
    work.apply("-chdir=dev")
    before = snapshot(work.path)
    assert "is shared" in work.run("-chdir=dev", "adopt", "-write", code=1).stderr
    assert snapshot(work.path) == before
    work.run("-chdir=dev", "adopt", "-write", "-force", code=0 if way == "module" else 1)


@pytest.mark.parametrize("way", ["link from here", "link to here", "module"])
def test_an_upgrade_suits_the_other_roots_that_read_the_file(work, way):
    name = "monitoring_enable_managed_prometheus"
    share(work, way, call(version="34.0.0", **{name: "${var.on}"}))
    own = work.write("prod/own.tf", call(label="own", version="34.0.0"))
    (work / ".git").mkdir()
    report = json.loads(work.run("-chdir=dev", "upgrade", "-write", "-json", code=(0, 2)).stdout)
    assert any(address.startswith("../prod:") for address in report["calls"])
    assert "34.0.0" in own.read_text()
    own.unlink()
    assert f"{name} = true" in said(work.run("-chdir=prod", "inputs").stdout)

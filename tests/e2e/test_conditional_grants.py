"""IAM tells bindings apart by their whole condition, and so does the record."""

import json

from support.emulator import Emulator
from support.online import RECORD, record, said
from support.workspace import Workspace

POLICY = "projects/demo-project/policies/iam"
ROLE, MEMBER = "roles/storage.objectViewer", "user:a@example.com"


def grant(name: str, expression: str, description: str = "", more: str = "") -> str:
    return f"""resource "google_project_iam_member" "{name}" {{
      project = "demo-project"
      role    = "{ROLE}"
      member  = "{MEMBER}"
      condition {{
        title       = "one bucket"
        description = "{description}"
        expression  = "{expression}"
      }}
      {more}
    }}
    """


def granted(cloud: Emulator) -> list[str]:
    conditions = [
        each["condition"] for each in cloud.get(POLICY)["bindings"] if each["role"] == ROLE
    ]
    return sorted(each["expression"] + each.get("description", "") for each in conditions)


def add_binding(cloud: Emulator, expression: str) -> None:
    policy = cloud.get(POLICY) or {"etag": "A", "bindings": []}
    condition = {"title": "one bucket", "expression": expression}
    policy["bindings"].append({"role": ROLE, "members": [MEMBER], "condition": condition})
    cloud.put(POLICY, policy | {"version": 3})


def as_the_first_release_wrote_it(work: Workspace) -> None:
    stored = record(work)
    for entry in stored["objects"]:
        entry["id"] = entry["id"].split(" #")[0]
    work.write(RECORD, json.dumps(stored))


def test_grants_of_one_title_come_and_go_one_by_one(work: Workspace, cloud: Emulator):
    add_binding(cloud, "theirs")
    ignoring = "lifecycle { ignore_changes = [condition] }"
    for files, expected in [
        (grant("a", "x") + grant("b", "y") + grant("c", "y", "!"), ["theirs", "x", "y", "y!"]),
        (grant("a", "z") + grant("c", "y", "!"), ["theirs", "y!", "z"]),
        (grant("a", "other", more=ignoring), ["theirs", "z"]),
    ]:
        work.write("main.tf", files)
        work.apply()
        assert granted(cloud) == expected
    work.assert_converged()
    work.run("destroy", "-auto-approve")
    assert granted(cloud) == ["theirs"]


def test_an_entry_with_a_title_alone_keeps_its_own_binding(work: Workspace, cloud: Emulator):
    work.write("main.tf", grant("a", "x"))
    work.apply()
    as_the_first_release_wrote_it(work)
    work.write("main.tf", grant("a", "y"))
    work.apply()
    assert granted(cloud) == ["y"]

    as_the_first_release_wrote_it(work)
    add_binding(cloud, "theirs")
    work.assert_converged()
    work.run("destroy", "-auto-approve")
    assert granted(cloud) == ["theirs"]


def test_an_entry_that_fits_several_bindings_revokes_none_and_says_so(work, cloud):
    for command in (("apply", "-auto-approve"), ("destroy", "-auto-approve")):
        cloud.put(POLICY, {"etag": "A", "bindings": []})
        work.write("main.tf", grant("a", "x"))
        work.apply()
        as_the_first_release_wrote_it(work)
        add_binding(cloud, "theirs")
        work.write("main.tf", grant("a", "y"))
        assert f'2 conditions titled "one bucket" grant {ROLE}' in said(work.run(*command).stderr)
        assert {"theirs", "x"} <= set(granted(cloud))

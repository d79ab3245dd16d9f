"""Each case in tests/cases/change: `before` is applied, then `after`, as Terraform was."""

import json
import re
from pathlib import Path

import pytest

from support.paths import CASES, cases
from support.recorded_case import apply_checked, listed, switched_off
from support.recordings import UNRECORDED, leaves, without_draws

PRIMARY = "module.gke.google_container_cluster.primary"
ALLOW = "-allow-destroy=all"

# Members that only name the target, or guard against another writer.
BOOKKEEPING = UNRECORDED | {
    *("name", "nodePoolId", "desiredNodePoolId", "labelFingerprint", "resourceVersion"),
    *("description", "upgradeOptions", "minCpuPlatform"),
}

FIELDS = dict(line.split("\t") for line in listed(CASES / "attributes.tsv"))


def tail(line: str) -> str:
    """The last name of a `path = value` line, with its value."""
    path, value = re.split(r" (?:=|has) ", line, maxsplit=1)
    return f"{path.split('.')[-1]} {value.split('/')[-1]}"


def lines_of(request: dict, before: dict) -> set[str]:
    """What a request to GKE or Compute asks for, without what merely restates the live object."""
    method, body = request["method"], request["body"] or {}
    holder, last = request["path"].split("/")[-2:]
    if (
        holder == "configmaps"
        or "-tmp" in last
        or "-tmp" in body.get("nodePool", {}).get("name", "")
    ):
        return set()
    if last == "nodePools":
        pool = body["nodePool"]
        return set(leaves(pool, f"create {pool['name']}", BOOKKEEPING - {"minCpuPlatform"}))
    if method == "DELETE":
        return {f"delete {last}"}
    if holder not in ("clusters", "nodePools", "firewalls"):
        return set()
    members = body.get("update", body)
    target = members.get("desiredNodePoolId", last)
    live = next(item for name, item in before.items() if name.endswith(f"/{target.split(':')[0]}"))
    known = {tail(line) for line in leaves(live | {"nodePools": None}, "", set())}
    news = {line for line in leaves(members, target, BOOKKEEPING) if tail(line) not in known}
    # A cluster update has one member, and an empty one switches something off.
    named = members.keys() - BOOKKEEPING if "update" in body else []
    return (
        news | {f"{target}.{member}" for member in named} | ({target} if ":" in target else set())
    )


def without_names(text: str) -> str:
    """Pool suffixes are drawn anew, and a successor has another."""
    return re.sub(r"(?<=[a-z])-(?:[0-9a-f]{4}|xxxx|yyyy)(?=[\"/:.])", "-xxxx", text)


def asked(requests: list[dict], before: dict, recording: str) -> set[str]:
    def plain(value: object) -> object:
        return json.loads(without_names(without_draws(json.dumps(value), recording)))

    known = plain(before)
    return {line for request in plain(requests) for line in lines_of(request, known)}


def rebuilds(expected: dict) -> bool:
    return expected["terraform_actions"].get(PRIMARY) == "replace"


def is_protected(expected: dict) -> bool:
    """Whether Terraform deleted the pools before it noticed deletion_protection."""
    return rebuilds(expected) and "error" in expected


def field_of(attribute: str) -> str:
    parts = attribute.split(".")
    known = max(n for n in range(len(parts) + 1) if not n or ".".join(parts[:n]) in FIELDS)
    rest = [re.sub("_(.)", lambda found: found[1].upper(), part) for part in parts[known:]]
    return ".".join([FIELDS[".".join(parts[:known])], *rest] if known else rest)


def unmatched(fields: set[str], others: set[str]) -> list[str]:
    """The fields that neither hold one of the others, nor lie in one."""
    return [
        field
        for field in fields
        if not any(f"{field}.".startswith(f"{o}.") or o.startswith(f"{field}.") for o in others)
    ]


def plan_departures(expected: dict, plan: dict) -> set[str]:
    """Each action, and each changed or replacing field, that only one of the two plans has."""
    ours = {item["address"]: item for item in plan["resource_changes"]}
    lines = set()
    for address in {*ours, *expected["terraform_actions"]}:
        if ".random_" in address:  # a suffix is part of a name here, and no object
            continue
        name = address.split(".", 2)[2]
        actions = ours[address]["change"]["actions"] if address in ours else ["no-op"]
        action = "replace" if len(actions) == 2 else actions[0]
        theirs = expected["terraform_actions"].get(address, "no-op")
        if action != theirs:
            lines.add(f"{name}: {action}, where Terraform has {theirs}")
        # Of a replacement the recording has only what forces it; a new cluster forces its pools'.
        if action != theirs or (rebuilds(expected) and address != PRIMARY):
            continue
        paths = expected["replace_paths" if action == "replace" else "changed_paths"]
        attributes = {field_of(path) for path in paths.get(address, [])} - {"-"}
        fields = {
            cause["field"]
            for cause in ours[address]["because"]
            if action == "update" or (action == "replace" and cause["impact"] == "replaces")
        }
        lines |= {f"{name}: only here {field}" for field in unmatched(fields, attributes)}
        lines |= {f"{name}: only in Terraform {field}" for field in unmatched(attributes, fields)}
    return lines


def request_departures(writes: list[dict], before: dict, recording: str) -> set[str]:
    drained = {write["path"].split("/")[-1] for write in writes if write["method"] == "DELETE"}
    writes = [w for w in writes if w["method"] != "PUT" or w["path"].split("/")[-1] not in drained]
    ours = asked(writes, before, recording)
    theirs = asked(json.loads(recording)["requests"], before, recording)

    def brief(line: str) -> str:
        """A pool that only one side makes is one line."""
        pool = re.match(r"create [\w-]+", line)
        alone = pool and not all(any(pool[0] in x for x in side) for side in (ours, theirs))
        return pool[0] if alone else line

    return {f"sends {brief(line)}" for line in ours - theirs} | {
        f"omits {brief(line)}" for line in theirs - ours
    }


@pytest.mark.parametrize("case", cases("change"), ids=lambda case: case.name)
def test_change(work, cloud, case: Path):
    recording = (case / "expected.json").read_text()
    expected = json.loads(recording)
    apply_checked(work, case / "before")
    before = cloud.objects()
    cloud.clear_requests()

    work.load(case / "after")
    ignored = switched_off(case / "after")
    departures = plan_departures(expected, work.json("plan", *ignored))
    if is_protected(expected):
        assert "deletion_protection" in work.apply(ALLOW, *ignored, code=1).stderr
        assert cloud.writes() == []
    else:
        apply_checked(work, case / "after", ALLOW)
        writes = [write for write in cloud.writes() if write["status"] < 300]
        work.assert_converged(*ignored)
        if not rebuilds(expected):
            departures |= request_departures(writes, before, recording)
    assert sorted(departures) == listed(case / "departures.txt")

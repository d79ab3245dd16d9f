"""A token that someone switched off may have leaked, so it is never stored again unasked."""

from support.emulator import Emulator
from support.online import said, small
from support.workspace import Workspace

CONSENT = "-ignore=secret-version-off"


def set_token(work: Workspace, token: str) -> None:
    work.write("bastion.gkeform", f'bastion "main" {{\n  tfc_agent_token = "{token}"\n}}\n')


def switch_off(cloud: Emulator, verb: str) -> str:
    version = max(cloud.objects("versions"))
    cloud.call("POST", f"/v1/{version}:{verb}", {})
    return version


def refusal(work: Workspace, cloud: Emulator) -> str:
    cloud.clear_requests()
    result = work.apply("-allow-destroy=all", code=1)
    assert cloud.writes() == []
    return said(result.stderr)


def test_a_token_follows_one_that_is_off_only_if_it_is_another(work: Workspace, cloud: Emulator):
    work.write("main.tf", small())
    set_token(work, "first")
    work.apply()
    for verb, state in [("disable", "disabled"), ("destroy", "destroyed")]:
        switch_off(cloud, verb)
        assert f"is {state}, and the value in the files" in refusal(work, cloud)
        set_token(work, f"after-{verb}")
        work.apply()
    states = [version["state"] for _, version in sorted(cloud.objects("versions").items())]
    assert states == ["DISABLED", "DESTROYED", "ENABLED"]

    secret = switch_off(cloud, "disable").split("/versions/")[0]
    cloud.call("POST", f"/v1/{secret}:addVersion", {"payload": {"data": "YnktaGFuZA=="}})
    assert "Version 3 of" in refusal(work, cloud)
    for token in ("by-hand", "routine"):  # older versions that are off are no obstacle
        set_token(work, token)
        work.apply()
    work.assert_converged()
    set_token(work, "first")  # as on an old branch
    assert "Version 1 of" in refusal(work, cloud)

    # Nothing is known of a version that someone else added.
    cloud.call("POST", f"/v1/{secret}:addVersion", {"payload": {"data": "dGhlaXJz"}})
    switch_off(cloud, "disable")
    set_token(work, "theirs")
    assert CONSENT in refusal(work, cloud)
    work.apply(CONSENT)

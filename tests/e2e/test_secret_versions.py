"""A secret version that someone switched off is no obstacle to a new one, and stays off."""

from support.emulator import Emulator
from support.online import said, small
from support.workspace import Workspace


def test_a_new_token_follows_a_disabled_or_destroyed_one(work: Workspace, cloud: Emulator):
    work.write("main.tf", small())
    work.write("bastion.gkeform", 'bastion "main" {\n  tfc_agent_token = "first"\n}\n')
    work.apply()
    for verb, state in [("disable", "disabled"), ("destroy", "destroyed")]:
        cloud.call("POST", f"/v1/{max(cloud.objects('versions'))}:{verb}", {})
        work.write(
            "bastion.gkeform", f'bastion "main" {{\n  tfc_agent_token = "after-{verb}"\n}}\n'
        )
        assert f"is {state}, so it cannot be compared" in said(work.apply().stderr)
    states = [version["state"] for _, version in sorted(cloud.objects("versions").items())]
    assert states == ["DISABLED", "DESTROYED", "ENABLED"]
    work.assert_converged()

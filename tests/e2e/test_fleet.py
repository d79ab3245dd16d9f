"""A cluster has one fleet membership at a time."""

import pytest

from support.online import accepted
from support.workspace import call

UNUSED = ("name", "region", "network", "subnetwork", "ip_range_pods", "ip_range_services")


def membership(**inputs: str) -> str:
    usual = {"cluster_name": "existing", "location": "us-central1"} | dict.fromkeys(UNUSED, ...)
    return call("fleet-membership", "fleet", **usual | inputs)


@pytest.mark.parametrize("edit", [{"membership_name": "b"}, {"membership_location": "us-central1"}])
def test_the_old_membership_makes_way(work, cloud, edit):
    work.write("main.tf", membership())
    work.apply()
    work.write("main.tf", membership(**edit))
    (change,) = work.json("plan")["resource_changes"]
    assert change["change"]["actions"] == ["delete", "create"]
    cloud.clear_requests()
    work.apply("-allow-destroy=all")
    assert [request.split()[0] for request in accepted(cloud)] == ["DELETE", "POST"]
    work.assert_converged()

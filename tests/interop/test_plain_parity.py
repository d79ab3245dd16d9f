"""From the same plain resources, gkeform and Terraform's provider make the same objects."""

import re

from support.paths import ROOT
from support.recordings import leaves

PROVIDER = 'provider "google" {\n  project = "demo-project"\n  region  = "us-central1"\n}\n'
DRAWN = {
    "creationTimestamp",
    "etag",
    "fingerprint",
    "id",
    "oauth2ClientId",
    "selfLinkWithId",
    "uniqueId",
}


def made(cloud, before):
    """The objects that are new, as lines, less what the server draws."""
    new = {name: found for name, found in cloud.objects().items() if name not in before}
    return [
        line.replace("= TCP", "= tcp")  # a protocol may be in either case
        for name, found in sorted(new.items())
        if not re.search("(operations|services)/", name)
        for line in leaves(found, name, DRAWN)
    ]


def test_the_same_objects_are_made(work, cloud, terraform):
    empty, before = cloud.snapshot(), set(cloud.objects())
    for name in ("network.tf", "project.tf"):
        work.write(name, (ROOT / "tests/cases/plain" / name).read_text())
    work.write("provider.tf", PROVIDER)
    work.apply()
    ours = made(cloud, before)
    assert any(".nats has" in line for line in ours)

    cloud.restore(empty)
    terraform.init()
    terraform.apply()
    assert ours == made(cloud, before)

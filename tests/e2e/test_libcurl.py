"""What rests on libcurl: when it is loaded, and whether a request counts as sent."""

import json
import os
import re
import sys

import pytest

from support.emulator import Emulator
from support.online import said, small
from support.workspace import Workspace


@pytest.mark.skipif(sys.platform != "linux", reason="it names Linux's library")
def test_only_a_request_needs_libcurl(work: Workspace, cloud: Emulator) -> None:
    work.write("main.tf", small())
    loaded = work.run("plan", env=work.env | {"LD_DEBUG": "libs"}).stderr
    assert re.search(f"calling init: {os.environ.get('GKEFORM_LIBRARIES', '')}.*/libcurl", loaded)

    cloud.clear_requests()
    work.env["LD_LIBRARY_PATH"] = str(work.write("lib/libcurl.so.4", "damaged").parent)
    work.run("validate")
    work.run("token")
    assert "needs libcurl" in said(work.run("plan", code=1).stderr)
    assert not cloud.requests()


def test_a_request_is_sent_only_once_it_is_connected(work, cloud: Emulator, closed_port) -> None:
    def verdicts(log: str) -> set[str]:
        return {json.loads(line).get("verdict") for line in (work / log).read_text().splitlines()}

    work.write("main.tf", small())
    cloud.fault("reset", method="POST", path="/clusters$")
    work.apply("-log=reset")
    assert "unsure" in verdicts("reset") and "unreachable" not in verdicts("reset")

    # A refused connection, and then a failed handshake with a server that speaks no TLS.
    for number, url in enumerate([f"http://{closed_port}", f"https://{cloud.address}"]):
        work.env["GKEFORM_ENDPOINT"] = url
        assert "cannot be reached" in said(work.run("plan", f"-log={number}", code=1).stderr)
        assert verdicts(str(number)) == {None, "unreachable"}


def test_plain_http_goes_only_where_it_is_plainly_this_machine(work, cloud: Emulator) -> None:
    # libcurl would take this spelling to the emulator, whose log shows what got through.
    elsewhere = f"http://{cloud.address}".replace("127.0.0.1", "127.1")
    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    work.write("main.tf", small())
    for settings in [
        {"GKEFORM_ENDPOINT": elsewhere},
        {
            "GOOGLE_OAUTH_ACCESS_TOKEN": "",
            "GOOGLE_CREDENTIALS": json.dumps(user | {"token_uri": f"{elsewhere}/token"}),
        },
    ]:
        assert "use https" in said(work.run("plan", code=1, env=work.env | settings).stderr)
    assert not cloud.requests()

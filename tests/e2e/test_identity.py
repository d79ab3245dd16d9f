"""Which credentials the files choose, for the cloud and for the backend's bucket."""

from support.emulator import Emulator
from support.online import said, small
from support.workspace import Workspace


def tokens(cloud: Emulator) -> dict[bool, set[str]]:
    """The tokens that were sent, by whether they went to Cloud Storage."""
    found: dict[bool, set[str]] = {True: set(), False: set()}
    for request in cloud.requests():
        headers = {name.lower(): value for name, value in request["headers"].items()}
        found["/storage/" in request["path"]].add(headers["authorization"].split()[1])
    cloud.clear_requests()
    return found


def test_the_bucket_has_credentials_of_its_own(work: Workspace, cloud: Emulator) -> None:
    def plan(backend: str) -> dict[bool, set[str]]:
        settings = f'terraform {{\n backend "gcs" {{\n bucket = "states"\n {backend}\n }}\n}}\n'
        provider = 'provider "google" {\n  access_token = "provider"\n}\n'
        work.write("main.tf", settings + provider + small())
        work.run("plan")
        return tokens(cloud)

    cloud.world(buckets=["states"])
    assert plan('access_token = "backend"') == {True: {"backend"}, False: {"provider"}}
    assert plan("") == {True: {"fake"}, False: {"provider"}}
    del work.env["GOOGLE_OAUTH_ACCESS_TOKEN"]
    work.env["GOOGLE_APPLICATION_CREDENTIALS"] = "absent.json"
    assert plan("") == {True: {"provider"}, False: {"provider"}}


def test_a_provider_setting_that_is_not_known_is_never_dropped_quietly(work, cloud) -> None:
    def provider(token: str) -> str:
        return f'provider "google" {{\n  access_token = {token}\n}}\n'

    work.write("main.tf", 'variable "token" {}\n' + provider("var.token") + small())
    assert "-var 'token=VALUE'" in work.run("plan", code=1).stderr
    assert not cloud.requests()

    source = 'data "google_service_account_access_token" "sa" {}\n'
    work.write(
        "main.tf",
        source + provider("data.google_service_account_access_token.sa.access_token") + small(),
    )
    assert "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT" in work.run("plan").stderr

    other = 'provider "google" {\n  alias = "other"\n  access_token = "other"\n}\n'
    second = small(label="second", name="second").replace(
        "{\n", "{\n  providers = { google = google.other }\n", 1
    )
    work.write("main.tf", other + small() + second)
    assert "One identity serves the whole run" in said(work.run("plan").stderr)

"""Real clients and servers, which `./dev interop` installs. All run in `work`, under its guards."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from support.api_server import ApiServer, api_server
from support.emulator import Emulator
from support.tools import Gcloud, Terraform, Tool
from support.workspace import Workspace


@pytest.fixture
def terraform(work: Workspace, cloud: Emulator) -> Terraform:
    """Terraform, pointed at `cloud`. Call `init` once the files are written."""
    # Both real clients sleep for seconds after a poll that finds an operation running.
    cloud.world(operation_ms=0)
    return Terraform(work, cloud)


@pytest.fixture
def gcloud(work: Workspace, cloud: Emulator) -> Gcloud:
    cloud.world(operation_ms=0)
    return Gcloud(work, cloud)


@pytest.fixture
def kubectl(work: Workspace) -> Tool:
    """kubectl, with the kubeconfig in the workspace's home."""
    return Tool("kubectl", work)


@pytest.fixture
def kubernetes(work: Workspace, cloud: Emulator, tmp_path: Path) -> Iterator[ApiServer]:
    """A real kube-apiserver, which `cloud` hands out as the endpoint of every cluster."""
    folder = tmp_path / "kubernetes"
    folder.mkdir()
    with api_server(folder, work.env) as server:
        server.stand_behind(cloud)
        yield server

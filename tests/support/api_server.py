"""A real kube-apiserver with its etcd, on loopback. No controller or kubelet runs."""

import base64
import contextlib
import http.client
import socket
import ssl
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support.emulator import Emulator, Reply, exchange
from support.tools import program


class ApiServer:
    """It knows the token "fake", which the tests give gkeform, as an administrator."""

    def __init__(self, port: int, certificate: Path) -> None:
        self.port, self.certificate = port, certificate
        self.url = f"https://127.0.0.1:{port}"

    def send(self, method: str, path: str, body: Any = None, headers: dict | None = None) -> Reply:
        context = ssl.create_default_context(cafile=self.certificate)
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, context=context, timeout=60
        )
        return exchange(connection, method, path, body, headers)

    def get(self, path: str) -> Any:
        """The object at a path below /api/v1/, or None."""
        reply = self.send("GET", f"/api/v1/{path}")
        assert reply.status in (200, 404), reply.body
        return reply.body if reply.status == 200 else None

    def is_ready(self) -> bool:
        try:
            return self.send("GET", "/readyz").status == 200 and bool(
                self.get("namespaces/default")
            )
        except OSError:
            return False

    def stand_behind(self, cloud: Emulator) -> None:
        """Makes this the API server of every emulated cluster, with the ConfigMap that GKE adds."""
        authority = base64.b64encode(self.certificate.read_bytes()).decode()
        cloud.world(kubernetes={"port": self.port, "ca_certificate": authority})
        maps = "/api/v1/namespaces/kube-system/configmaps"
        assert self.send("POST", maps, {"metadata": {"name": "kube-dns"}}).status == 201


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@contextlib.contextmanager
def running(name: str, flags: dict, folder: Path, env: dict) -> Iterator[subprocess.Popen]:
    command = [program(name), *(f"--{flag}={value}" for flag, value in flags.items())]
    with (
        (folder / f"{name}.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def make_keys(folder: Path, env: dict) -> None:
    """One certificate, which signs itself, for the names that emulated endpoints have."""
    names = "subjectAltName=IP:127.0.0.1,IP:127.0.0.2,DNS:*.gke.invalid"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = ["openssl", *request.split(), "-addext", names]
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
    (folder / "tokens.csv").write_text("fake,admin,1,system:masters\n")


@contextlib.contextmanager
def api_server(folder: Path, env: dict[str, str]) -> Iterator[ApiServer]:
    """Runs both programs in an empty folder."""
    client, peer, port = free_ports(3)
    server = ApiServer(port, folder / "certificate.pem")
    client_url, peer_url = f"http://127.0.0.1:{client}", f"http://127.0.0.1:{peer}"
    etcd_flags = {
        "data-dir": "etcd",
        "listen-client-urls": client_url,
        "advertise-client-urls": client_url,
        "listen-peer-urls": peer_url,
        "initial-advertise-peer-urls": peer_url,
        "initial-cluster": f"default={peer_url}",
    }
    server_flags = {
        "etcd-servers": client_url,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "secure-port": port,
        "endpoint-reconciler-type": "none",
        "tls-cert-file": "certificate.pem",
        "tls-private-key-file": "key.pem",
        "token-auth-file": "tokens.csv",
        "authorization-mode": "RBAC",
        "service-cluster-ip-range": "10.96.0.0/24",
        "service-account-issuer": server.url,
        "service-account-key-file": "key.pem",
        "service-account-signing-key-file": "key.pem",
        "disable-admission-plugins": "ServiceAccount",
    }
    make_keys(folder, env)
    with (
        running("etcd", etcd_flags, folder, env),
        running("kube-apiserver", server_flags, folder, env) as process,
    ):
        deadline = time.monotonic() + 300
        while not server.is_ready():
            alive = process.poll() is None and time.monotonic() < deadline
            assert alive, (folder / "kube-apiserver.log").read_text()[-2000:]
            time.sleep(0.2)
        yield server

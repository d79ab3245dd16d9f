"""The ways to a cluster's Kubernetes API."""

import select
import socket
import socketserver
import subprocess
import threading

from support.emulator import Emulator
from support.online import CLUSTER, said, small
from support.paths import EMULATOR, WORLD
from support.workspace import Workspace

NAMESPACE = 'resource "kubernetes_namespace_v1" "apps" {\n  metadata {\n    name = "apps"\n  }\n}\n'
PRIVATE = {
    "variant": "private-cluster",
    "enable_private_nodes": True,
    "enable_private_endpoint": True,
    "master_authorized_networks": [{"cidr_block": "10.0.0.0/8", "display_name": "inside"}],
}


def test_no_way_in_stops_only_the_kubernetes_objects(work: Workspace, cloud: Emulator) -> None:
    cloud.world(private_endpoint_reachable=False)
    work.write("main.tf", NAMESPACE + small(**PRIVATE))
    message = said(work.apply(code=1).stderr)
    assert "dns_allow_external_traffic" in message and "-kube-proxy" in message
    assert cloud.get(CLUSTER) and not cloud.get(f"{CLUSTER}/namespaces/apps")

    work.write("main.tf", NAMESPACE + small(**PRIVATE, dns_allow_external_traffic=True))
    assert "1 to change" in work.run("plan").stdout
    assert "could not be reached" in said(work.apply(code=1).stderr)
    work.apply()
    assert cloud.get(f"{CLUSTER}/namespaces/apps")


def test_the_proxy_carries_kubernetes_calls_alone(work: Workspace, cloud: Emulator) -> None:
    asked = set()
    port = cloud.kubernetes_port

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            asked.add(self.rfile.readline().decode().rsplit(" ", 1)[0])
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with socket.create_connection(("127.0.0.1", port)) as far:
                other = {far: self.connection, self.connection: far}
                while data := (ready := select.select([*other], [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    work.write("main.tf", NAMESPACE + small(**PRIVATE))
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            work.apply("-kube-proxy", f"http://127.0.0.1:{proxy.server_address[1]}")
        finally:
            proxy.shutdown()
    assert asked == {f"CONNECT 127.0.0.1:{port}"} and cloud.get(f"{CLUSTER}/namespaces/apps")


def test_a_certificate_from_another_authority_gets_no_token(work, cloud: Emulator) -> None:
    work.write("main.tf", small())
    work.apply()
    with Emulator(EMULATOR, world=WORLD) as other:
        [cluster] = other.call("GET", "/v1/projects/demo-project/locations/-/clusters")["clusters"]
    authority = cluster["masterAuth"]["clusterCaCertificate"]
    cloud.world(kubernetes={"port": cloud.kubernetes_port, "ca_certificate": authority})
    work.write("main.tf", NAMESPACE + small())
    cloud.clear_requests()
    assert "certificate" in said(work.apply(code=1).stderr)
    assert not [request for request in cloud.requests() if request["path"].startswith("/api/")]


def test_a_control_plane_that_is_being_worked_on_is_waited_for(work, cloud: Emulator) -> None:
    work.write("main.tf", small(**PRIVATE))
    work.apply()
    work.write("main.tf", NAMESPACE + small(**PRIVATE))
    with work.start("apply", stdin=subprocess.PIPE) as process:
        assert any("Make these changes?" in line for line in process.stderr)
        cloud.world(private_endpoint_reachable=False)
        cloud.start_operation(CLUSTER)
        print("yes", file=process.stdin, flush=True)
        assert any("waiting for the control plane" in line for line in process.stderr)
        cloud.world(private_endpoint_reachable=True)
        cloud.release()
        process.communicate()
    assert process.returncode == 0 and cloud.get(f"{CLUSTER}/namespaces/apps")


def test_the_sandbox_sends_nothing_through_a_proxy(work: Workspace, closed_port: str) -> None:
    work.write("main.tf", NAMESPACE + small(**PRIVATE))
    work.apply("-sandbox", f"-kube-proxy=http://{closed_port}")

"""Compares what gkeform sends with what Terraform was recorded sending, in tests/cases/create."""

import re
from typing import Any
from urllib.parse import unquote

# The API tells false from absent in these.
KEEPS_FALSE = re.compile(
    r"(\.enablePublicEndpoint|\.gcpPublicCidrsAccessEnabled|\.cpuCfsQuota"
    r"|networkConfig\.enablePrivateNodes|ipEndpointsConfig\.enabled)$"
)

# Terraform's own label, and fields of the beta API, which the recording provider lacks.
UNRECORDED = {
    "clusterTelemetry",
    "ephemeralStorageConfig",
    "etag",
    "goog-terraform-provisioned",
    "istioConfig",
    "kalmConfig",
    "podSecurityPolicyConfig",
    "protectConfig",
    "sandboxConfig",
    "workloadAltsConfig",
}


def leaves(value: Any, path: str, skipped: set[str]) -> list[str]:
    """A document as sorted `path = value` lines, less the zero values. Lists count as sets."""
    if isinstance(value, dict):
        kept = sorted(value.keys() - skipped)
        return [line for key in kept for line in leaves(value[key], f"{path}.{key}", skipped)]
    if isinstance(value, list):
        items = sorted("; ".join(leaves(item, "", skipped)) for item in value)
        return [f"{path} has {item}" for item in items]
    if value in (None, "", 0, "0") and not (value is False and KEEPS_FALSE.search(path)):
        return []
    return [f"{path} = {value}"]


class Built:
    """What a series of requests leaves behind, however the pools were spread over them."""

    def __init__(self) -> None:
        self.parts: dict[str, Any] = {}
        self.policies: dict[str, list[str]] = {}

    def take(self, method: str, path: str, body: Any) -> None:
        holder, last = path.split("/")[-2:]
        if last == "clusters":
            self.parts["cluster"] = cluster = dict(body["cluster"])
            for pool in cluster.pop("nodePools", []):
                self.take("POST", "/nodePools", {"nodePool": pool})
        elif last == "nodePools":
            self.parts[f"pool {body['nodePool']['name']}"] = dict(body["nodePool"])
        elif (method, holder) == ("DELETE", "nodePools"):
            self.parts.pop(f"pool {last}", None)
            for member in ("nodeConfig", "initialNodeCount"):
                self.parts["cluster"].pop(member, None)
        elif (method, holder) == ("PUT", "clusters"):
            for member, value in body["update"].items():
                self.parts[f"update {member}"] = {"sent": member != "etag", member: value}
        elif last in ("firewalls", "memberships", "serviceAccounts"):
            self.parts[f"{last} {body.get('name', '')}"] = body
        elif last.endswith(":setIamPolicy"):
            holder = unquote(last.removesuffix(":setIamPolicy"))
            self.policies[holder] = [
                f"{binding['role']} {member}"
                for binding in body["policy"].get("bindings", [])
                for member in binding["members"]
            ]

    def lines(self, skipped: set[str]) -> list[str]:
        zones = sorted(self.parts.get("cluster", {}).get("locations", []))
        lines = [f"{at} grants {grant}" for at, grants in self.policies.items() for grant in grants]
        for name, part in self.parts.items():
            inherited = name.startswith("pool") and sorted(part.get("locations", [])) == zones
            own = skipped | {"locations"} if inherited else skipped
            # The texts that a module words for itself are not compared.
            worded = name.startswith(("firewalls", "serviceAccounts"))
            lines += leaves(part, name, own | {"description"} if worded else own)
        return lines


def recorded(expected: dict) -> Built:
    built = Built()
    if expected["cluster"]:
        built.take("POST", "/clusters", expected)
    for call in expected["followups"]:
        built.take(call["method"], call["path"], call["body"])
    for pool in expected["node_pools"].values():
        built.take("POST", "/nodePools", {"nodePool": pool})
    for rule in expected["firewalls"].values():
        built.take("POST", "/firewalls", rule)
    if expected["service_account"]:
        built.take("POST", "/serviceAccounts", expected["service_account"])
    for grant in expected["iam"]:
        holder = grant["resource"].split("/")[-1]
        built.policies.setdefault(holder, []).append(f"{grant['role']} {grant['member']}")
    return built


def sent(writes: list[dict]) -> Built:
    built = Built()
    for write in writes:
        if write["status"] < 300:
            built.take(write["method"], write["path"], write["body"])
    return built


def without_draws(text: str, recording: str) -> str:
    """Puts the recording's "xxxx" in place of each random suffix."""
    for stem in set(re.findall(r"[\w-]+-(?=xxxx)", recording)):
        text = re.sub(rf"(?<![\w-]){stem}[a-z0-9]{{4}}(?:[0-9a-f]{{22}})?\b", f"{stem}xxxx", text)
    return text

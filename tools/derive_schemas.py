#!/usr/bin/env python3
"""Derives the emulator's tables of field names and types from Google's discovery documents.

    tools/derive_schemas.py DISCOVERY_FOLDER [OUTPUT_FOLDER]

The folder holds files named like container.v1.json. emulator/core/schema.h describes the output.
"""

import json
import sys
from pathlib import Path
from typing import Any

Schemas = dict[str, dict[str, str]]

# The request bodies that the emulator accepts. What they refer to follows.
ROOTS = {
    "container": """CreateClusterRequest UpdateClusterRequest CreateNodePoolRequest
        UpdateNodePoolRequest SetLabelsRequest SetLegacyAbacRequest SetMaintenancePolicyRequest
        SetNetworkPolicyRequest SetNodePoolAutoscalingRequest SetNodePoolManagementRequest
        SetNodePoolSizeRequest CancelOperationRequest""",
    "compute": """Address Firewall Instance InstanceGroupManager InstanceTemplate Network Router
        Subnetwork InstanceGroupManagersApplyUpdatesRequest
        InstanceGroupManagersDeleteInstancesRequest
        InstanceGroupManagersSetInstanceTemplateRequest SubnetworksExpandIpCidrRangeRequest
        SubnetworksSetPrivateIpGoogleAccessRequest""",
    "gkehub": "Membership RBACRoleBinding Scope",
    "iam": """CreateServiceAccountRequest PatchServiceAccountRequest SetIamPolicyRequest
        TestIamPermissionsRequest""",
    "iamcredentials": "GenerateAccessTokenRequest",
    "cloudresourcemanager": "GetEffectiveOrgPolicyRequest GetIamPolicyRequest",
    "secretmanager": "AddSecretVersionRequest DestroySecretVersionRequest Secret",
    "storage": "Bucket",
}

# Scalars that GKE reports even at their zero value. Discovery documents do not say which they
# are: these are the ones seen in recorded replies or declared optional in the API's protobuf.
KEPT = {
    "AdvancedDatapathObservabilityConfig": "enableRelay",
    "AdvancedMachineFeatures": "enableNestedVirtualization threadsPerCore",
    "ClusterUpdate": """desiredDefaultEnablePrivateNodes desiredDisableL4LbFirewallReconciliation
        desiredEnableCiliumClusterwideNetworkPolicy desiredEnableFqdnNetworkPolicy
        desiredEnableMultiNetworking desiredEnablePrivateEndpoint
        desiredInTransitEncryptionConfig""",
    "DNSEndpointConfig": "allowExternalTraffic enableK8sCertsViaDns enableK8sTokensViaDns",
    "IPEndpointsConfig": "enabled enablePublicEndpoint globalAccess",
    "MasterAuthorizedNetworksConfig": """gcpPublicCidrsAccessEnabled
        privateEndpointEnforcementEnabled""",
    "MeshCertificates": "enableCertificates",
    "NetworkConfig": """defaultEnablePrivateNodes disableL4LbFirewallReconciliation
        enableCiliumClusterwideNetworkPolicy enableFqdnNetworkPolicy""",
    "NodeConfig": "flexStart",
    "NodeDrainConfig": "respectPdbDuringNodePoolDeletion",
    "NodeKubeletConfig": "cpuCfsQuota insecureKubeletReadonlyPortEnabled singleProcessOomKill",
    "NodeNetworkConfig": "enablePrivateNodes",
    "PodAutoscaling": "hpaProfile",
    "ProtectConfig": "workloadVulnerabilityMode",
    "RBACBindingConfig": """enableInsecureBindingSystemAuthenticated
        enableInsecureBindingSystemUnauthenticated""",
    "SecretManagerConfig": "enabled",
    "SecretSyncConfig": "enabled",
    "SecurityPostureConfig": "mode vulnerabilityMode",
    "SwapConfig": "enabled",
    "UpdateNodePoolRequest": "flexStart",
    "WorkloadALTSConfig": "enableAlts",
    "WorkloadPolicyConfig": "allowNetAdmin",
}

# What GKE accepts although its v1 document leaves it out: the provider and gcloud send these.
ALSO_IN_V1 = {"NodeConfig.localSsdEncryptionMode", "ClusterUpdate.desiredDatapathProvider"}

# Fields that the documents lack, and that real clients send and Google passes over.
IGNORED = {
    "AddSecretVersionRequest": "parent",
    "DestroySecretVersionRequest": "name",
    "NetworkRoutingConfig": "deleteBgpAlwaysCompareMed",
    "RouterNat": "initialNatIps",
}

FORMATS = {
    "byte": "bytes",
    "google-datetime": "time",
    "google-duration": "duration",
    "int64": "int64",
    "uint64": "int64",
}
TYPES = {"boolean": "bool", "integer": "int32", "number": "number", "any": "any"}


def type_of(field: Any, name: str, source: Any, out: Schemas) -> str:
    """Spells a field's type, and adds the messages that it refers to."""
    if "$ref" in field:
        add_message(field["$ref"], source[field["$ref"]], source, out)
        return str(field["$ref"])
    if "properties" in field:
        add_message(name, field, source, out)
        return name
    if "items" in field:
        return "list " + type_of(field["items"], name, source, out)
    if "additionalProperties" in field:
        return "map " + type_of(field["additionalProperties"], name, source, out)
    if "enum" in field:
        return "enum " + " ".join(field["enum"])
    return TYPES.get(field["type"]) or FORMATS.get(field.get("format"), "string")


def add_message(name: str, message: Any, source: Any, out: Schemas) -> None:
    if name in out:
        return
    out[name] = {}
    for key, field in message.get("properties", {}).items():
        mark = "output " if field.get("readOnly") else ""
        out[name][key] = mark + type_of(field, name + key[0].upper() + key[1:], source, out)


def derive(document: Path, roots: str) -> Schemas:
    source = json.loads(document.read_text())["schemas"]
    out: Schemas = {}
    for root in roots.split():
        add_message(root, source[root], source, out)
    return out


def derive_container(folder: Path) -> Schemas:
    """One table for both versions: v1's, with what only v1beta1 has marked."""
    out = derive(folder / "container.v1.json", ROOTS["container"])
    beta = derive(folder / "container.v1beta1.json", ROOTS["container"])
    for name, fields in beta.items():
        for key, kind in fields.items():
            known = out.setdefault(name, {}).get(key)
            if known is None:
                out[name][key] = kind if f"{name}.{key}" in ALSO_IN_V1 else "beta " + kind
            elif "enum " in known and "enum " in kind:
                more = [v for v in kind.split("enum ")[1].split() if v not in known.split()]
                out[name][key] = " ".join([known, *more])
    for name, keys in KEPT.items():
        for key in keys.split():
            beta_mark, rest = ("beta ", 5) if out[name][key].startswith("beta ") else ("", 0)
            out[name][key] = f"{beta_mark}kept {out[name][key][rest:]}"
    return out


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    default = Path(__file__).resolve().parents[1] / "data/emulator/schemas"
    output = Path(sys.argv[2]) if len(sys.argv) == 3 else default
    for api, roots in ROOTS.items():
        if api == "container":
            schemas = derive_container(folder)
        else:
            schemas = derive(folder / f"{api}.v1.json", roots)
        for name in IGNORED.keys() & schemas.keys():
            schemas[name] |= dict.fromkeys(IGNORED[name].split(), "output any")
        (output / f"{api}.json").write_text(json.dumps(schemas, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()

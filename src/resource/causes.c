#include "resource/causes.h"

#define NO_ACCOUNT                                                                              \
    "The nodes' account does not exist, or is disabled: check `service_account`. Without one, " \
    "and for the pool that `remove_default_node_pool` removes, GKE may use Compute Engine's "   \
    "default account."
#define SHARED_VPC                                                                                 \
    "On a Shared VPC (`network_project_id`), the host project must give this project's GKE "       \
    "service agent roles/container.hostServiceAgentUser, and both it and the Google APIs service " \
    "agent roles/compute.networkUser on the subnetwork."
#define NO_CAPACITY                                                                               \
    "The zone has no such machines free just now. Try later, or another `machine_type`, `zones` " \
    "or `node_locations`."

/* The words are from Google's pages and public bug reports. The first row that fits is used. */
static const struct {
    const char *words; /* in Google's message */
    const char *cause;
    const char *member; /* if set, the request's body has a member of this name at some depth */
    bool of_caller;     /* it is about whoever asks, so it explains a refused read too */
} causes[] = {
    {"GAIA email lookup",
     "The group in `authenticator_security_group` does not exist, or is not in your organization. "
     "It must be gke-security-groups@ your domain.",
     "securityGroup"},
    {"Gaia id not found", NO_ACCOUNT},
    {"account cannot be found", NO_ACCOUNT},
    {"Verify if principal exists", NO_ACCOUNT},
    {"gserviceaccount.com\" does not exist", NO_ACCOUNT},
    {"does not have access to service account",
     "Whoever applies needs roles/iam.serviceAccountUser on the nodes' `service_account`."},
    {"Identity Pool does not exist",
     "A project's pool PROJECT.svc.id.goog appears with its first cluster that has "
     "`identity_namespace` set. Create that cluster first."},
    {"Required 'compute.subnetworks.use", SHARED_VPC},
    {"Required 'compute.subnetworks.get", SHARED_VPC},
    {"container.hostServiceAgent.use", SHARED_VPC},
    {"cloudkms.cryptoKeyVersions.useTo",
     "The key in `database_encryption` needs roles/cloudkms.cryptoKeyEncrypterDecrypter for GKE's "
     "service agent, and the key in `boot_disk_kms_key` needs it for Compute Engine's."},
    {"compute.vmExternalIpAccess",
     "Your organization forbids VMs with public addresses. Set `enable_private_nodes`."},
    {"compute.requireShieldedVm",
     "Your organization requires Shielded VMs. Set `enable_secure_boot` in each pool."},
    {"compute.restrictVpcPeering",
     "Your organization restricts peering, which older private clusters use to reach their control "
     "plane (`master_ipv4_cidr_block`)."},
    {"gcp.restrictNonCmekServices",
     "Your organization requires its own encryption keys. Set `boot_disk_kms_key` and "
     "`database_encryption`."},
    {"gcp.resourceLocations", "Your organization does not allow this `region`, or these `zones`."},
    {"IP_SPACE_EXHAUSTED",
     "A range is full. Each node takes an address in `subnetwork`, and in `ip_range_pods` a block "
     "for twice `max_pods_per_node`. Add a range with `additional_ip_range_pods`, or use fewer "
     "nodes."},
    {"does not have available private IP space",
     "GKE found no free block in the network for a range of its own choosing. Add a secondary "
     "range to the subnetwork, and name it in `ip_range_pods`."},
    {"GCE_STOCKOUT", NO_CAPACITY},
    {"ZONE_RESOURCE_POOL_EXHAUSTED", NO_CAPACITY},
    {"does not have enough resources available", NO_CAPACITY},
    {"SSD_TOTAL_GB",
     "Boot disks of type pd-balanced and pd-ssd count against this quota, in every zone of a pool. "
     "Lower `disk_size_gb`, change `disk_type`, or ask for more quota."},
    {"IN_USE_ADDRESSES",
     "Each node with a public address counts against this quota. Set `enable_private_nodes`, or "
     "ask for more quota."},
    {"have registered",
     "The nodes started but could not join the cluster. Check that their `service_account` is "
     "enabled and has roles/container.defaultNodeServiceAccount, and that no firewall rule or "
     "route keeps them from the control plane and from Google's APIs."},
    {"serviceusage.services.use",
     "The caller may not charge quota to that project. Check `user_project_override`, "
     "`billing_project` and GOOGLE_CLOUD_QUOTA_PROJECT.",
     .of_caller = true},
    {"insufficient authentication scopes",
     "The token lacks the scope cloud-platform. Check the provider's `scopes`, or the VM's.",
     .of_caller = true},
    {"vpcServiceControlsUniqueIdentifier",
     "VPC Service Controls refused the call. Run from inside the perimeter, or have an ingress "
     "rule added for the caller.",
     .of_caller = true},
};

static bool has_member(const json_t *body, const char *member)
{
    SCRATCH_ARENA(scratch);
    return body && text_contains(json_print(scratch, body, JSON_COMPACT),
                                 text_format(scratch, "\"%s\":", member));
}

const char *with_likely_cause(Arena *arena, const char *message, const Request *write)
{
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        bool fits = write ? !causes[i].member || has_member(write->body, causes[i].member)
                          : causes[i].of_caller;
        if (fits && text_contains(message, causes[i].words))
            return text_format(arena, "%s\nThe likely cause: %s", message, causes[i].cause);
    }
    return message;
}

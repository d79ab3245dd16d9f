#include "emulator/compute/kind.h"

#define GLOBAL "projects/*/global/firewalls|instanceTemplates|networks"
#define REGIONAL \
    "projects/*/regions/*/addresses|instanceGroupManagers|instanceTemplates|routers|subnetworks"
#define ZONAL "projects/*/zones/*/instanceGroupManagers"
#define GROUP "projects/*/regions|zones/*/instanceGroupManagers/*"
#define INSTANCES "projects/*/zones/*/instances"
#define TYPES "acceleratorTypes|machineTypes"

/* The handlers of resources check permissions and bodies themselves, by kind. */
static const Route routes[] = {
    {"GET", GLOBAL, resource_list},
    {"GET", REGIONAL, resource_list},
    {"GET", ZONAL, resource_list},
    {"GET", INSTANCES, resource_list},
    {"POST", GLOBAL, resource_insert},
    {"POST", REGIONAL, resource_insert},
    {"POST", ZONAL, resource_insert},
    {"GET", GLOBAL "/*", resource_get},
    {"GET", REGIONAL "/*", resource_get},
    {"GET", ZONAL "/*", resource_get},
    {"GET", INSTANCES "/*", resource_get},
    {"PATCH", "projects/*/global/firewalls|networks/*", resource_patch},
    {"PATCH", "projects/*/regions/*/routers|subnetworks/*", resource_patch},
    {"PATCH", GROUP, resource_patch},
    {"PUT", "projects/*/global/firewalls/*", resource_patch},
    {"PUT", "projects/*/regions/*/routers/*", resource_patch},
    {"DELETE", GLOBAL "/*", resource_delete},
    {"DELETE", REGIONAL "/*", resource_delete},
    {"DELETE", ZONAL "/*", resource_delete},
    {"POST", "projects/*/regions/*/subnetworks/*/expandIpCidrRange", resource_act,
     "compute.subnetworks.expandIpCidrRange", "compute.SubnetworksExpandIpCidrRangeRequest"},
    {"POST", "projects/*/regions/*/subnetworks/*/setPrivateIpGoogleAccess", resource_act,
     "compute.subnetworks.setPrivateIpGoogleAccess",
     "compute.SubnetworksSetPrivateIpGoogleAccessRequest"},
    {"POST", GROUP "/setInstanceTemplate", resource_act, "compute.instanceGroupManagers.update",
     "compute.InstanceGroupManagersSetInstanceTemplateRequest"},
    {"POST", GROUP "/applyUpdatesToInstances", resource_act, "compute.instanceGroupManagers.update",
     "compute.InstanceGroupManagersApplyUpdatesRequest"},
    {"POST", GROUP "/deleteInstances", resource_act, "compute.instanceGroupManagers.update",
     "compute.InstanceGroupManagersDeleteInstancesRequest"},
    {"POST", GROUP "/resize", resource_act, "compute.instanceGroupManagers.update"},
    {"POST", GROUP "/listManagedInstances", group_list_instances,
     "compute.instanceGroupManagers.list", .reads = true},
    {"GET", GROUP "/listErrors", group_list_errors, "compute.instanceGroupManagers.list"},
    {"GET", INSTANCES "/*/getGuestAttributes", instance_guest_attributes,
     "compute.instances.getGuestAttributes"},
    {"GET", INSTANCES "/*/serialPort", instance_serial_port,
     "compute.instances.getSerialPortOutput"},

    {"GET", "projects/*/global/operations", compute_operation_list},
    {"GET", "projects/*/regions|zones/*/operations", compute_operation_list},
    {"GET", "projects/*/global/operations/*", compute_operation_get},
    {"GET", "projects/*/regions|zones/*/operations/*", compute_operation_get},
    {"POST", "projects/*/global/operations/*/wait", compute_operation_get, .reads = true},
    {"POST", "projects/*/regions|zones/*/operations/*/wait", compute_operation_get, .reads = true},

    {"GET", "projects/*", offer_project, "compute.projects.get"},
    {"GET", "projects/*/regions|zones", offer_places},
    {"GET", "projects/*/regions|zones/*", offer_places},
    {"GET", "projects/*/zones/*/" TYPES, offer_types},
    {"GET", "projects/*/zones/*/" TYPES "/*", offer_types},
    {"GET", "projects/*/aggregated/" TYPES, offer_all_types},
    {"GET", "projects/*/global/images/*", offer_image},
    {"GET", "projects/*/global/images/family/*", offer_image},
    {0},
};

const Service compute_service = {"compute.googleapis.com", WORDS("/compute/v1/", "/compute/beta/"),
                                 routes, DIALECT_COMPUTE};

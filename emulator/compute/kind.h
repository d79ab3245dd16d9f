/*
 * kind.h: what the files of the Compute Engine API share.
 */
#pragma once

#include "emulator/compute/compute.h"
#include "emulator/core/job.h"
#include "emulator/core/places.h"

/* An object on its way into the store. */
typedef struct Draft {
    const char *name;
    json_t *json;
    const json_t *old; /* NULL when it is new */
    Job *job;
} Draft;

/* Fills in and checks a draft. */
typedef bool Prepare(Call *call, const Draft *draft);

Prepare network_prepare, subnetwork_prepare, firewall_prepare, router_prepare, address_prepare,
    template_prepare, group_prepare;

/* common.c */

/* The 404 for that name. */
json_t *resource_missing(Call *call, const char *name);

/* A page of a list, with the call's filter applied. */
json_t *resource_page(Call *call, const char *kind, const json_t *items);

/* False, with an error, if the call's region or zone does not exist. */
bool resource_check_place(Call *call);

/* Each is false, with an error, if `json` has something at `path` that its switch forbids. */
bool check_needs_enable(Call *call, const json_t *json, const char *path, const char *enable);
bool check_needs_value(Call *call, const json_t *json, const char *path, const char *other,
                       const char *value);

/* resource.c */

Handler resource_get, resource_list, resource_insert, resource_patch, resource_delete, resource_act;

/* Gives a new object its kind, ID, links and time. */
void resource_stamp(Call *call, const char *name, json_t *json);

/* network.c */

/* Makes the reference at `path` a link, to an object that exists and is ready. */
bool link_network(Call *call, json_t *json, const char *path);
bool link_subnetwork(Call *call, json_t *json, const char *path, const char *region);

/* The subnetworks of a network, by full name. */
json_t *network_subnetworks(Call *call, const char *network);

/* addressing.c */

/* The first free block from 10.128.0.0 on, where Google puts automatic subnetworks. */
const char *network_free_range(Call *call, const char *network, int prefix);

/* An unused address in a subnetwork. */
const char *subnetwork_address(Call *call, const char *link);

bool subnetwork_check_ranges(Call *call, const Draft *draft);

/* group.c */

/* The instances of a managed group, by full name. */
json_t *group_instances(Call *call, const char *group);

Handler group_list_instances, group_list_errors, instance_guest_attributes, instance_serial_port;

/* operation.c */

/* The reply to an earlier call with this one's `requestId`, or NULL. */
json_t *compute_operation_repeated(Call *call);
json_t *compute_operation_start(Call *call, const Job *job);

Handler compute_operation_get, compute_operation_list;

/* offer.c */

Handler offer_project, offer_places, offer_types, offer_all_types, offer_image;

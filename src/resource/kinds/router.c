#include "resource/kinds.h"
#include "resource/kinds/compute.h"

static const Field fields[] = {
    {"", IMPACT_REPLACES},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"region", .flags = FIELD_CREATE_ONLY},
    {"description", IMPACT_IN_PLACE},
    {"bgp", IMPACT_IN_PLACE},
    {0},
};

const Kind router_kind = {
    .type = "google_compute_router",
    .noun = "router",
    .api = API_COMPUTE,
    .pattern = "projects/*/regions/*/routers/*",
    .permission = "compute.routers",
    .flags = KIND_HOLDS,
    .rank = RANK_FOUNDATION,
    .fields = fields,
    .refers = compute_refers,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};

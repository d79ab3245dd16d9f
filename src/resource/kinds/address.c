#include "resource/kinds.h"
#include "resource/kinds/compute.h"

static const Field fields[] = {
    {"", IMPACT_REPLACES, .flags = FIELD_STICKS},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"description", .flags = FIELD_CREATE_ONLY},
    {"labels", .flags = FIELD_CREATE_ONLY},
    {0},
};

const Kind address_kind = {
    .type = "google_compute_address",
    .noun = "address",
    .api = API_COMPUTE,
    .pattern = "projects/*/regions/*/addresses/*",
    .permission = "compute.addresses",
    .flags = KIND_GUARDED | KIND_HOLDS,
    .rank = RANK_ATTACHMENT,
    .fields = fields,
    .refers = compute_refers,
    .create = compute_create,
    .destroy = destroy_by_id,
};

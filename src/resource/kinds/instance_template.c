/*
 * An instance template. It cannot change, and its name holds a digest of its content, so nothing
 * but the name is compared.
 */
#include "resource/kinds.h"
#include "resource/kinds/compute.h"

static const Field fields[] = {
    {"", .flags = FIELD_CREATE_ONLY},
    {0},
};

static void refers(Arena *arena, const Resource *template, Strings *ids)
{
    refer_to(arena, template, "properties.networkInterfaces.0.subnetwork", "subnetworks", ids);
    refer_to_account(arena, json_text_at(template->body, "properties.serviceAccounts.0.email"),
                     ids);
}

const Kind instance_template_kind = {
    .type = "google_compute_instance_template",
    .noun = "instance template",
    .api = API_COMPUTE,
    .pattern = "projects/{project}/global/instanceTemplates/{name}",
    .network_at = "properties.networkInterfaces.0",
    .permission = "compute.instanceTemplates",
    .rank = RANK_POOL,
    .fields = fields,
    .refers = refers,
    .create = compute_create,
    .destroy = destroy_by_id,
};

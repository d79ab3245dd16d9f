#include "render/parts.h"

/* What a finding calls a part that comes from no input. */
static const char *const names[PART_COUNT] = {
    [PART_PROJECT] = "project",
    [PART_LOCATION] = "location",
    [PART_NAME] = "name",
    [PART_CLUSTER] = "cluster",
    [PART_REGIONAL] = "regional",
    [PART_NETWORK] = "network",
    [PART_SUBNETWORK] = "subnetwork",
    [PART_NETWORK_PROJECT] = "the network's project",
};

void draft_note_part(Draft draft, Part part, const Term *term)
{
    const Term *lead = term_lead(term);
    Origin origin = {.path = names[part],
                     .input = lead ? lead->input : NULL,
                     .key = lead ? lead->key : NULL,
                     .value = term->value,
                     .range = lead && lead->given ? lead->range : NO_RANGE,
                     .defaulted = !lead || !lead->given,
                     .sensitive = term->value->has_sensitive,
                     .unknown = term->value->unknown};
    draft.resource->parts[part] = arena_copy(draft.render->arena, &origin, sizeof origin);
}

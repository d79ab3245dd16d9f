#include "catalog/inputs.h"

#include "base/text.h"
#include "catalog/inputs_modules.h"

static const InputTable *const tables[FAMILY_COUNT] = {
    [FAMILY_CLASSIC] = &cluster_inputs,
    [FAMILY_GKE_CLUSTER] = &gke_cluster_inputs,
    [FAMILY_GKE_POOL] = &gke_pool_inputs,
    [FAMILY_AUTH] = &auth_inputs,
    [FAMILY_BINARY_AUTHORIZATION] = &binary_authorization_inputs,
    [FAMILY_FLEET_MEMBERSHIP] = &fleet_membership_inputs,
    [FAMILY_FLEET_OPERATOR] = &fleet_operator_inputs,
    [FAMILY_HUB] = &hub_legacy_inputs,
    [FAMILY_SERVICES] = &services_inputs,
    [FAMILY_WORKLOAD_IDENTITY] = &workload_identity_inputs,
};

const InputTable *inputs_of_variant(const Variant *variant)
{
    return tables[variant->family];
}

const InputTable *inputs_of_pools(const Variant *variant)
{
    return variant->family == FAMILY_CLASSIC ? &pool_keys : &gke_pool_inputs;
}

bool input_applies(const Input *row, bool autopilot)
{
    return row->modes != (autopilot ? FOR_STANDARD : FOR_AUTOPILOT);
}

const Input *input_find(const InputTable *table, const char *name, bool autopilot)
{
    for (const Input *row = table ? table->rows : NULL; row && row->name; row++)
        if (text_equal(row->name, name) && input_applies(row, autopilot))
            return row;
    return NULL;
}

const char *output_help(const InputTable *table, const char *name)
{
    for (const OutputHelp *row = table ? table->outputs : NULL; row && row->name; row++)
        if (text_equal(row->name, name))
            return row->help;
    return NULL;
}

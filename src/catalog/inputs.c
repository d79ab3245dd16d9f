#include "catalog/inputs.h"

#include "base/text.h"
#include "catalog/inputs_modules.h"

static const struct {
    const char *module;
    const InputTable *table;
} tables[] = {
    {"auth", &auth_inputs},
    {"beta-autopilot-private-cluster", &cluster_inputs},
    {"beta-autopilot-public-cluster", &cluster_inputs},
    {"beta-private-cluster", &cluster_inputs},
    {"beta-private-cluster-update-variant", &cluster_inputs},
    {"beta-public-cluster", &cluster_inputs},
    {"beta-public-cluster-update-variant", &cluster_inputs},
    {"binary-authorization", &binary_authorization_inputs},
    {"fleet-app-operator-permissions", &fleet_operator_inputs},
    {"fleet-membership", &fleet_membership_inputs},
    {"gke-autopilot-cluster", &gke_cluster_inputs},
    {"gke-node-pool", &gke_pool_inputs},
    {"gke-standard-cluster", &gke_cluster_inputs},
    {"hub", &hub_legacy_inputs},
    {"hub-legacy", &hub_legacy_inputs},
    {"private-cluster", &cluster_inputs},
    {"private-cluster-update-variant", &cluster_inputs},
    {"root", &cluster_inputs},
    {"safer-cluster", &cluster_inputs},
    {"safer-cluster-update-variant", &cluster_inputs},
    {"services", &services_inputs},
    {"workload-identity", &workload_identity_inputs},
};

const InputTable *inputs_of_module(const char *module)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (text_equal(tables[i].module, module))
            return tables[i].table;
    return NULL;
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

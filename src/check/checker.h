/*
 * checker.h: one call or block under check, and the families of rules that look at it.
 */
#pragma once

#include "check/check.h"

/* The subnetworks that the files declare, read once for all calls; see subnets.h. */
typedef VEC(const struct Subnet *) SubnetList;

typedef struct Checker {
    Arena *arena;
    Diags *diags;
    const CheckSubject *subject;
    CheckResult *result;
    SubnetList subnets;

    const Call *call; /* NULL for a block */
    const Rendered *rendered;
    const Resource *cluster; /* NULL if it makes none */
    Resources pools;
    bool autopilot;
} Checker;

/* Each is in the file that it is named for. */
void check_addresses(Checker *checker);
void check_config_maps(Checker *checker);
void check_defects(Checker *checker);
void check_effects(Checker *checker);
void check_endpoints(Checker *checker);
void check_features(Checker *checker);
void check_gpus(Checker *checker);
void check_labels(Checker *checker);
void check_locations(Checker *checker);
void check_machines(Checker *checker);
void check_maintenance(Checker *checker);
void check_names(Checker *checker);
void check_scaling(Checker *checker);
void check_values(Checker *checker);
void check_versions(Checker *checker);
void check_workloads(Checker *checker);

/* In declarations.c. The second looks at the whole directory. */
void check_variables(Checker *checker);
void check_resource_types(Diags *diags, const Config *config);

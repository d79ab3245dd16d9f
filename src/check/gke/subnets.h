/*
 * subnets.h: the subnetworks that a cluster's addresses can be checked against: those that the
 * files declare, and else the live one.
 */
#pragma once

#include "check/fact.h"
#include "check/gke/subnet_index.h"

#define ADDITIONAL_SUBNETS "ipAllocationPolicy.additionalIpRangesConfigs"

typedef struct Subnets {
    Subnet sought;           /* what the cluster says of its own: no more than the four names */
    const Subnet *own;       /* the cluster's, or NULL */
    const Subnet *elsewhere; /* without `own`: one of that name in another region or project */
    SubnetList additional;   /* its additional subnetworks; NULL for one that was not found */
} Subnets;

Subnets subnets_find(const Checker *checker);

/* The ranges that overlap `cidr` in the other subnetworks of the cluster's network. */
PlacedRanges subnets_overlapping(const Checker *checker, const Subnets *subnets, Cidr cidr);

/* Whether `elsewhere` is known to be in another project than the one that is sought. */
bool subnets_in_other_project(const Subnets *subnets);

/* The subnetwork in which to look for a pool's own Pod range. NULL if that is not known. */
const Subnet *subnets_holding(const Subnets *subnets, const char *name);

/* How grave a clash with `subnet` is: names tie it to the cluster only within a known project. */
Severity subnets_certainty(const Subnets *subnets, const Subnet *subnet);

/* The secondary range with this name, or NULL. Both may be NULL. */
const SubnetRange *subnet_range(const Subnet *subnet, const char *name);

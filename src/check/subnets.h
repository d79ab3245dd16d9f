/*
 * subnets.h: the subnetworks that a cluster's addresses can be checked against: those that the
 * files declare, in resource blocks or the network module, and else the live one.
 */
#pragma once

#include "base/cidr.h"
#include "check/fact.h"

#define ADDITIONAL_SUBNETS "ipAllocationPolicy.additionalIpRangesConfigs"

typedef struct SubnetRange {
    const char *name; /* NULL for the primary range, or if unknown */
    Cidr cidr;
    bool sized; /* whether `cidr` is known */
} SubnetRange;

typedef struct Subnet {
    const char *name, *project, *region, *network; /* bare names; NULL if unknown */
    const char *place;                             /* "main.tf:12", or "live" */
    SubnetRange primary;
    VEC(SubnetRange) secondary;
    bool certain;           /* no unknown count or for_each decides whether it exists */
    bool complete;          /* it has no secondary range but those listed, all by name */
    const Unknown *unknown; /* why a name or size of a range is unknown, or NULL */
} Subnet;

typedef struct Subnets {
    const char *project;     /* of the cluster's network, or NULL if unknown */
    const Subnet *own;       /* the cluster's, or NULL */
    const Subnet *elsewhere; /* without `own`: its namesake in another region or project */
    SubnetList neighbours;   /* the others that are certainly in the cluster's network */
    SubnetList additional;   /* those of additional_ip_ranges_config; NULL for one not found */
} Subnets;

SubnetList subnets_declared(Arena *arena, Evaluation *evaluation);
Subnets subnets_find(const Checker *checker);

/* The subnetwork in which to look for a pool's own Pod range. NULL if that is not known. */
const Subnet *subnets_holding(const Subnets *subnets, const char *name);

/* How grave a clash with `subnet` is: names tie it to the cluster only within a known project. */
Severity subnets_certainty(const Subnets *subnets, const Subnet *subnet);

/* The secondary range with this name, or NULL. Both may be NULL. */
const SubnetRange *subnet_range(const Subnet *subnet, const char *name);

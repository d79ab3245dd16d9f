/*
 * declarer.h: the calls and blocks that declare resources, and which cluster each pool belongs to.
 *
 * The rules in gke/ do not include this. They learn how a value was written only through fact.h and
 * remedy.h, so they hold for any way to write a cluster.
 */
#pragma once

#include "check/checker.h"

typedef struct Declarer {
    const Rendered *rendered;
    const Call *call; /* NULL for a block */
    bool certain;     /* no unknown count or for_each decides whether it exists */

    ClusterGroup group; /* its own resources and, if one is a cluster, that cluster's other pools */
    bool joined;        /* its pools are checked with a cluster that is declared elsewhere */
} Declarer;

typedef VEC(Declarer *) Declarers;

/* One for each of the subject's calls and blocks that could be read. Fills in `run->declarers`. */
Declarers declarers_collect(CheckRun *run);

/* The one that declares `resource`; for NULL, the checker's own. */
const Declarer *declarer_of(const Checker *checker, const Resource *resource);

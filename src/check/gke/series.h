/*
 * series.h: what each machine series offers.
 */
#pragma once

#include "base/text.h"

typedef enum LocalSsd {
    SSD_NONE,
    SSD_IN_LSSD_TYPES,
    SSD_POWERS_OF_TWO, /* or 24 */
    SSD_UP_TO_EIGHT,   /* or 16, or 24 */
    SSD_UNCHECKED,
} LocalSsd;

typedef struct Series {
    const char *name;
    const char *const *boot_disks; /* the one to suggest comes first */
    LocalSsd local_ssd;
    bool confidential;
    bool disks_confirmed; /* by GKE's own refusal */
    enum { MADE_BY_EITHER, MADE_BY_INTEL, MADE_BY_AMD, MADE_WITH_ARM } processor;
    const char *const *cpus; /* of its standard, highmem and highcpu types; NULL if not listed */
} Series;

/* A machine type with its series: a custom type that names none is an N1. */
const char *series_full_type(Arena *arena, const char *type);

/* The series of a full type. NULL for one that is newer than the table, which passes every rule. */
const Series *series_of(const char *type);

/*
 * variant.h: what sets one of upstream's modules apart from the others.
 *
 * Each is a line of data/releases/modules.txt. Code asks for a trait or the family, and never looks
 * into a name.
 */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "lang/version.h"

/* Modules that share a table of inputs (inputs.c) and a renderer (render/renderers.c). */
typedef enum VariantFamily {
    FAMILY_NONE,    /* gkeform knows only the types and defaults of its inputs */
    FAMILY_CLASSIC, /* the root module, and those that upstream generates from the same template */
    FAMILY_GKE_CLUSTER,
    FAMILY_GKE_POOL,
    FAMILY_AUTH,
    FAMILY_BINARY_AUTHORIZATION,
    FAMILY_FLEET_MEMBERSHIP,
    FAMILY_FLEET_OPERATOR,
    FAMILY_HUB,
    FAMILY_SERVICES,
    FAMILY_WORKLOAD_IDENTITY,
    FAMILY_COUNT,
} VariantFamily;

typedef enum VariantTrait {
    VARIANT_CLUSTER = 1 << 0,   /* makes a cluster */
    VARIANT_AUTOPILOT = 1 << 1, /* and that cluster is an Autopilot one */
    VARIANT_BETA = 1 << 2,      /* uses the google-beta provider, and so GKE's beta API */
    VARIANT_PRIVATE = 1 << 3,   /* its nodes can be private */
    VARIANT_UPDATE = 1 << 4, /* a pool's name ends in random digits, so a successor can overlap */
    VARIANT_SAFER = 1 << 5,  /* calls the variant that it `wraps`, with some inputs forced */
} VariantTrait;

typedef struct Variant {
    const char *name;    /* "root", or its folder under modules/ */
    Version first, last; /* the releases that have it */
    uint64_t bit;        /* its place in a set of variants */
    VariantFamily family;
    unsigned traits;
    const char *wraps; /* a variant's name, or NULL */
} Variant;

/* False for NULL, which stands for a module that gkeform does not know. */
bool variant_is(const Variant *variant, VariantTrait trait);
bool variant_of_family(const Variant *variant, VariantFamily family);

/* "google" or "google-beta". `variant` may be NULL. */
const char *variant_provider(const Variant *variant);
/* The version of GKE's API that it calls; NULL for v1. */
const char *variant_api(const Variant *variant);

/* A short name for several classic variants, which the release data and migration rules use. */
typedef struct VariantGroup {
    const char *name;
    unsigned with, without; /* traits */
} VariantGroup;

/* Widest first. Ends with a zero row. */
extern const VariantGroup variant_groups[];

bool variant_in_group(const Variant *variant, const VariantGroup *group);

/* The family and traits as modules.txt has them: "classic", and "cluster,beta,wraps=root". */
void variant_read_columns(Arena *arena, Variant *variant, const char *family, const char *traits);
const char *variant_family_text(const Variant *variant);
const char *variant_traits_text(Arena *arena, const Variant *variant);

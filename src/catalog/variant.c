#include "catalog/variant.h"

#define WRAPS "wraps="

static const char *const family_names[FAMILY_COUNT] = {
    [FAMILY_NONE] = "-",
    [FAMILY_CLASSIC] = "classic",
    [FAMILY_GKE_CLUSTER] = "gke-cluster",
    [FAMILY_GKE_POOL] = "gke-pool",
    [FAMILY_AUTH] = "auth",
    [FAMILY_BINARY_AUTHORIZATION] = "binary-authorization",
    [FAMILY_FLEET_MEMBERSHIP] = "fleet-membership",
    [FAMILY_FLEET_OPERATOR] = "fleet-operator",
    [FAMILY_HUB] = "hub",
    [FAMILY_SERVICES] = "services",
    [FAMILY_WORKLOAD_IDENTITY] = "workload-identity",
};

static const struct {
    const char *name;
    VariantTrait trait;
} trait_names[] = {
    {"cluster", VARIANT_CLUSTER}, {"autopilot", VARIANT_AUTOPILOT}, {"beta", VARIANT_BETA},
    {"private", VARIANT_PRIVATE}, {"update", VARIANT_UPDATE},       {"safer", VARIANT_SAFER},
};

/* A safer variant has few of the inputs of the one that it wraps, so most groups leave it out. */
const VariantGroup variant_groups[] = {
    {"cluster"},
    {"std", .without = VARIANT_SAFER | VARIANT_AUTOPILOT},
    {"private", VARIANT_PRIVATE, VARIANT_SAFER},
    {"update", VARIANT_UPDATE},
    {"beta", VARIANT_BETA, VARIANT_SAFER | VARIANT_AUTOPILOT},
    {"ga", .without = VARIANT_BETA},
    {"safer", VARIANT_SAFER},
    {"auto", VARIANT_AUTOPILOT},
    {0},
};

bool variant_is(const Variant *variant, VariantTrait trait)
{
    return variant && (variant->traits & trait);
}

bool variant_of_family(const Variant *variant, VariantFamily family)
{
    return variant && variant->family == family;
}

const char *variant_provider(const Variant *variant)
{
    return variant_is(variant, VARIANT_BETA) ? "google-beta" : "google";
}

const char *variant_api(const Variant *variant)
{
    return variant_is(variant, VARIANT_BETA) ? "v1beta1" : NULL;
}

bool variant_in_group(const Variant *variant, const VariantGroup *group)
{
    return variant->family == FAMILY_CLASSIC && (variant->traits & group->with) == group->with &&
           !(variant->traits & group->without);
}

void variant_read_columns(Arena *arena, Variant *variant, const char *family, const char *traits)
{
    for (VariantFamily each = 0; each < FAMILY_COUNT; each++)
        if (text_equal(family, family_names[each]))
            variant->family = each;
    Strings words = text_split(arena, traits, ',');
    VEC_EACH(word, &words) {
        for (size_t i = 0; i < COUNT_OF(trait_names); i++)
            if (text_equal(*word, trait_names[i].name))
                variant->traits |= trait_names[i].trait;
        if (text_starts(*word, WRAPS))
            variant->wraps = text_after(*word, WRAPS);
    }
}

const char *variant_family_text(const Variant *variant)
{
    return family_names[variant->family];
}

const char *variant_traits_text(Arena *arena, const Variant *variant)
{
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(trait_names); i++)
        if (variant_is(variant, trait_names[i].trait))
            VEC_PUSH(arena, &words, trait_names[i].name);
    if (variant->wraps)
        VEC_PUSH(arena, &words, text_format(arena, WRAPS "%s", variant->wraps));
    return words.count ? strings_join(arena, &words, ",") : "-";
}

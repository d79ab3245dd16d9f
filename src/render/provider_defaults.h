/*
 * provider_defaults.h: what the google provider's block adds to each of its resources:
 * `default_labels` and `deletion_policy`.
 */
#pragma once

#include "render/renderer.h"

/* Adds both to the resources that a renderer has finished. Their own settings win. */
void provider_defaults_apply(Render *render);

/* Whether resources of this kind have a `deletion_policy`. */
bool provider_policy_covers(const Kind *kind);

/* Whether the provider's `deletion_policy` is PREVENT, or may turn out to be. */
bool provider_prevents_deletion(const ProviderConfig *provider);

/* The provider through which a call of `variant` sends a resource of this kind. */
const ProviderConfig *provider_of_kind(const Call *call, const Variant *variant, const Kind *kind);

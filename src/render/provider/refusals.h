/*
 * refusals.h: what the provider's schema lets through, and its code then refuses.
 *
 * What it refuses only when it creates the object is a warning, as the object may exist.
 */
#pragma once

#include "render/provider/provider.h"

/* With its inline pools. */
void provider_refuse_cluster(Render *render, const ProviderBlock *block);

void provider_refuse_pool(Render *render, Term *arguments);

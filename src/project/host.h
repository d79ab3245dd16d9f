/*
 * host.h: which cluster a block belongs to. These are hooks of RenderContext; `data` is a Wanted.
 */
#pragma once

#include "render/render.h"

/* The one that the provider's `host` refers to, else the only one, else the one in the record. */
const Value *host_of_kubernetes(void *data, const ProviderConfig *provider);

/* The one that the block refers to; without a `cluster` argument, the only one will do. */
const Rendered *host_of_bastion(void *data, const ConfigResource *bastion);

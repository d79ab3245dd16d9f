/*
 * gke_blocks.h: the clusters and pools that are written as the provider's own resources.
 */
#pragma once

#include "config/evaluation.h"
#include "render/render.h"

typedef VEC(const ConfigResource *) GkeBlocks;

/* Those that are or may be present, in any module whose files are here. Clusters come first. */
GkeBlocks gke_blocks(Arena *arena, Evaluation *evaluation);

/* The provider that serves a block. `chosen` remembers each by name, and starts out empty. */
Provider gke_block_provider(Arena *arena, const Config *config, Map *chosen,
                            const ConfigResource *block);

/*
 * reuse.h: renderings that one pass hands on to later ones.
 *
 * A plan makes a pass for each round of reads, but most clusters come out the same in all. A
 * rendering is final if no answer from the cloud could change it: see wanted_call.
 */
#pragma once

#include "render/render.h"

typedef struct FinalRendering {
    const Rendered *rendered;
    Diags diags; /* what rendering it reported */
} FinalRendering;

typedef struct Reuse Reuse;

Reuse *reuse_new(Arena *arena, const World *world);

/*
 * Offers a pass's final renderings, by address. They keep all of the pass's `arena` alive, so they
 * are taken only if they are at least half of `call_count`. `edition` is the world's when the pass
 * began.
 */
void reuse_offer(Reuse *reuse, Arena *arena, const World *world, size_t edition, Map finals,
                 size_t call_count);

/* The renderings that still hold for `world`, by address. They last as long as `arena`. */
Map reuse_take(Reuse *reuse, Arena *arena, const World *world);

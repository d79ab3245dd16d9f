#include "project/reuse.h"

struct Reuse {
    const World *world;
    size_t edition;
    Arena *keeper; /* retains the arena that holds `finals`; NULL if there are none */
    Map finals;
};

static void forget(void *data)
{
    Reuse *reuse = data;
    arena_free(reuse->keeper);
    *reuse = (Reuse){reuse->world};
}

Reuse *reuse_new(Arena *arena, const World *world)
{
    Reuse *reuse = ARENA_NEW(arena, Reuse);
    reuse->world = world;
    arena_defer(arena, forget, reuse);
    return reuse;
}

void reuse_offer(Reuse *reuse, Arena *arena, const World *world, size_t edition, Map finals,
                 size_t call_count)
{
    size_t count = finals.entries.count;
    if (world != reuse->world || count * 2 < call_count || count <= reuse->finals.entries.count)
        return;
    forget(reuse);
    *reuse = (Reuse){world, edition, arena_new(), finals};
    arena_retain(reuse->keeper, arena);
}

Map reuse_take(Reuse *reuse, Arena *arena, const World *world)
{
    if (world != reuse->world || world_edition(world) != reuse->edition)
        forget(reuse);
    if (reuse->keeper)
        arena_retain(arena, reuse->keeper);
    return reuse->finals;
}

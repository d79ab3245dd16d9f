#include "project/gke_blocks.h"

#include "resource/kinds.h"

GkeBlocks gke_blocks(Arena *arena, Evaluation *evaluation)
{
    GkeBlocks blocks = {0};
    for (const char *const *type = WORDS(cluster_kind.type, node_pool_kind.type); *type; type++) {
        size_t count = 0;
        const ConfigResource *const *found = evaluation_resources_aloud(evaluation, *type, &count);
        for (size_t i = 0; i < count; i++)
            VEC_PUSH(arena, &blocks, found[i]);
    }
    return blocks;
}

Provider gke_block_provider(Arena *arena, const Config *config, Map *chosen,
                            const ConfigResource *block)
{
    const char *name = config_resource_provider_type(block);
    Provider *provider = map_get(chosen, name);
    if (!provider) {
        ProviderVersions versions = config_provider_versions(arena, config, name);
        provider = ARENA_NEW(arena, Provider);
        *provider = provider_choose(versions.locked, versions.constraints.items,
                                    versions.constraints.count);
        provider->beta = text_contains(name, "beta");
        map_put(arena, chosen, name, provider);
    }
    return *provider;
}

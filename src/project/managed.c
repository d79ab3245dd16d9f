#include "project/managed.h"

#include "config/address.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

const char NOT_NAMED_BY_MANAGE[] = "-manage does not name it";

bool managed_type_is_gke(const char *type)
{
    return text_in(type, WORDS(cluster_kind.type, node_pool_kind.type));
}

bool managed_is_named(const Project *project, const ConfigResource *block)
{
    VEC_EACH(address, &project->manage)
        if (block->own && **address &&
            (text_equal(*address, "all") || address_contains(*address, block->address)))
            return true;
    return false;
}

static OwnedList whole_record(const Wanted *wanted)
{
    return world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, NULL);
}

bool managed_may_hold_any(const Wanted *wanted)
{
    OwnedList record = whole_record(wanted);
    VEC_EACH(owned, &record)
        if ((*owned)->plain)
            return true;
    return wanted->project->manage.count > 0;
}

static const char *written_text(const ConfigResource *block, const char *argument)
{
    const Value *value = value_get(config_resource_value(block), argument);
    return value && !text_empty(value->text) ? value->text : NULL;
}

static bool bears_name(const ConfigResource *block, const char *id)
{
    const char *name = written_text(block, "name");
    const char *prefix = written_text(block, "name_prefix");
    const char *recorded = text_last_part(id, '/');
    return name ? text_equal(name, recorded) : prefix && text_starts(recorded, prefix);
}

/* Only a block that has the name is rendered, so that the errors of the others stop nothing. */
static bool renders_id(Wanted *wanted, const ConfigResource *block, const char *id)
{
    if (!bears_name(block, id))
        return false;
    VEC_EACH(resource, &wanted_block(wanted, block)->resources)
        if (text_equal((*resource)->id, id))
            return true;
    return false;
}

bool managed_is_recorded(Wanted *wanted, const ConfigResource *block)
{
    OwnedList here = world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, block->address);
    if (here.count && here.items[0]->plain)
        return true;
    OwnedList record = whole_record(wanted);
    VEC_EACH(item, &record) {
        const Owned *owned = *item;
        if (block->own && owned->plain && text_equal(owned->kind->type, block->type) &&
            (text_equal(evaluation_moved_to(wanted->evaluation, owned->address), block->address) ||
             renders_id(wanted, block, owned->id)))
            return true;
    }
    return false;
}

static ValueEntry live_attribute(Arena *arena, Reading live, const char *name, const char *path)
{
    const char *text = json_text_at(live.body, path);
    return (ValueEntry){name, live.state == READ_PRESENT
                                  ? value_string(arena, text ? text : "")
                                  : value_pending(arena, &type_string, NULL)};
}

const Value *managed_attributes(Wanted *wanted, const ConfigResource *block)
{
    Arena *arena = wanted->arena;
    if (!managed_type_is_gke(block->type) ||
        (!managed_is_named(wanted->project, block) && !managed_is_recorded(wanted, block)))
        return NULL;
    wanted->resolved = true;
    const Rendered *rendered = wanted_block(wanted, block);
    const Resource *resource = rendered->resources.count ? rendered->resources.items[0] : NULL;
    if (!resource || !resource->id)
        return NULL;

    /* Under ignore_changes, its id may have other parts than the files now give. */
    VEC(ValueEntry) entries = {0};
    Map parts = kind_id_parts(arena, resource->kind, resource->id);
    VEC_PUSH(arena, &entries, (ValueEntry){"id", value_string(arena, resource->id)});
    for (const char *const *name = WORDS("project", "location", "name"); *name; name++)
        if (map_has(&parts, *name))
            VEC_PUSH(arena, &entries,
                     (ValueEntry){*name, value_string(arena, map_get(&parts, *name))});
    if (resource->kind == &cluster_kind) {
        Reading live = lookup_lasting(arena, wanted->world, resource);
        VEC_PUSH(arena, &entries, live_attribute(arena, live, "endpoint", "endpoint"));
        VEC_PUSH(arena, &entries,
                 live_attribute(arena, live, "master_version", "currentMasterVersion"));
    }
    return value_object(arena, entries.items, entries.count);
}

static void add_unfollowed(Arena *arena, const Resource *resource, const char *path, json_t *value,
                           Strings *arguments)
{
    const char *key = NULL;
    json_t *member = NULL;
    const Origin *origin = resource_origin(resource, path);
    if (*path && field_find(resource->kind->fields, path))
        return;
    if (json_is_object(value)) {
        json_object_foreach(value, key, member)
            add_unfollowed(arena, resource, *path ? text_format(arena, "%s.%s", path, key) : key,
                           member, arguments);
    } else if (origin && origin->input && !origin->left && !origin->defaulted) {
        strings_add_once(arena, arguments,
                         origin->key ? text_format(arena, "%s.%s", origin->input, origin->key)
                                     : origin->input);
    }
}

Strings managed_unfollowed(Arena *arena, const Resource *resource)
{
    Strings arguments = {0};
    add_unfollowed(arena, resource, "", resource->body, &arguments);
    return arguments;
}

const char *managed_obstacle(Arena *arena, const Rendered *rendered)
{
    const Body *body = rendered->block ? rendered->block->declaration->body : NULL;
    const Block *lifecycle = body ? body_block(body, "lifecycle") : NULL;
    if (body && body_block(body, "provisioner"))
        return "gkeform does not run its provisioner";
    for (const char *const *name = WORDS("replace_triggered_by", "enabled"); *name; name++)
        if (lifecycle && body_attribute(lifecycle->body, *name))
            return text_format(arena, "gkeform does not follow its lifecycle.%s", *name);
    if (rendered->unknown_arguments.count)
        return text_format(arena, "gkeform cannot send its %s",
                           strings_prose(arena, &rendered->unknown_arguments, "and"));
    if (!rendered->managed)
        return rendered->why_left ? rendered->why_left : "it cannot be read";
    VEC_EACH(resource, &rendered->resources) {
        Strings arguments = managed_unfollowed(arena, *resource);
        if (arguments.count)
            return text_format(arena, "gkeform cannot keep its %s up to date",
                               strings_prose(arena, &arguments, "and"));
    }
    return NULL;
}

static bool names_location(const ConfigResource *block, const Resource *resource)
{
    const Origin *cluster = resource->parts[PART_CLUSTER];
    for (const char *const *name = WORDS("location", "region", "zone"); *name; name++)
        if (body_attribute(block->declaration->body, *name))
            return true;
    return cluster && cluster->value && text_contains(cluster->value->text, "/");
}

void managed_check_location(Wanted *wanted, const ConfigResource *block, const Rendered *rendered)
{
    VEC_EACH(item, &rendered->resources) {
        const Resource *resource = *item;
        if (resource->inner || !resource->id || names_location(block, resource) ||
            world_owned(wanted->world, HOLDER_RECORD, resource->id))
            continue;
        const Owned *recorded = wanted->context.recorded_at(wanted, resource->kind, block->address);
        const char *before = recorded ? id_part(wanted->arena, recorded->id, "locations") : NULL;
        const char *now = id_part(wanted->arena, resource->id, "locations");
        if (before && !text_equal(before, now))
            diag_error(&wanted->diags, block->range, "cannot-manage",
                       "The provider gives another location",
                       "%s is in %s and sets no location, and the provider now gives %s. Write "
                       "location = \"%s\" to keep it, or another location to replace it.",
                       block->address, before, now, before);
    }
}

void managed_hide_ignored_pools(Wanted *wanted, const Rendered *rendered)
{
    Arena *arena = wanted->arena;
    const Resource *cluster = rendered_cluster(rendered);
    const char *pools = address_join(arena, rendered->address, "node_pool");
    if (cluster && resource_ignores(cluster, "nodePools"))
        address_set_add(arena, &wanted->hidden, pools,
                        "ignore_changes covers the pools in its cluster's block");
    else if (cluster && resource_ignores(cluster, "removeDefaultPool"))
        address_set_add(arena, &wanted->hidden, address_with_key(arena, pools, "default-pool"),
                        "ignore_changes covers remove_default_node_pool");
}

static bool is_bygone(Wanted *wanted, const Resource *cluster, const Resource *pool)
{
    bool only_at_creation = pool->inner == INNER_DEFAULT ||
                            (pool->inner && strings_contain(&pool->lifecycle.ignored, ""));
    return only_at_creation && pool->id && cluster->id &&
           !world_owned(wanted->world, HOLDER_RECORD, pool->id) &&
           lookup_live(wanted->arena, wanted->world, cluster).state == READ_PRESENT &&
           lookup_live(wanted->arena, wanted->world, pool).state == READ_ABSENT;
}

const Rendered *managed_without_bygone_pools(Wanted *wanted, const Rendered *rendered)
{
    const Resource *cluster = rendered_cluster(rendered);
    Rendered *kept = arena_copy(wanted->arena, rendered, sizeof *rendered);
    kept->resources = (Resources){0};
    VEC_EACH(resource, &rendered->resources)
        if (!cluster || !is_bygone(wanted, cluster, *resource))
            VEC_PUSH(wanted->arena, &kept->resources, *resource);
    return kept;
}

static bool is_wanted(const Wanted *wanted, const char *id)
{
    VEC_EACH(resource, &wanted->resources)
        if (text_equal((*resource)->id, id))
            return true;
    return false;
}

static const GkeBlocks *blocks_left(Wanted *wanted)
{
    if (wanted->gke_left)
        return wanted->gke_left;
    GkeBlocks *left = ARENA_NEW(wanted->arena, GkeBlocks);
    for (const char *const *type = WORDS(cluster_kind.type, node_pool_kind.type); *type; type++) {
        size_t count = 0;
        const ConfigResource *const *blocks =
            evaluation_resources(wanted->evaluation, *type, &count);
        for (size_t i = 0; i < count; i++)
            if (!map_has(&wanted->gke_taken, blocks[i]->address))
                VEC_PUSH(wanted->arena, left, blocks[i]);
    }
    wanted->gke_left = left;
    return left;
}

/* Whether Terraform holds the cluster's pools to be exactly its `node_pool` blocks. */
static bool lists_all_pools(const ConfigResource *cluster)
{
    ConfigLifecycle lifecycle = config_resource_lifecycle(cluster);
    const Value *pools = value_get(config_resource_value(cluster), "node_pool");
    for (size_t i = 0; i < lifecycle.ignore_count; i++)
        if (text_equal(lifecycle.ignore_changes[i], "node_pool"))
            return false;
    return !lifecycle.ignore_all && pools && value_is_sequence(pools) && pools->count > 0;
}

void managed_check_added_pools(Wanted *wanted)
{
    VEC_EACH(item, &wanted->resources) {
        const Resource *pool = *item;
        if (pool->kind != &node_pool_kind || !pool->provider || pool->inner || !pool->id ||
            world_owned(wanted->world, HOLDER_RECORD, pool->id))
            continue;
        const char *cluster = id_through(wanted->arena, pool->id, "clusters");
        const GkeBlocks *left = blocks_left(wanted);
        VEC_EACH(block, left)
            if (text_equal((*block)->type, cluster_kind.type) && bears_name(*block, cluster) &&
                !is_wanted(wanted, cluster) && lists_all_pools(*block))
                diag_error(&wanted->diags, pool->range, "cannot-manage", "This cannot be managed",
                           "%s has node_pool blocks, so Terraform would replace it once it finds "
                           "%s. Add ignore_changes = [node_pool] to its lifecycle block.",
                           (*block)->address, pool->address);
    }
}

bool managed_leaves_any(Wanted *wanted)
{
    return blocks_left(wanted)->count > 0;
}

const char *managed_may_succeed(Wanted *wanted, const Owned *recorded)
{
    if (!managed_type_is_gke(recorded->kind->type))
        return NULL;
    const char *cluster = id_through(wanted->arena, recorded->id, "clusters");
    const GkeBlocks *left = blocks_left(wanted);
    VEC_EACH(item, left) {
        const ConfigResource *block = *item;
        bool nobodys = block->own && !state_find(wanted->project->state, block->address);
        if ((recorded->plain && nobodys) ||
            (text_equal(block->type, cluster_kind.type) && bears_name(block, cluster) &&
             !is_wanted(wanted, cluster)))
            return text_format(
                wanted->arena,
                "%s may be meant to take its place, and is not managed (see -manage)",
                block->address);
    }
    return NULL;
}

void managed_report_unmatched(Wanted *wanted)
{
    VEC_EACH(address, &wanted->project->manage) {
        bool matches = text_equal(*address, "all") ||
                       world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, *address).count;
        VEC_EACH(rendered, &wanted->rendered)
            matches |= address_contains(*address, (*rendered)->address);
        if (!matches)
            diag_warning(&wanted->diags, NO_RANGE, "target-unknown", "-manage matches nothing",
                         "Nothing in your own files that gkeform can manage has the address %s.",
                         *address);
    }
}

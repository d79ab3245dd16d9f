#include "project/wanted.h"

#include <string.h>

#include "config/address.h"
#include "project/gke_blocks.h"
#include "project/host.h"
#include "project/ignore.h"
#include "project/managed.h"
#include "project/reuse.h"
#include "resource/canonical.h"
#include "resource/kinds.h"
#include "resource/kinds/grant.h"

static const char HELD_BY_TERRAFORM[] = "Terraform's state holds it";
static const char BESIDE_FOREIGN[] = "the directory also holds what gkeform cannot manage";
static const char NOT_OURS[] = "gkeform does not manage its kind";

/* Caches the result only if it used no placeholder value. */
static const Rendered *remember(Wanted *wanted, size_t placeholders_before,
                                const Rendered *rendered)
{
    if (wanted->placeholders == placeholders_before)
        map_put(wanted->arena, &wanted->by_address, rendered->address, rendered);
    return rendered;
}

/*
 * A cluster's rendering is final if it met no unanswered read, and the files alone gave its
 * arguments. Other modules also ask about the calls around them, so theirs never is.
 */
static const Rendered *render_for_reuse(Wanted *wanted, const Call *call)
{
    FinalRendering *final = map_get(&wanted->earlier, call->address);
    if (!final) {
        final = ARENA_NEW(wanted->arena, FinalRendering);
        final->diags.arena = wanted->arena;
        RenderContext context = wanted->context;
        context.diags = &final->diags;
        size_t unanswered = world_unanswered_reads(wanted->world);
        final->rendered = render_resources(&context, call);
        if (!final->rendered->outputs && !wanted->resolved &&
            world_unanswered_reads(wanted->world) == unanswered)
            map_put(wanted->arena, &wanted->finals, call->address, final);
    }
    diags_append(&wanted->diags, &final->diags);
    return final->rendered;
}

static const Rendered *call_rendered(Wanted *wanted, const Call *call, bool with_outputs)
{
    size_t placeholders = wanted->placeholders;
    const Rendered *rendered = map_get(&wanted->by_address, call->address);
    if (rendered)
        return rendered;
    if (!size_admit_call(&wanted->size, &wanted->diags, call))
        return render_failed(wanted->arena, call->address);
    return remember(wanted, placeholders,
                    with_outputs ? render_call(&wanted->context, call)
                                 : render_for_reuse(wanted, call));
}

const Rendered *wanted_call(Wanted *wanted, const Call *call)
{
    return call_rendered(wanted, call, !wanted->project->reuse);
}

const Rendered *wanted_block(Wanted *wanted, const ConfigResource *block)
{
    size_t placeholders = wanted->placeholders;
    const Rendered *rendered = map_get(&wanted->by_address, block->address);
    if (rendered)
        return rendered;
    if (!size_admit_block(&wanted->size, &wanted->diags, block))
        return render_failed(wanted->arena, block->address);
    const char *outer = wanted->rendering;
    wanted->rendering = block->address;
    rendered = render_block(&wanted->context, block);
    wanted->rendering = outer;
    return remember(wanted, placeholders, rendered);
}

bool wanted_list_calls(Wanted *wanted)
{
    if (wanted->listing) {
        wanted->placeholders++;
        return false;
    }
    if (!wanted->calls) {
        wanted->listing = true;
        wanted->calls = evaluation_calls(wanted->evaluation, &wanted->call_count);
        wanted->listing = false;
    }
    return true;
}

/* Which plain resources are gkeform's. */

static bool is_recorded(Wanted *wanted, const char *address)
{
    return world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, address).count > 0;
}

/* Whether the record holds the block, under its address or an earlier one. */
static bool stays_managed(Wanted *wanted, const ConfigResource *block)
{
    if (is_recorded(wanted, block->address))
        return true;
    const Kind *kind = kind_named(block->type);
    if (!kind || !strings_contain(&wanted->unclaimed_types, kind->type))
        return false;
    VEC_EACH(resource, &wanted_block(wanted, block)->resources)
        if (world_owned(wanted->world, HOLDER_RECORD, kind_recorded_id(wanted->arena, *resource)))
            return true;
    return false;
}

static bool has_foreign_blocks(const Wanted *wanted)
{
    size_t count = 0;
    config_foreign_blocks(wanted->project->config, &count);
    return count > 0;
}

/* Why a plain resource is left to Terraform, or NULL if it is gkeform's. */
static const char *why_left(Wanted *wanted, const ConfigResource *block)
{
    const char *reason = state_find(wanted->project->state, block->address) ? HELD_BY_TERRAFORM
                         : has_foreign_blocks(wanted)                       ? BESIDE_FOREIGN
                                                                            : NULL;
    bool named = managed_is_named(wanted->project, block) &&
                 !body_block(block->declaration->body, "provisioner");
    return reason && !named && !stays_managed(wanted, block) ? reason : NULL;
}

/* The resolver. */

static const Value *call_outputs(void *context, const Call *call)
{
    Wanted *wanted = context;
    wanted->resolved = true;
    const Rendered *rendered = call_rendered(wanted, call, true);
    if (!rendered->managed)
        return NULL;
    return rendered->outputs ? rendered->outputs : render_outputs(&wanted->context, call);
}

static const Value *block_attributes(void *context, const ConfigResource *block)
{
    Wanted *wanted = context;
    const Project *project = wanted->project;
    const Kind *kind = kind_named(block->type);
    if (!block->is_data && kind && !kind->arguments)
        return managed_attributes(wanted, block);
    wanted->resolved |= block->is_data || (block->own && render_knows_block(block->type));
    if (block->is_data)
        return project->read_data_source
                   ? project->read_data_source(project->data_source_context, wanted->arena,
                                               wanted->world, block)
                   : NULL;
    if (!block->own || !render_knows_block(block->type) ||
        (config_is_plain_type(wanted->project->config, block->type) && why_left(wanted, block)))
        return NULL;
    return wanted_block(wanted, block)->outputs;
}

static const Value *access_token(void *data)
{
    const Wanted *wanted = data;
    const Project *project = wanted->project;
    const char *token =
        project->access_token ? project->access_token(project->data_source_context) : NULL;
    return token ? value_mark(wanted->arena, value_string(wanted->arena, token), true) : NULL;
}

/* The record's entries that `moved` blocks take to `address`. */
static OwnedList recorded_moving_to(Wanted *wanted, const char *address)
{
    Arena *arena = wanted->arena;
    Map *index = &wanted->by_destination;
    OwnedList all = index->entries.count
                        ? (OwnedList){0}
                        : world_owned_at(arena, wanted->world, HOLDER_RECORD, NULL);
    VEC_EACH(entry, &all) {
        const char *destination = evaluation_moved_to(wanted->evaluation, (*entry)->address);
        if (!map_has(index, destination))
            map_put(arena, index, destination, ARENA_NEW(arena, OwnedList));
        VEC_PUSH(arena, (OwnedList *)map_get(index, destination), *entry);
    }
    const OwnedList *found = map_get(index, address);
    return found ? *found : (OwnedList){0};
}

static const Owned *recorded_at(void *data, const Kind *kind, const char *address)
{
    Wanted *wanted = data;
    OwnedList entries = world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, address);
    if (!entries.count)
        entries = recorded_moving_to(wanted, address);
    VEC_EACH(entry, &entries)
        if ((*entry)->kind == kind && !(*entry)->displaced &&
            text_equal(evaluation_moved_to(wanted->evaluation, (*entry)->address), address))
            return *entry;
    return NULL;
}

static Provider provider_of(void *data, const ConfigResource *block)
{
    Wanted *wanted = data;
    return gke_block_provider(wanted->arena, wanted->project->config, &wanted->providers, block);
}

Wanted *wanted_start(Arena *arena, const Project *project, World *world)
{
    Wanted *wanted = ARENA_NEW(arena, Wanted);
    world = world ? world : world_new(arena);
    canonical_rename_owned(world);
    grant_complete_recorded_ids(arena, world, NULL);
    *wanted =
        (Wanted){.arena = arena, .project = project, .world = world, .diags = {.arena = arena}};
    wanted->context = (RenderContext){.arena = arena,
                                      .diags = &wanted->diags,
                                      .world = world,
                                      .catalog = project->catalog,
                                      .kubernetes_cluster = host_of_kubernetes,
                                      .bastion_cluster = host_of_bastion,
                                      .access_token = access_token,
                                      .provider = provider_of,
                                      .recorded_at = recorded_at,
                                      .data = wanted};
    wanted->edition = world_edition(world);
    if (project->reuse)
        wanted->earlier = reuse_take(project->reuse, arena, world);
    Resolver resolver = {wanted, project->state, call_outputs, block_attributes};
    wanted->evaluation = evaluation_start(arena, &wanted->diags, project->config, &resolver);
    return wanted;
}

/* Collecting. */

static void leave(Wanted *wanted, const char *address, Range range, const char *reason)
{
    VEC_PUSH(wanted->arena, &wanted->left, (Left){address, range, reason});
}

static void take(Wanted *wanted, const Rendered *rendered)
{
    VEC_PUSH(wanted->arena, &wanted->rendered, rendered);
    VEC_EACH(resource, &rendered->resources)
        VEC_PUSH(wanted->arena, &wanted->resources, *resource);
    if (rendered->resources.count)
        size_count_objects(&wanted->size, &wanted->diags, rendered->resources.count,
                           rendered->resources.items[0]->range);
}

/*
 * Notes the types of the recorded objects that no call or bastion accounts for. Only a block of
 * such a type can be a recorded object under a new address, so no other is evaluated to find out.
 */
static void find_unclaimed_types(Wanted *wanted)
{
    Map accounted = {0};
    VEC_EACH(resource, &wanted->resources)
        map_put(wanted->arena, &accounted, (*resource)->address, *resource);
    OwnedList recorded = world_owned_at(wanted->arena, wanted->world, HOLDER_RECORD, NULL);
    VEC_EACH(owned, &recorded)
        if (!map_has(&accounted, (*owned)->address))
            strings_add_once(wanted->arena, &wanted->unclaimed_types, (*owned)->kind->type);
}

static void collect_plain(Wanted *wanted)
{
    size_t count = 0;
    find_unclaimed_types(wanted);
    if (has_foreign_blocks(wanted) && !wanted->unclaimed_types.count &&
        !wanted->project->manage.count) {
        const ConfigBlock *blocks = config_resource_blocks(wanted->project->config, &count);
        for (size_t i = 0; i < count; i++)
            if (config_is_plain_type(wanted->project->config, blocks[i].declaration->type))
                leave(wanted, blocks[i].address, blocks[i].declaration->range, BESIDE_FOREIGN);
        return;
    }
    const ConfigResource *const *blocks = evaluation_plain_resources(wanted->evaluation, &count);
    for (size_t i = 0; i < count; i++) {
        const char *reason = why_left(wanted, blocks[i]);
        const Rendered *rendered = reason ? NULL : wanted_block(wanted, blocks[i]);
        if (rendered && !rendered->managed)
            reason = rendered->why_left ? rendered->why_left : NOT_OURS;
        if (reason)
            VEC_PUSH(
                wanted->arena, &wanted->left,
                (Left){blocks[i]->address, blocks[i]->range, reason, rendered ? blocks[i] : NULL});
        else
            take(wanted, rendered);
    }
}

static void collect_gke_block(Wanted *wanted, const ConfigResource *block)
{
    bool named = managed_is_named(wanted->project, block);
    if (!named && !managed_is_recorded(wanted, block)) {
        leave(wanted, block->address, block->range, NOT_NAMED_BY_MANAGE);
        return;
    }
    size_t count = 0;
    if (block->presence == PRESENCE_UNKNOWN) /* its count may be faulty, and was read quietly */
        evaluation_resources_aloud(wanted->evaluation, block->type, &count);
    const Rendered *rendered = wanted_block(wanted, block);
    const char *obstacle = managed_obstacle(wanted->arena, rendered);
    if (obstacle && named)
        diag_error(&wanted->diags, block->range, "cannot-manage", "This cannot be managed",
                   "-manage covers %s, but %s. Leave the block to Terraform, or change it.",
                   block->address, obstacle);
    if (obstacle) {
        leave(wanted, block->address, block->range, obstacle);
        return;
    }
    map_put(wanted->arena, &wanted->gke_taken, block->address, block);
    take(wanted, managed_without_bygone_pools(wanted, rendered));
    managed_check_location(wanted, block, rendered);
    managed_hide_ignored_pools(wanted, rendered);
}

/* Without -manage, a faulty count of a block that is Terraform's must not stop anything. */
static void collect_gke(Wanted *wanted)
{
    for (const char *const *type = WORDS(cluster_kind.type, node_pool_kind.type); *type; type++) {
        size_t count = 0;
        const ConfigResource *const *blocks =
            (wanted->project->manage.count ? evaluation_resources_aloud : evaluation_resources)(
                wanted->evaluation, *type, &count);
        for (size_t i = 0; i < count; i++)
            collect_gke_block(wanted, blocks[i]);
    }
    managed_check_added_pools(wanted);
}

static const char *type_and_name(Arena *arena, const Kind *kind, const char *name)
{
    return text_format(arena, "%s %s", kind->type, name);
}

/* A block that cannot be rendered has no id, but its name may be that of a recorded object. */
static void note_unrendered_name(Wanted *wanted, const ConfigResource *unrendered,
                                 const char *reason)
{
    const Kind *kind = kind_named(unrendered->type);
    const Value *block = config_resource_value(unrendered);
    const Value *metadata = value_get(block, "metadata");
    const Value *name = value_get(metadata && metadata->count ? metadata->items[0] : block, "name");
    name = name && name->text ? name : value_get(block, "account_id");
    if (kind && name && name->text)
        map_put(wanted->arena, &wanted->unrendered_names,
                type_and_name(wanted->arena, kind, name->text), reason);
}

static void note_what_is_hidden(Wanted *wanted)
{
    Arena *arena = wanted->arena;
    VEC_EACH(rendered, &wanted->rendered)
        if ((*rendered)->unlisted || !(*rendered)->managed)
            address_set_add(
                arena, &wanted->hidden, (*rendered)->address,
                text_format(arena, "what %s holds cannot be told", (*rendered)->address));
    VEC_EACH(left, &wanted->left) {
        const char *reason =
            text_format(arena, "%s is left to Terraform, because %s", left->address, left->reason);
        address_set_add(arena, &wanted->hidden, left->address, reason);
        if (left->unrendered)
            note_unrendered_name(wanted, left->unrendered, reason);
    }
}

void wanted_collect(Wanted *wanted)
{
    wanted_list_calls(wanted);
    for (size_t i = 0; i < wanted->call_count; i++) /* all are counted before any is rendered */
        size_admit_call(&wanted->size, &wanted->diags, wanted->calls[i]);
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        const Rendered *rendered = wanted_call(wanted, call);
        take(wanted, rendered);
        if (!rendered->managed && rendered->bound)
            leave(wanted, call->address, call->range,
                  "gkeform checks and upgrades this module, but does not apply it");
    }

    size_t count = 0;
    size_t bastion_count = 0;
    const ConfigResource *const *bastions = evaluation_bastions(wanted->evaluation, &bastion_count);
    for (size_t i = 0; i < bastion_count; i++)
        take(wanted, wanted_block(wanted, bastions[i]));
    bool manages_gke = managed_may_hold_any(wanted);
    if (manages_gke)
        collect_gke(wanted);
    collect_plain(wanted);
    managed_report_unmatched(wanted);

    const ConfigBlock *foreign = config_foreign_blocks(wanted->project->config, &count);
    for (size_t i = 0; i < count; i++) {
        const Declaration *declaration = foreign[i].declaration;
        bool gke = declaration->kind == DECLARED_RESOURCE && managed_type_is_gke(declaration->type);
        if (!gke || !manages_gke)
            leave(wanted, foreign[i].address, declaration->range,
                  gke ? NOT_NAMED_BY_MANAGE : NOT_OURS);
    }
    note_what_is_hidden(wanted);
    if (wanted->project->reuse && !bastion_count) /* a bastion adds to its cluster's body */
        reuse_offer(wanted->project->reuse, wanted->arena, wanted->world, wanted->edition,
                    wanted->finals, wanted->call_count);
}

void wanted_understand(Wanted *wanted)
{
    GkeBlocks blocks = gke_blocks(wanted->arena, wanted->evaluation);
    VEC_EACH(block, &blocks)
        if (!map_has(&wanted->gke_taken, (*block)->address))
            VEC_PUSH(wanted->arena, &wanted->understood, wanted_block(wanted, *block));
}

const char *wanted_hides(Wanted *wanted, const char *address)
{
    Arena *arena = wanted->arena;
    const char *reason = address_set_find(arena, &wanted->hidden, address);
    OwnedList entries = world_owned_at(arena, wanted->world, HOLDER_RECORD, address);
    for (size_t i = 0; !reason && i < entries.count; i++) {
        const char *last = text_last_part(entries.items[i]->id, '/');
        const char *name = text_copy_n(arena, last, strcspn(last, "@"));
        reason =
            map_get(&wanted->unrendered_names, type_and_name(arena, entries.items[i]->kind, name));
        reason = reason ? reason : managed_may_succeed(wanted, entries.items[i]);
    }
    return reason ? reason : evaluation_hides(wanted->evaluation, address);
}

const Resource *wanted_only(Wanted *wanted, const Kind *kind, const char *address)
{
    const char *spelled = address ? address_normalize(wanted->arena, address) : NULL;
    const Resource *found = NULL;
    Strings holders = {0};
    VEC_EACH(resource, &wanted->resources) {
        if ((*resource)->kind == kind &&
            (!address || (spelled && address_contains(spelled, (*resource)->address)))) {
            found = *resource;
            VEC_PUSH(wanted->arena, &holders, found->call);
        }
    }
    if (holders.count > 1)
        diag_error(&wanted->diags, NO_RANGE, "usage", "There is more than one",
                   "Choose with -call: %s.", strings_prose(wanted->arena, &holders, "or"));
    else if (!found && !diags_failed(&wanted->diags))
        diag_error(&wanted->diags, NO_RANGE, "usage", "Nothing to reach", "%s has no %s.",
                   address ? address : "This directory",
                   kind == &instance_group_kind ? "bastion" : kind->noun);
    return holders.count == 1 ? found : NULL;
}

static Range block_of(const Wanted *wanted, const char *address)
{
    const Rendered *rendered = map_get(&wanted->by_address, address);
    if (rendered && rendered->bound)
        return rendered->bound->range;
    return rendered && rendered->resources.count ? rendered->resources.items[0]->range : NO_RANGE;
}

bool wanted_report(const Wanted *wanted, Diags *diags)
{
    bool failed = false;
    VEC_EACH(diag, &wanted->diags.list) {
        if (ignore_covers(&wanted->project->ignored, *diag, block_of(wanted, (*diag)->address)))
            continue;
        diag_add(diags, *diag);
        failed = failed || (*diag)->severity == SEVERITY_ERROR;
    }
    return !failed;
}

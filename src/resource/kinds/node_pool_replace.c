/*
 * Making and deleting node pools so that capacity is never lost.
 *
 * A successor starts as large as the pool that it replaces, and runs before that one goes. Where
 * the name must stay, a temporary pool holds the workloads meanwhile. plan/handover.c works out the
 * size, and resource/gate.h checks it again before each deletion.
 */
#include "base/codec.h"
#include "resource/compare.h"
#include "resource/gate.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"
#include "resource/kinds/node_pool_size.h"
#include "resource/same.h"

#define RESPECT_BUDGETS "nodeDrainConfig.respectPdbDuringNodePoolDeletion"

json_t *node_pool_body(Arena *arena, const Change *change)
{
    json_t *body = json_clone(arena, change->wanted->body);
    json_put_text(body, "name", text_last_part(change->id, '/'));
    if (json_at(body, "nodeCount") && !json_true_at(body, "autoscaling.enabled"))
        json_put(body, "initialNodeCount", json_at(body, "nodeCount"));
    json_remove(body, "nodeCount");
    if (change->size > json_int_at(body, "initialNodeCount"))
        json_put_int(body, "initialNodeCount", change->size);

    /* The workload pool goes last, and until then a new pool would take to it. */
    const Difference *identity =
        change->parent && change->parent->action == ACTION_UPDATE
            ? differences_find(&change->parent->differences, "workloadIdentityConfig")
            : NULL;
    if (identity && json_is_zero(identity->after) &&
        !json_at(body, "config.workloadMetadataConfig.mode"))
        json_put_text(body, "config.workloadMetadataConfig.mode", "GCE_METADATA");

    json_t *running = json_at(change->outgoing, "version");
    if (running && json_at(body, "version") && !differences_find(&change->differences, "version") &&
        gke_version_compare(json_text_at(body, "version"), json_string_value(running)) < 0)
        json_put(body, "version", running);
    return body;
}

static void create_as(Arena *arena, Change *change, const Owned *entry, json_t *body)
{
    json_put_text(body, "name", text_last_part(entry->id, '/'));
    step_create(arena, change, entry,
                call_to(arena, change->wanted, "POST", id_collection(arena, entry->id), "",
                        json_build(arena, "{sO}", "nodePool", body)));
    gke_lock_steps(arena, change);
}

void node_pool_create(Arena *arena, Change *change)
{
    create_as(arena, change, change->entry, node_pool_body(arena, change));
}

static Request build_drain(Arena *arena, const Step *step, const json_t *live)
{
    bool needed = gke_healthy(live) && !json_true_at(live, RESPECT_BUDGETS);
    (void)arena;
    return needed ? step->request : (Request){0};
}

static bool drain_is_set(Arena *arena, const Step *step, const json_t *live)
{
    return !build_drain(arena, step, live).method;
}

static Step *delete_pool(Arena *arena, Change *change, const Owned *old, bool drained)
{
    const Origin *origin =
        change->written ? resource_origin(change->written, RESPECT_BUDGETS) : NULL;
    bool declined = origin && !origin->defaulted &&
                    json_is_false(json_at(change->written->body, RESPECT_BUDGETS));
    if (drained && !declined) {
        Resource *target = owned_resource(arena, old);
        json_t *body = json_new_object(arena);
        json_put_bool(body, RESPECT_BUDGETS, true);
        Step *step = step_add(arena, change, target, VERB_UPDATE,
                              text_format(arena, "Asking %s to respect disruption budgets",
                                          text_last_part(old->id, '/')),
                              call_to(arena, target, "PUT", old->id, "", body));
        step->build = build_drain;
        step->done = drain_is_set;
    }
    destroy_by_id(arena, change, old);
    gke_lock_steps(arena, change);
    return change->steps.items[change->steps.count - 1];
}

void node_pool_destroy(Arena *arena, Change *change, const Owned *old)
{
    delete_pool(arena, change, old, !old->temporary);
}

static bool is_doomed(const Change *change, const char *id)
{
    VEC_EACH(old, &change->doomed)
        if (text_equal((*old)->id, id))
            return true;
    return false;
}

/*
 * Pool names have at most 39 characters, and the digest keeps this one clear of the user's own.
 * With `beside`, it is also clear of the temporary pools that an earlier apply left.
 */
static const Owned *temporary_entry(Arena *arena, const Change *change, bool beside)
{
    const char *name = text_last_part(change->id, '/');
    Owned *entry = ARENA_NEW(arena, Owned);
    *entry = (Owned){.kind = change->kind,
                     .address = change->address,
                     .version = change->wanted->version,
                     .plain = change->wanted->provider != 0,
                     .temporary = true};
    for (const char *digest = name; !entry->id || (beside && is_doomed(change, entry->id));) {
        digest = sha256_hex(arena, bytes_of(digest));
        entry->id =
            text_format(arena, "%s/%.30s-tmp%.4s", id_collection(arena, change->id), name, digest);
    }
    return entry;
}

static json_t *temporary_body(Arena *arena, const Change *change)
{
    json_t *body = node_pool_body(arena, change);
    json_put_bool(body, RESPECT_BUDGETS, true);
    if (json_true_at(body, "networkConfig.createPodRange")) { /* the range is the real pool's */
        json_remove(body, "networkConfig.createPodRange");
        json_remove(body, "networkConfig.podRange");
        json_remove(body, "networkConfig.podIpv4CidrBlock");
    }
    return body;
}

/* Whether a temporary pool from an earlier apply has the settings that the files now ask for. */
static bool is_up_to_date(Arena *arena, const Change *change, const json_t *temporary)
{
    json_t *body = temporary_body(arena, change);
    VEC_EACH(difference, &change->differences)
        if (json_at(body, difference->field->path) &&
            !difference_settled(arena, difference, temporary))
            return false;
    return true;
}

/* The files may allow more nodes than they did when it was made. */
static bool has_room(const Change *change, const json_t *pool)
{
    int64_t zones = (int64_t)json_array_size(json_at(pool, "locations"));
    return node_pool_limit(change, pool, zones ? zones : 1) >=
           node_pool_demand(change) - change->shortfall;
}

const Predecessor *node_pool_interim(Arena *arena, const Change *change)
{
    const char *pools = id_collection(arena, change->id);
    VEC_EACH(old, &change->predecessors) {
        bool usable =
            gke_healthy(old->live) || text_equal(json_text_at(old->live, "status"), "PROVISIONING");
        if (!usable || !has_room(change, old->live) || text_equal(old->pool->id, change->id) ||
            !text_equal(id_collection(arena, old->pool->id), pools))
            continue;
        /* Beside a pool with a fault, whatever is healthy will do. */
        if (!gke_healthy(change->live) ||
            (old->pool->temporary && !old->renamed && is_up_to_date(arena, change, old->live)))
            return old;
    }
    return NULL;
}

/* Deletes the temporary pools of an earlier apply, once `successor` can take their workloads. */
static void delete_left_overs(Arena *arena, Change *change, const Owned *successor)
{
    VEC_EACH(old, &change->doomed) {
        if (!(*old)->temporary || text_equal((*old)->id, successor->id))
            continue;
        Step *step = delete_pool(arena, change, *old, false);
        step->key = text_format(arena, "%s first", step->key);
        gate_add(arena, step, change, owned_resource(arena, successor), *old);
    }
}

void node_pool_replace(Arena *arena, Change *change)
{
    const Owned *old = change->owned ? change->owned : change->entry;
    const Predecessor *found = node_pool_interim(arena, change);
    const Owned *interim = found ? found->pool : NULL;
    bool clears_first = !interim && gke_healthy(change->live);
    if (clears_first)
        delete_left_overs(arena, change, old);
    if (!interim && change->create_first) {
        interim = temporary_entry(arena, change, !clears_first);
        create_as(arena, change, interim, temporary_body(arena, change));
    }
    if (interim && !clears_first)
        delete_left_overs(arena, change, interim);

    /* Only a pool that never worked goes with no other to take over. */
    Step *deletion = delete_pool(arena, change, old, change->create_first);
    if (interim)
        gate_add(arena, deletion, change, owned_resource(arena, interim), old);
    node_pool_create(arena, change);
    if (interim && interim->temporary && !(found && found->renamed))
        gate_add(arena, delete_pool(arena, change, interim, false), change, change->wanted,
                 interim);
}

/*
 * Making and deleting node pools so that capacity is never lost.
 *
 * A successor starts as large as the pool that it replaces, and runs before that one goes. Where
 * the name must stay, a temporary pool holds the workloads meanwhile.
 */
#include "base/codec.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"
#include "resource/lookup.h"
#include "resource/same.h"

#define RESPECT_BUDGETS "nodeDrainConfig.respectPdbDuringNodePoolDeletion"

static int64_t bounded(int64_t size, const json_t *body, int64_t zones)
{
    int64_t most = json_int_at(body, "autoscaling.maxNodeCount");
    if (json_int_at(body, "autoscaling.totalMaxNodeCount"))
        most = json_int_at(body, "autoscaling.totalMaxNodeCount") / (zones > 0 ? zones : 1);
    return size < most ? size : most;
}

json_t *node_pool_body(Arena *arena, const Change *change)
{
    json_t *body = json_clone(arena, change->wanted->body);
    json_put_text(body, "name", text_last_part(change->id, '/'));
    if (json_at(body, "nodeCount") && !json_true_at(body, "autoscaling.enabled"))
        json_put(body, "initialNodeCount", json_at(body, "nodeCount"));
    json_remove(body, "nodeCount");

    /* Queued and flex-start pools must begin empty. */
    bool grows = json_true_at(body, "autoscaling.enabled") &&
                 !json_true_at(body, "config.flexStart") &&
                 !json_true_at(body, "queuedProvisioning.enabled");
    int64_t size = bounded(change->size, body,
                           (int64_t)json_array_size(json_at(change->outgoing, "locations")));
    if (grows && size > json_int_at(body, "initialNodeCount"))
        json_put_int(body, "initialNodeCount", size);

    /* The workload pool goes last, and until then a new pool would take to it. */
    const Difference *identity =
        change->parent && change->parent->action == ACTION_UPDATE
            ? differences_find(&change->parent->differences, "workloadIdentityConfig")
            : NULL;
    if (identity && json_is_zero(identity->after) &&
        !json_at(body, "config.workloadMetadataConfig.mode"))
        json_put_text(body, "config.workloadMetadataConfig.mode", "GCE_METADATA");

    json_t *running = json_at(change->outgoing, "version");
    if (running && json_at(body, "version") &&
        gke_version_compare(json_text_at(body, "version"), json_string_value(running)) < 0)
        json_put(body, "version", running);
    return body;
}

static const Owned *doomed_stand_in(const Change *change)
{
    VEC_EACH(old, &change->doomed)
        if ((*old)->temporary)
            return *old;
    return NULL;
}

void node_pool_prepare(Arena *arena, World *world, Change *change)
{
    VEC_EACH(old, &change->doomed) {
        const json_t *live = lookup_live(arena, world, owned_resource(arena, *old)).body;
        if ((*old)->temporary)
            change->stand_in = live;
        if (!change->outgoing || !(*old)->temporary)
            change->outgoing = live;
        int64_t size = live ? node_pool_size(arena, world, live) : 0;
        if (size < 0 && json_array_size(json_at(live, "instanceGroupUrls")))
            change_notice(arena, change, NULL, "size-unknown", "The successor may start small",
                          "The instance groups of %s could not be read, so its successor cannot "
                          "start with as many nodes. That takes compute.instanceGroupManagers.get.",
                          text_last_part((*old)->id, '/'));
        change->size = size > change->size ? size : change->size;
    }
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
    bool needed = text_in(json_text_at(live, "status"), WORDS("RUNNING", "RECONCILING")) &&
                  !json_true_at(live, RESPECT_BUDGETS);
    (void)arena;
    return needed ? step->request : (Request){0};
}

static bool drain_is_set(Arena *arena, const Step *step, const json_t *live)
{
    return !build_drain(arena, step, live).method;
}

static void delete_pool(Arena *arena, Change *change, const Owned *old, bool drained)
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
}

void node_pool_destroy(Arena *arena, Change *change, const Owned *old)
{
    delete_pool(arena, change, old, !old->temporary);
}

/* Pool names have at most 39 characters, and the digest keeps this one clear of the user's own. */
static const Owned *stand_in_entry(Arena *arena, const Change *change)
{
    const char *name = text_last_part(change->id, '/');
    Owned *entry = ARENA_NEW(arena, Owned);
    *entry = (Owned){
        .kind = change->kind,
        .id = text_format(arena, "%s/%.30s-tmp%.4s", id_collection(arena, change->id), name,
                          sha256_hex(arena, bytes_of(name))),
        .address = change->address,
        .version = change->wanted->version,
        .temporary = true,
    };
    return entry;
}

static json_t *stand_in_body(Arena *arena, const Change *change)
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

/* Whether a temporary pool from an earlier apply can serve this one. */
static bool stand_in_serves(Arena *arena, const Change *change)
{
    if (!text_in(json_text_at(change->stand_in, "status"),
                 WORDS("RUNNING", "RECONCILING", "PROVISIONING")))
        return false;
    if (!text_in(json_text_at(change->live, "status"), WORDS("RUNNING", "RECONCILING")))
        return true; /* it is all the capacity there is */
    json_t *body = stand_in_body(arena, change);
    VEC_EACH(difference, &change->differences)
        if (json_at(body, difference->field->path) &&
            !difference_settled(arena, difference, change->stand_in))
            return false;
    return true;
}

void node_pool_replace(Arena *arena, Change *change)
{
    const Owned *left_over = doomed_stand_in(change);
    const Owned *stand_in = left_over ? left_over : stand_in_entry(arena, change);
    const Owned *old = change->owned ? change->owned : change->entry;
    if (!change->create_first) { /* whatever holds its workloads stays until it is made good */
        delete_pool(arena, change, old, false);
        node_pool_create(arena, change);
        return;
    }
    if (!stand_in_serves(arena, change)) {
        if (left_over) {
            delete_pool(arena, change, left_over, false);
            Step *step = change->steps.items[change->steps.count - 1];
            step->key = text_format(arena, "%s first", step->key);
        }
        create_as(arena, change, stand_in, stand_in_body(arena, change));
    }
    gke_await(arena, change, owned_resource(arena, stand_in));
    delete_pool(arena, change, old, true);
    node_pool_create(arena, change);
    gke_await(arena, change, change->wanted);
    delete_pool(arena, change, stand_in, false);
}

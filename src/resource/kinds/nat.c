/*
 * A Cloud NAT. It is an item of its router's list, which is written whole and has no fingerprint,
 * so each write takes the router's lock and starts from a fresh read.
 */
#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/kinds.h"

static const Field fields[] = {
    {"", IMPACT_IN_PLACE},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"type", IMPACT_REPLACES, .absent = "\"PUBLIC\""},
    {"endpointTypes", IMPACT_REPLACES, .flags = FIELD_STICKS | FIELD_FILLED},
    {"autoNetworkTier", IMPACT_IN_PLACE, .flags = FIELD_STICKS},
    {"subnetworks", IMPACT_IN_PLACE, .exact = WORDS("secondaryIpRangeNames")},
    {"icmpIdleTimeoutSec", IMPACT_IN_PLACE, .absent = "30"},
    {"udpIdleTimeoutSec", IMPACT_IN_PLACE, .absent = "30"},
    {"tcpEstablishedIdleTimeoutSec", IMPACT_IN_PLACE, .absent = "1200"},
    {"tcpTransitoryIdleTimeoutSec", IMPACT_IN_PLACE, .absent = "30"},
    {"tcpTimeWaitTimeoutSec", IMPACT_IN_PLACE, .absent = "120"},
    {0},
};

static Request locate(Arena *arena, const Resource *nat)
{
    return call_to(arena, nat, "GET", id_through(arena, nat->id, "routers"), "", NULL);
}

static json_t *nat_in(const json_t *router, const char *id)
{
    return json_find(json_at(router, "nats"), "name", text_last_part(id, '/'));
}

static Reading read_nat(Arena *arena, World *world, const Resource *nat)
{
    Reading reading = world_read(world, locate(arena, nat));
    if (reading.state != READ_PRESENT)
        return reading;
    json_t *live = nat_in(reading.body, nat->id);
    return (Reading){live ? READ_PRESENT : READ_ABSENT, live};
}

static void refers(Arena *arena, const Resource *nat, Strings *ids)
{
    VEC_PUSH(arena, ids, id_through(arena, nat->id, "routers"));
    for (size_t i = 0; i < json_array_size(json_at(nat->body, "subnetworks")); i++)
        refer_to(arena, nat, text_format(arena, "subnetworks.%zu.name", i), "subnetworks", ids);
}

static bool done(Arena *arena, const Step *step, const json_t *router)
{
    const json_t *live = nat_in(router, step->id);
    VEC_EACH(difference, &step->differences)
        if (!difference_settled(arena, difference, live))
            return false;
    return (step->verb == VERB_DELETE) == (live == NULL);
}

static Request build(Arena *arena, const Step *step, const json_t *router)
{
    const json_t *live = nat_in(router, step->id);
    const json_t *all = json_at(router, "nats");
    if (step->verb == VERB_DELETE && !live)
        return (Request){0};

    json_t *nats = json_new_array(arena);
    for (size_t i = 0; i < json_array_size(all); i++)
        if (json_array_get(all, i) != live)
            json_array_append(nats, json_array_get(all, i));
    if (step->verb != VERB_DELETE) {
        json_t *nat = step->verb == VERB_UPDATE && live
                          ? differences_apply(arena, step->kind, &step->differences, live)
                          : json_clone(arena, step->change->wanted->body);
        json_put_text(nat, "name", text_last_part(step->id, '/'));
        json_array_append(nats, nat);
    }
    Request request = step->read;
    request.method = "PATCH";
    request.body = json_build(arena, "{sO}", "nats", nats);
    return request;
}

static void through_router(Arena *arena, Step *step)
{
    json_t *shown = json_build(arena, "{s[{ss}]}", "nats", "name", text_last_part(step->id, '/'));
    if (step->verb == VERB_UPDATE)
        shown = json_build(arena, "{s[O]}", "nats", step->change->live);
    step->lock = id_through(arena, step->id, "routers");
    step->permission = "compute.routers.update";
    step->build = build;
    step->done = done;
    step->request = build(arena, step, shown);
}

#define ROUTER_PATCH ((Request){API_COMPUTE, "PATCH"})

static void create(Arena *arena, Change *change)
{
    through_router(arena, step_create(arena, change, change->entry, ROUTER_PATCH));
}

static void update(Arena *arena, Change *change)
{
    through_router(arena, step_update(arena, change, change->differences, ROUTER_PATCH));
}

static void destroy(Arena *arena, Change *change, const Owned *old)
{
    through_router(arena, step_delete(arena, change, old, ROUTER_PATCH));
}

const Kind nat_kind = {
    .type = "google_compute_router_nat",
    .noun = "NAT",
    .api = API_COMPUTE,
    .pattern = "projects/*/regions/*/routers/*/nats/*",
    .flags = KIND_GUARDED,
    .rank = RANK_ATTACHMENT,
    .fields = fields,
    .output_only = WORDS("effectiveTcpTimeWaitTimeoutSec"),
    .locate = locate,
    .read = read_nat,
    .refers = refers,
    .create = create,
    .update = update,
    .destroy = destroy,
};

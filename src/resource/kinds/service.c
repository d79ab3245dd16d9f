/*
 * An API that is enabled in a project, and the account through which Google's service acts there.
 */
#include "resource/calls.h"
#include "resource/kinds.h"

static const Field fields[] = {
    {"", .flags = FIELD_CREATE_ONLY},
    {0},
};

static bool enabled(const json_t *service)
{
    return text_equal(json_text_at(service, "state"), "ENABLED");
}

static Reading read_service(Arena *arena, World *world, const Resource *service)
{
    Reading reading = world_read(world, call_locate(arena, service));
    return reading.state == READ_PRESENT && !enabled(reading.body) ? (Reading){READ_ABSENT}
                                                                   : reading;
}

static json_t *memo(Arena *arena, const Change *change)
{
    return json_true_at(change->wanted->body, "disableDependentServices")
               ? json_clone(arena, change->wanted->body)
               : NULL;
}

static bool switched(Arena *arena, const Step *step, const json_t *service)
{
    (void)arena;
    return enabled(service) == (step->verb == VERB_CREATE);
}

static void enable(Arena *arena, Change *change)
{
    Step *step = step_create(
        arena, change, change->entry,
        call_to(arena, change->wanted, "POST", change->id, ":enable", json_new_object(arena)));
    step->permission = "serviceusage.services.enable";
    step->done = switched;
}

static void disable(Arena *arena, Change *change, const Owned *old)
{
    Step *step = step_delete(arena, change, old,
                             call_to(arena, owned_resource(arena, old), "POST", old->id, ":disable",
                                     old->memo ? old->memo : json_new_object(arena)));
    step->permission = "serviceusage.services.disable";
    step->done = switched;
}

/* GKE cannot keep clusters without its own API, or without Compute Engine's. */
static void contents(Arena *arena, World *world, const Owned *service, const json_t *live,
                     Contents *contents)
{
    const char *name = text_last_part(service->id, '/');
    const char *project = id_through(arena, service->id, "projects");
    (void)live;
    if (json_true_at(service->memo, "disableDependentServices"))
        VEC_PUSH(arena, contents, (Content){NULL, "the APIs that depend on it, by disabling them"});
    if (!text_in(name, WORDS(api_service(API_CONTAINER), api_service(API_COMPUTE))))
        return;
    Request list =
        call_to(arena, &(Resource){&cluster_kind}, "GET", project, "/locations/-/clusters", NULL);
    Reading reading = world_read(world, list);
    if (reading.state == READ_REFUSED && !reading.api_disabled)
        VEC_PUSH(arena, contents,
                 (Content){text_format(arena, "%s/locations/-/clusters", project),
                           "any clusters in the project, which could not be listed"});
    const json_t *clusters = json_at(reading.body, "clusters");
    for (size_t i = 0; i < json_array_size(clusters); i++) {
        json_t *cluster = json_array_get(clusters, i);
        const char *location = json_text_at(cluster, "location");
        contents_add_named(
            arena, contents,
            text_format(arena, "%s/locations/%s/clusters", project, location ? location : "-"),
            "cluster", json_build(arena, "[O]", cluster));
    }
}

static const BlockRow arguments[] = {
    {"check_if_service_has_usage_on_destroy", .use = BLOCK_UNSENT},
    {"disable_dependent_services", "disableDependentServices", AS_BOOL},
    {"disable_on_destroy", .use = BLOCK_READ},
    BLOCK_PROJECT,
    {"service", .use = BLOCK_READ, .required = true},
    {0},
};

const Kind project_service_kind = {
    .type = "google_project_service",
    .noun = "API",
    .api = API_SERVICE_USAGE,
    .pattern = "projects/{project}/services/{service}",
    .import_id = "{project}/{service}",
    .arguments = arguments,
    .derived = WORDS("project", "{@project}", "id", "{project}/{service}"),
    .precedes = "projects",
    .flags = KIND_GUARDED | KIND_SHARED,
    .rank = RANK_SERVICE,
    .fields = fields,
    .read = read_service,
    .contents = contents,
    .memo = memo,
    .create = enable,
    .destroy = disable,
};

static Request locate_identity(Arena *arena, const Resource *identity)
{
    return call_to(arena, &(Resource){&project_service_kind}, "GET",
                   id_collection(arena, identity->id), "", NULL);
}

static Reading read_identity(Arena *arena, World *world, const Resource *identity)
{
    (void)world;
    (void)identity;
    return (Reading){READ_PRESENT, json_new_object(arena)};
}

/* Asking twice does no harm, so after a lost reply the call is simply sent again. */
static void generate_identity(Arena *arena, Change *change)
{
    step_add(arena, change, change->wanted, VERB_UPDATE, "Asking for the service's account",
             call_to(arena, change->wanted, "POST", id_collection(arena, change->id),
                     ":generateServiceIdentity", json_new_object(arena)));
}

const Kind service_identity_kind = {
    .type = "google_project_service_identity",
    .noun = "service identity",
    .api = API_SERVICE_USAGE,
    .version = "v1beta1",
    .pattern = "projects/{project}/services/{service}/identity",
    .flags = KIND_SHARED | KIND_ENSURED | KIND_NO_IMPORT,
    .rank = RANK_SERVICE,
    .fields = fields,
    .locate = locate_identity,
    .read = read_identity,
    .create = generate_identity,
};

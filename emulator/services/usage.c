/*
 * usage.c: Service Usage. A service is enabled until the world or a request disables it.
 */
#include <string.h>

#include "emulator/core/places.h"
#include "emulator/services/services.h"

static json_t *service_in_state(Call *call, const char *id, bool enabled)
{
    const char *parent =
        call_format(call, "projects/%s", project_number(call, call_part(call, "projects")));
    return json_build(call->arena, "{s:s++,s:{s:s},s:s,s:s}", "name", parent, "/services/", id,
                      "config", "name", id, "state", enabled ? "ENABLED" : "DISABLED", "parent",
                      parent);
}

static json_t *service(Call *call, const char *id)
{
    return service_in_state(call, id, !project_has_disabled(call, call->project, id));
}

static json_t *get(Call *call)
{
    return service(call, text_last_part(call->name, '/'));
}

static json_t *batch_get(Call *call)
{
    json_t *reply = json_new_object(call->arena);
    Strings names = json_strings_at(call->arena, call->query, "names");
    if (call_query(call, "names"))
        VEC_PUSH(call->arena, &names, call_query(call, "names"));
    if (names.count == 0 || names.count > 30)
        return call_fail(call, PROBLEM_INVALID, "Name from 1 to 30 services.");
    VEC_EACH(name, &names)
        json_array_append(json_array_at(reply, "services"),
                          service(call, text_last_part(*name, '/')));
    return reply;
}

static json_t *list(Call *call)
{
    Strings ids = json_strings_at(call->arena, cloud_world(call->cloud, "listed"), "services");
    const char *wanted = text_after(call_query(call, "filter"), "state:");
    json_t *switched = store_collection(call->cloud, call->name);
    json_t *items = json_new_array(call->arena);

    for (void *at = json_object_iter(switched); at; at = json_object_iter_next(switched, at))
        strings_add_once(call->arena, &ids, json_object_iter_key(at));
    VEC_EACH(id, &ids) {
        json_t *item = service(call, *id);
        if (!wanted || text_equal(json_text_at(item, "state"), wanted))
            json_array_append(items, item);
    }
    return call_page(call, "services", items);
}

static json_t *switch_services(Call *call)
{
    bool batch = text_equal(call->verb, "batchEnable");
    Strings ids = batch ? json_strings_at(call->arena, json_parse(call->arena, call->content, NULL),
                                          "serviceIds")
                        : strings_from(call->arena, WORDS(text_last_part(call->name, '/')));
    Job job = job_new(call, JOB_LONG_RUNNING, call->verb, call->name, 30);

    VEC_EACH(id, &ids) {
        if (!strchr(*id, '.') || strchr(*id, '/'))
            return call_fail(call, PROBLEM_DENIED,
                             "Not found or permission denied for service(s): %s.", *id);
        json_object_set(
            job.done,
            call_format(call, "projects/%s/services/%s", call_part(call, "projects"), *id),
            service_in_state(call, *id, !text_equal(call->verb, "disable")));
    }
    json_t *services = tree_values(call->arena, job.done);
    job.response = json_build(call->arena, "{s:O*}", batch ? "services" : "service",
                              batch ? services : json_array_get(services, 0));
    return long_running_start(call, &job, "operations");
}

static json_t *generate_identity(Call *call)
{
    const char *id = text_last_part(call->name, '/');
    const char *number = project_number(call, call_part(call, "projects"));
    Job job = job_new(call, JOB_LONG_RUNNING, call->verb, call->name, 2);
    const char *email = call_format(call, "service-%s@gcp-sa-%.*s.iam.gserviceaccount.com", number,
                                    (int)strcspn(id, "."), id);

    job.response = json_build(call->arena, "{s:s,s:s}", "email", email, "uniqueId", number);
    return long_running_start(call, &job, "operations");
}

#define SERVICES "projects/*/services"

static const Route routes[] = {
    {"GET", SERVICES, list, "serviceusage.services.list"},
    {"GET", SERVICES ":batchGet", batch_get, "serviceusage.services.get"},
    {"GET", SERVICES "/*", get, "serviceusage.services.get"},
    {"POST", SERVICES ":batchEnable", switch_services, "serviceusage.services.enable"},
    {"POST", SERVICES "/*:enable", switch_services, "serviceusage.services.enable"},
    {"POST", SERVICES "/*:disable", switch_services, "serviceusage.services.disable"},
    {"POST", SERVICES "/*:generateServiceIdentity", generate_identity},
    {"GET", "operations/*", long_running_get},
    {0},
};

const Service usage_service = {"serviceusage.googleapis.com", WORDS("/v1/", "/v1beta1/"), routes};

#include "emulator/server/router.h"

#include <string.h>

#include "emulator/compute/compute.h"
#include "emulator/core/job.h"
#include "emulator/core/places.h"
#include "emulator/core/schema.h"
#include "emulator/gke/gke.h"
#include "emulator/identity/identity.h"
#include "emulator/kubernetes/kubernetes.h"
#include "emulator/services/services.h"

/* The hub comes first, for its global operations: their path has the shape of GKE's. */
static const Service *const google_services[] = {
    &hub_service,     &gke_service,    &compute_service,  &account_service,
    &project_service, &usage_service,  &secret_service,   &storage_service,
    &token_service,   &caller_service, &metadata_service,
};

const Route *router_match(Call *call, const Service **service)
{
    if (call->kubernetes) {
        call->dialect = DIALECT_KUBERNETES;
        *service = &kubernetes_service;
        return route_find(call, *service);
    }
    for (size_t i = 0; i < COUNT_OF(google_services); i++) {
        *service = google_services[i];
        const Route *route = route_find(call, *service);
        if (route)
            return route;
    }
    return NULL;
}

static bool check_enabled(Call *call, const char *service)
{
    if (!service || !project_has_disabled(call, call->project, service))
        return true;
    call_fail(call, PROBLEM_DISABLED,
              "The API %s has not been used in project %s before or it is disabled. Enable it, "
              "then retry.",
              service, call->project);
    json_put(call_explain(call, "googleapis.com", "SERVICE_DISABLED"), "metadata",
             json_build(call->arena, "{s:s,s:s+}", "service", service, "consumer", "projects/",
                        project_number(call, call->project)));
    return false;
}

/* Google does not tell a project that is missing from one that is hidden, but in Compute. */
static bool find_project(Call *call, const Service *service)
{
    const char *rest = text_after(call->name, "projects/");
    const char *given = call_part(call, "projects");
    if (!rest || text_equal(given, "-"))
        return true;
    call->project = project_find(call, given);
    if (!call->project) {
        if (call->dialect == DIALECT_COMPUTE)
            call_fail(call, PROBLEM_NOT_FOUND, "The resource 'projects/%s' was not found", given);
        else
            call_fail(call, PROBLEM_DENIED, "Permission denied on resource project %s.", given);
        return false;
    }
    call->name = call_format(call, "projects/%s%s", call->project, rest + strlen(given));
    return check_enabled(call, service->name);
}

void router_handle(Call *call, const Service *service, const Route *route)
{
    if (!route) {
        call_fail(call, PROBLEM_NOT_FOUND, "The emulator does not serve %s %s.", call->method,
                  call->path);
        return;
    }
    jobs_advance(call->cloud);
    if ((!service->open && !token_check(call)) || !find_project(call, service) ||
        (route->permission && !permission_check(call, route->permission)) ||
        (route->schema && !schema_read_body(call, route->schema)))
        return;
    json_t *reply = route->handle(call);
    if (reply)
        call->reply = tree_public(call->arena, reply);
    call->cloud->changed |= call->writes;
}

/* The half of the check that is about rights: enabled APIs and permissions. */
#include "engine/preflight.h"

#include <string.h>

#include "base/codec.h"
#include "engine/offerings.h"

/* The other APIs must be enabled in the caller's own project, which cannot be told. */
static bool is_enabled_per_project(Api api)
{
    return api == API_CONTAINER || api == API_COMPUTE || api == API_GKE_HUB ||
           api == API_SECRET_MANAGER;
}

/* These can be granted on the object itself, where a test of the project does not see them. */
static bool may_be_granted_below(const char *permission)
{
    if (text_ends(permission, ".create"))
        return false;
    return text_starts(permission, "iam.") || text_starts(permission, "secretmanager.") ||
           text_starts(permission, "gkehub.") || text_starts(permission, "compute.subnetworks.") ||
           text_starts(permission, "compute.instanceTemplates.");
}

typedef struct Needs {
    Strings services;
    Strings permissions;
} Needs;

static Map needs_by_project(Arena *arena, const Plan *plan)
{
    Map projects = {0};
    VEC_EACH(each, &plan->steps) {
        const Step *step = *each;
        const char *project = step->id ? id_part(arena, step->id, "projects") : NULL;
        if (!project || !step->request.method || step->request.api == API_KUBERNETES)
            continue;
        project = text_copy_n(arena, project, strcspn(project, " "));
        if (!map_has(&projects, project))
            map_put(arena, &projects, project, ARENA_NEW(arena, Needs));
        Needs *needs = map_get(&projects, project);
        if (is_enabled_per_project(step->request.api))
            strings_add_once(arena, &needs->services, api_service(step->request.api));
        if (step->permission)
            strings_add_once(arena, &needs->permissions, step->permission);
    }
    return projects;
}

static void check_service(Inspection *self, const char *project, const char *service)
{
    Arena *arena = self->arena;
    const char *id = text_format(arena, "projects/%s/services/%s", project, service);
    const char *gke =
        text_format(arena, "projects/%s/services/%s", project, api_service(API_CONTAINER));
    /* Enabling GKE enables Compute too. */
    if (map_has(&self->made, id) ||
        (text_equal(service, api_service(API_COMPUTE)) && map_has(&self->made, gke)))
        return;
    Reading reading = inspection_get(self, API_SERVICE_USAGE, text_format(arena, "/v1/%s", id));
    if (text_equal(json_text_at(reading.body, "state"), "DISABLED"))
        inspection_fault(self, NULL, NULL, "api-disabled", "An API is not enabled",
                         "This plan needs %s in project %s. Enable it with:\n"
                         "  gcloud services enable %s --project %s",
                         service, project, service, project);
    else if (reading.state == READ_REFUSED)
        inspection_skip(self, text_format(arena, "Whether APIs are enabled in %s", project),
                        reading);
}

static void check_permissions(Inspection *self, const char *project, const Strings *needed)
{
    Arena *arena = self->arena;
    Request request = {
        API_RESOURCE_MANAGER, "POST",
        text_format(arena, "/v1/projects/%s:testIamPermissions", url_escape(arena, project)),
        json_build(arena, "{s:O}", "permissions", json_new_strings(arena, needed))};
    Reading reading = world_read(self->world, request);
    if (reading.state != READ_PRESENT) {
        inspection_skip(self, text_format(arena, "Your permissions in %s", project), reading);
        return;
    }
    Strings held = json_strings_at(arena, reading.body, "permissions");
    Strings lacking = {0};
    bool certain = false;
    VEC_EACH(permission, needed) {
        if (!strings_contain(&held, *permission)) {
            VEC_PUSH(arena, &lacking, *permission);
            certain |= !may_be_granted_below(*permission);
        }
    }
    Inspection judged = *self;
    judged.severity = certain ? self->severity : SEVERITY_WARNING;
    if (lacking.count)
        inspection_fault(&judged, NULL, NULL, "permission-missing", "Permissions are missing",
                         "This plan needs %s in project %s, and the credentials lack %s there. If "
                         "a condition or a single resource grants %s, add "
                         "-ignore=permission-missing.",
                         strings_prose(arena, &lacking, "and"), project,
                         lacking.count == 1 ? "it" : "them", lacking.count == 1 ? "it" : "them");
}

void preflight_check(Arena *arena, Diags *diags, World *world, const Plan *plan, Severity severity)
{
    Inspection self = {arena, diags, world, severity};
    VEC_EACH(change, &plan->changes)
        if ((*change)->id && (*change)->wanted && (*change)->action != ACTION_NONE)
            map_put(arena, &self.made, (*change)->id, *change);

    Map projects = needs_by_project(arena, plan);
    MAP_EACH(entry, &projects) {
        const Needs *needs = entry->value;
        VEC_EACH(service, &needs->services)
            check_service(&self, entry->key, *service);
        if (severity == SEVERITY_ERROR && needs->permissions.count)
            check_permissions(&self, entry->key, &needs->permissions);
    }
    VEC_EACH(change, &plan->changes)
        offerings_check(&self, *change);
}

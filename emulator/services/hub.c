/*
 * hub.c: GKE Hub. A scope is taken for granted by its bindings and its policy.
 */
#include "base/random.h"
#include "emulator/identity/identity.h"
#include "emulator/services/services.h"

static json_t *get(Call *call)
{
    json_t *object = store_get(call->cloud, call->name);
    return object ? object
                  : call_fail(call, PROBLEM_NOT_FOUND, "Resource '%s' was not found", call->name);
}

static json_t *list(Call *call)
{
    const char *collection = text_last_part(call->name, '/');
    return call_page(call, text_equal(collection, "memberships") ? "resources" : collection,
                     tree_values(call->arena, store_search(call->arena, call->cloud, call->name)));
}

/* A NULL object deletes. */
static json_t *start(Call *call, const char *verb, const char *name, json_t *object)
{
    Job job = job_new(call, JOB_LONG_RUNNING, verb, name, 20);
    if (job_on(call->cloud, name))
        return call_fail(call, PROBLEM_ABORTED,
                         "Unable to queue the operation: another is running on '%s'.", name);
    json_put_text(object, "updateTime", call_time(call));
    job.response = object ? object : json_new_object(call->arena);
    json_object_set(job.done, name, object ? object : json_null());
    return long_running_start(call, &job,
                              call_format(call, "projects/%s/locations/%s/operations",
                                          call_part(call, "projects"),
                                          call_part(call, "locations")));
}

static bool fill_membership(Call *call, json_t *membership)
{
    const char *link = json_text_at(membership, "endpoint.gkeCluster.resourceLink");
    const char *cluster = text_after(link, "//container.googleapis.com/");
    const char *issuer = json_text_at(membership, "authority.issuer");

    if (link && (!cluster || !store_get(call->cloud, text_replace(call->arena, cluster, "/zones/",
                                                                  "/locations/"))))
        return call_refuse(call,
                           "InvalidValueError for field endpoint.gke_cluster.resource_link: there "
                           "is no cluster %s.",
                           link);
    if (issuer) {
        json_put_text(membership, "authority.identityProvider", issuer);
        json_put_text(membership, "authority.workloadIdentityPool",
                      call_format(call, "%s.svc.id.goog", call_part(call, "projects")));
    }
    return true;
}

/* The name of the membership that the cluster has already, or NULL. */
static const char *registered_as(Call *call, const json_t *membership)
{
    const char *path = "endpoint.gkeCluster.resourceLink";
    const char *link = json_text_at(membership, path);
    const char *name;
    json_t *other;
    json_t *all = store_search(call->arena, call->cloud, "projects/-/locations/-/memberships");
    json_object_foreach(all, name, other)
        if (link && text_equal(link, json_text_at(other, path)))
            return name;
    return NULL;
}

static json_t *create(Call *call)
{
    const char *collection = text_last_part(call->name, '/');
    bool membership = text_equal(collection, "memberships");
    const char *key = membership                         ? "membershipId"
                      : text_equal(collection, "scopes") ? "scopeId"
                                                         : "rbacrolebindingId";
    const char *id = call_query(call, key);

    if (!tree_text_matches(id, "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"))
        return call_fail(call, PROBLEM_INVALID,
                         "InvalidValueError for field %s: it must be an RFC 1123 label.", key);
    const char *name = call_format(call, "%s/%s", call->name, id);
    if (store_get(call->cloud, name))
        return call_fail(call, PROBLEM_EXISTS, "Resource '%s' already exists", name);
    if (membership && !fill_membership(call, call->body))
        return NULL;
    const char *other = membership ? registered_as(call, call->body) : NULL;
    if (other)
        return call_fail(call, PROBLEM_EXISTS,
                         "The cluster is already registered with resource: "
                         "//gkehub.googleapis.com/%s",
                         other);
    json_put_text(call->body, "name", name);
    json_put_text(call->body, membership ? "uniqueId" : "uid", random_uuid(call->arena));
    json_put_text(call->body, "createTime", call_time(call));
    json_put_text(call->body, "state.code", "READY");
    json_t *operation = start(call, "create", name, call->body);
    if (operation) {
        store_put(call->cloud, name, call->body);
        json_object_set(json_at(job_on(call->cloud, name), "failed"), name, json_null());
    }
    return operation;
}

static json_t *patch(Call *call)
{
    json_t *object = json_clone(call->arena, get(call));
    if (!object)
        return NULL;
    if (!tree_set_masked(call->arena, object, call->body, call_query(call, "updateMask")))
        return call_fail(call, PROBLEM_INVALID, "The update mask must name the fields to change.");
    return fill_membership(call, object) ? start(call, "update", call->name, object) : NULL;
}

static json_t *delete (Call *call)
{
    return get(call) ? start(call, "delete", call->name, NULL) : NULL;
}

static json_t *scope_policy(Call *call)
{
    return policy_answer(call, call->name);
}

#define MEMBERSHIPS "projects/*/locations/*/memberships"
#define SCOPES "projects/*/locations/*/scopes"
#define BINDINGS SCOPES "/*/rbacrolebindings"

static const Route routes[] = {
    {"GET", MEMBERSHIPS, list, "gkehub.memberships.list"},
    {"POST", MEMBERSHIPS, create, "gkehub.memberships.create", "gkehub.Membership"},
    {"GET", MEMBERSHIPS "/*", get, "gkehub.memberships.get"},
    {"PATCH", MEMBERSHIPS "/*", patch, "gkehub.memberships.update", "gkehub.Membership"},
    {"DELETE", MEMBERSHIPS "/*", delete, "gkehub.memberships.delete"},
    {"GET", SCOPES, list, "gkehub.scopes.list"},
    {"POST", SCOPES, create, "gkehub.scopes.create", "gkehub.Scope"},
    {"GET", SCOPES "/*", get, "gkehub.scopes.get"},
    {"DELETE", SCOPES "/*", delete, "gkehub.scopes.delete"},
    {"GET", SCOPES "/*:getIamPolicy", scope_policy, "gkehub.scopes.getIamPolicy"},
    {"POST", SCOPES "/*:setIamPolicy", scope_policy, "gkehub.scopes.setIamPolicy",
     "iam.SetIamPolicyRequest"},
    {"GET", BINDINGS, list, "gkehub.rbacrolebindings.list"},
    {"POST", BINDINGS, create, "gkehub.rbacrolebindings.create", "gkehub.RBACRoleBinding"},
    {"GET", BINDINGS "/*", get, "gkehub.rbacrolebindings.get"},
    {"PATCH", BINDINGS "/*", patch, "gkehub.rbacrolebindings.update", "gkehub.RBACRoleBinding"},
    {"DELETE", BINDINGS "/*", delete, "gkehub.rbacrolebindings.delete"},
    {"GET", "projects/*/locations/global/operations/*", long_running_get, "gkehub.operations.get"},
    {0},
};

const Service hub_service = {"gkehub.googleapis.com", WORDS("/v1/"), routes};

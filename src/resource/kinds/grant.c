/*
 * One member of one role in an IAM policy. The rest of the policy is never touched: each write
 * starts from a fresh read and carries its etag.
 */
#include "resource/kinds/grant.h"

#include <string.h>
#include <strings.h>

#include "resource/calls.h"
#include "resource/kinds.h"
#include "resource/same.h"

static const Field fields[] = {
    {"role", .flags = FIELD_CREATE_ONLY},
    {"member", .flags = FIELD_CREATE_ONLY},
    {"condition.title", .flags = FIELD_CREATE_ONLY},
    {"condition.description", IMPACT_IN_PLACE, .flags = FIELD_ENFORCED},
    {"condition.expression", IMPACT_IN_PLACE, .flags = FIELD_ENFORCED},
    {0},
};

void grant_identify(Arena *arena, Resource *grant, const char *holder)
{
    const char *role = json_text_at(grant->body, "role");
    const char *member = json_text_at(grant->body, "member");
    const char *title = json_text_at(grant->body, "condition.title");
    grant->id = holder && role && member ? text_format(arena, "%s %s %s%s%s", holder, role, member,
                                                       title ? " " : "", title ? title : "")
                                         : NULL;
}

static const char *holder_of(Arena *arena, const char *id)
{
    return text_copy_n(arena, id, strcspn(id, " "));
}

/* The grant that `id` names, in the body's shape. */
static json_t *grant_of(Arena *arena, const char *id)
{
    json_t *grant = json_new_object(arena);
    for (const char *const *part = WORDS("role", "member"); *part; part++) {
        id += strcspn(id, " ");
        id += *id == ' ';
        json_put_text(grant, *part, text_copy_n(arena, id, strcspn(id, " ")));
    }
    id += strcspn(id, " ");
    json_put_text(grant, "condition.title", *id ? id + 1 : NULL);
    if (!*id)
        json_remove(grant, "condition");
    return grant;
}

/* IAM lowers the case of addresses. Under two ids, one grant would be revoked for its double. */
static const char *spell(Arena *arena, const char *id)
{
    const char *member = json_text_at(grant_of(arena, id), "member");
    const char *address = strchr(member, ':');
    if (!text_contains(address, "@") || text_starts(member, "principal"))
        return id;
    return text_replace(arena, id, address, text_lower(arena, address));
}

static Request locate(Arena *arena, const Resource *grant)
{
    const char *holder = holder_of(arena, grant->id);
    if (grant->kind == &project_grant_kind)
        return call_to(arena, grant, "POST", holder, ":getIamPolicy",
                       json_build(arena, "{s{si}}", "options", "requestedPolicyVersion", 3));
    return call_to(arena, grant, grant->kind == &service_account_grant_kind ? "POST" : "GET",
                   holder, ":getIamPolicy?options.requestedPolicyVersion=3", NULL);
}

/* Where the binding has the grant's member; past its end if the binding is another, or lacks it. */
static size_t member_index(const json_t *binding, const json_t *grant)
{
    const json_t *members = json_at(binding, "members");
    if (!text_equal(json_text_at(binding, "role"), json_text_at(grant, "role")) ||
        !text_equal(json_text_at(binding, "condition.title"),
                    json_text_at(grant, "condition.title")))
        return SIZE_MAX;
    const char *wanted = json_text_at(grant, "member");
    for (size_t i = 0; i < json_array_size(members); i++) {
        const char *member = json_string_value(json_array_get(members, i));
        if (member && strcasecmp(member, wanted) == 0)
            return i;
    }
    return SIZE_MAX;
}

static bool same_condition(const json_t *binding, const json_t *grant)
{
    return same_value(json_at(grant, "condition"), json_at(binding, "condition"),
                      WORDS("description"));
}

static Reading read_grant(Arena *arena, World *world, const Resource *resource)
{
    Reading reading = world_read(world, locate(arena, resource));
    if (reading.state != READ_PRESENT)
        return reading;
    json_t *grant = grant_of(arena, resource->id);
    const json_t *bindings = json_at(reading.body, "bindings");
    for (size_t i = 0; i < json_array_size(bindings); i++) {
        const json_t *binding = json_array_get(bindings, i);
        if (member_index(binding, grant) != SIZE_MAX) {
            json_put(grant, "condition", json_at(binding, "condition"));
            return (Reading){READ_PRESENT, grant};
        }
    }
    return (Reading){READ_ABSENT};
}

void grant_add_contents(Arena *arena, World *world, const Kind *kind, const char *holder,
                        const char *member, Contents *contents)
{
    Resource grant = {kind, .id = holder};
    Reading policy = world_read(world, locate(arena, &grant));
    const json_t *bindings = json_at(policy.body, "bindings");
    for (size_t i = 0; i < json_array_size(bindings); i++) {
        grant.body = json_clone(arena, json_array_get(bindings, i));
        Strings members = json_strings_at(arena, grant.body, "members");
        VEC_EACH(each, &members) {
            json_put_text(grant.body, "member", *each);
            grant_identify(arena, &grant, holder);
            if (!grant.id || (member && strcasecmp(member, *each) != 0))
                continue;
            VEC_PUSH(arena, contents,
                     (Content){kind_recorded_id(arena, &grant),
                               text_format(arena, "grant %s to %s on %s",
                                           json_text_at(grant.body, "role"), *each,
                                           text_last_part(holder, '/'))});
        }
    }
    if (policy.state == READ_REFUSED)
        VEC_PUSH(
            arena, contents,
            (Content){NULL, text_format(arena, "any grants %s %s, which could not be read",
                                        member ? "to it on" : "on", text_last_part(holder, '/'))});
}

static void refers(Arena *arena, const Resource *grant, Strings *ids)
{
    VEC_PUSH(arena, ids, holder_of(arena, grant->id));
    refer_to_account(arena, text_after(json_text_at(grant->body, "member"), "serviceAccount:"),
                     ids);
}

/* Makes one edit, {add, grant}. Returns whether the bindings changed. */
static bool edit_bindings(Arena *arena, json_t *bindings, const json_t *edit)
{
    const json_t *grant = json_at(edit, "grant");
    bool add = json_true_at(edit, "add");
    bool changed = false;
    json_t *home = NULL;
    for (size_t i = json_array_size(bindings); i-- > 0;) {
        json_t *binding = json_array_get(bindings, i);
        json_t *members = json_at(binding, "members");
        size_t index = member_index(binding, grant);
        if (add && text_equal(json_text_at(binding, "role"), json_text_at(grant, "role")) &&
            same_condition(binding, grant)) {
            home = binding;
        } else if (index != SIZE_MAX) {
            changed = true;
            json_array_remove(members, index);
            if (json_array_size(members) == 0)
                json_array_remove(bindings, i);
        }
    }
    if (!add || (home && member_index(home, grant) != SIZE_MAX))
        return changed;
    if (!home) {
        home = json_build(arena, "{sOsO*}", "role", json_at(grant, "role"), "condition",
                          json_at(grant, "condition"));
        json_array_append(bindings, home);
    }
    json_array_append(json_array_at(home, "members"), json_at(grant, "member"));
    return true;
}

static Request build(Arena *arena, const Step *step, const json_t *live)
{
    json_t *policy = live ? json_clone(arena, live) : json_new_object(arena);
    bool changed = false;
    for (size_t i = 0; i < json_array_size(step->data); i++)
        changed |=
            edit_bindings(arena, json_array_at(policy, "bindings"), json_array_get(step->data, i));
    json_put_int(policy, "version", 3);
    Request request = step->request;
    request.body = json_build(arena, "{sO}", "policy", policy);
    return changed ? request : (Request){0};
}

static bool done(Arena *arena, const Step *step, const json_t *live)
{
    return !build(arena, step, live).method;
}

static Step *edit_policy(Arena *arena, Change *change, const Owned *grant, json_t *body)
{
    Resource *target = owned_resource(arena, grant);
    const char *holder = holder_of(arena, grant->id);
    json_t *edits = json_build(arena, "[{sbsO}]", "add", body != NULL, "grant",
                               body ? body : grant_of(arena, grant->id));
    Step *step = step_add(arena, change, target, VERB_UPDATE, body ? "Granting" : "Revoking",
                          call_to(arena, target, "POST", holder, ":setIamPolicy",
                                  json_build(arena, "{sO}", "edits", edits)));
    step->operation = false;
    step->permission = text_format(arena, "%s.setIamPolicy", grant->kind->permission);
    step->lock = step->batch = text_format(arena, "policy of %s", holder);
    step->data = edits;
    step->build = build;
    step->done = done;
    return step;
}

static void create(Arena *arena, Change *change)
{
    step_makes(arena, edit_policy(arena, change, change->entry, change->wanted->body),
               change->entry);
}

static void destroy(Arena *arena, Change *change, const Owned *old)
{
    Step *step = edit_policy(arena, change, old, NULL);
    VEC_PUSH(arena, &step->forget, old->id);
}

#define GRANT_KIND(type_, api_, holder, permission_)                                              \
    {                                                                                             \
        .type = (type_), .noun = "grant", .api = (api_), .pattern = holder " ",                   \
        .permission = (permission_), .flags = KIND_SHARED, .rank = RANK_ATTACHMENT,               \
        .fields = fields, .spell = spell, .locate = locate, .read = read_grant, .refers = refers, \
        .create = create, .update = create, .destroy = destroy,                                   \
    }

const Kind project_grant_kind = GRANT_KIND("google_project_iam_member", API_RESOURCE_MANAGER,
                                           "projects/*", "resourcemanager.projects");
const Kind service_account_grant_kind =
    GRANT_KIND("google_service_account_iam_member", API_IAM, "projects/*/serviceAccounts/*",
               "iam.serviceAccounts");
const Kind secret_grant_kind =
    GRANT_KIND("google_secret_manager_secret_iam_member", API_SECRET_MANAGER,
               "projects/*/secrets/*", "secretmanager.secrets");
const Kind scope_grant_kind = GRANT_KIND("google_gke_hub_scope_iam_member", API_GKE_HUB,
                                         "projects/*/locations/*/scopes/*", "gkehub.scopes");

/*
 * secret.c: Secret Manager. Its replies name a project by number.
 */
#include <string.h>

#include "base/codec.h"
#include "emulator/core/places.h"
#include "emulator/identity/identity.h"
#include "emulator/services/services.h"

enum { LARGEST_PAYLOAD = 65536 };

static const char *numbered(Call *call, const char *name)
{
    Strings parts = text_split(call->arena, name, '/');
    parts.items[1] = project_number(call, parts.items[1]);
    return strings_join(call->arena, &parts, "/");
}

static json_t *keep(Call *call, const char *name, json_t *object)
{
    json_put_text(object, "name", numbered(call, name));
    tree_default(object, "createTime", call_time(call));
    json_put_text(object, "etag",
                  call_format(call, "\"%llx\"", (long long)cloud_next_number(call->cloud)));
    store_put(call->cloud, name, object);
    return object;
}

static json_t *get(Call *call)
{
    json_t *secret = store_get(call->cloud, call->name);
    return secret ? secret
                  : call_fail(call, PROBLEM_NOT_FOUND, "Secret [%s] not found.",
                              numbered(call, call->name));
}

/* Newest first. */
static json_t *list(Call *call)
{
    json_t *items = json_new_array(call->arena);
    json_t *collection = store_collection(call->cloud, call->name);
    const char *id;
    json_t *item;

    json_object_foreach(collection, id, item)
        json_array_insert(items, 0, item);
    return call_page(call, text_last_part(call->name, '/'), items);
}

static json_t *create(Call *call)
{
    const char *id = call_query(call, "secretId");
    if (!tree_text_matches(id, "^[-_a-zA-Z0-9]+$") || strlen(id) > 255 ||
        !json_at(call->body, "replication"))
        return call_fail(
            call, PROBLEM_INVALID,
            "A secret needs a secretId of letters, digits, - and _, and a replication policy.");
    const char *name = call_format(call, "%s/%s", call->name, id);
    if (store_get(call->cloud, name))
        return call_fail(call, PROBLEM_EXISTS, "Secret [%s] already exists.", numbered(call, name));
    return keep(call, name, call->body);
}

static json_t *patch(Call *call)
{
    json_t *secret = json_clone(call->arena, get(call));
    if (secret && !tree_set_masked(call->arena, secret, call->body, call_query(call, "updateMask")))
        return call_fail(call, PROBLEM_INVALID, "The update mask must name the fields to change.");
    return secret ? keep(call, call->name, secret) : NULL;
}

static json_t *delete (Call *call)
{
    if (!get(call))
        return NULL;
    store_remove(call->cloud, call->name);
    return json_new_object(call->arena);
}

static json_t *secret_policy(Call *call)
{
    return get(call) ? policy_answer(call, call->name) : NULL;
}

static size_t count_versions(Call *call, const char *secret)
{
    return json_object_size(
        store_collection(call->cloud, call_format(call, "%s/versions", secret)));
}

static json_t *add_version(Call *call)
{
    const json_t *secret = get(call);
    Bytes payload;

    if (!secret)
        return NULL;
    if (!base64_decode(call->arena, tree_text_or(call->body, "payload.data", ""), &payload) ||
        payload.length == 0 || payload.length > LARGEST_PAYLOAD)
        return call_fail(call, PROBLEM_INVALID,
                         "Secret Payload must be base64 of 1 to 65536 bytes.");
    json_t *version =
        json_build(call->arena, "{s:s,s:O*,s:O}", "state", "ENABLED", "replicationStatus",
                   json_at(secret, "replication"), "_payload", json_at(call->body, "payload"));
    return keep(
        call,
        call_format(call, "%s/versions/%zu", call->name, count_versions(call, call->name) + 1),
        version);
}

/* Also spells the call's name with the version's number. */
static json_t *get_version(Call *call)
{
    const char *secret = name_up(call->arena, call->name, 2);
    if (text_ends(call->name, "/latest"))
        call->name = call_format(call, "%s/versions/%zu", secret, count_versions(call, secret));
    json_t *version = store_get(call->cloud, call->name);
    return version
               ? version
               : call_fail(call, PROBLEM_NOT_FOUND, "Secret [%s] not found or has no such version.",
                           numbered(call, secret));
}

static json_t *wrong_state(Call *call, const json_t *version)
{
    return call_fail(call, PROBLEM_PRECONDITION, "Secret Version [%s] is in %s state.",
                     numbered(call, call->name), tree_text_or(version, "state", ""));
}

static json_t *access_version(Call *call)
{
    const json_t *version = get_version(call);
    if (!version)
        return NULL;
    if (!text_equal(json_text_at(version, "state"), "ENABLED"))
        return wrong_state(call, version);
    return json_build(call->arena, "{s:s,s:O*}", "name", numbered(call, call->name), "payload",
                      json_at(version, "_payload"));
}

static json_t *switch_version(Call *call)
{
    json_t *version = get_version(call);
    bool destroys = text_equal(call->verb, "destroy");

    if (!version)
        return NULL;
    if (json_at(version, "destroyTime"))
        return wrong_state(call, version);
    json_put_text(version, "state",
                  destroys                           ? "DESTROYED"
                  : text_equal(call->verb, "enable") ? "ENABLED"
                                                     : "DISABLED");
    if (destroys) {
        json_put_text(version, "destroyTime", call_time(call));
        json_remove(version, "_payload");
    }
    return keep(call, call->name, version);
}

#define SECRETS "projects/*/secrets"
#define VERSION SECRETS "/*/versions/*"

static const char etag_only[] = "secretmanager.DestroySecretVersionRequest";

static const Route routes[] = {
    {"GET", SECRETS, list, "secretmanager.secrets.list"},
    {"POST", SECRETS, create, "secretmanager.secrets.create", "secretmanager.Secret"},
    {"GET", SECRETS "/*", get, "secretmanager.secrets.get"},
    {"PATCH", SECRETS "/*", patch, "secretmanager.secrets.update", "secretmanager.Secret"},
    {"DELETE", SECRETS "/*", delete, "secretmanager.secrets.delete"},
    {"GET", SECRETS "/*:getIamPolicy", secret_policy, "secretmanager.secrets.getIamPolicy"},
    {"POST", SECRETS "/*:setIamPolicy", secret_policy, "secretmanager.secrets.setIamPolicy",
     "iam.SetIamPolicyRequest"},
    {"POST", SECRETS "/*:addVersion", add_version, "secretmanager.versions.add",
     "secretmanager.AddSecretVersionRequest"},
    {"GET", SECRETS "/*/versions", list, "secretmanager.versions.list"},
    {"GET", VERSION, get_version, "secretmanager.versions.get"},
    {"GET", VERSION ":access", access_version, "secretmanager.versions.access"},
    {"POST", VERSION ":destroy", switch_version, "secretmanager.versions.destroy", etag_only},
    {"POST", VERSION ":disable", switch_version, "secretmanager.versions.disable", etag_only},
    {"POST", VERSION ":enable", switch_version, "secretmanager.versions.enable", etag_only},
    {0},
};

const Service secret_service = {"secretmanager.googleapis.com", WORDS("/v1/"), routes};

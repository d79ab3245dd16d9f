#include "base/codec.h"
#include "emulator/identity/identity.h"

enum { WITH_CONDITIONS = 3, MOST_PRINCIPALS = 1500 };

static json_t *stored(Call *call, const char *name)
{
    json_t *policy = store_get(call->cloud, name);
    return policy ? policy : json_build(call->arena, "{s:s}", "etag", "ACAB");
}

/* A caller that does not ask for version 3 sees conditional bindings in disguise. */
static json_t *get(Call *call, const char *name)
{
    json_t *policy = json_clone(call->arena, stored(call, name));
    json_t *binding;
    size_t i;

    if (json_int_at(call->body, "options.requestedPolicyVersion") == WITH_CONDITIONS ||
        text_equal(call_query(call, "options.requestedPolicyVersion"), "3"))
        return policy;
    json_array_foreach(json_at(policy, "bindings"), i, binding) {
        const json_t *condition = json_at(binding, "condition");
        if (!condition)
            continue;
        const char *digest =
            sha256_hex(call->arena, bytes_of(json_print(call->arena, condition, 0)));
        json_put_text(
            binding, "role",
            call_format(call, "%s_withcond_%.20s", tree_text_or(binding, "role", ""), digest));
        json_remove(binding, "condition");
        json_put_int(policy, "version", 1);
    }
    return policy;
}

static bool check_member(Call *call, const char *member)
{
    const char *account = text_after(member, "serviceAccount:");
    if (!tree_text_matches(member,
                           "^(all(Authenticated)?Users$|(user|group|domain|serviceAccount|deleted|"
                           "principal(Set)?|project(Owner|Editor|Viewer)):.)"))
        return call_refuse(
            call,
            "The member %s is of an unknown type. Please set a valid type prefix for the member.",
            member);
    if (account && !account_usable(call, account))
        return call_refuse(call, "Service account %s does not exist.", account);
    return true;
}

/* Every member of the bindings, as the keys of an object. */
static json_t *members_of(Call *call, const json_t *bindings)
{
    json_t *members = json_new_object(call->arena);
    for (size_t i = 0; i < json_array_size(bindings); i++) {
        Strings listed = json_strings_at(call->arena, json_array_get(bindings, i), "members");
        VEC_EACH(member, &listed)
            json_object_set(members, *member, json_true());
    }
    return members;
}

static bool check(Call *call, const json_t *policy, const json_t *old)
{
    json_t *members = members_of(call, json_at(policy, "bindings"));
    const json_t *known = members_of(call, json_at(old, "bindings"));
    const char *member;
    json_t *item;
    size_t i;

    json_array_foreach(json_at(policy, "bindings"), i, item) {
        const char *role = tree_text_or(item, "role", "");
        if (!text_contains(role, "roles/") || text_contains(role, "_withcond_"))
            return call_refuse(call, "Role %s is not supported for this resource.", role);
        if (json_at(item, "condition") && json_int_at(policy, "version") != WITH_CONDITIONS)
            return call_refuse(call, "A policy with conditions must have version 3.");
    }
    if (json_object_size(members) > MOST_PRINCIPALS)
        return call_refuse(
            call,
            "The number of members in the policy is larger than the maximum allowed size 1,500.");
    json_object_foreach(members, member, item)
        if (!json_object_get(known, member) && !check_member(call, member))
            return false;
    return true;
}

/* One binding for each role and condition, in order, with sorted members; none that is empty. */
static void put_bindings(Call *call, json_t *policy, const json_t *given)
{
    json_t *groups = json_new_object(call->arena);
    Strings keys = {0};
    json_t *binding;
    size_t i;

    json_array_foreach(given, i, binding) {
        const char *key =
            call_format(call, "%s %s", json_text_at(binding, "role"),
                        json_print(call->arena, json_at(binding, "condition"), JSON_SORT_KEYS));
        if (!json_at(binding, "members"))
            continue;
        if (!json_object_get(groups, key)) {
            json_object_set_new(groups, key, json_array());
            VEC_PUSH(call->arena, &keys, key);
        }
        json_array_append(json_object_get(groups, key), binding);
    }
    strings_sort(&keys);
    VEC_EACH(key, &keys) {
        json_t *members = members_of(call, json_object_get(groups, *key));
        Strings sorted = {0};
        for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at))
            VEC_PUSH(call->arena, &sorted, json_object_iter_key(at));
        strings_sort(&sorted);
        binding = json_array_get(json_object_get(groups, *key), 0);
        json_put(binding, "members", json_new_strings(call->arena, &sorted));
        json_array_append(json_array_at(policy, "bindings"), binding);
        if (json_at(binding, "condition"))
            json_put_int(policy, "version", WITH_CONDITIONS);
    }
}

static json_t *set(Call *call, const char *name)
{
    const json_t *given = json_at(call->body, "policy");
    const json_t *old = stored(call, name);
    const char *etag = json_text_at(given, "etag");
    bool audits = text_contains(json_text_at(call->body, "updateMask"), "audit");

    if (!given)
        return call_fail(call, PROBLEM_INVALID, "Request contains an invalid argument.");
    if (etag && !text_equal(etag, json_text_at(old, "etag")))
        return call_fail(call, PROBLEM_ABORTED,
                         "There were concurrent policy changes. Please retry the "
                         "whole read-modify-write with exponential backoff.");
    if (!check(call, given, old))
        return NULL;
    json_t *policy =
        json_build(call->arena, "{s:i,s:s,s:O*}", "version", 1, "etag", call_etag(call),
                   "auditConfigs", json_at(audits ? given : old, "auditConfigs"));
    put_bindings(call, policy, json_at(given, "bindings"));
    store_put(call->cloud, name, policy);
    return policy;
}

static json_t *test(Call *call)
{
    json_t *reply = json_new_object(call->arena);
    Strings asked = json_strings_at(call->arena, call->body, "permissions");
    VEC_EACH(permission, &asked)
        if (!tree_lists(cloud_world(call->cloud, "denied_permissions"), *permission))
            json_array_append_new(json_array_at(reply, "permissions"), json_string(*permission));
    return reply;
}

json_t *policy_answer(Call *call, const char *resource)
{
    const char *name = call_format(call, "%s/policies/iam", resource);
    if (text_equal(call->verb, "testIamPermissions"))
        return test(call);
    return call->writes ? set(call, name) : get(call, name);
}

void policies_forget(Call *call, const char *email, const char *unique_id)
{
    const char *member = call_format(call, "serviceAccount:%s", email);
    json_t *all = store_search(call->arena, call->cloud, NULL);
    const char *name;
    json_t *policy;
    json_t *binding;
    size_t i;

    json_object_foreach(all, name, policy) {
        json_array_foreach(json_at(policy, "bindings"), i, binding) {
            if (!tree_unlist(json_at(binding, "members"), member))
                continue;
            json_array_append_new(
                json_at(binding, "members"),
                json_string(call_format(call, "deleted:%s?uid=%s", member, unique_id)));
            json_put_text(policy, "etag", call_etag(call));
        }
    }
}

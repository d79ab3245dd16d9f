#include "emulator/compute/kind.h"

#include "emulator/core/schema.h"

typedef struct Kind {
    const char *collection;
    const char *kind;
    const char *schema;
    Prepare *prepare;
    double seconds;
    const char *const *fixed; /* what a patch cannot change, beside the name */
    bool fingerprinted;
    const char *const *alone; /* what a patch can change only by itself */
} Kind;

static const Kind kinds[] = {
    {"addresses", "address", "Address", address_prepare, 3},
    {"firewalls", "firewall", "Firewall", firewall_prepare, 11, WORDS("direction", "network")},
    {"instanceGroupManagers", "instanceGroupManager", "InstanceGroupManager", group_prepare, 15,
     NULL, true},
    {"instanceTemplates", "instanceTemplate", "InstanceTemplate", template_prepare, 3},
    {"instances", "instance", "Instance"},
    {"networks", "network", "Network", network_prepare, 20,
     WORDS("autoCreateSubnetworks", "description", "networkProfile"), false,
     WORDS("enableUlaInternalIpv6", "mtu")},
    {"routers", "router", "Router", router_prepare, 11,
     WORDS("encryptedInterconnectRouter", "network")},
    {"subnetworks", "subnetwork", "Subnetwork", subnetwork_prepare, 20,
     WORDS("description", "ipCidrRange", "network", "privateIpGoogleAccess"), true,
     WORDS("logConfig", "purpose", "role", "secondaryIpRanges")},
};

/* The routes let only these collections through. */
static const Kind *kind_in(const char *collection)
{
    const Kind *kind = kinds;
    while (kind + 1 < kinds + COUNT_OF(kinds) &&
           !text_equal(kind->collection, text_last_part(collection, '/')))
        kind++;
    return kind;
}

static const Kind *kind_of(Call *call, const char *name)
{
    return kind_in(name_up(call->arena, name, 1));
}

void resource_stamp(Call *call, const char *name, json_t *json)
{
    const Kind *kind = kind_of(call, name);
    const char *scope = name_up(call->arena, name, 2);

    json_put_text(json, "kind", call_format(call, "compute#%s", kind->kind));
    json_put_text(json, "id",
                  call_format(call, "7%018lld", (long long)cloud_next_number(call->cloud)));
    json_put_text(json, "creationTimestamp", call_time(call));
    json_put_text(json, "name", text_last_part(name, '/'));
    json_put_text(json, "selfLink", compute_link(call, name));
    if (!text_ends(scope, "/global"))
        json_put_text(json, text_contains(scope, "/zones/") ? "zone" : "region",
                      compute_link(call, scope));
    if (kind->fingerprinted)
        json_put_text(json, "fingerprint", call_etag(call));
}

static bool admit(Call *call, const Kind *kind, const char *action)
{
    return resource_check_place(call) &&
           permission_check(call, call_format(call, "compute.%s.%s", kind->collection, action));
}

static json_t *find(Call *call, const char *name)
{
    Prepare *prepare = kind_of(call, name)->prepare;
    json_t *found = prepare == network_prepare      ? network_find(call, name)
                    : prepare == subnetwork_prepare ? subnetwork_find(call, name, NULL)
                                                    : store_get(call->cloud, name);
    return found ? found : resource_missing(call, name);
}

json_t *resource_get(Call *call)
{
    const Kind *kind = kind_of(call, call->name);
    json_t *found = admit(call, kind, "get") ? find(call, call->name) : NULL;
    const char *name;
    json_t *subnetwork;

    if (!found || kind->prepare != network_prepare)
        return found;
    json_t *shown = tree_public(call->arena, found);
    json_t *subnetworks = network_subnetworks(call, call->name);
    json_object_foreach(subnetworks, name, subnetwork)
        json_array_append(json_array_at(shown, "subnetworks"), json_at(subnetwork, "selfLink"));
    return shown;
}

json_t *resource_list(Call *call)
{
    const Kind *kind = kind_in(call->name);
    if (!admit(call, kind, "list"))
        return NULL;
    return resource_page(call, kind->kind,
                         tree_values(call->arena, store_collection(call->cloud, call->name)));
}

/* Compute reports no empty list. */
static void drop_empty_lists(json_t *json)
{
    const char *key;
    json_t *value;
    void *next;

    for (size_t i = 0; i < json_array_size(json); i++)
        drop_empty_lists(json_array_get(json, i));
    json_object_foreach_safe(json, next, key, value) {
        drop_empty_lists(value);
        if (json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0))
            json_object_del(json, key);
    }
}

static bool read_body(Call *call, const Kind *kind, const char *action)
{
    return admit(call, kind, action) &&
           schema_read_body(call, call_format(call, "compute.%s", kind->schema));
}

json_t *resource_insert(Call *call)
{
    const Kind *kind = kind_in(call->name);
    json_t *repeated = compute_operation_repeated(call);
    if (repeated || !read_body(call, kind, "create"))
        return repeated;

    const char *id = tree_text_or(call->body, "name", "");
    const char *name = call_format(call, "%s/%s", call->name, id);
    if (!name_is_label(id, 63))
        return call_fail(call, PROBLEM_INVALID,
                         "Invalid value for field 'resource.name': '%s'. Must be a "
                         "match of regex '(?:[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?)'",
                         id);
    if (store_get(call->cloud, name))
        return call_fail(call, PROBLEM_EXISTS, "The resource '%s' already exists", name);

    Job job = job_new(call, JOB_COMPUTE, "insert", name, kind->seconds);
    Draft draft = {name, call->body, NULL, &job};
    drop_empty_lists(draft.json);
    resource_stamp(call, name, draft.json);
    if (!kind->prepare(call, &draft))
        return NULL;
    store_put(call->cloud, name, draft.json);
    json_object_set(job.failed, name, json_null());
    return compute_operation_start(call, &job);
}

/* The object to change; else NULL, with an error. */
static json_t *find_idle(Call *call, const char *name)
{
    jobs_finish_early(call->cloud, name);
    if (job_on(call->cloud, name))
        return call_fail(call, PROBLEM_NOT_READY, "The resource '%s' is not ready", name);
    return find(call, name);
}

static json_t *change(Call *call, const char *name, const json_t *old, json_t *json,
                      const char *type, const char *const *fixed)
{
    const Kind *kind = kind_of(call, name);
    Job job = job_new(call, JOB_COMPUTE, type, name, kind->seconds);
    Draft draft = {name, json, old, &job};

    for (const char *const *key =
             WORDS("creationTimestamp", "id", "kind", "name", "region", "selfLink", "zone");
         *key; key++)
        json_put(json, *key, json_at(old, *key));
    drop_empty_lists(json);
    if (kind->fingerprinted)
        json_put_text(json, "fingerprint", call_etag(call));
    if (!kind->prepare(call, &draft))
        return NULL;
    for (; fixed && *fixed; fixed++) {
        const json_t *before = json_at(old, *fixed);
        const json_t *after = json_at(json, *fixed);
        if (before ? !json_equal(before, after)
                   : after && !text_equal(json_string_value(after), ""))
            return call_fail(call, PROBLEM_INVALID,
                             "Invalid value for field 'resource.%s'. It cannot be modified.",
                             *fixed);
    }
    json_object_set(job.done, name, json);
    return compute_operation_start(call, &job);
}

static bool check_alone(Call *call, const Kind *kind, const json_t *old, const json_t *patched)
{
    Strings changed = {0};
    bool alone = false;
    const char *key;
    json_t *value;

    json_object_foreach(call->body, key, value) {
        if (text_in(key, WORDS("enableFlowLogs", "fingerprint")) ||
            json_equal(json_object_get(old, key), json_object_get(patched, key)))
            continue;
        VEC_PUSH(call->arena, &changed, key);
        alone |= kind->alone && text_in(key, kind->alone);
    }
    return !alone || changed.count < 2 ||
           call_refuse(call,
                       "Invalid value for field 'resource'. Only one field at a time can be "
                       "modified in the request. Received modified fields: [%s].",
                       strings_join(call->arena, &changed, ", "));
}

json_t *resource_patch(Call *call)
{
    const Kind *kind = kind_of(call, call->name);
    json_t *repeated = compute_operation_repeated(call);
    if (repeated || !read_body(call, kind, "update"))
        return repeated;
    const json_t *old = find_idle(call, call->name);
    if (!old)
        return NULL;

    const char *fingerprint = json_text_at(call->body, "fingerprint");
    if ((fingerprint || kind->prepare == subnetwork_prepare) &&
        !text_equal(fingerprint, json_text_at(old, "fingerprint")))
        return call_fail(call, PROBLEM_STALE,
                         "Supplied fingerprint does not match current metadata fingerprint.");
    bool patch = text_equal(call->method, "PATCH");
    json_t *json = patch ? json_clone(call->arena, old) : json_new_object(call->arena);
    tree_patch(json, call->body);
    if (!check_alone(call, kind, old, json))
        return NULL;
    return change(call, call->name, old, json, patch ? "patch" : "update", kind->fixed);
}

/* The methods whose request is a few of the object's fields. */
json_t *resource_act(Call *call)
{
    const char *name = name_up(call->arena, call->name, 1);
    const char *action = text_last_part(call->name, '/');
    json_t *repeated = compute_operation_repeated(call);
    const json_t *old = repeated ? NULL : find_idle(call, name);
    if (!old)
        return repeated;

    json_t *json = json_clone(call->arena, old);
    if (text_equal(action, "resize"))
        json_put_int(json, "targetSize", json_int_at(call->query, "size"));
    else if (!text_ends(action, "Instances"))
        tree_patch(json, call->body);
    return change(call, name, old, json, action, NULL);
}

/* What stands in the way of deleting `name`, or NULL. */
static const char *user_of(Call *call, const char *name)
{
    json_t *all = store_search(call->arena, call->cloud, NULL);
    const char *other;
    json_t *object;

    json_object_foreach(all, other, object) {
        const char *collection = text_last_part(name_up(call->arena, other, 1), '/');
        bool own = text_equal(other, name) || text_equal(json_text_at(object, "_owner"), name);
        if (!own && !text_in(collection, WORDS("instanceTemplates", "operations")) &&
            tree_mentions(object, name))
            return other;
    }
    return NULL;
}

json_t *resource_delete(Call *call)
{
    const Kind *kind = kind_of(call, call->name);
    json_t *repeated = compute_operation_repeated(call);
    const char *name;
    json_t *object;

    if (repeated || !admit(call, kind, "delete") || !find_idle(call, call->name))
        return repeated;
    const char *user = user_of(call, call->name);
    if (user)
        return call_fail(call, PROBLEM_IN_USE, "The %s resource '%s' is already being used by '%s'",
                         kind->kind, call->name, user);

    Job job = job_new(call, JOB_COMPUTE, "delete", call->name, kind->seconds);
    json_t *all = store_search(call->arena, call->cloud, NULL);
    json_object_foreach(all, name, object)
        if (text_equal(name, call->name) || text_equal(json_text_at(object, "_owner"), call->name))
            json_object_set(job.done, name, json_null());
    /* So that it is not taken for granted again. */
    json_array_append_new(json_array_at(cloud_world(call->cloud, ""), "absent"),
                          json_string(call->name));
    return compute_operation_start(call, &job);
}

#include <string.h>

#include "base/codec.h"
#include "base/random.h"
#include "emulator/core/schema.h"
#include "emulator/kubernetes/gate.h"
#include "emulator/kubernetes/kubernetes.h"
#include "emulator/kubernetes/owners.h"

static const struct {
    const char *collection;
    const char *kind;
} kinds[] = {
    {"configmaps", "ConfigMap"},
    {"namespaces", "Namespace"},
    {"persistentvolumeclaims", "PersistentVolumeClaim"},
    {"pods", "Pod"},
    {"secrets", "Secret"},
    {"serviceaccounts", "ServiceAccount"},
    {"services", "Service"},
};

/* An object, or a collection when it has no ID. */
typedef struct Place {
    const char *cluster;
    const char *namespace; /* NULL for namespaces themselves */
    const char *collection;
    const char *id;
} Place;

static const char *kind_at(const Place *place)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(kinds) && !text_equal(kinds[i].collection, place->collection))
        i++;
    return kinds[i].kind;
}

static const char *name_at(Call *call, const Place *place)
{
    const char *parent =
        place->namespace ? call_format(call, "%s/namespaces/%s", place->cluster, place->namespace)
                         : place->cluster;
    return call_format(call, "%s/%s%s%s", parent, place->collection, place->id ? "/" : "",
                       place->id ? place->id : "");
}

/* Adds what the server sets. A write that changes nothing keeps the version. */
static void stamp(Call *call, const Place *place, json_t *object, const json_t *old)
{
    json_put_text(object, "apiVersion", "v1");
    json_put_text(object, "kind", kind_at(place));
    json_put_text(object, "metadata.name", place->id);
    json_put_text(object, "metadata.namespace", place->namespace);
    json_put_text(object, "metadata.uid",
                  tree_text_or(old, "metadata.uid", random_uuid(call->arena)));
    json_put_text(object, "metadata.creationTimestamp",
                  tree_text_or(old, "metadata.creationTimestamp", call_time(call)));
    json_put(object, "metadata.resourceVersion", json_at(old, "metadata.resourceVersion"));
    if (!place->namespace) {
        json_object_set_new(json_object_at(object, "metadata.labels"),
                            "kubernetes.io/metadata.name", json_string(place->id));
        json_put(object, "spec.finalizers", json_build(call->arena, "[s]", "kubernetes"));
        json_put_text(object, "status.phase", "Active");
    }
    if (text_equal(place->collection, "secrets"))
        tree_default(object, "type", "Opaque");
    if (!json_equal(object, old))
        json_put_text(object, "metadata.resourceVersion",
                      call_format(call, "%lld", (long long)cloud_next_number(call->cloud)));
}

static void seed(Call *call, const Place *place, const json_t *data)
{
    json_t *object = json_build(call->arena, "{s:O*}", "data", json_clone(call->arena, data));
    if (!place->id || strchr(place->id, '/') || store_get(call->cloud, name_at(call, place)))
        return;
    owners_update(call, object, NULL, "kube-addon-manager");
    stamp(call, place, object, NULL);
    store_put(call->cloud, name_at(call, place), object);
}

/* What a new cluster holds is made on the first visit. */
static void seed_cluster(Call *call, const char *cluster)
{
    json_t *map;
    size_t i;

    if (store_get(call->cloud, call_format(call, "%s/namespaces/kube-system", cluster)))
        return;
    for (const char *const *id = WORDS("default", "kube-node-lease", "kube-public", "kube-system");
         *id; id++)
        seed(call, &(Place){cluster, NULL, "namespaces", *id}, NULL);
    json_array_foreach(cloud_world(call->cloud, "config_maps"), i, map)
        seed(call,
             &(Place){cluster, tree_text_or(map, "namespace", "default"), "configmaps",
                      json_text_at(map, "name")},
             json_at(map, "data"));
    seed(call, &(Place){cluster, "kube-system", "configmaps", "kube-dns"}, NULL);
}

static bool locate(Call *call, Place *place)
{
    Strings parts = text_split(call->arena, call->name, '/');
    size_t at = parts.count > 2 ? 2 : 0;

    *place = (Place){gate_enter(call), at ? parts.items[1] : NULL, parts.items[at],
                     at + 1 < parts.count ? parts.items[at + 1] : NULL};
    if (!place->cluster)
        return false;
    seed_cluster(call, place->cluster);
    if (call->writes && text_equal(place->namespace, "kube-system") &&
        json_true_at(store_get(call->cloud, place->cluster), "autopilot.enabled"))
        call_fail(call, PROBLEM_DENIED,
                  "GKE Warden authz [denied by managed-namespaces-limitation]: the namespace "
                  "\"kube-system\" is managed");
    return call->status == 200;
}

static json_t *find(Call *call, const Place *place)
{
    json_t *object = store_get(call->cloud, name_at(call, place));
    if (!object) {
        call_fail(call, PROBLEM_NOT_FOUND, "%s \"%s\" not found", place->collection, place->id);
        json_put(
            call->reply, "details",
            json_build(call->arena, "{s:s,s:s}", "name", place->id, "kind", place->collection));
    }
    return object;
}

static json_t *show(Call *call, json_t *object)
{
    json_t *shown = json_clone(call->arena, tree_public(call->arena, object));
    json_put(shown, "metadata.managedFields", owners_show(call, object));
    return shown;
}

static json_t *get(Call *call)
{
    Place place;
    const char *id;
    json_t *object;

    if (!locate(call, &place))
        return NULL;
    if (place.id)
        return (object = find(call, &place)) ? show(call, object) : NULL;
    json_t *collection = store_collection(call->cloud, name_at(call, &place));
    json_t *list = json_build(call->arena, "{s:s+,s:s,s:{},s:[]}", "kind", kind_at(&place), "List",
                              "apiVersion", "v1", "metadata", "items");
    json_object_foreach(collection, id, object)
        json_array_append(json_at(list, "items"), show(call, object));
    return list;
}

/* The body, checked, with `stringData` moved into `data`; else NULL, with an error. */
static json_t *read_object(Call *call, const Place *place)
{
    const char *key;
    json_t *value;

    if (!schema_read_body(call, call_format(call, "kubernetes.%s", kind_at(place))))
        return NULL;
    json_t *body = call->body;
    if (!text_equal(tree_text_or(body, "metadata.name", place->id), place->id) && place->id)
        return call_fail(call, PROBLEM_INVALID,
                         "the name of the object does not match the name on the URL");
    if (place->namespace &&
        !text_equal(tree_text_or(body, "metadata.namespace", place->namespace), place->namespace))
        return call_fail(call, PROBLEM_INVALID,
                         "the namespace of the provided object does not match the namespace sent "
                         "on the request");
    json_object_foreach(json_at(body, "stringData"), key, value)
        if (json_is_string(value))
            json_object_set_new(
                json_object_at(body, "data"), key,
                json_string(base64_encode(call->arena, bytes_of(json_string_value(value)))));
    json_remove(body, "stringData");

    return body;
}

static bool differs(const json_t *a, const json_t *b, const char *path)
{
    return json_at(a, path) != json_at(b, path) && !json_equal(json_at(a, path), json_at(b, path));
}

/* What is wrong with an object, or NULL. */
static const char *flaw_of(const Place *place, const json_t *object, const json_t *old)
{
    const char *key;
    json_t *value;

    if (strlen(place->id) > (place->namespace ? 253 : 63) ||
        !tree_text_matches(place->id, place->namespace ? "^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"
                                                       : "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"))
        return "metadata.name: must be a lowercase RFC 1123 name";
    json_object_foreach(json_at(object, "data"), key, value)
        if (!tree_text_matches(key, "^[-._a-zA-Z0-9]+$"))
            return "data: a valid config key must consist of alphanumeric characters, '-', '_' or "
                   "'.'";
    if (old && differs(old, object, "type"))
        return "type: field is immutable";
    if (json_true_at(old, "immutable") &&
        (differs(old, object, "data") || differs(old, object, "binaryData") ||
         differs(old, object, "immutable")))
        return "data: Forbidden: field is immutable when `immutable` is set";
    return NULL;
}

static json_t *commit(Call *call, const Place *place, json_t *object, const json_t *old)
{
    const char *version = json_text_at(call->body, "metadata.resourceVersion");

    if (place->namespace &&
        !find(call, &(Place){place->cluster, NULL, "namespaces", place->namespace}))
        return NULL;
    if (old && version && !text_equal(version, json_text_at(old, "metadata.resourceVersion")))
        return call_fail(call, PROBLEM_ABORTED,
                         "Operation cannot be fulfilled on %s \"%s\": the object has been modified",
                         place->collection, place->id);
    for (const char *const *map =
             WORDS("data", "binaryData", "metadata.annotations", "metadata.labels");
         *map; map++)
        if (json_object_size(json_at(object, *map)) == 0)
            json_remove(object, *map);
    stamp(call, place, object, old);
    const char *flaw = flaw_of(place, object, old);
    if (flaw)
        return call_fail(call, PROBLEM_UNPROCESSABLE, "%s \"%s\" is invalid: %s", kind_at(place),
                         place->id, flaw);
    call->status = old ? 200 : 201;
    if (!call_query(call, "dryRun"))
        store_put(call->cloud, name_at(call, place), object);
    return show(call, object);
}

static json_t *apply(Call *call, const Place *place, const json_t *intent)
{
    const char *manager = call_query(call, "fieldManager");
    const json_t *old = store_get(call->cloud, name_at(call, place));
    json_t *object = old ? json_clone(call->arena, old) : json_new_object(call->arena);

    if (text_empty(manager))
        return call_fail(
            call, PROBLEM_UNPROCESSABLE,
            "PatchOptions is invalid: fieldManager: Required value: is required for apply patch");
    if (!text_equal(json_text_at(intent, "apiVersion"), "v1") ||
        !text_equal(json_text_at(intent, "kind"), kind_at(place)))
        return call_fail(call, PROBLEM_INVALID,
                         "Incorrect version or kind specified in apply patch.");
    if (!owners_apply(call, object, intent, manager, text_equal(call_query(call, "force"), "true")))
        return NULL;
    return commit(call, place, object, old);
}

static json_t *write_object(Call *call)
{
    const char *type = tree_text_or(call->headers, "content-type", "");
    bool patches = text_equal(call->method, "PATCH");
    bool applies = patches && text_starts(type, "application/apply-patch+yaml");
    Place place;

    if (patches && !applies && !text_contains(type, "merge-patch+json"))
        return call_fail(call, PROBLEM_MEDIA_TYPE,
                         "the emulator takes apply patches in JSON, and merge patches");
    const json_t *body = locate(call, &place) ? read_object(call, &place) : NULL;
    if (!body || applies)
        return body ? apply(call, &place, body) : NULL;

    const json_t *old = NULL;
    if (place.id && !(old = find(call, &place)))
        return NULL;
    place.id = tree_text_or(body, "metadata.name", place.id ? place.id : "");
    if (!old && store_get(call->cloud, name_at(call, &place)))
        return call_fail(call, PROBLEM_EXISTS, "%s \"%s\" already exists", place.collection,
                         place.id);
    json_t *object = patches ? json_clone(call->arena, old) : json_new_object(call->arena);
    tree_patch(object, body);
    owners_update(call, object, old, tree_text_or(call->query, "fieldManager", "unknown"));
    return commit(call, &place, object, old);
}

static json_t *delete (Call *call)
{
    Place place;
    if (!locate(call, &place) || !find(call, &place))
        return NULL;
    if (!place.namespace && text_in(place.id, WORDS("default", "kube-public", "kube-system")))
        return call_fail(call, PROBLEM_DENIED,
                         "namespaces \"%s\" is forbidden: this namespace may not be deleted",
                         place.id);
    if (!call_query(call, "dryRun"))
        store_remove(call->cloud, name_at(call, &place));
    return json_build(call->arena, "{s:s,s:s,s:{},s:s}", "kind", "Status", "apiVersion", "v1",
                      "metadata", "status", "Success");
}

#define INSIDE "namespaces/*/configmaps|secrets|serviceaccounts"

static const Route routes[] = {
    {"GET", "namespaces", get},
    {"POST", "namespaces", write_object},
    {"GET", "namespaces/*", get},
    {"PUT", "namespaces/*", write_object},
    {"PATCH", "namespaces/*", write_object},
    {"DELETE", "namespaces/*", delete},
    {"GET", INSIDE, get},
    {"GET", "namespaces/*/persistentvolumeclaims|pods|services", get},
    {"POST", INSIDE, write_object},
    {"GET", INSIDE "/*", get},
    {"PUT", INSIDE "/*", write_object},
    {"PATCH", INSIDE "/*", write_object},
    {"DELETE", INSIDE "/*", delete},
    {0},
};

const Service kubernetes_service = {NULL, WORDS("/api/v1/"), routes, DIALECT_KUBERNETES};

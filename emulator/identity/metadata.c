/*
 * metadata.c: the metadata server, as one emulated VM sees it.
 */
#include "emulator/core/places.h"
#include "emulator/identity/identity.h"

static const char guest[] = "instance/guest-attributes/";

static const char *from_world(Call *call, const char *key)
{
    return json_string_value(json_object_get(cloud_world(call->cloud, "metadata"), key));
}

/* The VM that the world names, or else the newest; NULL if there is none. */
static json_t *own_instance(Call *call)
{
    json_t *instances = store_search(call->arena, call->cloud, "projects/-/zones/-/instances");
    const char *chosen = from_world(call, "instance/name");
    json_t *own = NULL;
    const char *name;
    json_t *instance;

    json_object_foreach(instances, name, instance)
        if (chosen ? text_equal(text_last_part(name, '/'), chosen)
                   : json_int_at(instance, "id") >= json_int_at(own, "id"))
            own = instance;
    return own;
}

static const char *from_instance(Call *call, const json_t *instance, const char *key)
{
    const char *link = json_text_at(instance, "selfLink");
    const char *project = name_part(call->arena, link, "projects");
    const char *zone = name_part(call->arena, link, "zones");
    const char *attribute = text_after(key, "instance/attributes/");

    if (!project || !zone)
        return NULL;
    if (attribute)
        return json_text_at(json_find(json_at(instance, "metadata.items"), "key", attribute),
                            "value");
    if (text_starts(key, guest))
        return json_string_value(
            json_object_get(json_at(instance, "_guest"), text_after(key, guest)));
    const char *number = project_number(call, project);
    const json_t *values = json_build(
        call->arena, "{s:s,s:s,s:O*,s:O*,s:s,s:O*,s:O*}", "project/project-id", project,
        "project/numeric-project-id", number, "instance/name", json_at(instance, "name"),
        "instance/id", json_at(instance, "id"), "instance/zone",
        call_format(call, "projects/%s/zones/%s", number, zone), "instance/network-interfaces/0/ip",
        json_at(instance, "networkInterfaces.0.networkIP"),
        "instance/service-accounts/default/email", json_at(instance, "serviceAccounts.0.email"));
    return json_string_value(json_object_get(values, key));
}

static json_t *say(Call *call, int status, const char *text)
{
    return call_send(call, status, "application/text", bytes_of(text));
}

static bool admit(Call *call)
{
    json_put_text(call->reply_headers, "Metadata-Flavor", "Google");
    if (!text_equal(call_header(call, "metadata-flavor"), "Google"))
        say(call, 403, "Missing required header \"Metadata-Flavor\": \"Google\"\n");
    return call->status == 200;
}

static json_t *get(Call *call)
{
    const json_t *instance = own_instance(call);
    const char *value = from_world(call, call->name);

    if (!admit(call))
        return NULL;
    if (tree_text_matches(call->name, "^instance/service-accounts/[^/]+/token$"))
        return token_issue(call,
                           tree_text_or(instance, "serviceAccounts.0.email", "vm@example.com"));
    if (!value)
        value = *call->name ? from_instance(call, instance, call->name) : "instance/\nproject/\n";
    return value ? say(call, 200, value) : say(call, 404, "Not found\n");
}

static json_t *write_attribute(Call *call)
{
    json_t *instance = own_instance(call);
    const json_t *switched =
        json_find(json_at(instance, "metadata.items"), "key", "enable-guest-attributes");
    const char *key = text_after(call->name, guest);

    if (!admit(call))
        return NULL;
    if (!text_equal(text_lower(call->arena, tree_text_or(switched, "value", "")), "true"))
        return say(call, 403, "Guest attributes endpoint access is disabled.\n");
    if (text_equal(call->method, "DELETE"))
        json_object_del(json_at(instance, "_guest"), key);
    else
        json_object_set(json_object_at(instance, "_guest"), key,
                        json_new_text(call->arena, call->content.data));
    return say(call, 200, call->content.data);
}

static const Route routes[] = {
    {"GET", "**", get},
    {"PUT", "instance/guest-attributes/*/*", write_attribute},
    {"DELETE", "instance/guest-attributes/*/*", write_attribute},
    {0},
};

const Service metadata_service = {NULL, WORDS("/computeMetadata/v1/"), routes, DIALECT_COMPUTE,
                                  .open = true};

#include "emulator/kubernetes/owners.h"

#include <string.h>

/* A field is the names on its path, each after a line feed; an owner is "OPERATION MANAGER". */

static void flatten(Call *call, const json_t *value, const char *path, json_t *fields)
{
    const char *key;
    json_t *member;

    if (!json_is_object(value) && !json_is_null(value))
        json_object_set_new(fields, path, json_deep_copy(value));
    json_object_foreach((json_t *)value, key, member)
        flatten(call, member, call_format(call, "%s\n%s", path, key), fields);
}

/* The fields that can be owned, with their values. */
static json_t *fields_of(Call *call, const json_t *object)
{
    json_t *fields = json_new_object(call->arena);
    const char *key;
    json_t *member;

    json_object_foreach((json_t *)object, key, member)
        if (key[0] != '_' && !text_in(key, WORDS("apiVersion", "kind", "metadata", "status")))
            flatten(call, member, call_format(call, "\n%s", key), fields);
    json_object_foreach(json_at(object, "metadata"), key, member)
        if (text_in(key, WORDS("annotations", "finalizers", "labels")))
            flatten(call, member, call_format(call, "\nmetadata\n%s", key), fields);
    return fields;
}

/* Removes a field, and the objects that it leaves empty. */
static void remove_field(json_t *object, const char *field)
{
    size_t length = strcspn(++field, "\n");
    json_t *inner = json_object_getn(object, field, length);
    if (field[length])
        remove_field(inner, field + length);
    if (json_object_size(inner) == 0)
        json_object_deln(object, field, length);
}

/* Takes a field from all but `owner`. Returns one who had it, or NULL. */
static const char *disown(Call *call, json_t *owners, const char *field, const char *owner)
{
    const char *had = NULL;
    const char *other;
    json_t *fields;

    json_object_foreach(owners, other, fields)
        if (!text_equal(other, owner) && json_object_del(fields, field) == 0)
            had = text_copy(call->arena, other);
    return had;
}

static bool is_owned(json_t *owners, const char *field)
{
    const char *owner;
    json_t *fields;

    json_object_foreach(owners, owner, fields)
        if (json_object_get(fields, field))
            return true;
    return false;
}

static void own(json_t *owners, const char *owner, const char *field)
{
    if (!json_object_get(owners, owner))
        json_object_set_new(owners, owner, json_object());
    json_object_set(json_object_get(owners, owner), field, json_true());
}

static bool conflict(Call *call, const char *owner, const char *field)
{
    const char *path = text_replace(call->arena, field, "\n", ".");
    const char *message = call_format(call, "conflict with \"%s\"",
                                      owner + strcspn(owner, " ") + (strchr(owner, ' ') != NULL));
    call_fail(call, PROBLEM_ABORTED, "Apply failed with 1 conflict: %s: %s", message, path);
    json_put(call->reply, "details.causes",
             json_build(call->arena, "[{s:s,s:s,s:s}]", "reason", "FieldManagerConflict", "message",
                        message, "field", path));
    return false;
}

bool owners_apply(Call *call, json_t *object, const json_t *intent, const char *manager, bool force)
{
    const char *owner = call_format(call, "Apply %s", manager);
    json_t *owners = json_object_at(object, "_owners");
    json_t *before = json_clone(call->arena, json_object_get(owners, owner));
    const json_t *live = fields_of(call, object);
    json_t *wanted = fields_of(call, intent);
    const char *field;
    json_t *value;

    json_object_clear(json_object_get(owners, owner));
    json_object_foreach(wanted, field, value) {
        bool changes = !json_equal(value, json_object_get(live, field));
        const char *other = changes ? disown(call, owners, field, owner) : NULL;
        if (other && !force)
            return conflict(call, other, field);
        own(owners, owner, field);
    }
    json_object_foreach(before, field, value)
        if (*field && !is_owned(owners, field))
            remove_field(object, field);
    tree_patch(object, intent);
    return true;
}

void owners_update(Call *call, json_t *object, const json_t *old, const char *manager)
{
    const char *owner = call_format(call, "Update %s", manager);
    json_t *before = fields_of(call, old);
    json_t *after = fields_of(call, object);
    const char *field;
    json_t *value;

    tree_set(object, "_owners", json_at(old, "_owners"));
    json_t *owners = json_object_at(object, "_owners");
    json_object_foreach(before, field, value)
        if (!json_equal(value, json_object_get(after, field)))
            disown(call, owners, field, NULL);
    json_object_foreach(after, field, value)
        if (!json_equal(value, json_object_get(before, field)))
            own(owners, owner, field);
}

static json_t *as_fields_v1(Call *call, json_t *fields)
{
    json_t *root = json_new_object(call->arena);
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        Strings names = text_split(call->arena, json_object_iter_key(at), '\n');
        json_t *node = root;
        for (size_t i = 1; i < names.count; i++) {
            const char *key = call_format(call, "f:%s", names.items[i]);
            if (!json_object_get(node, key))
                json_object_set_new(node, key, json_object());
            node = json_object_get(node, key);
        }
    }
    return root;
}

json_t *owners_show(Call *call, const json_t *object)
{
    json_t *entries = json_new_array(call->arena);
    const char *owner;
    json_t *fields;

    json_object_foreach(json_at(object, "_owners"), owner, fields) {
        const char *applier = text_after(owner, "Apply ");
        if (json_object_size(fields) > 0)
            json_array_append(entries, json_build(call->arena, "{s:s?,s:s,s:s,s:s,s:O}", "manager",
                                                  applier ? applier : text_after(owner, "Update "),
                                                  "operation", applier ? "Apply" : "Update",
                                                  "apiVersion", "v1", "fieldsType", "FieldsV1",
                                                  "fieldsV1", as_fields_v1(call, fields)));
    }
    return json_array_size(entries) > 0 ? entries : NULL;
}

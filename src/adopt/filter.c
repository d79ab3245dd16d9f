#include "adopt/filter.h"

#include <string.h>

#include "config/state.h"
#include "lang/value_json.h"

/* The state is held as values, since jansson would round other resources' numbers to doubles. */
typedef VEC(const Value *) Values;

static bool same_block(const Value *resource, const json_t *wanted)
{
    for (const char *const *key = WORDS("module", "mode", "type", "name"); *key; key++) {
        const Value *value = value_get(resource, *key);
        if (!value || !text_equal(value->text, json_text_at(wanted, *key)))
            return false;
    }
    return true;
}

/* An instance with no key is the one that an older release has in place of [0]. */
static const Value *with_instance(Arena *arena, const Value *resource, const json_t *wanted)
{
    json_t *changed = value_to_json(arena, resource);
    json_t *instances = json_array_at(changed, "instances");
    json_t *instance = json_at(wanted, "instances.0");
    for (size_t i = json_array_size(instances); i-- > 0;) {
        const json_t *key = json_at(json_array_get(instances, i), "index_key");
        if (!key || json_equal(key, json_at(instance, "index_key")))
            json_array_remove(instances, i);
    }
    json_array_append(instances, instance);
    return value_from_json(arena, changed);
}

static void add_resource(Arena *arena, Values *resources, const json_t *wanted)
{
    VEC_EACH(resource, resources) {
        if (same_block(*resource, wanted)) {
            *resource = with_instance(arena, *resource, wanted);
            return;
        }
    }
    VEC_PUSH(arena, resources, value_from_json(arena, wanted));
}

static bool are_suffixes(const json_t *suffixes)
{
    for (size_t i = 0; i < json_array_size(suffixes); i++) {
        const json_t *resource = json_array_get(suffixes, i);
        if (!text_starts(json_text_at(resource, "type"), "random_") ||
            !json_at(resource, "instances.0.attributes"))
            return false;
    }
    return json_is_array(suffixes);
}

const char *filter_state(Arena *arena, Diags *diags, Bytes state, const json_t *suffixes,
                         const char *lineage)
{
    state = bytes_without_mark(state);
    if (strspn(state.data, " \t\r\n") == state.length) {
        diag_warning(diags, NO_RANGE, "new-state", "The standard input is empty",
                     "A new state is started, which is right only if Terraform has none. If "
                     "`terraform state pull` failed, do not push this with -force.");
        state = bytes_of(
            text_format(arena, "{\"version\": 4, \"serial\": 0, \"lineage\": \"%s\"}", lineage));
    }
    if (!state_parse(arena, diags, "The standard input", state.data, state.length))
        return NULL;
    const char *problem = NULL;
    const Value *document = value_read_json(arena, state.data, state.length, &problem);
    const Value *serial = value_get(document, "serial");
    int64_t number = 0;
    if (!serial || !value_to_int(serial, &number) || number == INT64_MAX ||
        !are_suffixes(suffixes)) {
        diag_error(diags, NO_RANGE, "unreadable-state", "Cannot filter the state", "%s",
                   are_suffixes(suffixes)
                       ? "The standard input must be what `terraform state pull` prints."
                       : "The file of suffixes is not as `gkeform release -write` left it.");
        return NULL;
    }

    const Value *listed = value_get(document, "resources");
    Values resources = {0};
    for (size_t i = 0; listed && i < listed->count; i++)
        VEC_PUSH(arena, &resources, listed->items[i]);
    for (size_t i = 0; i < json_array_size(suffixes); i++)
        add_resource(arena, &resources, json_array_get(suffixes, i));

    VEC(ValueEntry) members = {0};
    for (size_t i = 0; i < document->count; i++)
        VEC_PUSH(arena, &members, value_entry(document, i));
    VEC_PUSH(arena, &members, (ValueEntry){.key = "serial", .value = value_int(arena, number + 1)});
    VEC_PUSH(arena, &members,
             (ValueEntry){.key = "resources",
                          .value = value_tuple(arena, resources.items, resources.count)});
    Buf out = {.arena = arena};
    value_write_json(&out, value_object(arena, members.items, members.count));
    buf_add_char(&out, '\n');
    return buf_text(&out);
}

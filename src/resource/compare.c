#include "resource/compare.h"

#include <string.h>

#include "resource/same.h"

typedef struct Comparison {
    Arena *arena;
    Change *change;
    json_t *inherited;
    Map visited;           /* the paths that the body sets */
    Strings unknown, left; /* the paths whose origins say so */
} Comparison;

static bool within_any(const char *path, const Strings *outer)
{
    VEC_EACH(item, outer)
        if (field_within(path, *item))
            return true;
    return false;
}

static bool skipped(const Comparison *comparison, const char *path)
{
    return within_any(path, &comparison->left) || within_any(path, &comparison->unknown) ||
           within_any(path, &comparison->change->wanted->lifecycle.ignored);
}

static bool is_map(const Field *field)
{
    return field->flags & (FIELD_MAP | FIELD_KEYS);
}

static json_t *live_value(const json_t *live, const Field *field, const char *path)
{
    return json_at(live, field->live_at ? field->live_at : path);
}

/* Text in a map is the user's own, so it is compared to the letter. */
static bool same_entry(const Field *field, const json_t *wanted, const json_t *live)
{
    return json_is_object(wanted) && live ? same_value(wanted, live, field->exact)
                                          : wanted == live || json_equal(wanted, live);
}

bool difference_settled(Arena *arena, const Difference *difference, const json_t *live)
{
    const Field *field = difference->field;
    if (difference->key)
        return same_entry(field, difference->after,
                          json_object_get(json_at(live, field->path), difference->key));
    return same_field(arena, field, difference->after, live_value(live, field, difference->path));
}

static bool is_borrowed(const Field *field, const char *key)
{
    return (field->flags & FIELD_LENDS) && key && field->foreign(key);
}

/* Records one key of a map or list in which others have keys too. */
static void claim(Comparison *comparison, const char *path)
{
    map_put(comparison->arena, &comparison->visited, path, path);
    VEC_PUSH(comparison->arena, &comparison->change->fields, path);
}

static void compare_entry(Comparison *comparison, const Field *field, const char *key,
                          json_t *wanted)
{
    Change *change = comparison->change;
    const char *path = text_format(comparison->arena, "%s.%s", field->path, key);
    json_t *live = json_object_get(json_at(change->live, field->path), key);
    if (wanted && ((field->flags & FIELD_KEYS) || is_borrowed(field, key)))
        claim(comparison, path);
    if (!change->live || same_entry(field, wanted, live) || skipped(comparison, path))
        return;
    Difference *difference = change_add(comparison->arena, change, path, live, wanted);
    difference->key = path + strlen(field->path) + 1;
    difference->removed = !wanted;
}

static void compare_map(Comparison *comparison, const Field *field, json_t *wanted)
{
    const char *key;
    json_t *value;
    json_object_foreach(wanted, key, value)
        if (!json_is_null(value))
            compare_entry(comparison, field, key, value);
    if (field->flags & FIELD_KEYS)
        return;
    if (json_object_size(wanted))
        VEC_PUSH(comparison->arena, &comparison->change->fields, field->path);
    json_object_foreach(json_at(comparison->change->live, field->path), key, value)
        if (!json_object_get(wanted, key) && !(field->foreign && field->foreign(key)))
            compare_entry(comparison, field, key, NULL);
}

/* Says that a change has no effect on an object that exists. */
static void leave(Arena *arena, Change *change, const char *path)
{
    change_notice(arena, change, path, "fixed-at-creation", "Setting cannot be changed any more",
                  "GKE fixes %s when the %s is created, so %s keeps the value that it has. To "
                  "change it, give the %s a new name.",
                  change_input(change, path), change->kind->noun, change->address,
                  change->kind->noun);
}

static bool is_kept(const Change *change, const Difference *difference)
{
    const Field *field = difference->field;
    const json_t *given = json_at(change->wanted->body, field->unit ? field->unit : field->path);
    return difference->removed && (field->flags & FIELD_KEPT) && !json_object_size(given) &&
           !json_string_length(given);
}

void change_keep_removed(Arena *arena, Change *change, bool may_replace)
{
    Differences others = {0};
    VEC_EACH(difference, &change->differences)
        if (!is_kept(change, difference))
            VEC_PUSH(arena, &others, *difference);
    if (differences_impact(may_replace ? &change->differences : &others) >= IMPACT_REPLACES)
        return;
    VEC_EACH(difference, &change->differences) {
        const char *path = difference->key ? difference->field->path : difference->path;
        if (!is_kept(change, difference) || strings_contain(&change->fields, path))
            continue;
        VEC_PUSH(arena, &change->fields, path); /* so that each later plan says it too */
        leave(arena, change, path);
    }
    change->differences = others;
}

/* Whether the object around `path` holds a setting on both sides. */
static bool block_stays(const Comparison *comparison, const char *path)
{
    const char *block =
        text_copy_n(comparison->arena, path, (size_t)(text_last_part(path, '.') - path) - 1);
    return json_object_size(json_at(comparison->change->wanted->body, block)) &&
           json_at(comparison->change->live, block);
}

static Difference *compare_value(Comparison *comparison, const Field *field, const char *path,
                                 json_t *wanted)
{
    Change *change = comparison->change;
    json_t *live = live_value(change->live, field, path);
    if (!change->live || same_field(comparison->arena, field, wanted, live) ||
        skipped(comparison, path))
        return NULL;
    if ((field->flags & FIELD_BLOCK) && block_stays(comparison, path)) {
        leave(comparison->arena, change, path);
        return NULL;
    }
    bool switches_off = (field->flags & FIELD_ONE_WAY) && json_is_zero(wanted);
    const Origin *origin = resource_origin(change->wanted, path);
    if (switches_off && !change_recorded(change, path) && (!origin || origin->defaulted))
        return NULL; /* GKE switched it on, and nobody asked to undo that */
    if (field->key)
        live = field_items(comparison->arena, field, wanted, live, false);
    Difference *difference = change_add(comparison->arena, change, path, live, wanted);
    if (switches_off)
        difference->impact = IMPACT_REPLACES;
    return difference;
}

static json_t *off_value(const Comparison *comparison, const Field *field, const char *path)
{
    json_t *inherited = json_at(comparison->inherited, path);
    return inherited ? inherited : field_value(comparison->arena, field->off);
}

static void visit(Comparison *comparison, const char *path, json_t *wanted)
{
    Arena *arena = comparison->arena;
    const Field *field = field_find(comparison->change->kind->fields, path);
    bool one_value =
        field && text_equal(field->path, path) && (is_map(field) || (field->flags & FIELD_WHOLE));
    if (json_is_object(wanted) && !one_value) {
        const char *key;
        json_t *member;
        json_object_foreach(wanted, key, member)
            visit(comparison,
                  *path ? text_format(arena, "%s.%s", path, key) : text_copy(arena, key), member);
        return;
    }
    bool unset = json_is_null(wanted) || text_equal(json_string_value(wanted), "");
    if (!field || unset || (field->flags & FIELD_CREATE_ONLY) || skipped(comparison, path) ||
        ((field->flags & FIELD_FILLED) && json_is_zero(wanted)))
        return;
    map_put(arena, &comparison->visited, path, path);
    if (is_map(field)) {
        compare_map(comparison, field, wanted);
        return;
    }
    for (size_t i = 0; field->key && i < json_array_size(wanted); i++) {
        const char *key = json_text_at(json_array_get(wanted, i), field->key);
        if (is_borrowed(field, key))
            claim(comparison, text_format(arena, "%s.%s", path, key));
    }
    /* The record needs only what there would be something to undo about. */
    if (!(field->flags & FIELD_ENFORCED) &&
        !same_field(arena, field, wanted, field_value(arena, field->off)))
        VEC_PUSH(arena, &comparison->change->fields, path);
    compare_value(comparison, field, path, wanted);
}

/* Takes a borrowed item out of its list. */
static void remove_item(Comparison *comparison, const Field *field, const char *key)
{
    Change *change = comparison->change;
    json_t *live = json_at(change->live, field->path);
    json_t *item = json_find(live, field->key, key);
    if (!item)
        return;
    Difference *list = differences_find(&change->differences, field->path);
    if (!list) {
        json_t *wanted = json_at(change->wanted->body, field->path);
        list = change_add(comparison->arena, change, field->path,
                          field_items(comparison->arena, field, wanted, live, false), wanted);
    }
    json_array_append(list->before, item);
}

/* Switches off a field that the body no longer sets. */
static void switch_off(Comparison *comparison, const char *path)
{
    Change *change = comparison->change;
    const Field *field = field_find(change->kind->fields, path);
    if (!field || (field->flags & FIELD_CREATE_ONLY) || map_has(&comparison->visited, path))
        return;
    map_put(comparison->arena, &comparison->visited, path, path);
    json_t *live = live_value(change->live, field, path);
    if (skipped(comparison, path)) {
        if (change_recorded(change, path))
            VEC_PUSH(comparison->arena, &change->fields, path);
    } else if ((field->flags & FIELD_BETA) && !text_equal(change->wanted->version, "v1beta1")) {
        change_notice(comparison->arena, change, NULL, "beta-setting-stays",
                      "A beta setting stays as it is",
                      "%s was set through a beta variant, and this variant can neither see nor "
                      "change it. To switch it off, first apply the beta variant without it.",
                      path);
    } else if (is_map(field) && !text_equal(path, field->path)) {
        compare_entry(comparison, field, path + strlen(field->path) + 1, NULL);
    } else if (field->key && !text_equal(path, field->path)) {
        remove_item(comparison, field, path + strlen(field->path) + 1);
    } else if (is_map(field)) {
        compare_map(comparison, field, NULL);
    } else if (field->flags & FIELD_STICKS) {
        if (field->impact == IMPACT_REPLACES && json_is_true(live))
            leave(comparison->arena, change, path);
    } else {
        json_t *off = off_value(comparison, field, path);
        if (!off && !field->absent && json_is_true(live))
            off = json_false();
        Difference *difference = compare_value(comparison, field, path, off);
        if (difference)
            difference->removed = true;
    }
}

static void add_pending(Comparison *comparison, const char *path)
{
    Change *change = comparison->change;
    Impact impact = kind_impact(change->kind, path);
    if (impact == IMPACT_NONE || change_skips(change, path))
        return;
    Difference *difference =
        change_add(comparison->arena, change, path, json_at(change->live, path), NULL);
    difference->pending = true;
    difference->impact = impact;
}

static void compare_live(Comparison *comparison, World *world)
{
    Arena *arena = comparison->arena;
    Change *change = comparison->change;
    const Kind *kind = change->kind;
    comparison->inherited = kind->inherited ? kind->inherited(arena, world, change) : NULL;
    for (size_t i = 0; change->owned && i < change->owned->fields.count; i++)
        switch_off(comparison, change->owned->fields.items[i]);
    for (const Field *row = kind->fields; row && row->path; row++)
        if (row->flags & FIELD_ENFORCED)
            switch_off(comparison, row->path);
    VEC_EACH(path, &comparison->unknown)
        add_pending(comparison, *path);

    change->broken =
        change->owned && change->owned->creating &&
        text_in(json_text_at(change->live, "status"), WORDS("ERROR", "RUNNING_WITH_ERROR"));
}

void change_compare(Arena *arena, World *world, Change *change)
{
    Comparison comparison = {.arena = arena, .change = change};
    MAP_EACH(entry, &change->wanted->origins) {
        const Origin *origin = entry->value;
        if (origin->left)
            VEC_PUSH(arena, &comparison.left, origin->path);
        else if (origin->unknown)
            VEC_PUSH(arena, &comparison.unknown, origin->path);
    }
    visit(&comparison, "", change->wanted->body);
    if (change->live)
        compare_live(&comparison, world);
    if (change->kind->refine && change->live)
        change->kind->refine(arena, world, change);
    strings_sort(&change->fields);
    change->impact = change->broken ? IMPACT_REPLACES : differences_impact(&change->differences);
}

#include "report/plan_settings.h"

#include <ctype.h>
#include <string.h>

#include "lang/print.h"
#include "lang/value_json.h"
#include "resource/kinds.h"
#include "resource/same.h"

#define SENSITIVE "(sensitive value)"
#define PENDING "(known after apply)"

enum { LONGEST_VALUE = 72 };

static const char *shorten(Arena *arena, const char *text, size_t limit)
{
    if (strlen(text) <= limit)
        return text;
    while (limit > 0 && (text[limit] & 0xC0) == 0x80)
        limit--;
    return text_format(arena, "%.*s...", (int)limit, text);
}

static const char *snake_case(Arena *arena, const char *name)
{
    Buf buf = {.arena = arena};
    for (const char *at = name; *at; at++) {
        if (isupper((unsigned char)*at) && at > name &&
            (islower((unsigned char)at[-1]) || islower((unsigned char)at[1])))
            buf_add_char(&buf, '_');
        buf_add_char(&buf, (char)tolower((unsigned char)*at));
    }
    return buf_text(&buf);
}

/* The same value with member names as Terraform spells them. */
static json_t *respell(Arena *arena, json_t *json)
{
    json_t *copy = json_is_array(json)    ? json_new_array(arena)
                   : json_is_object(json) ? json_new_object(arena)
                                          : json;
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append(copy, respell(arena, json_array_get(json, i)));
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member)
        json_object_set(copy, snake_case(arena, key), respell(arena, member));
    return copy;
}

static const char *json_words(Arena *arena, const Change *change, const json_t *json)
{
    json_t *shown = change_hide_json(arena, change, json);
    return value_to_hcl(
        arena, value_from_json(arena, json_is_array(json) ? respell(arena, shown) : shown));
}

/* A pool's keys stand alone; an attribute of another input follows that input's name. */
static const char *origin_name(Arena *arena, const Origin *origin)
{
    if (!origin->key || text_starts(origin->input, "node_pools_"))
        return origin->input;
    return text_ends(origin->input, "node_pools")
               ? origin->key
               : text_format(arena, "%s.%s", origin->input, origin->key);
}

static bool has_setting(const Settings *settings, const Setting *setting)
{
    VEC_EACH(other, settings)
        if (text_equal(other->name, setting->name) && setting->value &&
            text_equal(other->value, setting->value))
            return true;
    return false;
}

/* A module's own firewall rule has no inputs to speak of, but a reviewer wants to see it. */
static Settings rule_settings(Arena *arena, const Change *change)
{
    Settings settings = {0};
    for (const char *const *path = WORDS("sourceRanges", "destinationRanges", "allowed", "denied");
         *path; path++) {
        const Origin *origin = resource_origin(change->wanted, *path);
        const json_t *value = json_at(change->wanted->body, *path);
        const char *words = origin && origin->unknown ? PENDING
                            : !json_array_size(value) ? NULL
                            : resource_is_sensitive(change->wanted, *path)
                                ? SENSITIVE
                                : json_words(arena, change, value);
        if (words)
            VEC_PUSH(
                arena, &settings,
                (Setting){'+', snake_case(arena, *path), shorten(arena, words, LONGEST_VALUE)});
    }
    return settings;
}

/* Whether the title, or the cluster, already says it. */
static bool goes_without_saying(const Change *change, const Origin *origin)
{
    if (text_in(origin->path, WORDS("id", "name")) || field_within(origin->path, "nodePools") ||
        text_in(origin->input, WORDS("name", "project_id", "region")))
        return true;
    return change->wanted->key && !text_contains(origin->input, "node_pools");
}

static const char *new_value(Arena *arena, const Change *change, const Origin *origin)
{
    const Field *field = field_find(change->kind->fields, origin->path);
    const char *path = field && json_is_array(json_at(change->wanted->body, field->path))
                           ? field->path
                           : origin->path;
    const json_t *sent = json_at(change->wanted->body, path);
    if (resource_is_sensitive(change->wanted, path) || (field && (field->flags & FIELD_SECRET)))
        return SENSITIVE;
    if (origin->unknown)
        return PENDING;
    /* An input for all pools, or one item of a list, is not what this field gets. */
    if (!origin->value || text_starts(origin->input, "node_pools_") ||
        json_find(sent, "", origin->value->text ? origin->value->text : ""))
        return sent ? json_words(arena, change, sent) : NULL;
    return change_hide(arena, change, value_to_hcl(arena, origin->value));
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Setting *)a)->name, ((const Setting *)b)->name);
}

Settings settings_of_new(Arena *arena, const Change *change, size_t *defaults)
{
    const Resource *wanted = change->wanted;
    bool own_block = text_equal(wanted->address, wanted->call);
    if (change->kind == &firewall_kind && !own_block)
        return rule_settings(arena, change);
    Settings settings = {0};
    if ((change->kind->api != API_CONTAINER && !own_block) || text_ends(change->kind->pattern, " "))
        return settings;

    Strings seen = {0};
    for (int defaulted = 0; defaulted < 2; defaulted++) {
        MAP_EACH(entry, &wanted->origins) {
            const Origin *origin = entry->value;
            if (!origin->input || origin->defaulted != defaulted ||
                goes_without_saying(change, origin))
                continue;
            const char *name = origin_name(arena, origin);
            if (strings_contain(&seen, name))
                continue;
            const char *value = defaulted ? NULL : new_value(arena, change, origin);
            if (value || json_at(wanted->body, origin->path))
                VEC_PUSH(arena, &seen, name);
            if (value)
                VEC_PUSH(arena, &settings,
                         (Setting){'+', name, shorten(arena, value, LONGEST_VALUE)});
        }
    }
    *defaults = seen.count - settings.count;
    VEC_SORT(&settings, by_name);
    return settings;
}

bool key_is_sensitive(const Change *change, const Difference *difference)
{
    const Origin *map =
        difference->key ? map_get(&change->written->origins, difference->field->path) : NULL;
    return map && map->value && map->value->sensitive;
}

static bool is_list(const Difference *difference)
{
    return json_is_array(difference->before) || json_is_array(difference->after);
}

/* Whether a true or false that the user knows stands for the field. */
static bool is_switch(const Difference *difference)
{
    const Value *value = difference->origin ? difference->origin->value : NULL;
    return value && value->kind == VALUE_BOOL && !difference->key && !is_list(difference) &&
           !(difference->removed && value->boolean);
}

static bool same_input(const Difference *a, const Difference *b)
{
    return a != b && a->origin && b->origin && !a->key && !b->key &&
           text_equal(a->origin->input, b->origin->input) &&
           text_equal(a->origin->key, b->origin->key);
}

/* An `enabled` that merely follows another field of the same input says nothing of its own. */
static bool is_echo(const Differences *all, const Difference *difference)
{
    VEC_EACH(other, all)
        if (same_input(other, difference) && text_ends(difference->path, ".enabled") &&
            !text_ends(other->path, ".enabled") && !is_switch(difference))
            return true;
    return false;
}

/* Whether the field is worked out from several inputs, so that its own name says more. */
static bool is_derived(const Change *change, const Difference *difference)
{
    const Origin *origin = difference->origin;
    if (!origin || !origin->input)
        return true;
    if (change->kind->api != API_CONTAINER)
        return !text_equal(change->written->address, change->written->call);
    const json_t *item = json_at(difference->after ? difference->after : difference->before, "0");
    return json_is_object(item) && origin->value && origin->value->kind == VALUE_NUMBER;
}

/* Whether another field that differs has the same input, so that the name alone is not enough. */
static bool shares_input(const Differences *all, const Difference *difference)
{
    VEC_EACH(other, all)
        if (same_input(other, difference) && !is_echo(all, other))
            return true;
    return false;
}

static const char *name_of(Arena *arena, const Change *change, const Differences *all,
                           const Difference *difference)
{
    const Origin *origin = difference->origin;
    const char *path = difference->key ? difference->field->path : difference->path;
    const char *last = snake_case(arena, text_last_part(path, '.'));
    bool derived = is_derived(change, difference);
    if (difference->key) {
        derived = derived || text_in(origin->input, WORDS("name", "node_pools"));
        if (key_is_sensitive(change, difference))
            return derived ? last : origin->input;
        return text_format(arena, "%s[%s]",
                           derived                                    ? last
                           : text_equal(origin->key, difference->key) ? origin->input
                                                                      : origin_name(arena, origin),
                           string_to_hcl(arena, difference->key));
    }
    if (derived)
        return snake_case(arena, text_starts(path, "config.") ? path + strlen("config.") : path);
    if (!is_switch(difference) && shares_input(all, difference))
        return text_format(arena, "%s (%s)", origin_name(arena, origin), last);
    return origin_name(arena, origin);
}

/* A list as it is, and a text of several lines as a list of them. */
static const json_t *items_of(Arena *arena, const json_t *json)
{
    if (!text_contains(json_string_value(json), "\n"))
        return json;
    Strings lines = text_split(arena, json_string_value(json), '\n');
    return json_new_strings(arena, &lines);
}

static void add_items(Arena *arena, const Change *change, const Difference *difference, char sign,
                      Strings *items)
{
    const json_t *own = items_of(arena, sign == '+' ? difference->after : difference->before);
    const json_t *others = items_of(arena, sign == '+' ? difference->before : difference->after);
    for (size_t i = 0; i < json_array_size(own); i++) {
        const json_t *item = json_array_get(own, i);
        bool stays = false;
        for (size_t j = 0; !stays && j < json_array_size(others); j++) {
            const json_t *other = json_array_get(others, j);
            stays = same_value(sign == '+' ? item : other, sign == '+' ? other : item,
                               difference->field->exact);
        }
        if (!stays)
            VEC_PUSH(arena, items,
                     text_format(arena, "%c %s", sign, json_words(arena, change, item)));
    }
}

/* What the API left out is a zero of the other side's type. */
static const char *side_words(Arena *arena, const Change *change, const Difference *difference,
                              bool after)
{
    const json_t *own = after ? difference->after : difference->before;
    const json_t *other = after ? difference->before : difference->after;
    int64_t number;
    if (!own && difference->field->absent)
        own = field_value(arena, difference->field->absent);
    if (!own && !after && !difference->key && (json_is_boolean(other) || json_is_number(other)))
        return json_is_boolean(other) ? "false" : "0";
    if (!difference->key && text_to_int(json_string_value(own), &number))
        return json_string_value(own);
    return json_words(arena, change, own);
}

static void set_value(Arena *arena, const Change *change, const Difference *difference,
                      Setting *setting)
{
    if (difference->sensitive || difference->pending) {
        setting->value = difference->pending ? PENDING : SENSITIVE;
        return;
    }
    if (is_switch(difference) && !is_derived(change, difference)) {
        setting->value = difference->origin->value->boolean ? "false -> true" : "true -> false";
        return;
    }
    const char *before = side_words(arena, change, difference, false);
    const char *after = side_words(arena, change, difference, true);
    if (strlen(before) + strlen(after) > LONGEST_VALUE) {
        add_items(arena, change, difference, '-', &setting->items);
        add_items(arena, change, difference, '+', &setting->items);
    }
    if (setting->items.count)
        return;
    if (text_equal(before, "null"))
        setting->sign = '+';
    else if (text_equal(after, "null"))
        setting->sign = '-';
    setting->value = setting->sign == '+' ? after : text_format(arena, "%s -> %s", before, after);
}

static const char *note_of(Arena *arena, const Change *change, const Difference *difference)
{
    const Origin *origin = difference->origin;
    bool moot = change->action == ACTION_REPLACE && difference->impact < IMPACT_REPLACES;
    Strings parts = {0};
    if (!moot)
        VEC_PUSH(arena, &parts, impact_phrase(difference->impact, change->kind));
    if (origin && origin->range.source && !origin->defaulted)
        VEC_PUSH(arena, &parts, range_place(arena, origin->range));
    else if (difference->removed)
        VEC_PUSH(arena, &parts, "no longer set");
    else if (origin && origin->defaulted)
        VEC_PUSH(arena, &parts, "its default");
    return parts.count ? strings_join(arena, &parts, ", ") : NULL;
}

Settings settings_that_differ(Arena *arena, const Change *change, const Differences *differences)
{
    Settings settings = {0};
    /* The gravest first, so that it is the one kept when several read alike. */
    for (Impact impact = IMPACT_REPLACES; impact >= IMPACT_IN_PLACE; impact--) {
        VEC_EACH(difference, differences) {
            if (difference->impact != impact || is_echo(differences, difference))
                continue;
            Setting setting = {'~', name_of(arena, change, differences, difference),
                               .note = note_of(arena, change, difference)};
            set_value(arena, change, difference, &setting);
            if (!has_setting(&settings, &setting))
                VEC_PUSH(arena, &settings, setting);
        }
    }
    return settings;
}

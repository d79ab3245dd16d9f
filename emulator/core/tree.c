#include "emulator/core/tree.h"

#include <ctype.h>
#include <regex.h>

void tree_patch(json_t *target, const json_t *patch)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)patch, key, value) {
        if (json_is_null(value)) {
            json_object_del(target, key);
        } else if (json_is_object(value)) {
            if (!json_is_object(json_object_get(target, key)))
                json_object_set_new(target, key, json_object());
            tree_patch(json_object_get(target, key), value);
        } else {
            json_object_set_new(target, key, json_deep_copy(value));
        }
    }
}

void tree_fill(json_t *target, const json_t *defaults, const char *const *whole)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)defaults, key, value) {
        json_t *present = json_object_get(target, key);
        if (!present)
            json_object_set_new(target, key, json_deep_copy(value));
        else if (json_is_object(present) && !(whole && text_in(key, whole)))
            tree_fill(present, value, whole);
    }
}

void tree_set(json_t *target, const char *path, const json_t *value)
{
    json_t *copy = json_deep_copy(value);
    json_put(target, path, copy);
    json_decref(copy);
}

bool tree_set_masked(Arena *arena, json_t *target, const json_t *source, const char *mask)
{
    Strings fields = text_split(arena, mask ? mask : "", ',');
    VEC_EACH(field, &fields) {
        Buf path = {.arena = arena};
        for (const char *letter = *field; *letter; letter++)
            buf_add_char(
                &path,
                (char)(*letter == '_' && letter[1] ? toupper((unsigned char)*++letter) : *letter));
        if (path.length == 0)
            return false;
        tree_set(target, path.data, json_at(source, path.data));
    }
    return true;
}

void tree_default(json_t *target, const char *path, const char *text)
{
    if (!json_at(target, path))
        json_put_text(target, path, text);
}

static size_t index_of(const json_t *array, const char *text)
{
    size_t i = 0;
    while (i < json_array_size(array) &&
           !text_equal(json_string_value(json_array_get(array, i)), text))
        i++;
    return i;
}

bool tree_lists(const json_t *array, const char *text)
{
    return index_of(array, text) < json_array_size(array);
}

bool tree_unlist(json_t *array, const char *text)
{
    return json_array_remove(array, index_of(array, text)) == 0;
}

bool tree_mentions(const json_t *json, const char *name)
{
    const char *key;
    json_t *value;

    json_object_foreach((json_t *)json, key, value)
        if (!text_equal(key, "metadata") && tree_mentions(value, name))
            return true;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (tree_mentions(json_array_get(json, i), name))
            return true;
    return text_ends(json_string_value(json), name);
}

json_t *tree_public(Arena *arena, json_t *object)
{
    json_t *shown = json_new_object(arena);
    const char *key;
    json_t *value;

    json_object_foreach(object, key, value)
        if (key[0] != '_')
            json_object_set(shown, key, value);
    return shown;
}

json_t *tree_values(Arena *arena, json_t *object)
{
    json_t *values = json_new_array(arena);
    const char *key;
    json_t *value;

    json_object_foreach(object, key, value)
        json_array_append(values, value);
    return values;
}

const char *tree_text_or(const json_t *json, const char *path, const char *otherwise)
{
    const char *text = json_text_at(json, path);
    return text ? text : otherwise;
}

bool tree_text_matches(const char *text, const char *pattern)
{
    regex_t expression;
    if (!text || regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&expression, text, 0, NULL, 0) == 0;
    regfree(&expression);
    return found;
}

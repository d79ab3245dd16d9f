#include "resource/direction.h"

#include "base/cidr.h"
#include "resource/same.h"

static bool is_off(const json_t *value)
{
    return json_is_zero(value) || text_ends(json_string_value(value), "DISABLED");
}

bool turns_on(const json_t *before, const json_t *after)
{
    return is_off(before) && !is_off(after);
}

bool turns_off(const json_t *before, const json_t *after)
{
    return !is_off(before) && is_off(after);
}

bool loses_value(const json_t *before, const json_t *after)
{
    return !is_off(before) && !same_value(after, before, NULL);
}

bool changes_at_all(const json_t *before, const json_t *after)
{
    return !same_value(after, before, NULL);
}

/* Whether some item of `list` is covered by no item of `others`. */
static bool sticks_out(const json_t *list, const json_t *others,
                       bool (*covers)(const json_t *outer, const json_t *inner))
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        bool covered = false;
        for (size_t j = 0; !covered && j < json_array_size(others); j++)
            covered = covers(json_array_get(others, j), json_array_get(list, i));
        if (!covered)
            return true;
    }
    return false;
}

/* The server adds members to objects, on whichever side it stands. */
static bool same_item(const json_t *a, const json_t *b)
{
    return same_value(a, b, NULL) || same_value(b, a, NULL);
}

bool gains_item(const json_t *before, const json_t *after)
{
    return sticks_out(after, before, same_item);
}

bool loses_item(const json_t *before, const json_t *after)
{
    return sticks_out(before, after, same_item);
}

static const char *range_of(const json_t *item)
{
    return json_text_at(item, json_is_object(item) ? "cidrBlock" : "");
}

static bool range_covers(const json_t *outer, const json_t *inner)
{
    Cidr wide;
    Cidr narrow;
    return cidr_parse(range_of(outer), &wide) && cidr_parse(range_of(inner), &narrow)
               ? cidr_contains(wide, narrow)
               : text_equal(range_of(outer), range_of(inner));
}

bool gains_addresses(const json_t *before, const json_t *after)
{
    return sticks_out(after, before, range_covers);
}

bool loses_addresses(const json_t *before, const json_t *after)
{
    return sticks_out(before, after, range_covers);
}

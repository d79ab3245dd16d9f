#include "check/shape.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_LABEL = 63, LONGEST_DOMAIN = 253 };

bool shape_only(const char *text, const char *allowed)
{
    return !text[strspn(text, allowed)];
}

static const char *too_long(Arena *arena, size_t length, size_t longest)
{
    if (length <= longest)
        return NULL;
    return text_format(arena, "has %zu characters, and the limit is %zu", length, longest);
}

static bool has_plain_ends(const char *text)
{
    return *text && isalnum((unsigned char)text[0]) &&
           isalnum((unsigned char)text[strlen(text) - 1]);
}

bool shape_is_domain(const char *text)
{
    return shape_only(text, LOWER_CASE DIGITS "-.") && has_plain_ends(text) &&
           strlen(text) <= LONGEST_DOMAIN;
}

const char *shape_name(Arena *arena, const char *name, size_t longest)
{
    if (!shape_only(name, LOWER_CASE DIGITS "-"))
        return "may hold only lower-case letters, digits and hyphens";
    if (!islower((unsigned char)*name))
        return "must start with a letter";
    if (text_ends(name, "-"))
        return "must not end with a hyphen";
    return too_long(arena, strlen(name), longest);
}

const char *shape_label_value(Arena *arena, const char *value)
{
    if (!shape_only(value, LOWER_CASE UPPER_CASE DIGITS "-_."))
        return "may hold only letters, digits, hyphens, underscores and dots";
    if (*value && !has_plain_ends(value))
        return "must start and end with a letter or digit";
    return too_long(arena, strlen(value), LONGEST_LABEL);
}

const char *shape_label_key(Arena *arena, const char *key)
{
    const char *slash = strchr(key, '/');
    const char *name = slash ? slash + 1 : key;
    const char *prefix = slash ? text_copy_n(arena, key, (size_t)(slash - key)) : NULL;
    if (prefix && !shape_is_domain(prefix))
        return "must have a lower-case domain name before its slash";
    return *name ? shape_label_value(arena, name) : "needs a name";
}

const char *shape_resource_label(Arena *arena, const char *text, bool is_key)
{
    size_t characters = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        /* Letters of other scripts are allowed. */
        if (*at < 0x80 && !strchr(LOWER_CASE DIGITS "-_", *at))
            return "may hold only lower-case letters, digits, hyphens and underscores";
        characters += (*at & 0xC0) != 0x80;
    }
    if (is_key && strchr(DIGITS "-_", *text))
        return "must start with a letter";
    return too_long(arena, characters, LONGEST_LABEL);
}

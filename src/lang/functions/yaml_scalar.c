#include "lang/functions/yaml_scalar.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/codec.h"

#define DIGITS "0123456789"

static const Value *parse_number(Arena *arena, const char *text)
{
    Number number;
    return number_parse(arena, text, strlen(text), &number) ? value_number(arena, number) : NULL;
}

static const Value *keyword(Arena *arena, const char *text)
{
    if (text_in(text,
                WORDS("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON")))
        return value_bool(arena, true);
    if (text_in(text,
                WORDS("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF")))
        return value_bool(arena, false);
    if (text_in(text, WORDS("", "~", "null", "Null", "NULL")))
        return value_null(arena, &type_any);
    if (text_in(text + (*text == '+' || *text == '-'), WORDS(".inf", ".Inf", ".INF")))
        return parse_number(arena, *text == '-' ? "-Inf" : "Inf");
    return NULL;
}

static const Value *number(Arena *arena, const char *text)
{
    bool hex = text_starts(text, "0x");
    if (!hex && !text_starts(text, "0o"))
        return text[strspn(text, DIGITS "+-.eE")] ? NULL : parse_number(arena, text);
    if (!text[2] || text[2 + strspn(text + 2, hex ? DIGITS "abcdefABCDEF" : "01234567")])
        return NULL;
    errno = 0;
    unsigned long long whole = strtoull(text + 2, NULL, hex ? 16 : 8);
    return errno ? NULL : parse_number(arena, text_format(arena, "%llu", whole));
}

/* Reads one of `separators`, then one or two digits. */
static bool read_part(const char **text, const char *separators, long *part)
{
    if (!**text || !strchr(separators, **text))
        return false;
    size_t digits = strspn(++*text, DIGITS);
    *part = strtol(*text, NULL, 10);
    *text += digits;
    return digits == 1 || digits == 2;
}

/* A date, perhaps with a time, becomes an RFC 3339 string. */
static const Value *timestamp(Arena *arena, const char *text)
{
    long parts[5] = {0};
    const char *zone = "Z";
    if (strspn(text, DIGITS) != 4)
        return NULL;
    const char *at = text + 4;
    if (!read_part(&at, "-", &parts[0]) || !read_part(&at, "-", &parts[1]))
        return NULL;
    if (*at) {
        bool zoned = *at != ' ';
        if (!read_part(&at, "Tt ", &parts[2]) || !read_part(&at, ":", &parts[3]) ||
            !read_part(&at, ":", &parts[4]))
            return NULL;
        if (*at == '.' && isdigit((unsigned char)at[1]))
            at += 1 + strspn(at + 1, DIGITS);
        if (zoned != (*at != '\0'))
            return NULL;
        zone = zoned && !text_in(at, WORDS("+00:00", "-00:00")) ? at : zone;
    }
    const char *full = text_format(arena, "%.4s-%02ld-%02ldT%02ld:%02ld:%02ld%s", text, parts[0],
                                   parts[1], parts[2], parts[3], parts[4], zone);
    int64_t instant = 0;
    return clock_parse(full, &instant) ? value_string(arena, full) : NULL;
}

static const Value *untagged(Arena *arena, Bytes text)
{
    const Value *value = keyword(arena, text.data);
    value = value ? value : timestamp(arena, text.data);
    value = value ? value : number(arena, text.data);
    if (value || text_in(text.data, WORDS(".nan", ".NaN", ".NAN")))
        return value;
    return value_string_n(arena, text.data, text.length);
}

const Value *yaml_scalar_value(Arena *arena, Bytes text, const char *tag, bool quoted)
{
    const char *kind = text_after(tag, "tag:yaml.org,2002:");
    Bytes decoded;
    if (tag && !text_in(kind, WORDS("str", "binary", "bool", "int", "float", "null", "timestamp")))
        return NULL;
    if (text_equal(kind, "binary") && !base64_decode(arena, text.data, &decoded))
        return NULL;
    if (quoted || text_in(kind, WORDS("str", "binary")))
        return value_string_n(arena, text.data, text.length);
    if (!tag || keyword(arena, text.data))
        return untagged(arena, text);
    if (text_equal(kind, "null"))
        return value_null(arena, &type_any);
    if (text_equal(kind, "timestamp"))
        return timestamp(arena, text.data);
    return number(arena,
                  text_equal(kind, "bool") ? text.data : text_replace(arena, text.data, "_", ""));
}

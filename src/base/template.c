#include "base/template.h"

#include <string.h>

static bool is_optional(const char *pattern)
{
    return text_starts(pattern, " {") && !strchr(pattern, '}')[1];
}

const char *template_fill(Arena *arena, const char *pattern, TemplatePart *part, void *context)
{
    Buf text = {.arena = arena};
    if (strchr(pattern, '*'))
        return NULL;
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        const char *value = part(context, text_copy_n(arena, open + 1, strcspn(open + 1, "}")));
        bool has_lead = open > pattern;
        if (!value)
            return has_lead && is_optional(open - 1) ? buf_text(&text) : NULL;
        buf_add_n(&text, pattern, (size_t)(open - pattern));
        buf_add(&text, has_lead && open[-1] == '/' ? text_last_part(value, '/') : value);
    }
    buf_add(&text, pattern);
    return buf_text(&text);
}

static const char *part_at(void *json, const char *path)
{
    return json_text_at(json, path);
}

const char *template_fill_json(Arena *arena, const char *pattern, const json_t *parts)
{
    return template_fill(arena, pattern, part_at, (json_t *)parts);
}

/* Of the part that `text` starts with; `before` and `after` are the template's characters around.
 */
static size_t part_length(const char *text, char before, char after)
{
    if (before == ' ')
        return after ? strcspn(text, " ") : strlen(text);
    size_t length = strcspn(text, (const char[]){'/', ' ', after, '\0'});
    return strspn(text, ".") >= length ? 0 : length;
}

bool template_match(Arena *arena, const char *pattern, const char *text, Map *parts)
{
    char before = '\0';
    for (; text && *pattern && (*text || !is_optional(pattern)); before = *pattern++) {
        if (*pattern != '{' && *pattern != '*') {
            if (*text++ != *pattern)
                return false;
            continue;
        }
        const char *name = *pattern == '{' ? pattern + 1 : NULL;
        pattern = name ? strchr(name, '}') : pattern;
        size_t length = part_length(text, before, pattern[1]);
        if (length == 0)
            return false;
        if (parts && name)
            map_put(arena, parts, text_copy_n(arena, name, (size_t)(pattern - name)),
                    text_copy_n(arena, text, length));
        text += length;
    }
    return text && !*text;
}

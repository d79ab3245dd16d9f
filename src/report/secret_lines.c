#include "report/secret_lines.h"

#include <string.h>

#include "base/text.h"

/* How far before a part of a line a secret that reaches into it may have its name. */
enum { LONGEST_SECRET = 4096 };

static const char *const name_endings[] = {
    "token",       "password",   "secret",     "secret_v1",      "credentials",
    "private_key", "secret_key", "client_key", "encryption_key", "api_key",
};

static bool assigns_to(const char *line, const char *ending)
{
    for (const char *at = line; (at = strstr(at, ending));) {
        at += strlen(ending);
        at += strspn(at, "\" \t");
        if (*at == '=' || *at == ':')
            return true;
    }
    return false;
}

bool line_may_show_secret(Range part)
{
    if (range_on_secret_line(part))
        return true;

    /* What was not evaluated, or cannot be parsed, has no marks: its names are all there is. */
    SCRATCH_ARENA(scratch);
    uint32_t first = source_line(part.source, source_line_of(part.source, part.start)).start;
    part.start = part.start > first + LONGEST_SECRET ? part.start - LONGEST_SECRET : first;
    const char *text = part.end > part.start ? text_lower(scratch, range_text(scratch, part)) : "";
    for (size_t i = 0; i < COUNT_OF(name_endings); i++)
        if (assigns_to(text, name_endings[i]))
            return true;
    return text_contains(text, "sensitive(\"") || text_contains(text, "sensitive(\\\"");
}

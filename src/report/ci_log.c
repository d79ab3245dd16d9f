#include "report/ci_log.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

/* GitHub's runner trims every kind of space from a line, not ASCII's alone. */
static const char *after_spaces(const char *at)
{
    for (utf8proc_int32_t code = 0;;) {
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        utf8proc_category_t category = utf8proc_category(code);
        bool space = code == '\t' || code == '\v' || code == '\f' || code == 0x85 ||
                     (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
        if (size < 1 || !space)
            return at;
        at += size;
    }
}

/* An IPv6 range, such as ::ffff:0:0/96, has no second pair of colons. */
static bool is_workflow_command(const char *at)
{
    return text_starts(at, "::") && isalpha((unsigned char)at[2]) &&
           memmem(at + 2, strcspn(at + 2, "\r\n"), "::", 2);
}

static bool is_service_message(const char *at)
{
    return text_starts(at, "##[") || text_starts(at, "##vso[") || text_starts(at, "##teamcity[");
}

const char *ci_log_escape(Arena *arena, const char *text)
{
    if (!strstr(text, "::") && !strstr(text, "##"))
        return text;
    Buf buf = {.arena = arena};
    const char *line = after_spaces(text);
    for (const char *at = text; *at; at++) {
        buf_add_char(&buf, *at);
        if ((at == line && is_workflow_command(at)) || (*at == '#' && is_service_message(at)))
            buf_printf(&buf, "\\u%04x", (unsigned)*++at);
        else if (*at == '\n' || *at == '\r')
            line = after_spaces(at + 1);
    }
    return buf_text(&buf);
}

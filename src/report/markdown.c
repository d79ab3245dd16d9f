#include "report/markdown.h"

#include <ctype.h>
#include <string.h>

const char *markdown_text(Arena *arena, const char *text)
{
    Buf buf = {.arena = arena};
    text = text_printable(arena, text_replace(arena, text, "\n", " "), false);
    for (const char *at = text; *at; at++) {
        bool after_word = at > text && isalnum((unsigned char)at[-1]);
        bool inside_word = after_word && isalnum((unsigned char)at[1]);
        if (strchr("\\`*[]<>|~&$#", *at) || (*at == '_' && !inside_word) ||
            (at == text && strchr("+-=", *at)) || (*at == ':' && at[1] == '/'))
            buf_add_char(&buf, '\\');
        buf_add_char(&buf, *at);
        /* A backslash does not stop a mention; a comment after the sign does. */
        if (*at == '@' && !after_word)
            buf_add(&buf, "<!-- -->");
    }
    return buf_text(&buf);
}

/* Backquotes, at least `least` of them and more than any run in `text`. */
static const char *fence_for(Arena *arena, const char *text, size_t least)
{
    for (const char *at = text; (at = strchr(at, '`'));) {
        size_t run = strspn(at, "`");
        least = run >= least ? run + 1 : least;
        at += run;
    }
    Buf fence = {.arena = arena};
    buf_repeat(&fence, '`', least);
    return buf_text(&fence);
}

const char *markdown_code(Arena *arena, const char *text, bool in_table)
{
    text = text_printable(arena, text, false);
    const char *fence = fence_for(arena, text, 1);
    const char *pad = fence[1] || !*text ? " " : "";
    return text_format(arena, "%s%s%s%s%s", fence, pad,
                       in_table ? text_replace(arena, text, "|", "\\|") : text, pad, fence);
}

void markdown_block(Buf *buf, const char *language, const char *text)
{
    text = text_printable(buf->arena, text_replace(buf->arena, text, "\r\n", "\n"), true);
    const char *fence = fence_for(buf->arena, text, 3);
    buf_printf(buf, "%s%s\n%s%s%s\n", fence, language, text, text_ends(text, "\n") ? "" : "\n",
               fence);
}

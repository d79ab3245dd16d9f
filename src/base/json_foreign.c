#include "base/json_foreign.h"

#include <string.h>

enum { FLAGS = JSON_DECODE_ANY | JSON_ALLOW_NUL };

static size_t skip(Bytes text, size_t at, const char *bytes)
{
    while (at < text.length && text.data[at] && strchr(bytes, text.data[at]))
        at++;
    return at;
}

/* Each of these copies the token at `start`, and returns where it ends. */

static size_t copy_string(Buf *out, Bytes text, size_t start)
{
    size_t end = start + 1;
    while (end < text.length && text.data[end] != '"')
        end += text.data[end] == '\\' ? 2 : 1;
    end = end < text.length ? end + 1 : text.length;
    size_t next = skip(text, end, " \t\r\n");
    bool is_name = next < text.length && text.data[next] == ':';
    for (size_t at = start; at < end;) {
        bool is_nul = is_name && end - at >= 6 && memcmp(text.data + at, "\\u0000", 6) == 0;
        size_t length = is_nul ? 6 : text.data[at] == '\\' && at + 1 < end ? 2 : 1;
        buf_add_n(out, is_nul ? "\\ufffd" : text.data + at, length);
        at += length;
    }
    return end;
}

static size_t copy_number(Buf *out, Bytes text, size_t start)
{
    size_t end = skip(text, start, "0123456789+-.eE");
    json_error_t error;
    json_t *number = json_loadb(text.data + start, end - start, FLAGS, &error);
    const char *quote =
        !number && json_error_code(&error) == json_error_numeric_overflow ? "\"" : "";
    json_decref(number);
    buf_printf(out, "%s%.*s%s", quote, (int)(end - start), text.data + start, quote);
    return end;
}

static Bytes rewrite(Arena *arena, Bytes text)
{
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.length;) {
        if (text.data[at] == '"')
            at = copy_string(&out, text, at);
        else if (text.data[at] && strchr("-0123456789", text.data[at]))
            at = copy_number(&out, text, at);
        else
            buf_add_n(&out, text.data + at++, 1);
    }
    return (Bytes){buf_text(&out), out.length};
}

json_t *json_parse_foreign(Arena *arena, Bytes text, int *line)
{
    json_error_t error;
    json_t *json = json_loadb(text.data ? text.data : "", text.length, FLAGS, &error);
    if (!json && (json_error_code(&error) == json_error_numeric_overflow ||
                  json_error_code(&error) == json_error_null_byte_in_key)) {
        SCRATCH_ARENA(scratch);
        Bytes rewritten = rewrite(scratch, text);
        json = json_loadb(rewritten.data, rewritten.length, FLAGS, &error);
    }
    if (!json && line)
        *line = error.line;
    return json_keep(arena, json);
}

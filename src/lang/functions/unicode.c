#include "lang/functions/unicode.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, NEXT_LINE = 0x85 };

static utf8proc_ssize_t decode(Bytes text, size_t offset, int32_t *code)
{
    return utf8proc_iterate((const utf8proc_uint8_t *)text.data + offset,
                            (utf8proc_ssize_t)(text.length - offset), code);
}

size_t unicode_next(Bytes text, size_t offset, int32_t *code)
{
    utf8proc_ssize_t size = decode(text, offset, code);
    if (size > 0)
        return offset + (size_t)size;
    *code = REPLACEMENT;
    return offset + 1;
}

void unicode_add(Buf *out, int32_t code)
{
    utf8proc_uint8_t bytes[4];
    buf_add_n(out, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
}

bool unicode_is_valid(Bytes text)
{
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = 0;
        utf8proc_ssize_t size = decode(text, offset, &code);
        if (size <= 0)
            return false;
        offset += (size_t)size;
    }
    return true;
}

bool unicode_is_space(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return (code >= '\t' && code <= '\r') || code == NEXT_LINE ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

static size_t grapheme_end(Bytes text, size_t offset)
{
    int32_t state = 0;
    int32_t last = 0;
    offset = unicode_next(text, offset, &last);
    while (offset < text.length) {
        int32_t code = 0;
        size_t next = unicode_next(text, offset, &code);
        if (utf8proc_grapheme_break_stateful(last, code, &state))
            break;
        last = code;
        offset = next;
    }
    return offset;
}

size_t graphemes_skip(Bytes text, size_t offset, size_t count)
{
    for (; count && offset < text.length; count--)
        offset = grapheme_end(text, offset);
    return offset;
}

size_t graphemes_count(Bytes text)
{
    size_t count = 0;
    for (size_t offset = 0; offset < text.length; count++)
        offset = grapheme_end(text, offset);
    return count;
}

Bytes bytes_slice(Bytes text, size_t start, size_t end)
{
    return (Bytes){text.data + start, end - start};
}

size_t bytes_find(Bytes text, size_t offset, Bytes part)
{
    if (!part.length)
        return offset;
    const char *found = memmem(text.data + offset, text.length - offset, part.data, part.length);
    return found ? (size_t)(found - text.data) : SIZE_MAX;
}

#include "base/source.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

Source *source_new(Arena *arena, const char *name, const char *text, size_t length)
{
    VEC(uint32_t) starts = {0};
    bool marked = length >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0;
    VEC_PUSH(arena, &starts, marked ? 3 : 0);
    for (const char *at = text; (at = memchr(at, '\n', length - (size_t)(at - text)));)
        VEC_PUSH(arena, &starts, (uint32_t)(++at - text));

    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){name, text, length, starts.items, starts.count, false};
    return source;
}

size_t source_line_of(const Source *source, size_t offset)
{
    size_t low = 1;
    size_t high = source->line_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (source->line_starts[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Position source_position(const Source *source, size_t offset)
{
    Position position = {source_line_of(source, offset), 1};
    size_t end = offset < source->length ? offset : source->length;
    utf8proc_int32_t previous = '\n';
    utf8proc_int32_t state = 0;
    for (size_t at = source->line_starts[position.line - 1]; at < end;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)source->text + at,
                                                 (utf8proc_ssize_t)(end - at), &code);
        code = size < 1 ? '?' : code;
        position.column += utf8proc_grapheme_break_stateful(previous, code, &state);
        previous = code;
        at += size < 1 ? 1 : (size_t)size;
    }
    return position;
}

Range source_line(const Source *source, size_t line)
{
    uint32_t start = source->line_starts[line - 1];
    uint32_t end =
        line < source->line_count ? source->line_starts[line] - 1 : (uint32_t)source->length;
    if (end > start && source->text[end - 1] == '\r')
        end--;
    return (Range){source, start, end};
}

Range range_join(Range first, Range last)
{
    if (first.source == last.source && last.end > first.end)
        first.end = last.end;
    return first.source ? first : last;
}

bool range_equal(Range a, Range b)
{
    return a.source == b.source && a.start == b.start && a.end == b.end;
}

const char *range_text(Arena *arena, Range range)
{
    if (!range.source)
        return "";
    return text_copy_n(arena, range.source->text + range.start, range.end - range.start);
}

const char *range_place(Arena *arena, Range range)
{
    if (!range.source)
        return "";
    return text_format(arena, "%s:%zu", range.source->name,
                       source_line_of(range.source, range.start));
}

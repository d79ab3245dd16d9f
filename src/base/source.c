#include "base/source.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

enum { COUNT_SPACING = 512 };

/* How far the counting of a line's columns has come. */
typedef struct ColumnCount {
    uint32_t offset;
    uint32_t column; /* 0 if nothing has been counted */
    utf8proc_int32_t previous;
    utf8proc_int32_t state;
} ColumnCount;

Source *source_new(Arena *arena, const char *name, const char *text, size_t length)
{
    VEC(uint32_t) starts = {0};
    bool marked = length >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0;
    VEC_PUSH(arena, &starts, marked ? 3 : 0);
    for (const char *at = text; (at = memchr(at, '\n', length - (size_t)(at - text)));)
        VEC_PUSH(arena, &starts, (uint32_t)(++at - text));

    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){name, text, length, starts.items, starts.count, false};
    source->secret_lines = ARENA_ARRAY(arena, bool, starts.count);
    source->counts = ARENA_ARRAY(arena, ColumnCount, length / COUNT_SPACING + 1);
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

/* The last count that was kept on the line that starts at `start`, up to `end`. */
static ColumnCount nearest_count(const Source *source, size_t start, size_t end)
{
    for (size_t i = end / COUNT_SPACING; i > start / COUNT_SPACING; i--)
        if (source->counts[i].column && source->counts[i].offset <= end)
            return source->counts[i];
    return (ColumnCount){(uint32_t)start, 1, '\n'};
}

/* A generated file can be one huge line, so the count is kept every COUNT_SPACING bytes. */
Position source_position(const Source *source, size_t offset)
{
    size_t line = source_line_of(source, offset);
    size_t end = offset < source->length ? offset : source->length;
    ColumnCount count = nearest_count(source, source->line_starts[line - 1], end);
    while (count.offset < end) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)source->text + count.offset,
                             (utf8proc_ssize_t)(source->length - count.offset), &code);
        code = size < 1 ? '?' : code;
        size = size < 1 ? 1 : size;
        count.column += utf8proc_grapheme_break_stateful(count.previous, code, &count.state);
        count.previous = code;
        count.offset += (uint32_t)size;
        if (count.offset % COUNT_SPACING < size)
            source->counts[count.offset / COUNT_SPACING] = count;
    }
    return (Position){line, count.column};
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

MOVE_KNOWS(Source, 8);

Range range_move(Move *move, Range range)
{
    Source *moved = NULL;
    if (move_shared(move, range.source, sizeof *moved, (void *)&moved)) {
        moved->name = move_text(move, moved->name);
        moved->text = move_bytes(move, moved->text, moved->length + 1);
        moved->line_starts = MOVE_ARRAY(move, moved->line_starts, moved->line_count);
        moved->secret_lines = MOVE_ARRAY(move, moved->secret_lines, moved->line_count);
        moved->counts = MOVE_ARRAY(move, moved->counts, moved->length / COUNT_SPACING + 1);
    }
    range.source = moved;
    return range;
}

void range_mark_secret(Range range)
{
    if (!range.source)
        return;
    size_t last =
        source_line_of(range.source, range.end > range.start ? range.end - 1 : range.start);
    for (size_t line = source_line_of(range.source, range.start); line <= last; line++)
        range.source->secret_lines[line - 1] = true;
}

bool range_on_secret_line(Range range)
{
    const Source *source = range.source;
    return source->secret || source->secret_lines[source_line_of(source, range.start) - 1];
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

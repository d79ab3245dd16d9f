/*
 * `terraform fmt` indents by the brackets that each line leaves open. It then lines up the equals
 * signs of consecutive lines that each hold a whole value, and the comments at their ends.
 */
#include "lang/syntax/edit.h"

#include <string.h>

typedef enum ByteKind { BYTE_CODE, BYTE_STRING, BYTE_COMMENT } ByteKind;

typedef struct Layout {
    Arena *arena;
    const Source *source;
    char *kinds; /* a ByteKind for each byte */
} Layout;

/* Something to line up: it starts at `at`, and the blanks before it at `gap`. */
typedef struct Cell {
    bool present;
    size_t gap, at;
    size_t column; /* of `gap`, once the cells before it have moved */
} Cell;

enum { EQUALS, COMMENT, CELL_COUNT };

/* A heredoc or a block comment does not end one. */
typedef struct Line {
    size_t start;
    int opens; /* brackets opened, less those closed */
    Cell cells[CELL_COUNT];
} Line;

typedef VEC(Line) Lines;

static void mark(const Layout *layout, Range range, ByteKind kind)
{
    memset(layout->kinds + range.start, kind, range.end - range.start);
}

static void mark_string(void *context, const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE || expr->kind == EXPR_INTERPOLATION ||
        (expr->kind == EXPR_LITERAL && expr->value->kind == VALUE_STRING))
        mark(context, expr->range, BYTE_STRING);
}

static void mark_body(Layout *layout, const Body *body)
{
    for (size_t i = 0; i < body->attribute_count; i++)
        expr_walk(body->attributes[i].expr, mark_string, layout);
    for (size_t i = 0; i < body->block_count; i++) {
        mark(layout, body->blocks[i].header, BYTE_STRING);
        mark_body(layout, body->blocks[i].body);
    }
}

/* Absent if only blanks come before it on the line. */
static Cell cell_at(const Layout *layout, size_t line, size_t at)
{
    size_t gap = at;
    while (gap > line && strchr(" \t", layout->source->text[gap - 1]))
        gap--;
    return (Cell){gap > line, gap, at, source_position(layout->source, gap).column};
}

static bool is_equals_sign(const char *text, size_t at)
{
    return text[at] == '=' && at > 0 && !strchr("=!<>", text[at - 1]) && text[at + 1] != '=' &&
           text[at + 1] != '>';
}

/* Reads the line at `*offset`, and moves on to the next. */
static Line read_line(const Layout *layout, size_t *offset)
{
    const char *text = layout->source->text;
    Line line = {*offset};
    Cell *equals = &line.cells[EQUALS];
    int opened_before = 0; /* the equals sign */
    bool split_string = false;
    size_t at = line.start;
    for (; at < layout->source->length && (text[at] != '\n' || layout->kinds[at]); at++) {
        bool follows_code = at == line.start || layout->kinds[at - 1] != BYTE_COMMENT;
        if (layout->kinds[at] == BYTE_COMMENT && follows_code && !text_starts(text + at, "/*"))
            line.cells[COMMENT] = cell_at(layout, line.start, at);
        split_string |= layout->kinds[at] == BYTE_STRING && text[at] == '\n';
        if (layout->kinds[at] != BYTE_CODE)
            continue;
        line.opens += (strchr("([{", text[at]) != NULL) - (strchr(")]}", text[at]) != NULL);
        if (!equals->present && is_equals_sign(text, at)) {
            *equals = cell_at(layout, line.start, at);
            opened_before = line.opens;
        }
    }
    const char *value = text + equals->at + 1;
    bool heredoc = equals->present && text_starts(value + strspn(value, " \t"), "<<");
    if (line.opens != opened_before || (split_string && !heredoc))
        equals->present = false;
    *offset = at + 1;
    return line;
}

/* A line that opens brackets adds one level, which ends when all of them have closed. */
static void indent(Edits *edits, const Lines *lines)
{
    VEC(int) levels = {0};
    VEC_EACH(line, lines) {
        for (int closes = -line->opens; closes > 0 && levels.count > 0;) {
            int *open = &levels.items[levels.count - 1];
            int taken = closes < *open ? closes : *open;
            closes -= taken;
            *open -= taken;
            levels.count -= *open == 0;
        }
        const char *text = edits->source->text + line->start;
        size_t old = strspn(text, " \t");
        size_t new = 2 * levels.count;
        if (!strchr("\r\n", text[old]))
            edit_replace(
                edits, (Range){edits->source, (uint32_t)line->start, (uint32_t)(line->start + old)},
                text_format(edits->arena, "%*s", (int)new, ""));
        for (int which = EQUALS; which < CELL_COUNT; which++)
            line->cells[which].column += new - old;
        if (line->opens > 0)
            VEC_PUSH(edits->arena, &levels, line->opens);
    }
}

static void align_run(Edits *edits, Line *lines, size_t count, int which)
{
    size_t widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = lines[i].cells[which].column > widest ? lines[i].cells[which].column : widest;
    for (size_t i = 0; i < count; i++) {
        const Cell *cell = &lines[i].cells[which];
        size_t blanks = widest - cell->column + 1;
        edit_replace(edits, (Range){edits->source, (uint32_t)cell->gap, (uint32_t)cell->at},
                     text_format(edits->arena, "%*s", (int)blanks, ""));
        if (which == EQUALS)
            lines[i].cells[COMMENT].column += blanks - (cell->at - cell->gap);
    }
}

Bytes edit_align(Arena *arena, const Source *source, const Body *file)
{
    Layout layout = {arena, source, ARENA_ARRAY(arena, char, source->length + 1)};
    mark_body(&layout, file);
    for (size_t i = 0; i < file->comment_count; i++) {
        if (layout.kinds[file->comments[i].start] == BYTE_CODE)
            mark(&layout, file->comments[i], BYTE_COMMENT);
    }
    Lines lines = {0};
    for (size_t offset = 0; offset < source->length;)
        VEC_PUSH(arena, &lines, read_line(&layout, &offset));

    Edits edits = {arena, source};
    indent(&edits, &lines);
    for (int which = EQUALS; which < CELL_COUNT; which++) {
        for (size_t first = 0, end = 0; first < lines.count; first = end + 1) {
            for (end = first; end < lines.count && lines.items[end].cells[which].present;)
                end++;
            align_run(&edits, lines.items + first, end - first, which);
        }
    }
    return edits_apply(&edits);
}

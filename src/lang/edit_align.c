/*
 * `terraform fmt` lines up the equals signs of consecutive lines that each hold a whole value, and
 * then the comments at the ends of consecutive lines.
 */
#include "lang/edit.h"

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
    Line line = {0};
    size_t start = *offset;
    size_t at = start;
    int open = 0; /* brackets opened after the equals sign */
    bool split_string = false;
    for (; at < layout->source->length && (text[at] != '\n' || layout->kinds[at]); at++) {
        bool follows_code = at == start || layout->kinds[at - 1] != BYTE_COMMENT;
        if (layout->kinds[at] == BYTE_COMMENT && follows_code && !text_starts(text + at, "/*"))
            line.cells[COMMENT] = cell_at(layout, start, at);
        else if (layout->kinds[at] == BYTE_STRING && text[at] == '\n')
            split_string = true;
        else if (layout->kinds[at] != BYTE_CODE)
            continue;
        else if (line.cells[EQUALS].present)
            open += (strchr("([{", text[at]) != NULL) - (strchr(")]}", text[at]) != NULL);
        else if (is_equals_sign(text, at))
            line.cells[EQUALS] = cell_at(layout, start, at);
    }
    size_t value = line.cells[EQUALS].at + 1;
    bool heredoc =
        line.cells[EQUALS].present && text_starts(text + value + strspn(text + value, " \t"), "<<");
    if (open != 0 || (split_string && !heredoc))
        line.cells[EQUALS].present = false;
    *offset = at + 1;
    return line;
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
    for (int which = EQUALS; which < CELL_COUNT; which++) {
        for (size_t first = 0, end = 0; first < lines.count; first = end + 1) {
            for (end = first; end < lines.count && lines.items[end].cells[which].present;)
                end++;
            align_run(&edits, lines.items + first, end - first, which);
        }
    }
    return edits_apply(&edits);
}

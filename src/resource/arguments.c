#include "resource/arguments.h"

#include "base/text.h"

bool block_row_holds(const BlockRow *row, int version)
{
    return !row->last || (row->first <= version && version <= row->last);
}

bool block_row_offered(const BlockRow *row, int version)
{
    return row->since <= version && (!row->until || version <= row->until);
}

const BlockRow *block_row_named(const BlockRow *rows, const char *name, int version)
{
    for (; rows && rows->name; rows++)
        if (text_equal(rows->name, name) && block_row_holds(rows, version))
            return rows;
    return NULL;
}

const char *block_row_field(Arena *arena, const BlockRow *row, const char *holder)
{
    if (*row->field == '/')
        return row->field + 1;
    return holder ? text_format(arena, "%s.%s", holder, row->field) : row->field;
}

static bool lies_at(const char *path, const char *field)
{
    const char *rest = text_after(path, field);
    return rest && (!*rest || *rest == '.');
}

/* A nested block's rows may feed fields outside its own, so every block is searched. */
static BlockArgument argument_of(Arena *arena, const BlockRow *rows, const char *holder,
                                 const char *path, int version)
{
    BlockArgument around = {0};
    for (const BlockRow *row = rows; row->name; row++) {
        if (!row->field || row->use == BLOCK_OUTPUT || !block_row_holds(row, version) ||
            !block_row_offered(row, version))
            continue;
        const char *field = block_row_field(arena, row, holder);
        BlockArgument inner = row->use == BLOCK_ONE
                                  ? argument_of(arena, row->rows, field, path, version)
                                  : (BlockArgument){0};
        if (inner.row) {
            inner.name = text_format(arena, "%s.%s", row->name, inner.name);
            if (inner.row->use != BLOCK_ONE)
                return inner;
            around = inner;
        } else if (row->use != BLOCK_ONE && lies_at(path, field)) {
            return (BlockArgument){row, row->name};
        } else if (!around.row && lies_at(path, field)) {
            around = (BlockArgument){row, row->name};
        }
    }
    return around;
}

BlockArgument block_row_of_field(Arena *arena, const BlockRow *rows, const char *path, int version)
{
    return argument_of(arena, rows, NULL, path, version);
}

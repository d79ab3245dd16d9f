#include "resource/arguments.h"

#include "base/text.h"

const BlockRow *block_row_named(const BlockRow *rows, const char *name)
{
    for (; rows && rows->name; rows++)
        if (text_equal(rows->name, name))
            return rows;
    return NULL;
}

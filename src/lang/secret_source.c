#include "lang/secret_source.h"

/* Parts can be shared, so a short text can make a value with more of them than can be visited. */
enum { MOST_PARTS = 100000 };

static void mark(const Value *value, size_t *visited)
{
    range_mark_secret(value->range);
    for (size_t i = 0; i < value->count && ++*visited < MOST_PARTS; i++)
        mark(value->items[i], visited);
}

void value_mark_source(const Value *value)
{
    size_t visited = 0;
    mark(value, &visited);
}

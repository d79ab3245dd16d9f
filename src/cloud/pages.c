#include "cloud/pages.h"

#include <string.h>

#include "base/codec.h"

/* Compute's aggregated lists keep their items two objects down. */
enum { DEEPEST_LIST = 2 };

static void merge(json_t *pages, json_t *page, int depth)
{
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(page, key, member) {
        json_t *earlier = json_object_get(pages, key);
        if (json_is_array(earlier) && json_is_array(member))
            json_array_extend(earlier, member);
        else if (json_is_object(earlier) && json_is_object(member) && depth < DEEPEST_LIST)
            merge(earlier, member, depth + 1);
        else
            json_object_set(pages, key, member);
    }
}

void pages_add(json_t *pages, json_t *page)
{
    merge(pages, page, 0);
    json_object_del(pages, "nextPageToken");
}

const char *pages_next(Arena *arena, const char *first_path, const json_t *page)
{
    const char *token = json_text_at(page, "nextPageToken");
    if (text_empty(token))
        return NULL;
    return text_format(arena, "%s%cpageToken=%s", first_path, strchr(first_path, '?') ? '&' : '?',
                       url_escape(arena, token));
}
